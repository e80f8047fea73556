//! Permission rules, and the answers to a request to use a tool.

use ts_rs::TS;

use super::exports;
use super::markers::JsonObject;
use super::permission_mode::PermissionMode;

exports![
    PermissionResult,
    PermissionDecisionClassification,
    PermissionUpdate,
    PermissionUpdateDestination,
    PermissionBehavior,
    PermissionRuleValue,
    SDKPermissionDenial,
    SDKControlListPermissionRulesResponse,
    SDKControlPermissionRulesState,
    SDKPermissionRuleEntry,
    SDKPermissionRuleDescription,
    SDKPermissionWorkspaceDirectory,
    SDKSettingsParseError
];

/// Your decision on a tool call.
#[derive(TS)]
#[ts(tag = "behavior", rename_all = "snake_case", rename_all_fields = "camelCase", optional_fields)]
pub enum PermissionResult {
    Allow {
        /// Runs the tool with this input instead of the one it asked for.
        updated_input: Option<JsonObject>,
        /// Changes to apply along with the approval, usually the request's `suggestions`.
        updated_permissions: Option<Vec<PermissionUpdate>>,
        #[ts(rename = "toolUseID")]
        tool_use_id: Option<String>,
        decision_classification: Option<PermissionDecisionClassification>,
    },
    Deny {
        /// The reason, which the model reads.
        message: String,
        /// Also ends the turn, so that the model tries nothing else.
        interrupt: Option<bool>,
        #[ts(rename = "toolUseID")]
        tool_use_id: Option<String>,
        decision_classification: Option<PermissionDecisionClassification>,
    },
}

/// Who made a decision and how long it holds. It goes into telemetry and the transcript.
#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum PermissionDecisionClassification {
    UserTemporary,
    UserPermanent,
    UserReject,
    Config,
}

/// A change to the session's rules, mode or working directories.
#[derive(TS)]
#[ts(tag = "type", rename_all = "camelCase")]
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
        mode: PermissionMode,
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
#[derive(TS)]
#[ts(rename_all = "camelCase")]
pub enum PermissionUpdateDestination {
    UserSettings,
    ProjectSettings,
    LocalSettings,
    Session,
    CliArg,
}

/// What a rule does to the calls it matches.
#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub enum PermissionBehavior {
    Allow,
    Deny,
    Ask,
}

/// A rule in parts: `Bash(npm test)` is `{ toolName: 'Bash', ruleContent: 'npm test' }`.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct PermissionRuleValue {
    tool_name: String,
    /// Narrows the rule. Without it, every call of the tool matches.
    rule_content: Option<String>,
}

/// A tool call that was refused during a turn.
#[derive(TS)]
pub struct SDKPermissionDenial {
    tool_name: String,
    tool_use_id: String,
    tool_input: JsonObject,
    /// Why auto mode could not assess the call, when that is what refused it.
    #[ts(optional, type = "'no_check_in_session' | 'no_verdict' | 'nobody_to_ask'")]
    auto_mode_unchecked: Option<String>,
}

/// The answer to a `list_permission_rules` request.
#[derive(TS)]
pub struct SDKControlListPermissionRulesResponse {
    state: SDKControlPermissionRulesState,
}

/// The rules and directories that a session is working with.
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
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
#[derive(TS)]
#[ts(optional_fields, rename_all = "camelCase")]
pub struct SDKPermissionRuleEntry {
    behavior: PermissionBehavior,
    source: PermissionRuleSource,
    /// The rule's text as stored.
    rule: String,
    description: Option<SDKPermissionRuleDescription>,
    /// Whether the rule lives in a settings file, in memory, or somewhere the user cannot change.
    #[ts(type = "'persistent' | 'session' | 'readonly'")]
    editability: String,
    /// The rule is ignored because only managed rules count.
    not_in_effect: Option<bool>,
}

#[derive(TS)]
#[ts(rename_all = "camelCase")]
enum PermissionRuleSource {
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
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKPermissionRuleDescription {
    prefix: String,
    emphasis: Option<String>,
    suffix: Option<String>,
}

/// A directory that tools may use besides the working directory.
#[derive(TS)]
pub struct SDKPermissionWorkspaceDirectory {
    path: String,
    /// What added it, such as `cliArg`, `session` or `localSettings`.
    source: String,
}

/// A fault that made the CLI skip a settings file.
#[derive(TS)]
#[ts(optional_fields)]
pub struct SDKSettingsParseError {
    file: Option<String>,
    /// The offending key, with dots between levels. Empty if the whole file is at fault.
    path: String,
    message: String,
}
