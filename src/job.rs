//! Blocking work, done on libuv's pool as Node's own file calls are.

use std::panic::{AssertUnwindSafe, catch_unwind};

use napi::bindgen_prelude::{AsyncTask, JsObjectValue, ToNapiValue, TypeName};
use napi::{Env, Error, JsValue, Result, Task};

/// What becomes a JavaScript `Error`.
pub struct Refusal {
    pub message: String,
    pub code: Option<&'static str>,
}

impl Refusal {
    pub fn into_error(self, env: &Env) -> Error {
        let build = || {
            let mut error = env.create_error(Error::from_reason(self.message))?;
            match self.code {
                Some(code) => error.set_named_property("code", code)?,
                // napi has put its own status there.
                None => _ = error.delete_named_property("code")?,
            }
            // Unlike `Error::from`, this keeps the object on WebAssembly too.
            Ok(Error::from_unknown_without_coercion(error.to_unknown()))
        };
        build().unwrap_or_else(|error| error)
    }
}

type Outcome<T> = std::result::Result<T, Refusal>;

/// A promise of `T`.
pub type Promised<T> = AsyncTask<Job<T>>;

pub struct Job<T>(Option<Box<dyn FnOnce() -> Outcome<T> + Send>>);

impl<T: ToNapiValue + TypeName + Send + 'static> Job<T> {
    pub fn start<E: Into<Refusal>>(
        work: impl FnOnce() -> std::result::Result<T, E> + Send + 'static,
    ) -> Promised<T> {
        AsyncTask::new(Self(Some(Box::new(|| work().map_err(E::into)))))
    }
}

impl<T: ToNapiValue + TypeName + Send + 'static> Task for Job<T> {
    type Output = Outcome<T>;
    type JsValue = T;

    fn compute(&mut self) -> Result<Outcome<T>> {
        // A panic that reached libuv would abort the process.
        let outcome = self.0.take().and_then(|work| catch_unwind(AssertUnwindSafe(work)).ok());
        outcome.ok_or_else(|| Error::from_reason("claude-agent-native has a bug: see the panic on stderr"))
    }

    fn resolve(&mut self, env: Env, outcome: Outcome<T>) -> Result<T> {
        outcome.map_err(|refusal| refusal.into_error(&env))
    }
}
