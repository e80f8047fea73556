//! Why a query or a request failed. Clients match on these texts and fields, so they are public API.

use std::time::Duration;

use serde::Serialize;
use types::json::Text;

use super::fields::Fields;
use crate::launch::{self, MINIMUM_CLI};

/// The `errorClass` of a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    ExecutableNotFound,
    ExecutableLaunchFailed,
    ProcessError,
    CliTooOld,
    StartupTimeout,
    InitializeTimeout,
    IdleTimeout,
    OutputClosed,
    StdinWriteFailed,
    QueryClosed,
    #[serde(rename = "settings_not_applied")]
    SettingsNotConfirmed,
    ProcessExitedNonzero,
    ProcessKilledBySignal,
    ProcessExitedEarly,
    ErrorResult,
    MessageTruncated,
    MessageTooLong,
    MessageTooDeep,
    InvalidOptions,
    GuardNotInForce,
    ControlRequestFailed,
    SettingsNotApplied,
    BacklogFailed,
    InternalError,
}

/// The JavaScript class to throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
enum Class {
    #[serde(rename = "ClaudeSDKError")]
    Sdk,
    #[serde(rename = "CLIConnectionError")]
    Connection,
    #[serde(rename = "CLINotFoundError")]
    NotFound,
    #[serde(rename = "ProcessError")]
    Process,
    #[serde(rename = "ResultError")]
    Result,
    #[serde(rename = "CLIJSONDecodeError")]
    Decode,
}

impl Cause {
    fn class(self) -> Class {
        use Cause::*;
        match self {
            ExecutableNotFound => Class::NotFound,
            ExecutableLaunchFailed
            | ProcessError
            | CliTooOld
            | StartupTimeout
            | InitializeTimeout
            | IdleTimeout
            | OutputClosed
            | StdinWriteFailed
            | QueryClosed
            | SettingsNotConfirmed => Class::Connection,
            ProcessExitedNonzero | ProcessKilledBySignal | ProcessExitedEarly => Class::Process,
            ErrorResult => Class::Result,
            MessageTruncated | MessageTooLong | MessageTooDeep => Class::Decode,
            InvalidOptions | GuardNotInForce | ControlRequestFailed | SettingsNotApplied | BacklogFailed
            | InternalError => Class::Sdk,
        }
    }
}

/// How the process ended. Both are absent if it never ran, or was given up on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ProcessExit"))]
pub struct ExitStatus {
    pub exit_code: Option<i32>,
    #[cfg_attr(feature = "ts", ts(type = "NodeJS.Signals | null"))]
    pub signal: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("{message}")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Failure {
    #[cfg_attr(feature = "ts", ts(inline))]
    class: Class,
    pub message: String,
    #[serde(rename = "errorClass")]
    #[cfg_attr(feature = "ts", ts(type = "string"))]
    pub cause: Cause,
    /// Further properties of the error, such as `exitCode`.
    #[cfg_attr(feature = "ts", ts(type = "Record<string, unknown>"))]
    pub details: Box<serde_json::Map<String, serde_json::Value>>,
}

impl Failure {
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { class: cause.class(), message: message.into(), cause, details: Box::default() }
    }

    /// Adds a property, unless it is null.
    pub fn with(mut self, name: &str, value: impl Into<serde_json::Value>) -> Self {
        let value = value.into();
        if !value.is_null() {
            self.details.insert(name.into(), value);
        }
        self
    }

    pub(super) fn with_exit(self, exit: &ExitStatus, stderr: &str) -> Self {
        self.with("exitCode", exit.exit_code).with("signal", exit.signal.clone()).with("stderr", stderr)
    }

    /// Quotes the end of stderr, where the CLI gives its reason.
    pub(super) fn quoting(mut self, stderr: &str) -> Self {
        let (sentence, tail) = (self.message.clone(), stderr.trim());
        if tail.is_empty() {
            return self.with("sentence", sentence);
        }
        let advice = launch::advice_on(tail).map(|advice| format!("\n{advice}")).unwrap_or_default();
        self.message = format!("{sentence}. stderr: {tail}{advice}");
        self.with("sentence", sentence).with("stderrTail", tail)
    }

    /// `None` if the request succeeded.
    pub(super) fn refusal_in(answer: &Fields) -> Option<Self> {
        (!answer.is("subtype", "success")).then(|| {
            let message = answer.text("error").unwrap_or_else(|| "Claude Code refused the request".into());
            Self::new(Cause::ControlRequestFailed, message).with("errorCode", answer.text("error_code"))
        })
    }

    pub(super) fn claim_not_applied(refusal: &Self) -> Self {
        Self::new(
            Cause::SettingsNotApplied,
            format!("settings_not_applied: {refusal} (the prompt was not sent)"),
        )
    }

    pub(super) fn too_old(version: Option<&str>) -> Self {
        let message = format!(
            "Claude Code {} is too old to confirm its guards, so the prompt was not sent. Use {MINIMUM_CLI} or later, \
             such as the one that comes with this package",
            version.unwrap_or("of an unknown version"),
        );
        Self::new(Cause::CliTooOld, message)
    }

    pub(super) fn error_result(result: &Fields) -> Self {
        let errors: Vec<Text> = result.get("errors").unwrap_or_default();
        let errors: Vec<String> = errors.iter().map(Text::to_string).collect();
        let (text, subtype) = (result.text("result"), result.text("subtype"));
        let cause = match result.text("terminal_reason") {
            // The CLI gives only a diagnostic for its own developers.
            Some(reason) if reason.starts_with("aborted_") => Some("the turn was interrupted".into()),
            _ if errors.is_empty() => text.clone().or(subtype.clone()),
            _ => Some(errors.join("; ")),
        };
        let message = format!("Claude Code returned an error result: {}", cause.unwrap_or_default());
        Self::new(Cause::ErrorResult, message)
            .with("subtype", subtype)
            .with("terminalReason", result.text("terminal_reason"))
            .with("apiErrorStatus", result.get::<u16>("api_error_status"))
            .with("errors", errors)
            .with("sessionId", result.text("session_id"))
            .with("result", text)
            .with("startupFailureReason", result.text("startup_failure_reason"))
    }

    pub(super) fn exited(code: i32) -> Self {
        let message = format!("Claude Code process exited with code {code}");
        Self::new(Cause::ProcessExitedNonzero, message)
    }

    pub(super) fn killed(signal: &str) -> Self {
        let message = format!("Claude Code process terminated by signal {signal}");
        Self::new(Cause::ProcessKilledBySignal, message)
    }

    pub(super) fn exited_early() -> Self {
        let message = "Claude Code process exited with code 0 before it answered the prompt";
        Self::new(Cause::ProcessExitedEarly, message)
    }

    pub(super) fn cut_off() -> Self {
        let message = "The output of the Claude Code process ended in the middle of a message";
        Self::new(Cause::MessageTruncated, message)
    }

    pub(super) fn closed_output() -> Self {
        let message = "Claude Code process closed its output before its work was done, and did not exit";
        Self::new(Cause::OutputClosed, message)
    }

    pub fn broken_input(cause: &str) -> Self {
        Self::new(Cause::StdinWriteFailed, format!("Failed to write to process stdin: {cause}"))
    }

    pub(super) fn never_spoke(limit: Duration) -> Self {
        let message =
            format!("Claude Code process sent no message in {} ms (startupTimeoutMs)", limit.as_millis());
        Self::new(Cause::StartupTimeout, message)
    }

    pub(super) fn went_silent(limit: Duration) -> Self {
        let message = format!(
            "Claude Code process was silent for {} ms with work to do (idleTimeoutMs)",
            limit.as_millis()
        );
        Self::new(Cause::IdleTimeout, message)
    }
}
