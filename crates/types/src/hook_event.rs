use super::{exports, string_enum};

exports![HookEvent];

string_enum! {
    /// A point in a session at which hooks run.
    pub enum HookEvent {
        PreToolUse = "PreToolUse",
        PostToolUse = "PostToolUse",
        PostToolUseFailure = "PostToolUseFailure",
        PostToolBatch = "PostToolBatch",
        Notification = "Notification",
        UserPromptSubmit = "UserPromptSubmit",
        UserPromptExpansion = "UserPromptExpansion",
        SessionStart = "SessionStart",
        SessionEnd = "SessionEnd",
        Stop = "Stop",
        StopFailure = "StopFailure",
        Interrupt = "Interrupt",
        SubagentStart = "SubagentStart",
        SubagentStop = "SubagentStop",
        PreCompact = "PreCompact",
        PostCompact = "PostCompact",
        PreModelSwitch = "PreModelSwitch",
        PostModelSwitch = "PostModelSwitch",
        PermissionRequest = "PermissionRequest",
        PermissionDenied = "PermissionDenied",
        Setup = "Setup",
        TeammateIdle = "TeammateIdle",
        TaskCreated = "TaskCreated",
        TaskCompleted = "TaskCompleted",
        Elicitation = "Elicitation",
        ElicitationResult = "ElicitationResult",
        ConfigChange = "ConfigChange",
        WorktreeCreate = "WorktreeCreate",
        WorktreeRemove = "WorktreeRemove",
        InstructionsLoaded = "InstructionsLoaded",
        CwdChanged = "CwdChanged",
        FileChanged = "FileChanged",
        DirectoryAdded = "DirectoryAdded",
        MessageDisplay = "MessageDisplay",
        PreSkillShellCommand = "PreSkillShellCommand",
    }
}

impl HookEvent {
    /// Whether the hooks of the event with this name stand between the agent and an action. The others observe.
    pub fn decides(name: &str) -> bool {
        [
            Self::PreToolUse,
            Self::PermissionRequest,
            Self::PreSkillShellCommand,
            Self::UserPromptSubmit,
            Self::UserPromptExpansion,
            Self::PreModelSwitch,
            Self::ConfigChange,
            Self::Elicitation,
            Self::ElicitationResult,
        ]
        .map(Self::as_str)
        .contains(&name)
    }

    /// Whether the matchers of the event with this name are tested against the name of a tool.
    pub fn matches_tools(name: &str) -> bool {
        [
            Self::PreToolUse,
            Self::PostToolUse,
            Self::PostToolUseFailure,
            Self::PermissionRequest,
            Self::PermissionDenied,
        ]
        .map(Self::as_str)
        .contains(&name)
    }
}
