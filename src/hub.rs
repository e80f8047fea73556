//! The one channel from the driver to a JavaScript thread, shared by all its queries.

use std::sync::Arc;

use agent::node::{Batcher, Delivery};
use napi::bindgen_prelude::Function;
use napi::threadsafe_function::{ThreadsafeFunction, ThreadsafeFunctionCallMode};
use napi::{Env, Result, Status, check_status, sys};
use napi_derive::napi;

use crate::batch::NativeBatch;

/// Weak: it keeps the event loop alive only when told to.
type Receiver = ThreadsafeFunction<Delivery, (), NativeBatch, Status, false, true>;

#[napi]
pub struct Hub {
    pub(crate) batcher: Batcher,
    receiver: Arc<Receiver>,
}

#[napi]
impl Hub {
    #[napi(constructor, catch_unwind, ts_args_type = "receive: (batch: unknown) => void")]
    pub fn new(receive: Function<(), ()>) -> Result<Self> {
        let receiver = receive.build_threadsafe_function::<Delivery>().weak::<true>();
        let receiver = Arc::new(receiver.build_callback(|call| Ok(NativeBatch(call.value.batch)))?);
        let caller = receiver.clone();
        // The call fails only once the thread is ending, and that stops its queries.
        let batcher =
            Batcher::new(move |delivery| _ = caller.call(delivery, ThreadsafeFunctionCallMode::NonBlocking));
        Ok(Self { batcher, receiver })
    }

    #[napi(catch_unwind)]
    pub fn keep_alive(&self, env: Env, keep: bool) -> Result<()> {
        let set = if keep { sys::napi_ref_threadsafe_function } else { sys::napi_unref_threadsafe_function };
        // SAFETY: `self` holds the function, and this is the thread of the environment that made it.
        check_status!(unsafe { set(env.raw(), self.receiver.raw()) })
    }
}
