//! Why a query or a request failed. Clients match on these texts and fields, so they are public API.

use std::time::Duration;

use serde::Serialize;
use types::json::Text;

use super::fields::Fields;
use crate::launch;

/// The JavaScript class to throw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Class {
    #[default]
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

/// How the process ended. Both are absent if it never ran, or was given up on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ExitStatus {
    pub exit_code: Option<i32>,
    pub signal: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    pub class: Class,
    pub message: String,
    pub error_class: &'static str,
    /// Further properties of the error.
    pub details: serde_json::Map<String, serde_json::Value>,
}

impl Failure {
    pub fn new(class: Class, error_class: &'static str, message: impl Into<String>) -> Self {
        Self { class, message: message.into(), error_class, details: serde_json::Map::new() }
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

    pub(super) fn refused_request(answer: &Fields) -> Self {
        let message = answer.text("error").unwrap_or_else(|| "Claude Code refused the request".into());
        Self::new(Class::Sdk, "control_request_failed", message).with("errorCode", answer.text("error_code"))
    }

    pub(super) fn error_result(result: &Fields) -> Self {
        let errors: Vec<Text> = result.get("errors").unwrap_or_default();
        let errors: Vec<String> = errors.iter().map(Text::to_string).collect();
        let (text, subtype) = (result.text("result"), result.text("subtype"));
        let cause =
            if errors.is_empty() { text.clone().or(subtype.clone()) } else { Some(errors.join("; ")) };
        let message = format!("Claude Code returned an error result: {}", cause.unwrap_or_default());
        Self::new(Class::Result, "error_result", message)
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
        Self::new(Class::Process, "process_exited_nonzero", message)
    }

    pub(super) fn killed(signal: &str) -> Self {
        let message = format!("Claude Code process terminated by signal {signal}");
        Self::new(Class::Process, "process_killed_by_signal", message)
    }

    pub(super) fn exited_early() -> Self {
        let message = "Claude Code process exited with code 0 before it answered the prompt";
        Self::new(Class::Process, "process_exited_early", message)
    }

    pub(super) fn cut_off() -> Self {
        let message = "The output of the Claude Code process ended in the middle of a message";
        Self::new(Class::Decode, "message_truncated", message)
    }

    pub(super) fn closed_output() -> Self {
        let message = "Claude Code process closed its output before its work was done, and did not exit";
        Self::new(Class::Connection, "output_closed", message)
    }

    pub fn broken_input(cause: &str) -> Self {
        Self::new(
            Class::Connection,
            "stdin_write_failed",
            format!("Failed to write to process stdin: {cause}"),
        )
    }

    pub(super) fn never_spoke(limit: Duration) -> Self {
        let message =
            format!("Claude Code process sent no message in {} ms (startupTimeoutMs)", limit.as_millis());
        Self::new(Class::Connection, "startup_timeout", message)
    }

    pub(super) fn went_silent(limit: Duration) -> Self {
        let message = format!(
            "Claude Code process was silent for {} ms with work to do (idleTimeoutMs)",
            limit.as_millis()
        );
        Self::new(Class::Connection, "idle_timeout", message)
    }
}
