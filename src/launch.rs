//! Checked options, held for JavaScript until it starts the session.

use std::cell::Cell;

use napi::bindgen_prelude::{FnArgs, Function};
use napi::{Env, Error, JsTypeError, Result, Status};
use napi_derive::napi;
use proto::launch::read::{Properties, Source, Value};
use proto::launch::{self, Launch, Refusal, Warning};
use serde::de::DeserializeOwned;
use types::command::Argument;

/// Describes the object with an id, in JSON. It takes the arguments of [`Source::properties`], with commas between names.
type Open<'a> = Function<'a, FnArgs<(u32, String, bool)>, String>;

#[napi]
pub struct LaunchPlan {
    pub(crate) launch: Launch,
    notes: PlanNotes,
}

#[napi(object, object_from_js = false)]
#[derive(Default)]
pub struct PlanNotes {
    /// Each hook's id, and that of its function.
    pub hooks: Vec<(String, u32)>,
    /// Each warning's code and message.
    pub warnings: Vec<(String, String)>,
}

#[napi(object, object_from_js = false)]
pub struct PlannedCommand {
    pub command: String,
    pub args: Vec<String>,
    /// The indexes of the arguments that must be written to a private file, and replaced by its path.
    pub private_args: Vec<u32>,
    pub cwd: Option<String>,
    pub env: Vec<(String, String)>,
    pub secret: Option<String>,
}

#[napi]
impl LaunchPlan {
    #[napi(
        constructor,
        catch_unwind,
        ts_args_type = "open: (id: number, names: string, own: boolean) => string"
    )]
    pub fn new(env: &Env, open: Open) -> Result<Self> {
        let plan = AppObjects::read(env, open, launch::plan)?;
        let notes = PlanNotes {
            hooks: plan.hooks.into_iter().map(|(id, callback)| (id, callback.0)).collect(),
            warnings: pairs(plan.warnings),
        };
        Ok(Self { launch: plan.launch, notes })
    }

    #[napi(catch_unwind)]
    pub fn take_notes(&mut self) -> PlanNotes {
        std::mem::take(&mut self.notes)
    }

    /// For a spawn in JavaScript. A plan for the app's own spawn has no private file and no secret.
    #[napi(catch_unwind)]
    pub fn command(&self) -> PlannedCommand {
        let command = self.launch.command.clone();
        let text = |argument| match argument {
            Argument::Text(text) | Argument::PrivateFile(text) => text,
        };
        let is_private = |(argument, index): (&Argument, u32)| {
            matches!(argument, Argument::PrivateFile(_)).then_some(index)
        };
        let private_args = command.args.iter().zip(0..).filter_map(is_private).collect();
        let args = command.args.into_iter().map(text).collect();
        PlannedCommand {
            command: command.program,
            args,
            private_args,
            cwd: command.cwd,
            env: command.env,
            secret: command.secret,
        }
    }

    #[napi(catch_unwind)]
    pub fn run_in(&mut self, folder: String) {
        self.launch.command.cwd = Some(folder);
    }
}

/// Throws if the options of a claim can't be used. Gives each warning's code and message.
#[napi(catch_unwind, ts_args_type = "open: (id: number, names: string, own: boolean) => string")]
pub fn check_claim(env: &Env, open: Open) -> Result<Vec<(String, String)>> {
    AppObjects::read(env, open, launch::claim::check).map(pairs)
}

fn pairs(warnings: Vec<Warning>) -> Vec<(String, String)> {
    warnings.into_iter().map(|warning| (warning.code.into(), warning.message)).collect()
}

struct AppObjects<'a> {
    open: Open<'a>,
    /// What a getter of the app's threw.
    thrown: Cell<Option<Error>>,
}

impl AppObjects<'_> {
    fn read<T>(env: &Env, open: Open, read: fn(&dyn Source) -> std::result::Result<T, Refusal>) -> Result<T> {
        let source = AppObjects { open, thrown: Cell::new(None) };
        read(&source).map_err(|refusal| match (source.thrown.take(), refusal) {
            (Some(thrown), _) => thrown,
            (None, Refusal::Invalid(message)) => {
                let error = JsTypeError::from(Error::new("ERR_INVALID_ARG_VALUE", message));
                Error::from_unknown_without_coercion(error.into_unknown(*env))
            }
            (None, Refusal::Conflict(message)) => Error::new(Status::InvalidArg, message),
        })
    }

    fn open<T: DeserializeOwned>(
        &self,
        id: u32,
        names: &[&str],
        own: bool,
    ) -> std::result::Result<T, Refusal> {
        let json = self.open.call((id, names.join(","), own).into()).map_err(|thrown| {
            let refusal = Refusal::Invalid(thrown.reason.clone());
            self.thrown.set(Some(thrown));
            refusal
        })?;
        serde_json::from_str(&json)
            .map_err(|error| Refusal::Invalid(format!("The options can't be read: {error}")))
    }
}

impl Source for AppObjects<'_> {
    fn properties(&self, id: u32, names: &[&str], own: bool) -> std::result::Result<Properties, Refusal> {
        self.open(id, names, own)
    }

    fn items(&self, id: u32) -> std::result::Result<Vec<Value>, Refusal> {
        self.open(id, &[], true)
    }
}
