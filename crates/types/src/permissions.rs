//! Permission rules, and the answers to a request to use a tool.

use crate::permission_mode::PermissionMode;
use crate::wire::*;

/// Your decision on a tool call.
#[wire(export)]
#[serde(tag = "behavior", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum PermissionResult {
    Allow {
        /// Runs the tool with this input instead of the one it asked for.
        updated_input: Option<JsonObject>,
        /// Changes to apply along with the approval, usually the request's `suggestions`.
        updated_permissions: Option<Vec<PermissionUpdate>>,
        #[serde(rename = "toolUseID")]
        tool_use_id: Option<String>,
        decision_classification: Option<PermissionDecisionClassification>,
    },
    Deny {
        /// The reason, which the model reads.
        message: String,
        /// Also ends the turn, so that the model tries nothing else.
        interrupt: Option<bool>,
        #[serde(rename = "toolUseID")]
        tool_use_id: Option<String>,
        decision_classification: Option<PermissionDecisionClassification>,
    },
}

#[cfg(not(test))]
impl PermissionResult {
    /// Lets the call run as it is.
    pub fn allow() -> Self {
        Self::Allow {
            updated_input: None,
            updated_permissions: None,
            tool_use_id: None,
            decision_classification: None,
            extra: JsonObject::new(),
        }
    }

    /// Refuses the call. The model reads `message`, and goes on.
    pub fn deny(message: impl Into<String>) -> Self {
        Self::Deny {
            message: message.into(),
            interrupt: None,
            tool_use_id: None,
            decision_classification: None,
            extra: JsonObject::new(),
        }
    }
}

/// Who made a decision and how long it holds. It goes into telemetry and the transcript.
#[wire(export)]
pub enum PermissionDecisionClassification {
    UserTemporary,
    UserPermanent,
    UserReject,
    Config,
}

/// A change to the session's rules, mode or working directories.
#[wire(export)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum PermissionUpdate {
    AddRules {
        rules: Vec<PermissionRuleValue>,
        behavior: PermissionBehavior,
        destination: PermissionUpdateDestination,
    },
    ReplaceRules {
        rules: Vec<PermissionRuleValue>,
        behavior: PermissionBehavior,
        destination: PermissionUpdateDestination,
    },
    RemoveRules {
        rules: Vec<PermissionRuleValue>,
        behavior: PermissionBehavior,
        destination: PermissionUpdateDestination,
    },
    SetMode {
        mode: Open<PermissionMode>,
        destination: PermissionUpdateDestination,
    },
    AddDirectories {
        directories: Vec<String>,
        destination: PermissionUpdateDestination,
    },
    RemoveDirectories {
        directories: Vec<String>,
        destination: PermissionUpdateDestination,
    },
}

/// Where a change is kept. The three `Settings` values write to a file; the others last for the session.
#[wire(export, camelCase)]
pub enum PermissionUpdateDestination {
    UserSettings,
    ProjectSettings,
    LocalSettings,
    Session,
    CliArg,
}

/// What a rule does to the calls it matches.
#[wire(export)]
pub enum PermissionBehavior {
    Allow,
    Deny,
    Ask,
}

/// A rule in parts: `Bash(npm test)` is `{ toolName: 'Bash', ruleContent: 'npm test' }`.
#[wire(export, camelCase)]
pub struct PermissionRuleValue {
    tool_name: String,
    /// Narrows the rule. Without it, every call of the tool matches.
    rule_content: Option<String>,
}

/// A tool call that was refused during a turn.
#[wire(export)]
pub struct SDKPermissionDenial {
    tool_name: String,
    tool_use_id: String,
    tool_input: JsonObject,
    /// Why auto mode could not assess the call, when that is what refused it.
    #[one_of("no_check_in_session", "no_verdict", "nobody_to_ask")]
    auto_mode_unchecked: Option<UncheckedReason>,
}

/// The answer to a `list_permission_rules` request.
#[wire(export)]
pub struct SDKControlListPermissionRulesResponse {
    state: SDKControlPermissionRulesState,
}

/// The rules and directories that a session is working with.
#[wire(export, camelCase)]
pub struct SDKControlPermissionRulesState {
    rules: Vec<SDKPermissionRuleEntry>,
    workspace_directories: Vec<SDKPermissionWorkspaceDirectory>,
    original_cwd: String,
    /// Whether an administrator has ruled out every rule but the managed ones.
    managed_only: bool,
    /// Settings files that could not be read. None of their rules apply.
    errors: Option<Vec<SDKSettingsParseError>>,
    /// The answer is partial, because a remote connection would store it.
    withheld: Option<bool>,
}

/// A rule, and where it came from.
#[wire(export, camelCase)]
pub struct SDKPermissionRuleEntry {
    behavior: PermissionBehavior,
    source: PermissionRuleSource,
    /// The rule's text as stored.
    rule: String,
    description: Option<SDKPermissionRuleDescription>,
    /// Whether the rule lives in a settings file, in memory, or somewhere the user cannot change.
    #[one_of("persistent", "session", "readonly")]
    editability: RuleEditability,
    /// The rule is ignored because only managed rules count.
    not_in_effect: Option<bool>,
}

#[wire(camelCase)]
pub enum PermissionRuleSource {
    UserSettings,
    ProjectSettings,
    LocalSettings,
    FlagSettings,
    PolicySettings,
    CliArg,
    Command,
    Session,
    McpMount,
    ToolsNarrowing,
    McpServerPolicy,
    HostCredential,
}

/// A rule in plain words. Join the parts in order, and highlight `emphasis`.
#[wire(export)]
pub struct SDKPermissionRuleDescription {
    prefix: String,
    emphasis: Option<String>,
    suffix: Option<String>,
}

/// A directory that tools may use besides the working directory.
#[wire(export)]
pub struct SDKPermissionWorkspaceDirectory {
    path: String,
    /// What added it, such as `cliArg`, `session` or `localSettings`.
    source: String,
}

/// A fault that made the CLI skip a settings file.
#[wire(export)]
pub struct SDKSettingsParseError {
    file: Option<String>,
    /// The offending key, with dots between levels. Empty if the whole file is at fault.
    path: String,
    message: String,
}
