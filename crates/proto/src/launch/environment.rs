//! The CLI's environment.

use types::options::{Amount, Environment, Options};

use super::{Host, Mode, filled};

/// The release of the official SDK whose protocol we speak. The CLI may go by it.
const SDK_VERSION: &str = "0.3.358";

pub struct Variables(pub Vec<(String, String)>);

impl Variables {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| is_same(name, other)).map(|(_, value)| value.as_str())
    }

    /// An empty value counts as none.
    pub fn filled(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.is_empty())
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| !is_same(name, other));
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.remove(name);
        self.0.push((name.into(), value.into()));
    }

    fn set_if_absent(&mut self, name: &str, value: &str) {
        if self.get(name).is_none() {
            self.set(name, value);
        }
    }

    fn set_if_blank(&mut self, name: &str, value: &str) {
        if self.filled(name).is_none() {
            self.set(name, value);
        }
    }
}

fn is_same(name: &str, other: &str) -> bool {
    if types::os() == "windows" { name.eq_ignore_ascii_case(other) } else { name == other }
}

fn pairs(environment: Option<&Environment>) -> impl Iterator<Item = (String, String)> {
    environment.into_iter().flat_map(|it| it.iter()).map(|(name, value)| (name.clone(), value.0.clone()))
}

pub fn for_child(options: &Options, host: &Host) -> Variables {
    let inherits = options.env.is_none();
    let mut env = Variables(pairs(options.env.as_ref().or(Some(&host.env))).collect());

    if inherits {
        // Inherited, they describe the host's own launch.
        env.remove("CLAUDE_AGENT_SDK_VERSION");
        if pairs(host.trace.as_ref()).any(|(header, _)| header == "traceparent") {
            ["TRACEPARENT", "TRACESTATE"].into_iter().for_each(|name| env.remove(name));
        }
    }
    for (header, value) in pairs(host.trace.as_ref()) {
        let name = header.to_ascii_uppercase();
        if inherits { env.set(&name, &value) } else { env.set_if_absent(&name, &value) }
    }
    if inherits || types::os() == "windows" {
        // Or else a `git.exe` in the project would be run in place of the real one.
        env.set_if_absent("NoDefaultCurrentDirectoryInExePath", "1");
    }

    env.set_if_blank("CLAUDE_CODE_ENTRYPOINT", "sdk-ts");
    env.set_if_blank("CLAUDE_AGENT_SDK_VERSION", SDK_VERSION);
    env.set_if_blank("BUN_ENABLE_CRASH_REPORTING", "0");
    env.set_if_absent("CLAUDE_CODE_SDK_READS_SESSION_STATE", "1");
    if host.mode != Mode::Query {
        env.set_if_absent("CLAUDE_CODE_SDK_READS_STARTUP_MARKS", "1");
    }
    if options.enable_file_checkpointing == Some(true) {
        env.set("CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING", "true");
    }
    let questions = options.tool_config.as_ref().and_then(|tools| tools.ask_user_question.as_ref());
    if let Some(format) = questions.and_then(|questions| filled(&questions.preview_format)) {
        env.set("CLAUDE_CODE_QUESTION_PREVIEW_FORMAT", format);
    }

    // These are meant for the app, and would change how the CLI runs or what it prints.
    env.remove("NODE_OPTIONS");
    env.remove("DEBUG");
    if env.get("DEBUG_CLAUDE_AGENT_SDK").is_some_and(is_on) {
        env.set("DEBUG", "1");
    }
    env
}

pub fn is_on(value: &str) -> bool {
    ["1", "true", "yes", "on"].iter().any(|on| value.trim().eq_ignore_ascii_case(on))
}

pub fn background_ceiling_ms(env: &Variables) -> Option<Amount> {
    env.get("CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS")?.trim().parse().ok().filter(|ms| *ms >= 0.0).map(Amount)
}
