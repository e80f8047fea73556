//! The options of `query()`. One declaration serves Rust programs, JSON, JavaScript's objects and `index.d.ts`.
//!
//! ```
//! # use claude_agent_types::options::Options;
//! let built = Options { model: Some("sonnet".into()), max_turns: Some(3.into()), ..Default::default() };
//! let read: Options = serde_json::from_str(r#"{ "model": "sonnet", "maxTurns": 3 }"#).unwrap();
//! assert_eq!((built.model, built.max_turns), (read.model, read.max_turns));
//! ```
//!
//! Where the CLI judges a value, and a newer one may know more, any string is let through. A [`Text`] is a string
//! that reaches the CLI exactly as JavaScript has it. In JSON an unknown option is an error, since it may be a
//! misspelt guard; `launch::read` is more forgiving with the objects of a JavaScript app.

mod agents;
mod claim;
mod hooks;
mod host;
mod mcp;
mod model;
mod one_of;
#[cfg(test)]
mod tests;
mod tools;
mod values;

use indexmap::IndexMap;
use serde::Serialize;
use wire::input;

pub use self::one_of::alternatives;
use self::one_of::one_of;
pub use self::{agents::*, claim::*, hooks::*, host::*, mcp::*, model::*, tools::*, values::*};
#[cfg(test)]
use super::{permission_mode::PermissionMode, sandbox::SandboxSettings, settings::Settings};
use crate::json::{Object, Text};

/// How a query runs. A value of the wrong type is a `TypeError`; `null` counts as absent.
#[input(export, camelCase)]
pub struct Options {
    /// An alias such as `sonnet`, or a full model id. By default the CLI chooses.
    pub model: Option<String>,
    /// Models to try in turn when `model` is unavailable, separated by commas.
    pub fallback_model: Option<String>,
    /// The system prompt. By default it is empty; `{ type: 'preset', preset: 'claude_code' }` is Claude Code's own.
    /// In an array, the blocks before `SYSTEM_PROMPT_DYNAMIC_BOUNDARY` are cached across sessions.
    #[ts(inline)]
    pub system_prompt: Option<SystemPrompt>,
    /// Whether and how much the model thinks. It overrides `maxThinkingTokens`.
    pub thinking: Option<ThinkingConfig>,
    /// How much work the model puts into an answer.
    pub effort: Option<EffortLevel>,
    /// A budget for thinking; 0 turns thinking off.
    /// @deprecated Use `thinking`.
    pub max_thinking_tokens: Option<Amount>,
    /// Beta features of the API to turn on.
    pub betas: Option<Vec<SdkBeta>>,
    /// Makes the result carry `structured_output` that fits a schema.
    pub output_format: Option<OutputFormat>,

    /// Ends the run with `error_max_turns` after this many turns. 0 is no limit.
    pub max_turns: Option<Amount>,
    /// Ends the run with `error_max_budget_usd` once it has cost this many dollars, which must be above 0.
    pub max_budget_usd: Option<Amount>,
    /// A number of tokens that the model is told about, so that it can pace itself.
    /// @alpha
    #[ts(inline)]
    pub task_budget: Option<TaskBudget>,
    /// Stops the query at once when aborted.
    #[ts(optional, type = "AbortController")]
    pub abort_controller: Option<Live<AbortController>>,
    /// Fails the query when the CLI has sent no message at all after this many milliseconds. The default is 60000,
    /// or no limit with `spawnClaudeCodeProcess`. 0 is no limit.
    pub startup_timeout_ms: Option<Amount>,
    /// Fails the query when the CLI is silent for this many milliseconds in the middle of a turn. Time spent waiting
    /// for your callbacks does not count. By default, and with 0, there is no limit.
    pub idle_timeout_ms: Option<Amount>,
    /// The size in bytes beyond which a message from the CLI is a `CLIJSONDecodeError`. The default is 256 MiB.
    pub max_message_bytes: Option<Amount>,

    /// The built-in tools that exist. `[]` is none; by default there are the usual ones.
    #[ts(inline)]
    pub tools: Option<Tools>,
    /// Tools, or rules such as `Bash(npm test)`, that run without asking. Other tools are still there: see `tools`.
    pub allowed_tools: Option<Vec<String>>,
    /// Tools, or rules such as `Bash(rm *)`, that never run, whatever else allows them.
    pub disallowed_tools: Option<Vec<String>>,
    /// Sends the model's calls to one tool to another, as in `{ Bash: 'mcp__workspace__bash' }`.
    pub tool_aliases: Option<Dictionary<Text>>,
    /// Settings of single built-in tools.
    pub tool_config: Option<ToolConfig>,
    /// The skills that the model may use, approved in advance: some by name, or `'all'`.
    /// By default all are listed. This hides skills; their files can still be read.
    #[ts(optional, type = "string[] | 'all'")]
    pub skills: Option<Skills>,
    /// Subagents, by name.
    pub agents: Option<Dictionary<AgentDefinition>>,
    /// Runs the main conversation as this agent, from `agents` or from the settings.
    pub agent: Option<String>,
    /// MCP servers, by the name that their tools get: `mcp__<name>__<tool>`.
    pub mcp_servers: Option<Dictionary<McpServerConfig>>,
    /// How external MCP servers reach the CLI. The default, `initialize`, keeps their secrets off the command line.
    #[ts(inline)]
    pub mcp_servers_delivery: Option<Delivery>,
    /// Ignores every MCP server but those in `mcpServers` and `agents`.
    pub strict_mcp_config: Option<bool>,
    /// Plugins to load.
    pub plugins: Option<Vec<SdkPluginConfig>>,
    /// How plugins reach the CLI. The default is `argv`; `initialize` suits long lists.
    #[ts(inline)]
    pub plugin_delivery: Option<Delivery>,

    /// How tool calls that no rule covers are decided. By default the settings or the CLI choose,
    /// so pass `default` to be sure that `canUseTool` is asked.
    #[ts(as = "Option<PermissionMode>")]
    pub permission_mode: Option<String>,
    /// Confirms that `bypassPermissions` is meant.
    pub allow_dangerously_skip_permissions: Option<bool>,
    /// Decides each tool call that needs approval. Calls that a rule or the mode allows never get here.
    #[ts(as = "Option<CanUseTool>")]
    pub can_use_tool: Option<Callback>,
    /// An MCP tool that decides in place of `canUseTool`.
    pub permission_prompt_tool_name: Option<String>,
    /// `none` denies whatever would need approval, without asking. The default is `host`.
    #[ts(optional, type = "'host' | 'none'")]
    pub permission_prompts: Option<String>,
    /// Where auto mode has no way to check a call, asks `canUseTool` instead of refusing. Set it only if a person answers.
    pub ask_when_auto_mode_cannot_check: Option<bool>,
    /// Replaces the workflow that plan mode describes to the model.
    pub plan_mode_instructions: Option<Text>,
    /// Confines Bash commands. With `enabled`, the run fails where there is no sandbox, unless `failIfUnavailable`
    /// is `false`. It is merged into inline `settings`, and can't go with a settings file.
    #[ts(as = "Option<SandboxSettings>")]
    pub sandbox: Option<Object>,
    /// Callbacks that run at points of the session, by event.
    #[ts(optional, type = "Partial<Record<HookEvent, HookCallbackMatcher[]>>")]
    pub hooks: Option<Dictionary<Vec<HookCallbackMatcher>>>,
    /// Answers an MCP server that asks the user something. Without it, such requests are declined.
    #[ts(as = "Option<OnElicitation>")]
    pub on_elicitation: Option<Callback>,
    /// Shows the CLI's dialogs of the kinds in `supportedDialogKinds`.
    #[ts(as = "Option<OnUserDialog>")]
    pub on_user_dialog: Option<Callback>,
    /// The kinds of dialog that `onUserDialog` can show. The CLI sends no others.
    pub supported_dialog_kinds: Option<Vec<Text>>,

    /// The folder that the agent works in. The default is that of this process.
    pub cwd: Option<String>,
    /// More folders that the agent may reach.
    pub additional_directories: Option<Vec<String>>,
    /// Takes project settings, `.mcp.json` and `.claude` from this trusted checkout, and not from `cwd`.
    pub project_config_root: Option<String>,
    /// Which settings and CLAUDE.md files are loaded: all by default, none with `[]`.
    /// A project's settings can run commands, so pass `[]` in a folder that you don't trust.
    pub setting_sources: Option<Vec<SettingSource>>,
    /// Settings that override those of the user and the project: an object, its JSON, or the path of a file.
    #[ts(optional, type = "string | Settings")]
    pub settings: Option<SettingsOption>,
    /// How inline `settings` and `sandbox` reach the CLI. By default they stay off the command line, where other
    /// users could read them.
    #[ts(inline)]
    pub settings_delivery: Option<Delivery>,
    /// Restrictions with the rank of an administrator's policy. Where the machine has a policy of its own,
    /// they count only if that policy says so.
    #[ts(as = "Option<Settings>")]
    pub managed_settings: Option<Object>,

    /// Carries on the latest session in `cwd`.
    pub r#continue: Option<bool>,
    /// Carries on the session with this id.
    pub resume: Option<String>,
    /// With `resume`, drops all that came after the entry with this UUID.
    pub resume_session_at: Option<String>,
    /// With `resumeSessionAt`, the UUID of the prompt whose turn is dropped. The CLI refuses to drop anything else.
    pub resume_drops_turn: Option<String>,
    /// With `resume` or `continue`, goes on in a new session and leaves the old one as it was.
    pub fork_session: Option<bool>,
    /// The UUID that the new session gets. With `resume` or `continue`, it needs `forkSession`.
    pub session_id: Option<String>,
    /// The title of a new session. By default the model makes one up.
    pub title: Option<Text>,
    /// `false` saves no transcript, so the session can't be resumed.
    pub persist_session: Option<bool>,
    /// Backs up files before they are edited, for `rewindFiles()`.
    pub enable_file_checkpointing: Option<bool>,
    /// Copies the transcript to a store as it grows, and resumes from there.
    /// @alpha
    #[ts(as = "Option<SessionStore>")]
    pub session_store: Option<Live<StoreMethods>>,
    /// When entries go to `sessionStore`. The default is `eager`.
    /// @alpha
    pub session_store_flush: Option<SessionStoreFlush>,
    /// How many milliseconds to wait for a session that another query has, and for each read from `sessionStore`. The default is 60000.
    /// @alpha
    pub load_timeout_ms: Option<Amount>,

    /// Also yields `stream_event` messages, token by token.
    pub include_partial_messages: Option<bool>,
    /// Also yields a message when any hook starts, reports or ends.
    pub include_hook_events: Option<bool>,
    /// Also yields the text and thinking of subagents, and not just their tool calls.
    pub forward_subagent_text: Option<bool>,
    /// Adds a short summary, now and then, to the `task_progress` messages of subagents.
    pub agent_progress_summaries: Option<bool>,
    /// Yields a `prompt_suggestion` after the result of each turn but the first.
    pub prompt_suggestions: Option<bool>,
    /// Says that the app lets users stop single tasks, so an interrupt leaves background tasks running.
    pub per_task_stop_affordance: Option<bool>,
    /// Takes prompts literally: no slash commands and no `@file` mentions. Use it for text that the user did not type.
    pub verbatim_prompts: Option<bool>,

    /// The CLI's whole environment. It replaces `process.env`, so spread that in to keep it.
    /// A credential or endpoint that you set here outranks one from a settings file.
    #[ts(optional, type = "{ [envVar: string]: string | undefined }")]
    pub env: Option<Environment>,
    /// Keeps the API key or token in `env` out of the environment of commands, hooks and MCP servers.
    /// `isolatedOptions()` sets it.
    pub hide_credentials: Option<bool>,
    /// A CLI to run in place of the one that came with this package. It must be 2.1.327 or later.
    pub path_to_claude_code_executable: Option<String>,
    /// The runtime for a CLI that is a script. The default is the kind that runs this process.
    #[ts(optional, type = "'bun' | 'deno' | 'node'")]
    pub executable: Option<String>,
    /// Arguments that go first, before the script if there is one.
    pub executable_args: Option<Vec<String>>,
    /// More flags for the CLI, named without their dashes. `null` is a flag with no value.
    #[ts(optional, type = "Record<string, string | null>")]
    pub extra_args: Option<IndexMap<String, Option<Scalar>>>,
    /// Starts the CLI in your own way, such as in a container.
    #[ts(optional, type = "(options: SpawnOptions) => import('./dist/index.js').SpawnedProcess")]
    pub spawn_claude_code_process: Option<Callback>,
    /// Gets what the CLI writes to stderr, in chunks as they come.
    #[ts(optional, type = "(data: string) => void")]
    pub stderr: Option<Callback>,
    /// Turns on the CLI's debug log.
    pub debug: Option<bool>,
    /// Turns on the CLI's debug log, and writes it to this file.
    pub debug_file: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum SettingsOption {
    PathOrJson(String),
    Inline(Object),
}

one_of!(SettingsOption {
    String, "a string" => Self::PathOrJson;
    Object, "an object" => Self::Inline;
});

pub type Environment = Dictionary<Scalar>;

super::imported!(CanUseTool, OnElicitation, OnUserDialog, SessionStore from "./dist/index.js");
