use super::{CommandType, Shell};
use crate::shape::{Trait::*, *};

literals! {
    PromptType = "prompt";
    AgentType = "agent";
    HttpType = "http";
    McpToolType = "mcp_tool";
    OnFailure = "continue" | "block";
}

unions! {
    pub enum HookHandler {
        Command(CommandHook),
        Prompt(PromptHook),
        Agent(AgentHook),
        Http(HttpHook),
        McpTool(McpToolHook),
    }
}

objects! {
    pub struct HookKeys {
        /// What to run at each hook event. For functions of your own, use the `hooks` option.
        hooks: Option<Map<Vec<HookGroup>>> => [Salvaged],
        /// Turn off the hooks of settings files and plugins, and the status line.
        disable_all_hooks: Option<bool> => [PrevailsOverRepo(TRUE), Strict(TRUE)],
        /// Managed only: run no hooks but those of managed settings and of the plugins they enable.
        allow_managed_hooks_only: Option<bool> => [ManagedOnly, Lock(TRUE), FromParentAs(TRUE), ParentPrevails],
        /// The only URLs that HTTP hooks may call. `*` matches anything.
        allowed_http_hook_urls: Option<Vec<String>> => [Salvaged, FailsTo(EMPTY), FromParentAs(EMPTY)],
        /// The only environment variables that HTTP hooks may put in headers.
        http_hook_allowed_env_vars: Option<Vec<String>> => [Salvaged, FailsTo(EMPTY), FromParentAs(EMPTY)],
    }

    pub struct HookGroup {
        /// What the hooks apply to, such as a tool's name or `Edit|Write`. Default: everything.
        matcher: Option<String>,
        hooks: Vec<HookHandler>,
    }

    struct HookBasics {
        /// Run only for calls that match this permission rule, such as `Bash(git *)`.
        r#if: Option<String>,
        /// In seconds.
        timeout: Option<Positive>,
        /// Shown while the hook runs.
        status_message: Option<String>,
        /// Run the first time only.
        once: Option<bool>,
    }

    /// Runs a program, with the hook's input on stdin.
    struct CommandHook {
        r#type: CommandType,
        command: String,
        /// With these, `command` is a program to start directly, and no shell is involved.
        args: Option<Vec<String>>,
        shell: Option<Shell>,
        /// Whether the guarded action goes ahead if the hook itself fails. Default `continue`.
        on_failure: Option<OnFailure>,
        /// Don't wait for it.
        r#async: Option<bool>,
        /// Don't wait for it, but wake the model if it exits with 2.
        async_rewake: Option<bool>,
        // The CLI keeps these three, which the official declarations leave out.
        #[ts(skip)]
        rewake_message: Option<Filled>,
        #[ts(skip)]
        rewake_summary: Option<Filled>,
        #[ts(skip)]
        cloud: Option<Lenient<String>>,
        ..basics: HookBasics,
    }

    /// Asks a model for a verdict.
    struct PromptHook {
        r#type: PromptType,
        /// `$ARGUMENTS` stands for the hook's input.
        prompt: String,
        /// Default: a small, fast one.
        model: Option<String>,
        /// Let the turn go on after a refusal.
        continue_on_block: Option<bool>,
        ..basics: HookBasics,
    }

    /// Has an agent with tools verify something.
    struct AgentHook {
        r#type: AgentType,
        /// `$ARGUMENTS` stands for the hook's input.
        prompt: String,
        /// Default: a small, fast one.
        model: Option<String>,
        ..basics: HookBasics,
    }

    /// Posts the hook's input to a server.
    struct HttpHook {
        r#type: HttpType,
        url: Url,
        /// Whether the guarded action goes ahead if the request fails.
        on_failure: Option<OnFailure>,
        /// Values may hold `$NAME` for a variable in `allowedEnvVars`.
        headers: Option<Map<String>>,
        allowed_env_vars: Option<Vec<String>>,
        ..basics: HookBasics,
    }

    /// Calls a tool of a connected MCP server.
    struct McpToolHook {
        r#type: McpToolType,
        server: String,
        tool: String,
        /// Strings may hold parts of the hook's input, as in `${tool_input.file_path}`.
        input: Option<AnyKeys>,
        /// Whether the guarded action goes ahead if the call fails. Default `continue`.
        on_failure: Option<OnFailure> => [Otherwise(r#""block""#)],
        ..basics: HookBasics,
    }
}
