//! What the options ask for that only the running CLI can confirm.

use std::time::Duration;

use types::command::Argument;
use types::hook_event::HookEvent;
use types::options::Options;

use super::environment::Variables;
use super::filled;
use super::shells::PowerShell;

#[derive(Clone, Debug, Default)]
pub struct Expected {
    /// Whether inline settings go in the `initialize` request.
    pub settings: bool,
    /// Their JSON, if they go on the command line.
    pub settings_argument: Option<String>,
    pub agent: Option<String>,
    /// Whether this is a spare, whose folder and agents come later.
    pub awaits_claim: bool,
    /// Whether the CLI is sure to see the files that the host sees.
    pub is_local: bool,
    pub files: SettingsSearch,
    pub has_deciding_hooks: bool,
    pub has_plugins: bool,
    pub powershell: PowerShell,
    /// The time that the environment gives to SessionEnd hooks.
    pub session_end_timeout: Option<Duration>,
}

/// Where the CLI looks for settings files. Relative paths start from `cwd`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingsSearch {
    pub cwd: Option<String>,
    /// Takes the place of `cwd` as the project.
    pub project_root: Option<String>,
    pub home: Option<String>,
    pub config_dir: Option<String>,
    /// By default all.
    pub sources: Option<Vec<String>>,
    /// The file that the `settings` option names.
    pub named_file: Option<String>,
}

impl Expected {
    /// Read from the finished command line where it can be, since `extraArgs` may give the same flags.
    pub(super) fn of(
        options: &Options,
        args: &[Argument],
        env: &Variables,
        sends_settings: bool,
        powershell: PowerShell,
    ) -> Self {
        let variable = |name| env.filled(name).map(String::from);
        let flag = |name| flag(args, name);
        let session_end_ms =
            variable("CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS").and_then(|ms| ms.parse::<u32>().ok());
        Self {
            settings: sends_settings,
            settings_argument: flag("--settings").filter(|it| it.trim_start().starts_with('{')),
            agent: flag("--agent"),
            awaits_claim: flag("--await-claim").is_some(),
            is_local: options.spawn_claude_code_process.is_none(),
            files: SettingsSearch {
                cwd: filled(&options.cwd).map(Into::into),
                project_root: flag("--project-config-root").filter(|root| !root.is_empty()),
                home: variable(if types::os() == "windows" { "USERPROFILE" } else { "HOME" }),
                config_dir: variable("CLAUDE_CONFIG_DIR"),
                sources: flag("--setting-sources")
                    .map(|list| list.split(',').map(|it| it.trim().into()).collect()),
                named_file: flag("--settings")
                    .filter(|it| !it.is_empty() && !it.trim_start().starts_with('{')),
            },
            has_deciding_hooks: options
                .hooks
                .iter()
                .flat_map(|hooks| &hooks.0)
                .any(|(event, matchers)| HookEvent::decides(event) && !matchers.is_empty()),
            has_plugins: options.plugins.as_ref().is_some_and(|plugins| !plugins.is_empty()),
            powershell,
            session_end_timeout: session_end_ms.map(|ms| Duration::from_millis(ms.into())),
        }
    }
}

/// The last value that is given to a flag, in either form. It is empty if that is not text.
fn flag(args: &[Argument], name: &str) -> Option<String> {
    let text = |index: usize| match args.get(index) {
        Some(Argument::Text(text)) => text.as_str(),
        _ => "",
    };
    (0..args.len()).rev().find_map(|index| match text(index).strip_prefix(name)? {
        "" => Some(text(index + 1).into()),
        rest => rest.strip_prefix('=').map(Into::into),
    })
}
