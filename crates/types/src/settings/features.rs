//! Switches for whole features.

use super::{DISABLE, Disable};
use crate::shape::{Trait::*, *};

const REFUSE: &str = r#""refuse""#;

literals! {
    WorkflowSize = "unrestricted" | "small" | "medium" | "large";
    TeammateMode = "auto" | "tmux" | "iterm2" | "in-process";
    ColdStart = "transient" | "ask";
    Inbound = "accept" | "hold" | "refuse";
    Wait = "60s" | "5m" | "10m" | "never";
}

objects! {
    pub struct FeatureKeys {
        /// Turns workflows on or off. The default depends on the plan.
        enable_workflows: Option<bool> => [Lock(FALSE), FromParentAs(FALSE), ParentPrevails],
        /// Turns workflows off.
        disable_workflows: Option<bool> => [Lock(TRUE), FromParentAs(TRUE), ParentPrevails],
        /// Advice to the model on how many agents a workflow should use.
        workflow_size_guideline: Option<WorkflowSize>,
        /// Let the word `ultracode` in a prompt start a workflow. Default `true`.
        workflow_keyword_trigger_enabled: Option<bool>,
        /// Use workflows throughout this session.
        ultracode: Option<Lenient<bool>>,
        /// Turns artifacts on or off. One `false` in any source is enough.
        enable_artifact: Option<bool> => [Lock(FALSE), FromParentAs(FALSE), ParentPrevails, Prevails(FALSE)],
        /// Superseded by `enableArtifact`.
        disable_artifact: Option<bool> => [Lock(TRUE), FromParentAs(TRUE), ParentPrevails, Prevails(TRUE)],
        /// Keep a list of tasks.
        todo_feature_enabled: Option<bool>,
        /// Suggest what the user might say next. Default `true`.
        prompt_suggestion_enabled: Option<bool>,
        /// Wait for a claude.ai usage limit to reset, then carry on.
        auto_continue_at_usage_limit: Option<bool> => [NotFromRepo, Lock(FALSE)],
        /// How long the model's questions wait for an idle user.
        ask_user_question_timeout: Option<Lenient<Wait>> => [NotFromRepo, TopAdminOnly],
        /// How long a dialog sent to a remote client waits, before it counts as declined.
        dialog_expiry: Option<Lenient<Wait>> => [NotFromRepo, TopAdminOnly],

        /// Turns off background sessions and their overview.
        disable_agent_view: Option<bool> => [Lock(TRUE), FromParentAs(TRUE), ParentPrevails],
        /// With no background service running: start one for now, or offer to install it.
        daemon_cold_start: Option<ColdStart>,
        /// Where teammates run.
        teammate_mode: Option<Lenient<TeammateMode>>,
        /// What becomes of messages from the user's other sessions.
        cross_session_inbound: Option<Lenient<Inbound>> => [FailsTo(REFUSE), Strict(r#""hold""#), Strict(REFUSE)],
        /// Ask before messaging a session on another machine.
        isolate_peer_machines: Option<bool> => [Lock(TRUE), Prevails(TRUE)],
        /// Turns off Remote Control.
        disable_remote_control: Option<bool> => [Lock(TRUE), FromParentAs(TRUE), ParentPrevails, Prevails(TRUE)],
        /// Start Remote Control with every session.
        remote_control_at_startup: Option<bool> => [Lock(FALSE)],
        /// Put a read-only copy of each session on claude.ai.
        auto_upload_sessions: Option<bool> => [Lock(FALSE), PrevailsOverRepo(FALSE)],
        /// Notify the user's phone when an answer is needed.
        input_needed_notif_enabled: Option<bool>,
        /// Let the model notify the user's phone.
        agent_push_notif_enabled: Option<bool>,
        /// Managed only: let MCP servers push messages into a session.
        channels_enabled: Option<bool> => [ManagedOnly, Lock(FALSE)],
        /// Managed only: the plugins that may do so.
        allowed_channel_plugins: Option<Vec<ChannelPlugin>> => [ManagedOnly, Salvaged, FailsTo(EMPTY), ReplacedAmongManaged],
        /// Managed only: on a self-hosted runner, don't remind the model to reply through Claude Tag.
        disable_reply_check: Option<bool> => [ManagedOnly],
        /// Don't register the `claude-cli://` URL scheme.
        disable_deep_link_registration: Option<Disable> => [Lock(DISABLE)],

        /// Defaults for cloud sessions.
        remote: Option<CloudSessionSettings>,
        /// Ready-made SSH connections.
        ssh_configs: Option<Vec<SshConnection>>,
        /// For the desktop app: SSH connections whose host a command prints.
        ssh_host_commands: Option<AnyList> => [NotFromRepo],
    }

    struct ChannelPlugin {
        marketplace: String,
        plugin: String,
    }

    struct CloudSessionSettings {
        default_environment_id: Option<String>,
    }

    struct SshConnection {
        id: String,
        /// Shown to the user.
        name: String,
        /// `host`, `user@host`, or an alias from the SSH config.
        ssh_host: String,
        /// Default 22.
        ssh_port: Option<Whole>,
        /// The path of the private key.
        ssh_identity_file: Option<String>,
        /// Default: the remote home folder.
        start_directory: Option<String>,
    }
}

shapes! {
    /// A list that the CLI passes on without looking at it.
    AnyList = Shape::Any => "Array<unknown>";
}
