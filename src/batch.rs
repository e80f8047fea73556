//! Hands a [`Batch`] to JavaScript, as the `NativeBatch` of `js/native`.
//!
//! The tape crosses as a Latin-1 string: one allocation on the JavaScript heap, where an `ArrayBuffer` would
//! also need a backing store and a finalizer. Each other string is made apart. Cutting them from one table
//! would be a little cheaper, but a substring keeps the whole of its parent alive.

use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

use napi::bindgen_prelude::{ToNapiValue, TypeName};
use napi::sys::{self, napi_env, napi_status, napi_value};
use napi::{Result, ValueType, check_status};
use tape::Batch;
use tape::format::{Stored, Units};

/// Arguments go on the stack.
const MAX_ARGUMENTS: usize = 8192;

pub struct NativeBatch(pub Batch);

impl TypeName for NativeBatch {
    fn type_name() -> &'static str {
        "NativeBatch"
    }

    fn value_type() -> ValueType {
        ValueType::Unknown
    }
}

impl ToNapiValue for NativeBatch {
    unsafe fn to_napi_value(env: napi_env, Self(batch): Self) -> Result<napi_value> {
        static SHORTCUTS: LazyLock<Shortcuts> = LazyLock::new(|| find_shortcuts().unwrap_or_default());
        let Shortcuts { key, external_latin1, external_utf16 } = *SHORTCUTS;
        let mut values = Vec::with_capacity(batch.strings.len() + 2);
        // SAFETY: the caller passes the live environment of this thread, and each value is made in it.
        unsafe {
            for string in batch.strings {
                values.push(match string {
                    Stored::Latin1(range) => copied_string(env, Units::Latin1(&batch.latin1[range]), None),
                    Stored::Key(range) => copied_string(env, Units::Latin1(&batch.latin1[range]), key),
                    Stored::Utf16(range) => copied_string(env, Units::Utf16(&batch.utf16[range]), None),
                    Stored::LongLatin1(units) => match external_latin1 {
                        Some(create) => external_string(env, units, create),
                        None => copied_string(env, Units::Latin1(&units), None),
                    },
                    Stored::LongUtf16(units) => match external_utf16 {
                        Some(create) => external_string(env, units, create),
                        None => copied_string(env, Units::Utf16(&units), None),
                    },
                }?);
            }
            values.push(Option::to_napi_value(env, batch.shapes)?);
            values.push(copied_string(env, Units::Latin1(batch.tape.as_flattened()), None)?);
            if values.len() <= MAX_ARGUMENTS {
                return array_of(env, &values);
            }
            let parts = values.chunks(MAX_ARGUMENTS).map(|part| array_of(env, part));
            array_of(env, &parts.collect::<Result<Vec<_>>>()?)
        }
    }
}

/// Calls `Array(...values)`, which takes a fifth of the time of setting each element.
///
/// # Safety
/// `env` is the live environment of this thread, and `values` were made in it. None is a number.
unsafe fn array_of(env: napi_env, values: &[napi_value]) -> Result<napi_value> {
    let [mut global, mut class, mut array] = [ptr::null_mut(); 3];
    // SAFETY: as the caller promises; the pointer and the length are those of one slice.
    unsafe {
        check_status!(sys::napi_get_global(env, &mut global))?;
        check_status!(sys::napi_get_named_property(env, global, c"Array".as_ptr(), &mut class))?;
        check_status!(sys::napi_call_function(
            env,
            global,
            class,
            values.len(),
            values.as_ptr(),
            &mut array
        ))?;
    }
    Ok(array)
}

type CreateCopied<U> = unsafe extern "C" fn(napi_env, *const U, usize, *mut napi_value) -> napi_status;
type CreateExternal<U> = unsafe extern "C" fn(
    napi_env,
    *mut U,
    usize,
    sys::napi_finalize,
    *mut c_void,
    *mut napi_value,
    *mut bool,
) -> napi_status;

/// The functions that early releases of Node 20 lack, and that are therefore looked up at run time.
#[derive(Default)]
struct Shortcuts {
    key: Option<CreateCopied<u8>>,
    external_latin1: Option<CreateExternal<u8>>,
    external_utf16: Option<CreateExternal<u16>>,
}

/// WebAssembly's memory can't back a string, and its strings are made by JavaScript.
#[cfg(target_os = "wasi")]
fn find_shortcuts() -> Option<Shortcuts> {
    None
}

#[cfg(not(target_os = "wasi"))]
fn find_shortcuts() -> Option<Shortcuts> {
    #[cfg(unix)]
    let host = libloading::os::unix::Library::this();
    #[cfg(windows)]
    let host = libloading::os::windows::Library::this().ok()?;
    // SAFETY: js_native_api.h declares the functions with these signatures, and the host is never unloaded.
    Some(unsafe {
        Shortcuts {
            key: host.get("node_api_create_property_key_latin1").ok().map(|found| *found),
            external_latin1: host.get("node_api_create_external_string_latin1").ok().map(|found| *found),
            external_utf16: host.get("node_api_create_external_string_utf16").ok().map(|found| *found),
        }
    })
}

/// # Safety
/// `env` is the live environment of this thread.
#[inline]
unsafe fn copied_string(env: napi_env, units: Units, key: Option<CreateCopied<u8>>) -> Result<napi_value> {
    let mut string = ptr::null_mut();
    // SAFETY: each pointer and length are those of one slice, which Node copies before it returns.
    let status = unsafe {
        match (units, key) {
            (Units::Latin1(units), Some(create)) => create(env, units.as_ptr(), units.len(), &mut string),
            (Units::Latin1(units), None) => {
                sys::napi_create_string_latin1(env, units.as_ptr().cast(), units.len() as isize, &mut string)
            }
            (Units::Utf16(units), _) => {
                sys::napi_create_string_utf16(env, units.as_ptr(), units.len() as isize, &mut string)
            }
        }
    };
    check_status!(status, "Could not make a string")?;
    Ok(string)
}

/// # Safety
/// `env` is the live environment of this thread.
unsafe fn external_string<U>(
    env: napi_env,
    units: Box<[U]>,
    create: CreateExternal<U>,
) -> Result<napi_value> {
    let (len, bytes) = (units.len(), size_of_val(&*units));
    let data = Box::into_raw(units).cast::<U>();
    let hint = ptr::without_provenance_mut(len);
    let mut string = ptr::null_mut();
    // SAFETY: the units stay in place and unchanged until `free`, which Node calls once, and only if `create`
    // succeeds. A failure leaks them, as hosts differ on whether they are still ours then.
    let status = unsafe {
        // The collector does not see this memory otherwise, and would let dead strings pile up.
        sys::napi_adjust_external_memory(env, bytes as i64, &mut 0);
        create(env, data, len, Some(free::<U>), hint, &mut string, &mut false)
    };
    check_status!(status, "Could not make a string of {len} characters")?;
    Ok(string)
}

unsafe extern "C" fn free<U>(env: napi_env, data: *mut c_void, hint: *mut c_void) {
    // SAFETY: `external_string` made `data` from a boxed slice, whose length it passed as the hint.
    let units = unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(data.cast::<U>(), hint.addr())) };
    // Node passes no environment to a string that has outlived its own.
    if !env.is_null() {
        // SAFETY: the environment is live, and this is one of the calls allowed during a collection.
        unsafe { sys::napi_adjust_external_memory(env, -(size_of_val(&*units) as i64), &mut 0) };
    }
}
