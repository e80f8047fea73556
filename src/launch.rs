//! Checked options, held for JavaScript until it starts the session.

use std::cell::Cell;

use napi::bindgen_prelude::{FnArgs, Function};
use napi::{Env, Error, JsTypeError, Result, Status};
use napi_derive::napi;
use proto::launch::later::{self, Checked};
use proto::launch::read::{AppObjects, Properties, Value};
use proto::launch::{self, Launch, Refusal, Warning};
use serde::de::DeserializeOwned;
use types::command::Argument;

/// Describes the object with an id, in JSON. It takes the arguments of [`AppObjects::properties`], with commas between names.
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
    pub pinned: Vec<String>,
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
        ts_args_type = "open: (id: number, names: string, all: boolean) => string"
    )]
    pub fn new(env: &Env, open: Open) -> Result<Self> {
        let plan = JsObjects::read(env, open, launch::plan)?;
        let notes = PlanNotes {
            hooks: plan.hooks.into_iter().map(|(id, callback)| (id, callback.0)).collect(),
            pinned: plan.pinned,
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

#[napi(object, object_from_js = false)]
pub struct CheckedValue {
    /// What to send.
    pub json: String,
    pub warnings: Vec<(String, String)>,
}

/// Checks what is given to a CLI that is already running. Throws if it can't be used.
#[napi(
    catch_unwind,
    ts_args_type = "name: 'settings' | 'servers' | 'options', open: (id: number, names: string, all: boolean) => string"
)]
pub fn check_later(env: &Env, name: String, open: Open) -> Result<CheckedValue> {
    let check = match name.as_str() {
        "settings" => later::settings,
        "servers" => later::servers,
        _ => later::claim,
    };
    let Checked { json, warnings } = JsObjects::read(env, open, check)?;
    Ok(CheckedValue { json, warnings: pairs(warnings) })
}

/// Throws if a key beside `options` was meant to have an effect. Gives the code and message of a warning otherwise.
#[napi(catch_unwind)]
pub fn check_parameter(
    env: &Env,
    caller: String,
    name: String,
    known: Vec<String>,
) -> Result<(String, String)> {
    let warning =
        launch::check_parameter(&caller, &name, &known).map_err(|refusal| error_of(env, refusal))?;
    Ok((warning.code.into(), warning.message))
}

fn error_of(env: &Env, refusal: Refusal) -> Error {
    match refusal {
        Refusal::Invalid(message) => {
            let error = JsTypeError::from(Error::new("ERR_INVALID_ARG_VALUE", message));
            Error::from_unknown_without_coercion(error.into_unknown(*env))
        }
        Refusal::Conflict(message) => Error::new(Status::InvalidArg, message),
    }
}

fn pairs(warnings: Vec<Warning>) -> Vec<(String, String)> {
    warnings.into_iter().map(|warning| (warning.code.into(), warning.message)).collect()
}

struct JsObjects<'a> {
    open: Open<'a>,
    /// What a getter of the app's threw.
    thrown: Cell<Option<Error>>,
}

impl JsObjects<'_> {
    fn read<T>(
        env: &Env,
        open: Open,
        read: fn(&dyn AppObjects) -> std::result::Result<T, Refusal>,
    ) -> Result<T> {
        let objects = JsObjects { open, thrown: Cell::new(None) };
        read(&objects).map_err(|refusal| objects.thrown.take().unwrap_or_else(|| error_of(env, refusal)))
    }

    fn open<T: DeserializeOwned>(
        &self,
        id: u32,
        names: &[&str],
        all: bool,
    ) -> std::result::Result<T, Refusal> {
        let json = self.open.call((id, names.join(","), all).into()).map_err(|thrown| {
            let refusal = Refusal::Invalid(thrown.reason.clone());
            self.thrown.set(Some(thrown));
            refusal
        })?;
        serde_json::from_str(&json)
            .map_err(|error| Refusal::Invalid(format!("The options can't be read: {error}")))
    }
}

impl AppObjects for JsObjects<'_> {
    fn properties(&self, id: u32, names: &[&str], all: bool) -> std::result::Result<Properties, Refusal> {
        self.open(id, names, all)
    }

    fn items(&self, id: u32) -> std::result::Result<Vec<Value>, Refusal> {
        self.open(id, &[], true)
    }
}
