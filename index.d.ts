// Generated from crates/types by `npm run types`. Do not edit.

import type {
  CanUseTool,
  HookCallback,
  NonNullableUsage,
  OnElicitation,
  OnUserDialog,
  SessionStore,
} from './dist/index.js';
import type { MessageParam } from '@anthropic-ai/sdk/resources';
import type {
  BetaMessage,
  BetaRawMessageStreamEvent,
} from '@anthropic-ai/sdk/resources/beta/messages/messages';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { ElicitResult, JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js';
import type { UUID } from 'node:crypto';

/**
 * The account that the session runs under. With a cloud provider, only `apiProvider` is known.
 */
export type AccountInfo = {
  email?: string;
  organization?: string;
  subscriptionType?: string;
  tokenSource?: string;
  apiKeySource?: string;
  /**
   * Who serves the model. `firstParty` is Anthropic's own API.
   */
  apiProvider?: ApiProvider;
};

type ActiveGoal = {
  condition: string;
  iterations: number;
  set_at: number;
  tokens_at_start: number;
  last_reason?: string;
};

type AgentContext = { agent_type: string; source: string; tokens: number };

/**
 * A subagent that the model can start with the Agent tool.
 */
export type AgentDefinition = {
  /**
   * Tells the model when to hand work to this agent.
   */
  description: string;
  /**
   * The agent's system prompt.
   */
  prompt: string;
  /**
   * The only tools it gets. By default it has all of its parent's.
   */
  tools?: Array<string>;
  /**
   * Tools it does not get. `mcp__server` stands for all the tools of that server.
   */
  disallowedTools?: Array<string>;
  /**
   * An alias such as `sonnet`, a full model id, or `inherit` for the main model.
   */
  model?: string;
  /**
   * Its MCP servers, by name or by configuration. In-process servers belong in the top-level `mcpServers`.
   */
  mcpServers?: Array<AgentMcpServerSpec>;
  /**
   * A reminder that is kept in front of the agent.
   */
  criticalSystemReminder_EXPERIMENTAL?: string;
  /**
   * Skills whose text is loaded before it starts.
   */
  skills?: Array<string>;
  /**
   * Goes before the user's first prompt when this is the main agent.
   */
  initialPrompt?: string;
  /**
   * The most calls to the model it may make.
   */
  maxTurns?: number;
  /**
   * As a subagent, compacts its conversation at this many tokens, if that is sooner than usual.
   */
  autoCompactWindow?: number;
  /**
   * Runs without making its caller wait.
   */
  background?: boolean;
  /**
   * As a subagent, gets no CLAUDE.md files but the managed ones.
   */
  omitClaudeMd?: boolean;
  /**
   * Where its memory files live.
   */
  memory?: 'user' | 'project' | 'local';
  /**
   * How hard it thinks: a level, or an integer.
   */
  effort?: 'low' | 'medium' | 'high' | 'xhigh' | 'max' | number;
  /**
   * How its tool calls are decided.
   */
  permissionMode?: PermissionMode;
  /**
   * Up to four agents, separated by commas, that watch this one from the background.
   */
  observer?: string;
  /**
   * Added to each digest that an observer gets.
   */
  observerMessage?: string;
};

/**
 * Has an agent with tools verify something.
 */
type AgentHook = {
  type: 'agent';
  /**
   * `$ARGUMENTS` stands for the hook's input.
   */
  prompt: string;
  /**
   * Default: a small, fast one.
   */
  model?: string;
  /**
   * Run only for calls that match this permission rule, such as `Bash(git *)`.
   */
  if?: string;
  /**
   * In seconds.
   */
  timeout?: number;
  /**
   * Shown while the hook runs.
   */
  statusMessage?: string;
  /**
   * Run the first time only.
   */
  once?: boolean;
};

/**
 * A subagent that the model can delegate to.
 */
export type AgentInfo = {
  name: string;
  /**
   * Tells the model when to pick it.
   */
  description: string;
  /**
   * An alias, a model id or `inherit`.
   */
  model?: string;
};

/**
 * The name of a configured MCP server, or servers for this agent alone.
 */
export type AgentMcpServerSpec = string | Record<string, McpServerConfigForProcessTransport>;

type AgentTokens = { agentType: string; source: string; pluginId?: string; path?: string; tokens: number };

/**
 * Where the API key was found.
 */
export type ApiKeySource =
  | 'ANTHROPIC_API_KEY'
  | 'apiKeyHelper'
  | '/login managed key'
  | 'none'
  | 'user'
  | 'project'
  | 'org'
  | 'temporary'
  | 'oauth';

type ApiProvider =
  | 'firstParty'
  | 'bedrock'
  | 'vertex'
  | 'foundry'
  | 'anthropicAws'
  | 'anthropicGoogleCloud'
  | 'mantle'
  | 'gateway';

type ApiTokens = {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens: number;
  cache_read_input_tokens: number;
};

type AppliedSettings = {
  model: string;
  /**
   * `null` if none will be sent.
   */
  effort: EffortLevel | null;
};

type ArchivePlugin = {
  source: 'archive';
  /**
   * The address of a zip file.
   */
  url: string;
  /**
   * Refuse a download with another digest.
   */
  sha256?: string;
};

/**
 * Lets the agent carry on without waiting for the hook's work.
 */
export type AsyncHookJSONOutput = { async: true; asyncTimeout?: number };

type Attachment = {
  /**
   * Which kind it is. Each has fields of its own.
   */
  type: string;
} & Record<string, unknown>;

type AttributionProjectPolicy = { default?: string };

type AttributionSettings = {
  /**
   * Added to commit messages. May be empty.
   */
  commit?: string;
  /**
   * Added to pull requests. May be empty.
   */
  pr?: string;
  /**
   * Link to the session, if it is on claude.ai. Default `true`.
   */
  sessionUrl?: boolean;
} & Record<string, unknown>;

/**
 * In each list, `$defaults` stands for the built-in entries.
 */
type AutoModeSettings = {
  /**
   * What to let through.
   */
  allow?: Array<string>;
  /**
   * What to refuse unless the user asked for it.
   */
  soft_deny?: Array<string>;
  /**
   * What to refuse even if the user asked for it.
   */
  hard_deny?: Array<string>;
  /**
   * Facts about the surroundings, such as which hosts are yours.
   */
  environment?: Array<string>;
  /**
   * Judge every shell command, even one that a rule allows.
   */
  classifyAllShell?: boolean;
};

type AwaitedUsageLimit = { rate_limit_type?: string; resets_at: number };

type AwsKeyPair = { accessKeyIdVar: string; secretAccessKeyVar: string; sessionTokenVar?: string };

type AwsSigningPolicy = {
  streaming?: 'deny' | 'passthrough';
  presigned?: 'deny' | 'passthrough';
  sigv4a?: 'deny' | 'passthrough';
};

/**
 * A task that is running in the background.
 */
export type BackgroundTaskSummary = {
  id: string;
  /**
   * Such as `shell`, `subagent`, `monitor` or `workflow`. It decides which optional fields are set.
   */
  type: string;
  status: string;
  description: string;
  command?: string;
  agent_type?: string;
  server?: string;
  tool?: string;
  name?: string;
};

/**
 * What every hook is told.
 */
export type BaseHookInput = {
  session_id: string;
  /**
   * The file in which the session is saved.
   */
  transcript_path: string;
  cwd: string;
  /**
   * Shared by all the events that follow from one prompt.
   */
  prompt_id?: string;
  permission_mode?: string;
  /**
   * Set only inside a subagent.
   */
  agent_id?: string;
  /**
   * The name of the subagent, or of the agent that the session runs as.
   */
  agent_type?: string;
  /**
   * The reasoning effort of this turn.
   */
  effort?: HookEffort;
  /**
   * The model at work, which inside a subagent is the subagent's.
   */
  model?: string;
  context_window?: HookContextWindow;
};

export type BaseOutputFormat = { type: OutputFormatType };

type BehaviorShare = { key: UsageBehavior; pct: number; count: number };

/**
 * The CLI asks whether a tool may run. The answer is a `PermissionResult`.
 */
type CanUseToolRequest = {
  tool_name: string;
  mcp_server?: McpServerProvenance;
  input: Record<string, unknown>;
  permission_suggestions?: Array<PermissionUpdate>;
  blocked_path?: string;
  decision_reason?: string;
  decision_reason_type?: DecisionReasonType;
  classifier_approvable?: boolean;
  suppress_always_allow_rule?: boolean;
  default_to_no?: boolean;
  non_blocking?: true;
  auto_mode_unchecked?: true;
  matched_ask_rule?: MatchedAskRule;
  title?: string;
  display_name?: string;
  tool_use_id: string;
  agent_id?: string;
  description?: string;
  requires_user_interaction?: boolean;
};

type CategoryTokens = {
  id?: ContextCategoryId;
  name: string;
  tokens: number;
  color: string;
  isDeferred?: boolean;
  kind: 'used' | 'free' | 'buffer' | 'deferred';
};

type ChannelPlugin = { marketplace: string; plugin: string };

/**
 * What a session can still choose after `prewarm()`. All other options go to `prewarm()`.
 * @alpha
 */
export type ClaimOptions = {
  /**
   * The folder that the agent works in.
   */
  cwd: string;
  /**
   * The CLI takes only a few variables this late, such as `CLAUDE_CODE_OAUTH_TOKEN`, and refuses any other.
   */
  env?: Record<string, string>;
  /**
   * More folders that the agent may reach.
   */
  additionalDirectories?: Array<string>;
  /**
   * If the CLI refuses it, the session runs on the spare's model.
   */
  model?: string;
  /**
   * If the process can't take this mode, the claim is refused.
   */
  permissionMode?: PermissionMode;
  /**
   * A budget for thinking. `null` restores the default.
   */
  maxThinkingTokens?: number | null;
  /**
   * The prompt is sent only once these are in force. Settings about hooks must go to `prewarm()`.
   */
  settings?: Parameters<import('./dist/index.js').Query['applyFlagSettings']>[0];
  /**
   * Text to add to the system prompt.
   */
  appendSystemPrompt?: string;
  /**
   * The session's title.
   */
  title?: string;
  /**
   * Subagents, by name.
   */
  agents?: Record<string, AgentDefinition>;
};

type CloudSessionSettings = { defaultEnvironmentId?: string };

/**
 * Runs a program, with the hook's input on stdin.
 */
type CommandHook = {
  type: 'command';
  command: string;
  /**
   * With these, `command` is a program to start directly, and no shell is involved.
   */
  args?: Array<string>;
  shell?: 'bash' | 'powershell';
  /**
   * Whether the guarded action goes ahead if the hook itself fails. Default `continue`.
   */
  onFailure?: 'continue' | 'block';
  /**
   * Don't wait for it.
   */
  async?: boolean;
  /**
   * Don't wait for it, but wake the model if it exits with 2.
   */
  asyncRewake?: boolean;
  /**
   * Run only for calls that match this permission rule, such as `Bash(git *)`.
   */
  if?: string;
  /**
   * In seconds.
   */
  timeout?: number;
  /**
   * Shown while the hook runs.
   */
  statusMessage?: string;
  /**
   * Run the first time only.
   */
  once?: boolean;
};

type CommandPlugin = {
  source: 'command';
  /**
   * Prints the absolute path of the plugin's folder.
   */
  command: string;
  /**
   * In seconds. Default 60.
   */
  timeout?: number;
  /**
   * Default `copy`.
   */
  mode?: 'copy' | 'link';
};

type CommandTotals = { totalCommands: number; includedCommands: number; tokens: number };

type CompactMetadata = {
  trigger: 'manual' | 'auto';
  /**
   * The conversation's size before.
   */
  pre_tokens: number;
  /**
   * Its size after.
   */
  post_tokens?: number;
  duration_ms?: number;
  preserved_segment?: PreservedSegment;
  /**
   * The messages that were kept whole, and the one they now follow.
   */
  preserved_messages?: PreservedMessages;
};

/**
 * A settings file or skill changed during the session.
 */
export type ConfigChangeHookInput = {
  hook_event_name: 'ConfigChange';
  source: 'user_settings' | 'project_settings' | 'local_settings' | 'policy_settings' | 'skills';
  file_path?: string;
} & BaseHookInput;

/**
 * The level at which a piece of configuration is stored.
 */
export type ConfigScope = 'local' | 'user' | 'project';

type ContextCategoryId =
  | 'system_prompt'
  | 'system_tools'
  | 'mcp_tools'
  | 'mcp_instructions'
  | 'mcp_tools_deferred'
  | 'system_tools_deferred'
  | 'custom_agents'
  | 'memory_files'
  | 'skills'
  | 'messages'
  | 'autocompact_buffer'
  | 'compact_buffer'
  | 'free_space';

type ContextGridSquare = {
  color: string;
  isFilled: boolean;
  categoryName: string;
  tokens: number;
  percentage: number;
  squareFullness: number;
};

type ContextOverflow = { tokens_over: number; kind: 'hard_limit' | 'compaction_window' };

type ControlOutcome =
  | {
      subtype: 'success';
      request_id: string;
      response?: Record<string, unknown>;
      pending_permission_requests?: Array<SDKControlRequest>;
      pending_user_dialog_requests?: Array<SDKControlRequest>;
      pending_elicitation_requests?: Array<SDKControlRequest>;
    }
  | {
      subtype: 'error';
      request_id: string;
      error: string;
      pending_permission_requests?: Array<SDKControlRequest>;
      pending_user_dialog_requests?: Array<SDKControlRequest>;
      pending_elicitation_requests?: Array<SDKControlRequest>;
    };

type CredentialFile = {
  /**
   * Absolute, under `~`, or relative to the project or config folder that the setting came from.
   */
  path: string;
  /**
   * In a masked file, also replace further copies of what `extract` found.
   */
  maskDuplicates?: boolean;
  /**
   * `deny` withholds the secret. `mask` shows a dummy, which the proxy swaps back in outgoing requests.
   */
  mode: 'deny' | 'mask';
  /**
   * Mask only the first group of each match of this regular expression.
   */
  extract?: string;
  /**
   * When there is nothing to mask. `warn`, the default, leaves the secret visible.
   */
  onExtractNoMatch?: 'warn' | 'deny' | 'error';
  /**
   * Make the dummy a well-formed token.
   */
  decode?: 'jwt';
  /**
   * With `decode`: mask these claims and keep the rest.
   */
  maskClaims?: Array<string>;
  /**
   * The hosts that get the real value. Default: every allowed host.
   */
  injectHosts?: Array<string>;
};

type CredentialVariable = {
  name: string;
  /**
   * `deny` withholds the secret. `mask` shows a dummy, which the proxy swaps back in outgoing requests.
   */
  mode: 'deny' | 'mask';
  /**
   * Mask only the first group of each match of this regular expression.
   */
  extract?: string;
  /**
   * When there is nothing to mask. `warn`, the default, leaves the secret visible.
   */
  onExtractNoMatch?: 'warn' | 'deny' | 'error';
  /**
   * Make the dummy a well-formed token.
   */
  decode?: 'jwt';
  /**
   * With `decode`: mask these claims and keep the rest.
   */
  maskClaims?: Array<string>;
  /**
   * The hosts that get the real value. Default: every allowed host.
   */
  injectHosts?: Array<string>;
};

/**
 * The working directory has changed.
 */
export type CwdChangedHookInput = {
  hook_event_name: 'CwdChanged';
  old_cwd: string;
  new_cwd: string;
} & BaseHookInput;

/**
 * Chooses what to watch in the new directory.
 */
export type CwdChangedHookSpecificOutput = {
  hookEventName: 'CwdChanged';
  /**
   * Files that should raise `FileChanged` events.
   */
  watchPaths?: Array<string>;
};

type DecisionReasonType =
  | 'rule'
  | 'mode'
  | 'subcommandResults'
  | 'permissionPromptTool'
  | 'hook'
  | 'asyncAgent'
  | 'sandboxOverride'
  | 'workingDir'
  | 'safetyCheck'
  | 'classifier'
  | 'other';

type DeferredToolTokens = { name: string; tokens: number; isLoaded: boolean };

/**
 * The answer of `matchDeniedModels`.
 */
export type DeniedModelsMatch = {
  /**
   * Whether each model is blocked, in the order asked.
   */
  denied: Array<boolean>;
  /**
   * Entries that were ignored, or that block more or less than they seem to.
   */
  warnings: Array<string>;
};

/**
 * The session was given another directory to work in.
 */
export type DirectoryAddedHookInput = {
  hook_event_name: 'DirectoryAdded';
  directory: string;
  source: 'slash_command' | 'register_repo_root';
} & BaseHookInput;

type DirectoryMarketplace = {
  source: 'directory';
  /**
   * The folder that holds `.claude-plugin/marketplace.json`.
   */
  path: string;
};

/**
 * How much work the model puts into an answer.
 */
export type EffortLevel = 'low' | 'medium' | 'high' | 'xhigh' | 'max';

/**
 * An MCP server has a question for the user. The hook can answer it.
 */
export type ElicitationHookInput = {
  hook_event_name: 'Elicitation';
  mcp_server_name: string;
  message: string;
  mode?: 'form' | 'url';
  url?: string;
  elicitation_id?: string;
  requested_schema?: Record<string, unknown>;
} & BaseHookInput;

/**
 * Answers an MCP server's question.
 */
export type ElicitationHookSpecificOutput = {
  hookEventName: 'Elicitation';
  action?: 'accept' | 'decline' | 'cancel';
  content?: Record<string, unknown>;
};

/**
 * An MCP server's question for the user.
 */
export type ElicitationRequest = {
  serverName: string;
  /**
   * The question to show.
   */
  message: string;
  /**
   * `form` asks for values that fit `requestedSchema`; `url` asks the user to visit `url`.
   */
  mode?: 'form' | 'url';
  url?: string;
  /**
   * Matches a `url` request to its later `elicitation_complete` message.
   */
  elicitationId?: string;
  /**
   * A JSON Schema for the form's values.
   */
  requestedSchema?: Record<string, unknown>;
  /**
   * A heading, if the server is asking for a permission.
   */
  title?: string;
  displayName?: string;
  description?: string;
};

/**
 * The user's answer to an MCP server.
 */
export type ElicitationResult = ElicitResult;

/**
 * An MCP server's question has been answered. The hook can change the answer.
 */
export type ElicitationResultHookInput = {
  hook_event_name: 'ElicitationResult';
  mcp_server_name: string;
  elicitation_id?: string;
  mode?: 'form' | 'url';
  action: 'accept' | 'decline' | 'cancel';
  content?: Record<string, unknown>;
} & BaseHookInput;

/**
 * Replaces the user's answer to an MCP server.
 */
export type ElicitationResultHookSpecificOutput = {
  hookEventName: 'ElicitationResult';
  action?: 'accept' | 'decline' | 'cancel';
  content?: Record<string, unknown>;
};

/**
 * Why a session ended.
 */
export type ExitReason = 'clear' | 'resume' | 'logout' | 'prompt_input_exit' | 'other';

/**
 * Spending beyond the plan, in the currency's smallest unit.
 */
type ExtraUsage = {
  is_enabled: boolean;
  monthly_limit: number | null;
  used_credits: number | null;
  utilization: number | null;
  currency?: string | null;
};

/**
 * What stands in the way of fast mode.
 */
export type FastModeDisabledReason =
  | 'free'
  | 'preference'
  | 'extra_usage_disabled'
  | 'network_error'
  | 'unknown'
  | 'not_first_party'
  | 'disabled_by_env'
  | 'model_not_allowed'
  | 'sdk_opt_in_required'
  | 'pending';

/**
 * Whether fast mode is in use. It pauses in `cooldown` after a rate limit.
 */
export type FastModeState = 'off' | 'cooldown' | 'on';

/**
 * A watched file has changed.
 */
export type FileChangedHookInput = {
  hook_event_name: 'FileChanged';
  file_path: string;
  event: 'change' | 'add' | 'unlink';
} & BaseHookInput;

/**
 * Chooses what to watch from now on.
 */
export type FileChangedHookSpecificOutput = {
  hookEventName: 'FileChanged';
  /**
   * Files that should raise `FileChanged` events.
   */
  watchPaths?: Array<string>;
};

type FileMarketplace = {
  source: 'file';
  /**
   * The path of a `marketplace.json`.
   */
  path: string;
};

type FooterLink = {
  type: 'regex';
  pattern: string;
  /**
   * `{name}` stands for the pattern's group of that name.
   */
  url: string;
  /**
   * Default: the text that matched.
   */
  label?: string;
} & Record<string, unknown>;

export type ForkCopyOptions = {
  /**
   * The id that the copy will be resumed under.
   */
  sessionId?: string;
  /**
   * The copy ends just before the message with this `uuid`.
   */
  before?: string;
  /**
   * Stops reading at `before`. Such a copy is for display: it lacks state that resuming needs.
   */
  endAtCut?: boolean;
  /**
   * Leaves out the session's titles and its agent's name.
   */
  withoutNames?: boolean;
  /**
   * Makes the entries that name the plan `from` name the plan `to`.
   */
  plan?: { from: string; to: string };
};

export type ForkCopyResult = {
  /**
   * Whether the message named by `before` was found.
   */
  wasCut: boolean;
  /**
   * The worktree that the source was in, which the copy is not. It comes from the transcript, so don't trust it as a path.
   */
  leftWorktree?: string;
};

export type ForkSessionOptions = {
  /**
   * The `uuid` of the last message to keep. Defaults to keeping all.
   */
  upToMessageId?: string;
  /**
   * Defaults to the source's title or first prompt, followed by ` (fork)`.
   */
  title?: string;
} & SessionMutationOptions;

export type ForkSessionResult = {
  /**
   * The fork's id, to pass as `resume`.
   */
  sessionId: string;
};

export type GetSessionInfoOptions = {
  /**
   * The project's working directory. Without it every project is searched, or in a store that of the current directory.
   */
  dir?: string;
  /**
   * The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Uses this store, and not the config folder.
   */
  sessionStore?: SessionStore;
};

export type GetSessionMessagesOptions = {
  /**
   * Also returns notices, such as the boundary of a compaction.
   */
  includeSystemMessages?: boolean;
  /**
   * Also returns the turns from before each compaction, as a chat page would show them.
   */
  includeCompacted?: boolean;
  /**
   * The project's working directory. Without it every project is searched, or in a store that of the current directory.
   */
  dir?: string;
  /**
   * The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Uses this store, and not the config folder.
   */
  sessionStore?: SessionStore;
  /**
   * The most items to return. Defaults to all.
   */
  limit?: number;
  /**
   * How many items to skip.
   */
  offset?: number;
};

export type GetSubagentMessagesOptions = {
  /**
   * The project's working directory. Without it every project is searched, or in a store that of the current directory.
   */
  dir?: string;
  /**
   * The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Uses this store, and not the config folder.
   */
  sessionStore?: SessionStore;
  /**
   * The most items to return. Defaults to all.
   */
  limit?: number;
  /**
   * How many items to skip.
   */
  offset?: number;
};

type GitMarketplace = {
  source: 'git';
  url: string;
  /**
   * A branch, tag or commit. Default: the default branch.
   */
  ref?: string;
  /**
   * Default `.claude-plugin/marketplace.json`.
   */
  path?: string;
  /**
   * Check out these folders only.
   */
  sparsePaths?: Array<string>;
  /**
   * No longer used.
   */
  skipLfs?: boolean;
};

type GitPlugin = {
  source: 'url';
  url: string;
  /**
   * A branch or tag. Default: the default branch.
   */
  ref?: string;
  /**
   * A commit to stay on.
   */
  sha?: string;
};

type GitSubdirPlugin = {
  source: 'git-subdir';
  url: string;
  /**
   * The plugin's folder in the repository.
   */
  path: string;
  /**
   * A branch or tag. Default: the default branch.
   */
  ref?: string;
  /**
   * A commit to stay on.
   */
  sha?: string;
};

type GithubMarketplace = {
  source: 'github';
  /**
   * `owner/name`. The lists of allowed and blocked marketplaces also take `*` for the name.
   */
  repo: string;
  /**
   * A branch, tag or commit. Default: the default branch.
   */
  ref?: string;
  /**
   * Default `.claude-plugin/marketplace.json`.
   */
  path?: string;
  /**
   * Check out these folders only.
   */
  sparsePaths?: Array<string>;
  /**
   * No longer used.
   */
  skipLfs?: boolean;
};

type GithubPlugin = {
  source: 'github';
  /**
   * `owner/name`.
   */
  repo: string;
  /**
   * A branch or tag. Default: the default branch.
   */
  ref?: string;
  /**
   * A commit to stay on.
   */
  sha?: string;
};

/**
 * Callbacks for one event, and when they run.
 */
export type HookCallbackMatcher = {
  /**
   * A pattern for the tool's name, such as `Write|Edit`, or for the like in other events. By default all match.
   */
  matcher?: string;
  hooks: Array<HookCallback>;
  /**
   * How long each callback may take, in seconds. A `PreToolUse` hook that runs out of time blocks the tool.
   */
  timeout?: number;
  /**
   * What happens when a callback throws or gives a malformed answer. The default is `block` for the events
   * that decide on a tool call, a permission, a prompt, a model, a setting or an elicitation, and otherwise
   * `continue`, with which the action goes ahead.
   */
  onFailure?: 'continue' | 'block';
};

/**
 * The CLI calls a hook that was given in code. The answer is a `HookJSONOutput`.
 */
type HookCallbackRequest = { callback_id: string; input: HookInput; tool_use_id?: string };

type HookContextWindow = { context_window_size: number };

type HookEffort = { level: string };

/**
 * A point in a session at which hooks run.
 */
export type HookEvent =
  | 'PreToolUse'
  | 'PostToolUse'
  | 'PostToolUseFailure'
  | 'PostToolBatch'
  | 'Notification'
  | 'UserPromptSubmit'
  | 'UserPromptExpansion'
  | 'SessionStart'
  | 'SessionEnd'
  | 'Stop'
  | 'StopFailure'
  | 'Interrupt'
  | 'SubagentStart'
  | 'SubagentStop'
  | 'PreCompact'
  | 'PostCompact'
  | 'PreModelSwitch'
  | 'PostModelSwitch'
  | 'PermissionRequest'
  | 'PermissionDenied'
  | 'Setup'
  | 'TeammateIdle'
  | 'TaskCreated'
  | 'TaskCompleted'
  | 'Elicitation'
  | 'ElicitationResult'
  | 'ConfigChange'
  | 'WorktreeCreate'
  | 'WorktreeRemove'
  | 'InstructionsLoaded'
  | 'CwdChanged'
  | 'FileChanged'
  | 'DirectoryAdded'
  | 'MessageDisplay'
  | 'PreSkillShellCommand';

type HookGroup = {
  /**
   * What the hooks apply to, such as a tool's name or `Edit|Write`. Default: everything.
   */
  matcher?: string;
  hooks: Array<HookHandler>;
};

type HookHandler = CommandHook | PromptHook | AgentHook | HttpHook | McpToolHook;

/**
 * What a hook is given. Narrow it on `hook_event_name`.
 */
export type HookInput =
  | PreToolUseHookInput
  | PostToolUseHookInput
  | PostToolUseFailureHookInput
  | PostToolBatchHookInput
  | PermissionDeniedHookInput
  | NotificationHookInput
  | UserPromptSubmitHookInput
  | UserPromptExpansionHookInput
  | SessionStartHookInput
  | SessionEndHookInput
  | StopHookInput
  | StopFailureHookInput
  | InterruptHookInput
  | SubagentStartHookInput
  | SubagentStopHookInput
  | PreCompactHookInput
  | PostCompactHookInput
  | PreModelSwitchHookInput
  | PostModelSwitchHookInput
  | PermissionRequestHookInput
  | SetupHookInput
  | TeammateIdleHookInput
  | TaskCreatedHookInput
  | TaskCompletedHookInput
  | ElicitationHookInput
  | ElicitationResultHookInput
  | ConfigChangeHookInput
  | InstructionsLoadedHookInput
  | WorktreeCreateHookInput
  | WorktreeRemoveHookInput
  | CwdChangedHookInput
  | FileChangedHookInput
  | DirectoryAddedHookInput
  | MessageDisplayHookInput
  | PreSkillShellCommandHookInput;

/**
 * What a hook answers. `{}` changes nothing.
 */
export type HookJSONOutput = AsyncHookJSONOutput | SyncHookJSONOutput;

/**
 * A hook's verdict on a tool call. `defer` ends the turn, leaving the call for a resumed session.
 */
export type HookPermissionDecision = 'allow' | 'deny' | 'ask' | 'defer';

type HookSpecificOutput =
  | PreToolUseHookSpecificOutput
  | UserPromptSubmitHookSpecificOutput
  | UserPromptExpansionHookSpecificOutput
  | SessionStartHookSpecificOutput
  | SetupHookSpecificOutput
  | PreModelSwitchHookSpecificOutput
  | PostModelSwitchHookSpecificOutput
  | SubagentStartHookSpecificOutput
  | PostToolUseHookSpecificOutput
  | PostToolUseFailureHookSpecificOutput
  | PostToolBatchHookSpecificOutput
  | StopHookSpecificOutput
  | SubagentStopHookSpecificOutput
  | PermissionDeniedHookSpecificOutput
  | NotificationHookSpecificOutput
  | PermissionRequestHookSpecificOutput
  | ElicitationHookSpecificOutput
  | ElicitationResultHookSpecificOutput
  | CwdChangedHookSpecificOutput
  | FileChangedHookSpecificOutput
  | WorktreeCreateHookSpecificOutput
  | MessageDisplayHookSpecificOutput
  | PreSkillShellCommandHookSpecificOutput;

/**
 * Posts the hook's input to a server.
 */
type HttpHook = {
  type: 'http';
  url: string;
  /**
   * Whether the guarded action goes ahead if the request fails.
   */
  onFailure?: 'continue' | 'block';
  /**
   * Values may hold `$NAME` for a variable in `allowedEnvVars`.
   */
  headers?: Record<string, string>;
  allowedEnvVars?: Array<string>;
  /**
   * Run only for calls that match this permission rule, such as `Bash(git *)`.
   */
  if?: string;
  /**
   * In seconds.
   */
  timeout?: number;
  /**
   * Shown while the hook runs.
   */
  statusMessage?: string;
  /**
   * Run the first time only.
   */
  once?: boolean;
};

export type ImportSessionToStoreOptions = {
  /**
   * The session's project. Without it every project is searched, and the copy is filed under the current directory's.
   */
  dir?: string;
  /**
   * The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Whether to copy the subagents' transcripts too. Defaults to true.
   */
  includeSubagents?: boolean;
  /**
   * The most entries in one `append`. Defaults to 500. A batch also ends once it reaches 1 MiB.
   */
  batchSize?: number;
};

/**
 * A marketplace written out in the settings themselves.
 */
type InlineMarketplace = {
  source: 'settings';
  /**
   * The same as its key in `extraKnownMarketplaces`.
   */
  name: string;
  plugins: Array<InlinePlugin>;
  owner?: MarketplaceOwner;
};

type InlinePlugin = {
  name: string;
  /**
   * Must be remote: there is no folder for a path to start from.
   */
  source: InlinePluginSource;
  description?: string;
  version?: string;
  strict?: boolean;
  /**
   * `claude-code` gives the range of CLI versions that the plugin runs on.
   */
  engines?: Record<string, unknown>;
  /**
   * HTTP headers for the download.
   */
  headers?: Record<string, string>;
  /**
   * A command that prints more headers, as a JSON object.
   */
  headersHelper?: string;
};

type InlinePluginSource =
  | string
  | NpmSource
  | GitPlugin
  | GithubPlugin
  | GitSubdirPlugin
  | ArchivePlugin
  | CommandPlugin
  | UnsupportedPlugin;

/**
 * A CLAUDE.md or rules file was added to the context.
 */
export type InstructionsLoadedHookInput = {
  hook_event_name: 'InstructionsLoaded';
  file_path: string;
  memory_type: 'User' | 'Project' | 'Local' | 'Managed';
  load_reason: 'session_start' | 'nested_traversal' | 'path_glob_match' | 'include' | 'compact';
  globs?: Array<string>;
  /**
   * The file whose use caused the load.
   */
  trigger_file_path?: string;
  /**
   * The instructions file that included this one.
   */
  parent_file_path?: string;
} & BaseHookInput;

/**
 * The main agent's turn was cut short.
 */
export type InterruptHookInput = {
  hook_event_name: 'Interrupt';
  /**
   * Who did it. `session` means another Claude session.
   */
  source: 'user' | 'session' | 'system';
  reason: 'stop' | 'permission_denied' | 'rewind' | 'other';
  via?: 'terminal' | 'client';
} & BaseHookInput;

type InvalidConfigFile = { path: string; is_global: boolean; backup_searched: boolean; backup_path?: string };

/**
 * An answer that fits a JSON Schema. It arrives as `structured_output` in the result.
 */
export type JsonSchemaOutputFormat = { type: 'json_schema'; schema: Record<string, unknown> };

type KnownMarketplace = {
  source: MarketplaceSource;
  /**
   * Where its copy is kept. Default: in the config folder.
   */
  installLocation?: string;
  /**
   * Update it and its plugins at every start.
   */
  autoUpdate?: boolean;
  /**
   * No longer used.
   */
  pluginDigests?: Record<string, Array<string>>;
};

type LimitWindow = {
  /**
   * How much is used, from 0 to 100.
   */
  utilization: number | null;
  /**
   * The same with one decimal, for display only.
   */
  utilization_precise?: number | null;
  /**
   * An ISO 8601 time.
   */
  resets_at: string | null;
};

export type ListSessionsOptions = {
  /**
   * Whether `dir` also stands for the other git worktrees of its repository. Defaults to true. A store ignores it.
   */
  includeWorktrees?: boolean;
  /**
   * Whether to list the sessions that an SDK or a daemon started. Defaults to true. A store ignores it.
   */
  includeProgrammatic?: boolean;
  /**
   * The project's working directory. Without it every project is searched, or in a store that of the current directory.
   */
  dir?: string;
  /**
   * The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Uses this store, and not the config folder.
   */
  sessionStore?: SessionStore;
  /**
   * The most items to return. Defaults to all.
   */
  limit?: number;
  /**
   * How many items to skip.
   */
  offset?: number;
};

export type ListSubagentsOptions = {
  /**
   * The project's working directory. Without it every project is searched, or in a store that of the current directory.
   */
  dir?: string;
  /**
   * The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Uses this store, and not the config folder.
   */
  sessionStore?: SessionStore;
};

type LiveTask = {
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  task_type: string;
  subagent_type?: string;
  description: string;
  /**
   * The subagent that started this task.
   */
  parent_task_id?: string;
  /**
   * Housekeeping that should not count as activity.
   */
  ambient?: boolean;
};

type LoadedSettings = {
  source: 'userSettings' | 'projectSettings' | 'localSettings' | 'flagSettings' | 'policySettings';
  settings: Settings;
};

type LongPromptPrices = {
  abovePromptTokens: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite5m: number;
  cacheWrite1h: number;
};

type LongestSession = {
  /**
   * In milliseconds.
   */
  duration: number;
};

type MachinePolicy = {
  /**
   * `false`, or the kinds of source that are there but unreadable. `errors` says why.
   */
  didNotLoad: false | Array<'profile' | 'registry' | 'file'>;
};

type ManagedPluginLock = { plugin_enabled: boolean; name: string; marketplace?: string };

type MarketplaceHostPattern = {
  source: 'hostPattern';
  /**
   * A regular expression for the hosts of remote marketplaces.
   */
  hostPattern: string;
};

type MarketplaceOwner = { name: string; email?: string; url?: string };

type MarketplacePathPattern = {
  source: 'pathPattern';
  /**
   * A regular expression for the paths of local marketplaces.
   */
  pathPattern: string;
};

type MarketplaceSource =
  | UrlMarketplace
  | GithubMarketplace
  | GitMarketplace
  | NpmSource
  | FileMarketplace
  | DirectoryMarketplace
  | SkillsDirMarketplace
  | MarketplaceHostPattern
  | MarketplacePathPattern
  | InlineMarketplace;

type MatchedAskRule = { source: string; tool_name: string; rule_content?: string };

type McpCallInputFile = { name: string; lane_path: string };

type McpCallOutputFile = { name: string; lane_path: string; if_match?: string };

/**
 * A connector that is reached through claude.ai.
 */
export type McpClaudeAIProxyServerConfig = {
  type: 'claudeai-proxy';
  url: string;
  id: string;
  /**
   * The most that one tool call may take, in milliseconds.
   */
  timeout?: number;
};

/**
 * A server reached through streamable HTTP.
 */
export type McpHttpServerConfig = {
  type: 'http';
  url: string;
  /**
   * Sent with every request.
   */
  headers?: Record<string, string>;
  /**
   * Permission rules for single tools.
   */
  tools?: Array<McpServerToolPolicy>;
  /**
   * The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
   */
  timeout?: number;
  /**
   * Puts the tools in the first request, where by default the model has to search for them.
   */
  alwaysLoad?: boolean;
};

type McpResourceContents = {
  uri: string;
  mimeType?: string;
  text?: string;
  /**
   * Binary contents, in base64.
   */
  blob?: string;
  _meta?: Record<string, unknown>;
};

/**
 * A server reached through server-sent events.
 */
export type McpSSEServerConfig = {
  type: 'sse';
  url: string;
  /**
   * Sent with every request.
   */
  headers?: Record<string, string>;
  /**
   * Permission rules for single tools.
   */
  tools?: Array<McpServerToolPolicy>;
  /**
   * The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
   */
  timeout?: number;
  /**
   * Puts the tools in the first request, where by default the model has to search for them.
   */
  alwaysLoad?: boolean;
};

/**
 * A server that runs in the app's process.
 */
export type McpSdkServerConfig = {
  type: 'sdk';
  name: string;
  /**
   * The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
   */
  timeout?: number;
  /**
   * Permission rules for single tools. Only `always_ask` and `always_deny` have an effect here.
   */
  tools?: Array<McpServerToolPolicy>;
};

/**
 * What `createSdkMcpServer()` returns. Any `McpServer` will do as the instance.
 */
export type McpSdkServerConfigWithInstance = { instance: McpServer } & McpSdkServerConfig;

/**
 * An MCP server: a program, a URL, or a server in this process.
 */
export type McpServerConfig =
  | McpStdioServerConfig
  | McpSSEServerConfig
  | McpHttpServerConfig
  | McpSdkServerConfigWithInstance;

/**
 * An MCP server as the CLI is told of it: plain data.
 */
export type McpServerConfigForProcessTransport =
  | McpStdioServerConfig
  | McpSSEServerConfig
  | McpHttpServerConfig
  | McpSdkServerConfig;

type McpServerIdentity = { name: string; version: string };

/**
 * Picks out servers by exactly one of these.
 */
type McpServerPattern<Name> = {
  serverName?: Name;
  /**
   * The whole command line of a stdio server.
   */
  serverCommand?: [string, ...string[]];
  /**
   * The URL of a remote server. `*` matches anything.
   */
  serverUrl?: string;
};

/**
 * The MCP server behind a tool.
 */
export type McpServerProvenance = {
  /**
   * The key under which it was configured.
   */
  name: string;
  /**
   * What defined it: `sdk` for your own in-process servers, else `plugin`, `user`, `project` and so on.
   */
  source: string;
  /**
   * The Anthropic app that started the session claims this server as its own.
   */
  built_in?: true;
};

/**
 * An MCP server and how its connection is doing.
 */
export type McpServerStatus = {
  /**
   * The key under which it was configured.
   */
  name: string;
  status: 'connected' | 'failed' | 'needs-auth' | 'pending' | 'disabled';
  /**
   * What the server calls itself, once connected.
   */
  serverInfo?: McpServerIdentity;
  /**
   * Why the connection failed.
   */
  error?: string;
  config?: McpServerStatusConfig;
  /**
   * The level of configuration that holds it, such as `project` or `user`.
   */
  scope?: string;
  /**
   * What defined it. See `McpServerProvenance`.
   */
  source?: string;
  /**
   * Its tools, once connected.
   */
  tools?: Array<McpToolSummary>;
};

/**
 * A server's configuration as the CLI reports it.
 */
export type McpServerStatusConfig = McpClaudeAIProxyServerConfig | McpServerConfigForProcessTransport;

type McpServerSummary = { name: string; status: string; source?: string };

type McpServerTokens = { serverName: string; tokens: number };

/**
 * Whether one tool of an MCP server may be called.
 */
export type McpServerToolPolicy = {
  /**
   * The tool's own name, without the server's prefix.
   */
  name: string;
  permission_policy?: 'always_allow' | 'always_ask' | 'always_deny';
  /**
   * The most that the organisation permits, whatever the mode.
   */
  org_max_permission?: 'allow' | 'ask' | 'blocked';
};

/**
 * What `setMcpServers()` changed.
 */
export type McpSetServersResult = {
  added: Array<string>;
  removed: Array<string>;
  /**
   * The reason for each server that could not connect, by name.
   */
  errors: Record<string, string>;
};

/**
 * A server that the CLI starts and talks to over stdio.
 */
export type McpStdioServerConfig = {
  type?: 'stdio';
  command: string;
  args?: Array<string>;
  /**
   * Added to the server's environment.
   */
  env?: Record<string, string>;
  /**
   * The longest a tool call may take, in milliseconds. Values under 1000 are ignored.
   */
  timeout?: number;
  /**
   * Puts the tools in the first request, where by default the model has to search for them.
   */
  alwaysLoad?: boolean;
};

type McpToolContext = { name: string; server_name: string; tokens: number };

type McpToolHints = { readOnly?: boolean; destructive?: boolean; openWorld?: boolean };

/**
 * Calls a tool of a connected MCP server.
 */
type McpToolHook = {
  type: 'mcp_tool';
  server: string;
  tool: string;
  /**
   * Strings may hold parts of the hook's input, as in `${tool_input.file_path}`.
   */
  input?: Record<string, unknown>;
  /**
   * Whether the guarded action goes ahead if the call fails. Default `continue`.
   */
  onFailure?: 'continue' | 'block';
  /**
   * Run only for calls that match this permission rule, such as `Bash(git *)`.
   */
  if?: string;
  /**
   * In seconds.
   */
  timeout?: number;
  /**
   * Shown while the hook runs.
   */
  statusMessage?: string;
  /**
   * Run the first time only.
   */
  once?: boolean;
};

type McpToolSummary = {
  name: string;
  description?: string;
  annotations?: McpToolHints;
  /**
   * The MCP Apps part of the tool's metadata.
   */
  _meta?: Record<string, unknown>;
};

type McpToolTokens = { name: string; serverName: string; tokens: number; isLoaded?: boolean };

type MemoryFileTokens = { path: string; type: string; tokens: number };

/**
 * More lines of a reply are ready to be shown.
 */
export type MessageDisplayHookInput = {
  hook_event_name: 'MessageDisplay';
  turn_id: string;
  /**
   * The same for every piece of one reply. It is not the API's message id.
   */
  message_id: string;
  /**
   * Counts the pieces from 0.
   */
  index: number;
  /**
   * This is the last piece.
   */
  final: boolean;
  /**
   * The text that is new since the previous piece.
   */
  delta: string;
} & BaseHookInput;

/**
 * Changes how a reply is shown, but not what is saved.
 */
export type MessageDisplayHookSpecificOutput = {
  hookEventName: 'MessageDisplay';
  /**
   * Shown instead of `delta`.
   */
  displayContent?: string;
};

type MessageTokens = {
  toolCallTokens: number;
  toolResultTokens: number;
  attachmentTokens: number;
  assistantMessageTokens: number;
  userMessageTokens: number;
  redirectedContextTokens: number;
  unattributedTokens: number;
  toolCallsByType: Array<ToolCallTokens>;
  attachmentsByType: Array<NamedTokens>;
};

type MirroredTranscript = { projectKey: string; sessionId: string; subpath?: string };

/**
 * A model that the session can switch to.
 */
export type ModelInfo = {
  /**
   * What to pass as `model`. It may be an alias.
   */
  value: string;
  /**
   * The full id behind `value`.
   */
  resolvedModel?: string;
  displayName: string;
  description: string;
  supportsEffort?: boolean;
  supportedEffortLevels?: Array<EffortLevel>;
  /**
   * Whether the model can choose for itself how much to think.
   */
  supportsAdaptiveThinking?: boolean;
  supportsFastMode?: boolean;
  supportsAutoMode?: boolean;
};

type ModelLimitWindow = {
  display_name: string;
  utilization: number | null;
  utilization_precise?: number | null;
  resets_at: string | null;
};

type ModelPicker = {
  options: Array<ModelPickerRow>;
  /**
   * Show these rows in place of the built-in ones, not after them.
   */
  replaceBuiltInOptions?: boolean;
};

type ModelPickerRow = {
  model: string;
  label?: string;
  description?: string;
  /**
   * For a model that the CLI doesn't know: a known one to treat it like.
   */
  behavesAs?: string;
};

/**
 * In US dollars for a million tokens.
 */
type ModelPrices = {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite5m?: number;
  cacheWrite1h?: number;
  /**
   * Stands in for whichever of the two above is missing.
   */
  cacheWrite?: number;
  /**
   * Other prices for long prompts.
   */
  longPrompt?: LongPromptPrices;
};

type ModelPricing = {
  /**
   * Scales every price.
   */
  multiplier?: number;
  /**
   * Prices by model id.
   */
  overrides?: Record<string, ModelPrices>;
};

/**
 * What one model has consumed.
 */
export type ModelUsage = {
  inputTokens: number;
  outputTokens: number;
  /**
   * The part of `outputTokens` spent on thinking.
   */
  thinkingTokens?: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
  /**
   * The part of `cacheCreationInputTokens` cached for five minutes.
   */
  cacheCreationEphemeral5mInputTokens?: number;
  /**
   * The part of `cacheCreationInputTokens` cached for an hour.
   */
  cacheCreationEphemeral1hInputTokens?: number;
  webSearchRequests: number;
  /**
   * An estimate, in US dollars.
   */
  costUSD: number;
  /**
   * The model's capacity, in tokens.
   */
  contextWindow: number;
  maxOutputTokens: number;
  /**
   * The id under which the price was looked up.
   */
  canonicalModel?: string;
  provider?: string;
  /**
   * Whether the prices are the public ones or the organization's.
   */
  costBasis?: 'list' | 'managed' | 'unknown';
};

type NamedShare = { name: string; pct: number };

type NamedTokens = { name: string; tokens: number };

type NoResponse = { waited_ms: number; retry_wait_ms: number };

/**
 * Claude Code wants the user's attention.
 */
export type NotificationHookInput = {
  hook_event_name: 'Notification';
  message: string;
  title?: string;
  notification_type: string;
} & BaseHookInput;

/**
 * Follows up on a notification.
 */
export type NotificationHookSpecificOutput = {
  hookEventName: 'Notification';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

type NpmSource = {
  source: 'npm';
  package: string;
  /**
   * A version or a range. Default: the latest.
   */
  version?: string;
  registry?: string;
};

/**
 * How a query runs. A value of the wrong type is a `TypeError`; `null` counts as absent.
 */
export type Options = {
  /**
   * An alias such as `sonnet`, or a full model id. By default the CLI chooses.
   */
  model?: string;
  /**
   * Models to try in turn when `model` is unavailable, separated by commas.
   */
  fallbackModel?: string;
  /**
   * The system prompt. By default it is empty; `{ type: 'preset', preset: 'claude_code' }` is Claude Code's own.
   * In an array, the blocks before `SYSTEM_PROMPT_DYNAMIC_BOUNDARY` are cached across sessions.
   */
  systemPrompt?:
    | string
    | Array<string>
    | {
        type: 'custom';
        prompt: string | Array<string>;
        /**
         * `true` makes a resumed session keep the prompt that it began with, in place of this one.
         */
        snapshot?: boolean;
      }
    | {
        type: 'preset';
        preset: 'claude_code';
        /**
         * Your own instructions, added at the end.
         */
        append?: string;
        /**
         * Moves what differs between users (folder, git status) to the first message, so that all share one cache.
         */
        excludeDynamicSections?: boolean;
        /**
         * `true` makes a resumed session keep the prompt that it began with, in place of this one.
         */
        snapshot?: boolean;
      };
  /**
   * Whether and how much the model thinks. It overrides `maxThinkingTokens`.
   */
  thinking?: ThinkingConfig;
  /**
   * How much work the model puts into an answer.
   */
  effort?: EffortLevel;
  /**
   * A budget for thinking; 0 turns thinking off.
   * @deprecated Use `thinking`.
   */
  maxThinkingTokens?: number;
  /**
   * Beta features of the API to turn on.
   */
  betas?: Array<SdkBeta>;
  /**
   * Makes the result carry `structured_output` that fits a schema.
   */
  outputFormat?: OutputFormat;
  /**
   * Ends the run with `error_max_turns` after this many turns. 0 is no limit.
   */
  maxTurns?: number;
  /**
   * Ends the run with `error_max_budget_usd` once it has cost this many dollars, which must be above 0.
   */
  maxBudgetUsd?: number;
  /**
   * A number of tokens that the model is told about, so that it can pace itself.
   * @alpha
   */
  taskBudget?: { total: number };
  /**
   * Stops the query at once when aborted.
   */
  abortController?: AbortController;
  /**
   * Fails the query when the CLI has sent no message at all after this many milliseconds. The default is 60000,
   * or no limit with `spawnClaudeCodeProcess`. 0 is no limit.
   */
  startupTimeoutMs?: number;
  /**
   * Fails the query when the CLI is silent for this many milliseconds in the middle of a turn. Time spent waiting
   * for your callbacks does not count. By default, and with 0, there is no limit.
   */
  idleTimeoutMs?: number;
  /**
   * The size in bytes beyond which a message from the CLI is a `CLIJSONDecodeError`. The default is 256 MiB.
   */
  maxMessageBytes?: number;
  /**
   * The built-in tools that exist. `[]` is none; by default there are the usual ones.
   */
  tools?: Array<string> | { type: 'preset'; preset: 'claude_code' };
  /**
   * Tools, or rules such as `Bash(npm test)`, that run without asking. Other tools are still there: see `tools`.
   */
  allowedTools?: Array<string>;
  /**
   * Tools, or rules such as `Bash(rm *)`, that never run, whatever else allows them.
   */
  disallowedTools?: Array<string>;
  /**
   * Sends the model's calls to one tool to another, as in `{ Bash: 'mcp__workspace__bash' }`.
   */
  toolAliases?: Record<string, string>;
  /**
   * Settings of single built-in tools.
   */
  toolConfig?: ToolConfig;
  /**
   * The skills that the model may use, approved in advance: some by name, or `'all'`.
   * By default all are listed. This hides skills; their files can still be read.
   */
  skills?: string[] | 'all';
  /**
   * Subagents, by name.
   */
  agents?: Record<string, AgentDefinition>;
  /**
   * Runs the main conversation as this agent, from `agents` or from the settings.
   */
  agent?: string;
  /**
   * MCP servers, by the name that their tools get: `mcp__<name>__<tool>`.
   */
  mcpServers?: Record<string, McpServerConfig>;
  /**
   * How external MCP servers reach the CLI. The default, `initialize`, keeps their secrets off the command line.
   */
  mcpServersDelivery?: 'argv' | 'initialize';
  /**
   * Ignores every MCP server but those in `mcpServers` and `agents`.
   */
  strictMcpConfig?: boolean;
  /**
   * Plugins to load.
   */
  plugins?: Array<SdkPluginConfig>;
  /**
   * How plugins reach the CLI. The default is `argv`; `initialize` suits long lists.
   */
  pluginDelivery?: 'argv' | 'initialize';
  /**
   * How tool calls that no rule covers are decided. By default the settings or the CLI choose,
   * so pass `default` to be sure that `canUseTool` is asked.
   */
  permissionMode?: PermissionMode;
  /**
   * Confirms that `bypassPermissions` is meant.
   */
  allowDangerouslySkipPermissions?: boolean;
  /**
   * Decides each tool call that needs approval. Calls that a rule or the mode allows never get here.
   */
  canUseTool?: CanUseTool;
  /**
   * An MCP tool that decides in place of `canUseTool`.
   */
  permissionPromptToolName?: string;
  /**
   * `none` denies whatever would need approval, without asking. The default is `host`.
   */
  permissionPrompts?: 'host' | 'none';
  /**
   * Where auto mode has no way to check a call, asks `canUseTool` instead of refusing. Set it only if a person answers.
   */
  askWhenAutoModeCannotCheck?: boolean;
  /**
   * Replaces the workflow that plan mode describes to the model.
   */
  planModeInstructions?: string;
  /**
   * Confines Bash commands. With `enabled`, the run fails where there is no sandbox, unless `failIfUnavailable`
   * is `false`. It is merged into inline `settings`, and can't go with a settings file.
   */
  sandbox?: SandboxSettings;
  /**
   * Callbacks that run at points of the session, by event.
   */
  hooks?: Partial<Record<HookEvent, HookCallbackMatcher[]>>;
  /**
   * Answers an MCP server that asks the user something. Without it, such requests are declined.
   */
  onElicitation?: OnElicitation;
  /**
   * Shows the CLI's dialogs of the kinds in `supportedDialogKinds`.
   */
  onUserDialog?: OnUserDialog;
  /**
   * The kinds of dialog that `onUserDialog` can show. The CLI sends no others.
   */
  supportedDialogKinds?: Array<string>;
  /**
   * The folder that the agent works in. The default is that of this process.
   */
  cwd?: string;
  /**
   * More folders that the agent may reach.
   */
  additionalDirectories?: Array<string>;
  /**
   * Takes project settings, `.mcp.json` and `.claude` from this trusted checkout, and not from `cwd`.
   */
  projectConfigRoot?: string;
  /**
   * Which settings and CLAUDE.md files are loaded: all by default, none with `[]`.
   * A project's settings can run commands, so pass `[]` in a folder that you don't trust.
   */
  settingSources?: Array<SettingSource>;
  /**
   * Settings that override those of the user and the project: an object, its JSON, or the path of a file.
   */
  settings?: string | Settings;
  /**
   * How inline `settings` and `sandbox` reach the CLI. By default they stay off the command line, where other
   * users could read them.
   */
  settingsDelivery?: 'argv' | 'initialize';
  /**
   * Restrictions with the rank of an administrator's policy. Where the machine has a policy of its own,
   * they count only if that policy says so.
   */
  managedSettings?: Settings;
  /**
   * Carries on the latest session in `cwd`.
   */
  continue?: boolean;
  /**
   * Carries on the session with this id.
   */
  resume?: string;
  /**
   * With `resume`, drops all that came after the entry with this UUID.
   */
  resumeSessionAt?: string;
  /**
   * With `resumeSessionAt`, the UUID of the prompt whose turn is dropped. The CLI refuses to drop anything else.
   */
  resumeDropsTurn?: string;
  /**
   * With `resume` or `continue`, goes on in a new session and leaves the old one as it was.
   */
  forkSession?: boolean;
  /**
   * The UUID that the new session gets. With `resume` or `continue`, it needs `forkSession`.
   */
  sessionId?: string;
  /**
   * The title of a new session. By default the model makes one up.
   */
  title?: string;
  /**
   * `false` saves no transcript, so the session can't be resumed.
   */
  persistSession?: boolean;
  /**
   * Backs up files before they are edited, for `rewindFiles()`.
   */
  enableFileCheckpointing?: boolean;
  /**
   * Copies the transcript to a store as it grows, and resumes from there.
   * @alpha
   */
  sessionStore?: SessionStore;
  /**
   * When entries go to `sessionStore`. The default is `eager`.
   * @alpha
   */
  sessionStoreFlush?: SessionStoreFlush;
  /**
   * How many milliseconds to wait for a session that another query has, and for each read from `sessionStore`. The default is 60000.
   * @alpha
   */
  loadTimeoutMs?: number;
  /**
   * Also yields `stream_event` messages, token by token.
   */
  includePartialMessages?: boolean;
  /**
   * Also yields a message when any hook starts, reports or ends.
   */
  includeHookEvents?: boolean;
  /**
   * Also yields the text and thinking of subagents, and not just their tool calls.
   */
  forwardSubagentText?: boolean;
  /**
   * Adds a short summary, now and then, to the `task_progress` messages of subagents.
   */
  agentProgressSummaries?: boolean;
  /**
   * Yields a `prompt_suggestion` after the result of each turn but the first.
   */
  promptSuggestions?: boolean;
  /**
   * Says that the app lets users stop single tasks, so an interrupt leaves background tasks running.
   */
  perTaskStopAffordance?: boolean;
  /**
   * Takes prompts literally: no slash commands and no `@file` mentions. Use it for text that the user did not type.
   */
  verbatimPrompts?: boolean;
  /**
   * The CLI's whole environment. It replaces `process.env`, so spread that in to keep it.
   * A credential or endpoint that you set here outranks one from a settings file.
   */
  env?: { [envVar: string]: string | undefined };
  /**
   * Keeps the API key or token in `env` out of the environment of commands, hooks and MCP servers.
   * `isolatedOptions()` sets it.
   */
  hideCredentials?: boolean;
  /**
   * A CLI to run in place of the one that came with this package. It must be 2.1.327 or later.
   */
  pathToClaudeCodeExecutable?: string;
  /**
   * The runtime for a CLI that is a script. The default is the kind that runs this process.
   */
  executable?: 'bun' | 'deno' | 'node';
  /**
   * Arguments that go first, before the script if there is one.
   */
  executableArgs?: Array<string>;
  /**
   * More flags for the CLI, named without their dashes. `null` is a flag with no value.
   */
  extraArgs?: Record<string, string | null>;
  /**
   * Starts the CLI in your own way, such as in a container.
   */
  spawnClaudeCodeProcess?: (options: SpawnOptions) => import('./dist/index.js').SpawnedProcess;
  /**
   * Gets what the CLI writes to stderr, in chunks as they come.
   */
  stderr?: (data: string) => void;
  /**
   * Turns on the CLI's debug log.
   */
  debug?: boolean;
  /**
   * Turns on the CLI's debug log, and writes it to this file.
   */
  debugFile?: string;
};

/**
 * Kept for the versions that understand it.
 */
type OtherFooterLink = { type: string } & Record<string, unknown>;

/**
 * The form that the final answer must take.
 */
export type OutputFormat = JsonSchemaOutputFormat;

export type OutputFormatType = 'json_schema';

type OverageDisabledReason =
  | 'overage_not_provisioned'
  | 'org_level_disabled'
  | 'org_level_disabled_until'
  | 'out_of_credits'
  | 'seat_tier_level_disabled'
  | 'member_level_disabled'
  | 'seat_tier_zero_credit_limit'
  | 'group_zero_credit_limit'
  | 'member_zero_credit_limit'
  | 'org_service_level_disabled'
  | 'no_limits_configured'
  | 'fetch_error'
  | 'unknown';

type OverrideReport = {
  /**
   * Keys that an override can't set.
   */
  ignored: Array<string>;
  /**
   * Keys that would keep the CLI from starting.
   */
  refused: Array<string>;
};

type PerModelSettings = {
  effortLevel?: 'low' | 'medium' | 'high' | 'xhigh';
  maxEffortLevel?: 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  autoCompactWindow?: 'auto' | number;
} & Record<string, unknown>;

/**
 * What a rule does to the calls it matches.
 */
export type PermissionBehavior = 'allow' | 'deny' | 'ask';

/**
 * Who made a decision and how long it holds. It goes into telemetry and the transcript.
 */
export type PermissionDecisionClassification = 'user_temporary' | 'user_permanent' | 'user_reject' | 'config';

/**
 * A tool call was refused without the user being asked.
 */
export type PermissionDeniedHookInput = {
  hook_event_name: 'PermissionDenied';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  reason: string;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * Follows up on a refused tool call.
 */
export type PermissionDeniedHookSpecificOutput = {
  hookEventName: 'PermissionDenied';
  /**
   * Tells the model that it may try again.
   */
  retry?: boolean;
};

/**
 * How tool calls that no rule covers are decided.
 *
 * - `default`: ask before anything risky.
 * - `acceptEdits`: also let file edits through.
 * - `bypassPermissions`: let everything through. Needs `allowDangerouslySkipPermissions`.
 * - `plan`: explore and propose, but change nothing.
 * - `dontAsk`: deny whatever would have needed asking.
 * - `auto`: a model judges each call.
 */
export type PermissionMode = 'default' | 'acceptEdits' | 'bypassPermissions' | 'plan' | 'dontAsk' | 'auto';

type PermissionRequestDecision =
  | {
      behavior: 'allow';
      updatedInput?: Record<string, unknown>;
      updatedPermissions?: Array<PermissionUpdate>;
    }
  | { behavior: 'deny'; message?: string; interrupt?: boolean };

/**
 * A tool call needs approval. The hook can answer in the user's place.
 */
export type PermissionRequestHookInput = {
  hook_event_name: 'PermissionRequest';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  /**
   * Changes that would spare the user this question in future.
   */
  permission_suggestions?: Array<PermissionUpdate>;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * Answers a request for approval.
 */
export type PermissionRequestHookSpecificOutput = {
  hookEventName: 'PermissionRequest';
  decision: PermissionRequestDecision;
};

/**
 * Your decision on a tool call.
 */
export type PermissionResult =
  | {
      behavior: 'allow';
      /**
       * Runs the tool with this input instead of the one it asked for.
       */
      updatedInput?: Record<string, unknown>;
      /**
       * Changes to apply along with the approval, usually the request's `suggestions`.
       */
      updatedPermissions?: Array<PermissionUpdate>;
      toolUseID?: string;
      decisionClassification?: PermissionDecisionClassification;
    }
  | {
      behavior: 'deny';
      /**
       * The reason, which the model reads.
       */
      message: string;
      /**
       * Also ends the turn, so that the model tries nothing else.
       */
      interrupt?: boolean;
      toolUseID?: string;
      decisionClassification?: PermissionDecisionClassification;
    };

type PermissionRuleSource =
  | 'userSettings'
  | 'projectSettings'
  | 'localSettings'
  | 'flagSettings'
  | 'policySettings'
  | 'cliArg'
  | 'command'
  | 'session'
  | 'mcpMount'
  | 'toolsNarrowing'
  | 'mcpServerPolicy'
  | 'hostCredential';

/**
 * A rule in parts: `Bash(npm test)` is `{ toolName: 'Bash', ruleContent: 'npm test' }`.
 */
export type PermissionRuleValue = {
  toolName: string;
  /**
   * Narrows the rule. Without it, every call of the tool matches.
   */
  ruleContent?: string;
};

type PermissionSettings = {
  /**
   * Calls that need no approval, as rules such as `Read` or `Bash(npm test:*)`.
   */
  allow?: Array<string>;
  /**
   * Calls that are refused. Outranks `ask`.
   */
  deny?: Array<string>;
  /**
   * Calls that always need approval. Outranks `allow`.
   */
  ask?: Array<string>;
  /**
   * The mode that a session starts in.
   */
  defaultMode?: 'acceptEdits' | 'auto' | 'bypassPermissions' | 'default' | 'dontAsk' | 'plan';
  /**
   * Forbids the `bypassPermissions` mode.
   */
  disableBypassPermissionsMode?: 'disable';
  /**
   * Forbids the `auto` mode.
   */
  disableAutoMode?: 'disable';
  /**
   * Folders to treat like the working directory.
   */
  additionalDirectories?: Array<string>;
  /**
   * Keep the file tools from reading anywhere else, whatever the mode and the rules say.
   */
  blockReadsOutsideWorkingDirectories?: boolean;
  /**
   * Keep the file tools from writing anywhere else, whatever the mode and the rules say.
   */
  blockWritesOutsideWorkingDirectories?: boolean;
  /**
   * `settings` option only: absolute paths that `blockReadsOutsideWorkingDirectories` passes over.
   */
  blockReadsExemptPaths?: Array<string>;
  /**
   * `settings` option only: working directories at which no symbolic link is followed.
   */
  workingDirectoriesAsGiven?: Array<string>;
  /**
   * `settings` option only: absolute paths that count as outside the working directory that holds them.
   */
  workingDirectoriesExclude?: Array<string>;
  /**
   * Refuse whatever would need approval. `canUseTool` is not called either.
   */
  denyInsteadOfPrompting?: boolean;
  /**
   * Managed only: let sites in the managed `allow` rules past a managed `ask` rule on WebFetch.
   */
  webFetchAllowRulesSkipAsk?: boolean;
} & Record<string, unknown>;

/**
 * A change to the session's rules, mode or working directories.
 */
export type PermissionUpdate =
  | {
      type: 'addRules';
      rules: Array<PermissionRuleValue>;
      behavior: PermissionBehavior;
      destination: PermissionUpdateDestination;
    }
  | {
      type: 'replaceRules';
      rules: Array<PermissionRuleValue>;
      behavior: PermissionBehavior;
      destination: PermissionUpdateDestination;
    }
  | {
      type: 'removeRules';
      rules: Array<PermissionRuleValue>;
      behavior: PermissionBehavior;
      destination: PermissionUpdateDestination;
    }
  | { type: 'setMode'; mode: PermissionMode; destination: PermissionUpdateDestination }
  | { type: 'addDirectories'; directories: Array<string>; destination: PermissionUpdateDestination }
  | { type: 'removeDirectories'; directories: Array<string>; destination: PermissionUpdateDestination };

/**
 * Where a change is kept. The three `Settings` values write to a file; the others last for the session.
 */
export type PermissionUpdateDestination =
  | 'userSettings'
  | 'projectSettings'
  | 'localSettings'
  | 'session'
  | 'cliArg';

type PersistedFile = { filename: string; file_id: string };

type PlanLimits = {
  five_hour?: LimitWindow | null;
  seven_day?: LimitWindow | null;
  seven_day_oauth_apps?: LimitWindow | null;
  seven_day_opus?: LimitWindow | null;
  seven_day_sonnet?: LimitWindow | null;
  /**
   * Weekly limits on single models.
   */
  model_scoped?: Array<ModelLimitWindow>;
  extra_usage?: ExtraUsage | null;
};

type PluginLoadError = {
  plugin: string;
  type: string;
  message: string;
  path?: string;
  /**
   * The managed setting that kept the plugin out.
   */
  managed_lock?: ManagedPluginLock;
};

type PluginOptionValue = string | number | boolean | Array<string>;

type PluginOptions = {
  /**
   * Values for the plugin's MCP servers, by server.
   */
  mcpServers?: Record<string, Record<string, PluginOptionValue>>;
  /**
   * Values for the options in its manifest, secrets excepted.
   */
  options?: Record<string, PluginOptionValue>;
};

type PluginSummary = { name: string; path: string; version?: string };

type PolicyHelper = {
  /**
   * Absolute.
   */
  path: string;
  timeoutMs?: number;
  /**
   * How often to run it again. 0 is never.
   */
  refreshIntervalMs?: number;
};

/**
 * Where managed settings came from. `remote` is the organization's server, `parent` the `managedSettings`
 * option, `plist` a macOS profile, and `hklm` and `hkcu` the Windows registry.
 */
export type PolicySettingsOrigin = 'helper' | 'remote' | 'plist' | 'hklm' | 'file' | 'parent' | 'hkcu';

/**
 * The conversation has been replaced by a summary.
 */
export type PostCompactHookInput = {
  hook_event_name: 'PostCompact';
  trigger: 'manual' | 'auto';
  compact_summary: string;
} & BaseHookInput;

/**
 * The model has changed.
 */
export type PostModelSwitchHookInput = {
  hook_event_name: 'PostModelSwitch';
  source: 'command' | 'picker' | 'sdk' | 'auto' | 'resume';
  from_model: string;
  to_model: string;
  /**
   * The name as it was given, or `null` for the default.
   */
  requested_model: string | null;
  /**
   * The size of the conversation that the next request will send.
   */
  context_tokens: number;
  /**
   * The switch probably throws away a live prompt cache.
   */
  prompt_cache_warm: boolean;
  cache_ttl: '5m' | '1h';
  /**
   * Roughly what it costs to cache the conversation again.
   */
  estimated_cache_write_usd: number;
  pricing: 'configured' | 'catalog' | 'default';
} & BaseHookInput;

/**
 * Briefs the new model.
 */
export type PostModelSwitchHookSpecificOutput = {
  hookEventName: 'PostModelSwitch';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * All the tool calls of one response are over, and the model is about to be asked again.
 */
export type PostToolBatchHookInput = {
  hook_event_name: 'PostToolBatch';
  tool_calls: Array<PostToolBatchToolCall>;
} & BaseHookInput;

/**
 * Adds to the results of a batch of tool calls.
 */
export type PostToolBatchHookSpecificOutput = {
  hookEventName: 'PostToolBatch';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * One call of a finished batch.
 */
export type PostToolBatchToolCall = {
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  tool_response?: unknown;
};

/**
 * A tool has failed.
 */
export type PostToolUseFailureHookInput = {
  hook_event_name: 'PostToolUseFailure';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  error: string;
  /**
   * It failed because the turn was interrupted.
   */
  is_interrupt?: boolean;
  /**
   * The time in the tool itself, without hooks or waiting for permission.
   */
  duration_ms?: number;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * Adds to a tool's error.
 */
export type PostToolUseFailureHookSpecificOutput = {
  hookEventName: 'PostToolUseFailure';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * A tool has succeeded.
 */
export type PostToolUseHookInput = {
  hook_event_name: 'PostToolUse';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  /**
   * The tool's structured output.
   */
  tool_response: unknown;
  tool_use_id: string;
  /**
   * The time in the tool itself, without hooks or waiting for permission.
   */
  duration_ms?: number;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * Adds to a tool's output, or replaces it.
 */
export type PostToolUseHookSpecificOutput = {
  hookEventName: 'PostToolUse';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  /**
   * A note for auto mode's safety check.
   */
  classifierContext?: string;
  /**
   * What the model gets instead of the real output.
   */
  updatedToolOutput?: unknown;
  /**
   * Like `updatedToolOutput`, but only for MCP tools.
   */
  updatedMCPToolOutput?: unknown;
};

/**
 * The conversation is about to be summarized.
 */
export type PreCompactHookInput = {
  hook_event_name: 'PreCompact';
  trigger: 'manual' | 'auto';
  /**
   * The text after `/compact`, if any.
   */
  custom_instructions: string | null;
} & BaseHookInput;

/**
 * The model is about to change. The hook can refuse.
 */
export type PreModelSwitchHookInput = {
  hook_event_name: 'PreModelSwitch';
  source: 'command' | 'picker' | 'sdk';
  from_model: string;
  to_model: string;
  /**
   * The name as it was given, or `null` for the default.
   */
  requested_model: string | null;
  /**
   * The size of the conversation that the next request will send.
   */
  context_tokens: number;
  /**
   * The switch probably throws away a live prompt cache.
   */
  prompt_cache_warm: boolean;
  cache_ttl: '5m' | '1h';
  /**
   * Roughly what it costs to cache the conversation again.
   */
  estimated_cache_write_usd: number;
  pricing: 'configured' | 'catalog' | 'default';
} & BaseHookInput;

/**
 * Decides on a change of model.
 */
export type PreModelSwitchHookSpecificOutput = {
  hookEventName: 'PreModelSwitch';
  permissionDecision?: PermissionBehavior;
  permissionDecisionReason?: string;
};

/**
 * A shell command written into a skill's text is about to run.
 */
export type PreSkillShellCommandHookInput = {
  hook_event_name: 'PreSkillShellCommand';
  /**
   * `Bash` or `PowerShell`.
   */
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: SkillShellCommand;
  /**
   * An id for this command alone. The transcript has no such call.
   */
  tool_use_id: string;
  /**
   * The skill or slash command that contains it.
   */
  command_name: string;
  command_source?: string;
  invoked_by: 'user' | 'claude' | 'other';
} & BaseHookInput;

/**
 * Decides on a shell command in a skill.
 */
export type PreSkillShellCommandHookSpecificOutput = {
  hookEventName: 'PreSkillShellCommand';
  /**
   * Anything but `allow` stops the command.
   */
  permissionDecision?: HookPermissionDecision;
  permissionDecisionReason?: string;
  /**
   * The command cannot be changed: setting this stops it.
   */
  updatedInput?: Record<string, unknown>;
};

/**
 * A tool is about to run. The hook can allow it, deny it or change its input.
 */
export type PreToolUseHookInput = {
  hook_event_name: 'PreToolUse';
  tool_name: string;
  /**
   * The tool's arguments. The `/sdk-tools` entry has their types.
   */
  tool_input: unknown;
  tool_use_id: string;
  /**
   * Set if the tool belongs to an MCP server.
   */
  mcp_server?: McpServerProvenance;
} & BaseHookInput;

/**
 * Decides on a tool call, or changes it.
 */
export type PreToolUseHookSpecificOutput = {
  hookEventName: 'PreToolUse';
  /**
   * Without one, the usual rules decide.
   */
  permissionDecision?: HookPermissionDecision;
  /**
   * After a denial, the model reads this.
   */
  permissionDecisionReason?: string;
  /**
   * Runs the tool with this input instead.
   */
  updatedInput?: Record<string, unknown>;
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

type PreservedMessages = { anchor_uuid: UUID; uuids: Array<UUID> };

type PreservedSegment = { head_uuid: UUID; anchor_uuid: UUID; tail_uuid: UUID };

type PromptAttachment = { type: 'image' | 'document'; media_type?: string; file_path?: string };

/**
 * Asks a model for a verdict.
 */
type PromptHook = {
  type: 'prompt';
  /**
   * `$ARGUMENTS` stands for the hook's input.
   */
  prompt: string;
  /**
   * Default: a small, fast one.
   */
  model?: string;
  /**
   * Let the turn go on after a refusal.
   */
  continueOnBlock?: boolean;
  /**
   * Run only for calls that match this permission rule, such as `Bash(git *)`.
   */
  if?: string;
  /**
   * In seconds.
   */
  timeout?: number;
  /**
   * Shown while the hook runs.
   */
  statusMessage?: string;
  /**
   * Run the first time only.
   */
  once?: boolean;
};

/**
 * One source of settings.
 */
export type ProvenanceEntry = {
  source: ResolvedSettingSource;
  /**
   * The file's absolute path.
   */
  path?: string;
  /**
   * Set when `source` is `managed`.
   */
  policyOrigin?: PolicySettingsOrigin;
};

type RateLimitType =
  | 'five_hour'
  | 'seven_day'
  | 'seven_day_opus'
  | 'seven_day_sonnet'
  | 'seven_day_overage_included'
  | 'overage';

type RecalledMemory = { path: string; scope: 'personal' | 'team' | 'organization'; content?: string };

type ReloadCacheImpact = {
  mcp_servers_added: Array<string>;
  mcp_servers_removed: Array<string>;
  lsp_tool_change: 'adds' | 'may-add' | 'removes' | 'may-remove' | null;
};

type ReloadedPlugin = { name: string; path: string; source?: string; version?: string };

type ReportedLimits = { limits: Array<UsageMeter> | null; extra_usage?: ExtraUsage | null };

export type ResolveSettingsOptions = {
  /**
   * The session's working directory. Default `process.cwd()`.
   */
  cwd?: string;
  /**
   * The folder that holds the user's settings. Default: `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Which files to read. Default: all. Managed settings are read in any case.
   */
  settingSources?: Array<SettingSource>;
  /**
   * As in the options of `query()`: of these, only restrictions count.
   */
  managedSettings?: Settings;
  /**
   * The organization's settings, as its server gave them. They outrank this machine's managed settings.
   */
  serverManagedSettings?: Settings;
  /**
   * Stands in for this machine's managed settings and for `serverManagedSettings`.
   */
  managedSettingsOverride?: Record<string, unknown>;
  /**
   * Windows: gives the `Settings` value of `SOFTWARE\Policies\ClaudeCode` in each hive, or `null` for none.
   * Without an answer, the registry is read.
   */
  readRegistryPolicy?: () => { hklm: string | null; hkcu: string | null } | undefined;
};

/**
 * Where a setting came from. `flag` is the `settings` option of `query()`.
 */
export type ResolvedSettingSource = 'user' | 'project' | 'local' | 'managed' | 'flag';

/**
 * The settings that a session would start with.
 */
export type ResolvedSettings = {
  /**
   * All sources merged. Pass the result to `filterEscalatingDefaultMode` before trusting `defaultMode`.
   */
  effective: Settings;
  /**
   * For each top-level key of `effective`, the highest source that has it.
   */
  provenance: Partial<Record<keyof Settings | number, ProvenanceEntry>>;
  /**
   * Each source that has any settings, lowest first.
   */
  sources: Array<SourceSettings>;
  /**
   * Whether this machine's managed settings could be read. Always there.
   */
  machinePolicy?: MachinePolicy;
  /**
   * What was left out of the option of this name.
   */
  managedSettingsOverride?: OverrideReport;
  /**
   * Every file and value that the CLI would not take as written. Always there, and empty if all is well.
   */
  errors?: Array<SettingsError>;
};

type ResultErrorKind =
  | 'error_during_execution'
  | 'error_max_turns'
  | 'error_max_budget_usd'
  | 'error_max_structured_output_retries';

/**
 * What `rewindFiles()` did or, in a dry run, would do.
 */
export type RewindFilesResult = {
  canRewind: boolean;
  /**
   * Why it cannot rewind.
   */
  error?: string;
  filesChanged?: Array<string>;
  /**
   * In lines.
   */
  insertions?: number;
  /**
   * In lines.
   */
  deletions?: number;
  /**
   * How many files were left alone because they are now links or otherwise unsafe to write.
   */
  skippedLinks?: number;
  /**
   * How many files were left alone for lack of a backup.
   */
  skippedForFailedBackup?: number;
};

type RipgrepCommand = { command: string; args?: Array<string> };

/**
 * A request to the model failed, and will be repeated.
 */
export type SDKAPIRetryMessage = {
  type: 'system';
  subtype: 'api_retry';
  attempt: number;
  max_retries: number;
  retry_delay_ms: number;
  /**
   * The HTTP status, or `null` if there was no response.
   */
  error_status: number | null;
  error: SDKAssistantMessageError;
  /**
   * Set if the API stayed silent for too long.
   */
  no_response?: NoResponse;
  /**
   * Set if the retry waits for a usage limit to lift.
   */
  usage_limit?: AwaitedUsageLimit;
  uuid: UUID;
  session_id: string;
};

/**
 * Progress towards the goal set with `/goal`.
 */
export type SDKActiveGoalMessage = {
  type: 'active_goal';
  /**
   * `null` once there is no goal.
   */
  value: ActiveGoal | null;
  uuid: UUID;
  session_id: string;
};

/**
 * Something the model said or asked for. One response may come as several of these, sharing `message.id`.
 */
export type SDKAssistantMessage = {
  type: 'assistant';
  /**
   * In the Messages API's format.
   */
  message: BetaMessage;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * Set if this reports a failed request rather than the model's words.
   */
  error?: SDKAssistantMessageError;
  request_id?: string;
  /**
   * The `uuid` of the prompt being answered. Set when that changes, not on every message.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn has taken in so far.
   */
  user_message_uuids?: Array<string>;
  /**
   * Set if the turn picks up one that a restart cut off.
   */
  resume_reason?: string;
  resumed_from_incomplete_thinking?: true;
  /**
   * Earlier messages that this one replaces.
   */
  supersedes?: Array<UUID>;
  /**
   * The response was cut off, so its content is incomplete.
   */
  aborted?: true;
  /**
   * The subagent this belongs to. It equals the `task_id` of its task messages.
   */
  agent_id?: string;
  subagent_type?: string;
  task_description?: string;
  /**
   * An ISO 8601 time.
   */
  timestamp?: string;
  /**
   * Set on the output of `/context`.
   */
  context_usage?: SDKContextUsage;
  /**
   * Set on the output of `/usage`.
   */
  usage_report?: SDKUsageReport;
  uuid: UUID;
  session_id: string;
};

/**
 * Why a request to the model failed.
 */
export type SDKAssistantMessageError =
  | 'authentication_failed'
  | 'oauth_org_not_allowed'
  | 'account_on_hold'
  | 'verification_required'
  | 'billing_error'
  | 'rate_limit'
  | 'overloaded'
  | 'invalid_request'
  | 'model_not_found'
  | 'server_error'
  | 'unknown'
  | 'max_output_tokens'
  | 'cloud_credential_error';

/**
 * Context that the CLI added to the conversation, such as a file that a prompt mentioned.
 *
 * Transcripts and session stores hold these. `SDKMessage` does not list them.
 */
export type SDKAttachmentMessage = {
  type: 'attachment';
  attachment: Attachment;
  /**
   * An ISO 8601 time.
   */
  timestamp?: string;
  uuid: UUID;
  session_id?: string;
};

/**
 * Progress in signing in.
 */
export type SDKAuthStatusMessage = {
  type: 'auth_status';
  isAuthenticating: boolean;
  output: Array<string>;
  error?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The set of background tasks has changed.
 */
export type SDKBackgroundTasksChangedMessage = {
  type: 'system';
  subtype: 'background_tasks_changed';
  /**
   * All that are running now.
   */
  tasks: Array<LiveTask>;
  uuid: UUID;
  session_id: string;
};

/**
 * What has become of a prompt that has a `uuid`.
 *
 * A query yields these, but `SDKMessage` does not list them. Read its messages as
 * `SDKMessage | SDKCommandLifecycleMessage` to narrow to one.
 */
export type SDKCommandLifecycleMessage = {
  type: 'command_lifecycle';
  /**
   * The `uuid` of the prompt.
   */
  command_uuid: string;
  /**
   * `started` also comes when a turn that is under way takes the prompt in.
   */
  state: 'queued' | 'started' | 'completed' | 'cancelled';
  /**
   * An ISO 8601 time.
   */
  written_at?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The slash commands have changed.
 */
export type SDKCommandsChangedMessage = {
  type: 'system';
  subtype: 'commands_changed';
  /**
   * The whole new list.
   */
  commands: Array<SlashCommand>;
  uuid: UUID;
  session_id: string;
};

/**
 * The conversation up to here was replaced by a summary.
 */
export type SDKCompactBoundaryMessage = {
  type: 'system';
  subtype: 'compact_boundary';
  compact_metadata: CompactMetadata;
  uuid: UUID;
  session_id: string;
};

/**
 * The figures behind the output of `/context`.
 */
export type SDKContextUsage = {
  model: string;
  /**
   * An estimate. It can exceed `raw_max_tokens`.
   */
  total_tokens: number;
  /**
   * The model's capacity, or the smaller size at which the session compacts.
   */
  raw_max_tokens: number;
  /**
   * The first as a share of the second.
   */
  percentage: number;
  over_limit?: ContextOverflow;
  categories: Array<SDKContextUsageCategory>;
  mcp_tools: Array<McpToolContext>;
  memory_files: Array<MemoryFileTokens>;
  agents: Array<AgentContext>;
  skills?: Array<SkillContext>;
};

/**
 * One kind of content, and the room it takes.
 */
export type SDKContextUsageCategory = {
  /**
   * Match on this rather than on `name`, which is for display.
   */
  id?: ContextCategoryId;
  name: string;
  tokens: number;
  /**
   * `buffer` is room kept for compaction; `deferred` content is not loaded yet.
   */
  kind: 'used' | 'free' | 'buffer' | 'deferred';
};

/**
 * What fills the context window, by category.
 */
export type SDKControlGetContextUsageResponse = {
  categories: Array<CategoryTokens>;
  /**
   * An estimate of the tokens in use.
   */
  totalTokens: number;
  maxTokens: number;
  rawMaxTokens: number;
  percentage: number;
  /**
   * The same figures laid out as the grid that `/context` draws.
   */
  gridRows: Array<Array<ContextGridSquare>>;
  model: string;
  memoryFiles: Array<MemoryFileTokens>;
  mcpTools: Array<McpToolTokens>;
  mcpInstructions?: Array<McpServerTokens>;
  deferredBuiltinTools?: Array<DeferredToolTokens>;
  systemTools?: Array<NamedTokens>;
  systemPromptSections?: Array<NamedTokens>;
  agents: Array<AgentTokens>;
  slashCommands?: CommandTotals;
  skills?: SkillTotals;
  /**
   * The number of tokens at which the conversation is compacted.
   */
  autoCompactThreshold?: number;
  isAutoCompactEnabled: boolean;
  messageBreakdown?: MessageTokens;
  /**
   * The API's own count, or `null` while there is none.
   */
  apiUsage: ApiTokens | null;
};

/**
 * The settings that a session runs with, as the CLI read them.
 */
export type SDKControlGetSettingsResponse = {
  /**
   * All the sources, merged.
   */
  effective: Settings;
  /**
   * Each source that sets anything. Later ones win.
   */
  sources: Array<LoadedSettings>;
  /**
   * The files that were skipped whole. A single value that was dropped is not listed.
   */
  errors?: Array<SDKSettingsParseError>;
  /**
   * What the next request to the model will use.
   */
  applied?: AppliedSettings;
};

/**
 * The session's cost and the state of the plan's limits. Its shape is experimental.
 */
export type SDKControlGetUsageResponse = {
  session: SessionTotals;
  /**
   * The claude.ai plan, or `null` with an API key or a cloud provider.
   */
  subscription_type: string | null;
  /**
   * Whether plan limits apply to this session at all.
   */
  rate_limits_available: boolean;
  rate_limits: PlanLimits | null;
  /**
   * What drove usage, judging by the transcripts on this machine.
   */
  behaviors: UsageBehaviors | null;
};

/**
 * What the CLI reports once it has started.
 */
export type SDKControlInitializeResponse = {
  commands: Array<SlashCommand>;
  agents: Array<AgentInfo>;
  output_style: string;
  available_output_styles: Array<string>;
  models: Array<ModelInfo>;
  account: AccountInfo;
  /**
   * A turn will begin without a prompt, to run a tool call that was deferred.
   */
  resumes_deferred_tool?: true;
  /**
   * Whether the request's hooks were taken up. The other `_applied` fields are alike.
   */
  hooks_applied?: boolean;
  /**
   * Whether this CLI obeys a hook matcher's `onFailure`.
   */
  hook_on_failure_supported?: boolean;
  plugins_applied?: boolean;
  settings_applied?: boolean;
  mcp_servers_applied?: boolean;
  sdk_mcp_manifests_parked?: Record<
    string,
    'parked' | 'already_connected' | 'protocol_version_mismatch' | 'malformed' | 'not_honoured'
  >;
  claude_code_version?: string;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
};

/**
 * What an interrupt did to the prompts that were waiting.
 */
export type SDKControlInterruptResponse = {
  /**
   * The `uuid` of each that will still run.
   */
  still_queued: Array<string>;
  /**
   * The `uuid` of each that was dropped.
   */
  cancelled?: Array<string>;
};

/**
 * The answer to a `list_permission_rules` request.
 */
export type SDKControlListPermissionRulesResponse = { state: SDKControlPermissionRulesState };

/**
 * What `readMcpResource()` read.
 */
export type SDKControlMcpReadResourceResponse = { contents: Array<McpResourceContents> };

/**
 * The rules and directories that a session is working with.
 */
export type SDKControlPermissionRulesState = {
  rules: Array<SDKPermissionRuleEntry>;
  workspaceDirectories: Array<SDKPermissionWorkspaceDirectory>;
  originalCwd: string;
  /**
   * Whether an administrator has ruled out every rule but the managed ones.
   */
  managedOnly: boolean;
  /**
   * Settings files that could not be read. None of their rules apply.
   */
  errors?: Array<SDKSettingsParseError>;
  /**
   * The answer is partial, because a remote connection would store it.
   */
  withheld?: boolean;
};

/**
 * What `readFile()` read.
 */
export type SDKControlReadFileResponse = {
  contents: string;
  absPath: string;
  /**
   * The file is longer than `maxBytes`.
   */
  truncated?: boolean;
  /**
   * Absent if `contents` is plain text.
   */
  encoding?: 'base64';
  /**
   * The file is not valid UTF-8, so `contents` has replacement characters.
   */
  lossy?: boolean;
};

/**
 * The output styles after `reloadOutputStyles()`.
 */
export type SDKControlReloadOutputStylesResponse = { available_output_styles: Array<string> };

/**
 * What the session has after `reloadPlugins()`.
 */
export type SDKControlReloadPluginsResponse = {
  commands: Array<SlashCommand>;
  agents: Array<AgentInfo>;
  plugins: Array<ReloadedPlugin>;
  mcpServers: Array<McpServerStatus>;
  error_count: number;
  /**
   * Nothing was reloaded, because of `holdOnCacheImpact`.
   */
  held?: boolean;
  /**
   * How the reload would have changed the tools.
   */
  cache_impact?: ReloadCacheImpact;
};

/**
 * The skills after `reloadSkills()`.
 */
export type SDKControlReloadSkillsResponse = { skills: Array<SlashCommand> };

/**
 * A request to the other side, which either the SDK or the CLI may send.
 */
export type SDKControlRequest = {
  type: 'control_request';
  /**
   * The answer repeats this.
   */
  request_id: string;
  request: SDKControlRequestInner;
};

/**
 * What a control request asks for. Narrow it on `subtype`.
 */
type SDKControlRequestInner =
  | { subtype: 'interrupt'; cancel_queued?: boolean }
  | ({ subtype: 'can_use_tool' } & CanUseToolRequest)
  | {
      subtype: 'initialize';
      hooks?: { [key in HookEvent]?: Array<SDKHookCallbackMatcher> };
      sdkMcpServers?: Array<string>;
      sdkMcpServerConfigs?: Record<string, SdkMcpServerOptions>;
      sdkMcpServerManifests?: Record<string, SdkMcpServerManifest>;
      sdkMcpServerManifestsOrigin?: 'host_per_send';
      jsonSchema?: Record<string, unknown>;
      systemPrompt?: Array<string>;
      appendSystemPrompt?: string;
      systemPromptSnapshot?: boolean;
      planModeInstructions?: string;
      toolAliases?: Record<string, string>;
      excludeDynamicSections?: boolean;
      agents?: Record<string, AgentDefinition>;
      title?: string;
      skills?: Array<string>;
      promptSuggestions?: boolean;
      agentProgressSummaries?: boolean;
      forwardSubagentText?: boolean;
      supportedDialogKinds?: Array<string>;
      perTaskStopAffordance?: boolean;
      askWhenAutoModeCannotCheck?: boolean;
      plugins?: Array<SdkPluginConfig>;
      mcpServers?: Record<string, McpServerConfigForProcessTransport>;
      settings?: Record<string, unknown>;
    }
  | { subtype: 'set_permission_mode'; mode: PermissionMode }
  | { subtype: 'set_model'; model?: string | null }
  | {
      subtype: 'set_max_thinking_tokens';
      max_thinking_tokens?: number | null;
      thinking_display?: 'summarized' | 'omitted' | 'highlights' | null;
    }
  | { subtype: 'rename_session'; title: string; source?: 'remote' | 'host' | 'model'; session_id?: string }
  | { subtype: 'set_color'; color: string }
  | { subtype: 'mcp_status'; liveReply?: boolean }
  | { subtype: 'get_context_usage'; detail?: 'summary' | 'full' }
  | { subtype: 'get_session_cost' }
  | { subtype: 'list_models' }
  | { subtype: 'get_usage'; skip_behaviors?: boolean }
  | { subtype: 'get_binary_version' }
  | {
      subtype: 'mcp_call';
      tool: string;
      arguments?: Record<string, unknown>;
      soft_error_result?: boolean;
      expires_at?: string;
      timeout_ms?: number;
      result_not_for_model?: boolean;
      check_permissions?: boolean;
      input_files?: Array<McpCallInputFile>;
      output_files?: Array<McpCallOutputFile>;
    }
  | { subtype: 'file_suggestions'; query: string }
  | ({ subtype: 'hook_callback' } & HookCallbackRequest)
  | { subtype: 'mcp_message'; server_name: string; message: JSONRPCMessage }
  | { subtype: 'rewind_files'; user_message_id: string; dry_run?: boolean }
  | { subtype: 'cancel_async_message'; message_uuid: string }
  | { subtype: 'read_file'; path: string; max_bytes?: number; encoding?: 'utf-8' | 'base64' }
  | { subtype: 'seed_read_state'; path: string; mtime: number }
  | { subtype: 'mcp_set_servers'; servers: Record<string, McpServerConfigForProcessTransport> }
  | {
      subtype: 'register_repo_root';
      directory: string;
      reload_claude_md?: boolean;
      reload_plugins?: boolean;
      reload_skills?: boolean;
    }
  | {
      subtype: 'reload_plugins';
      hold_on_cache_impact?: boolean;
      add_plugins?: Array<SdkPluginConfig>;
      refuse_if_busy?: boolean;
    }
  | { subtype: 'reload_skills' }
  | { subtype: 'reload_output_styles' }
  | { subtype: 'mcp_reconnect'; serverName: string }
  | { subtype: 'mcp_toggle'; serverName: string; enabled: boolean }
  | { subtype: 'set_has_subscribers'; has_subscribers: boolean | null }
  | { subtype: 'stop_task'; task_id: string }
  | { subtype: 'background_tasks'; tool_use_id?: string }
  | { subtype: 'get_task_output'; task_id: string }
  | { subtype: 'apply_flag_settings'; settings: Record<string, unknown> }
  | { subtype: 'get_settings' }
  | { subtype: 'get_hooks_listing' }
  | {
      subtype: 'update_settings';
      source: 'localSettings' | 'userSettings' | 'projectConfig';
      settings: Record<string, unknown>;
    }
  | {
      subtype: 'elicitation';
      mcp_server_name: string;
      message: string;
      mode?: 'form' | 'url';
      url?: string;
      elicitation_id?: string;
      requested_schema?: Record<string, unknown>;
      property_order?: Array<string>;
      title?: string;
      display_name?: string;
      description?: string;
    }
  | {
      subtype: 'request_user_dialog';
      dialog_kind: string;
      payload: Record<string, unknown>;
      tool_use_id?: string;
    }
  | { subtype: 'list_permission_rules'; liveReply?: boolean }
  | { subtype: 'mcp_read_resource'; serverName: string; uri: string };

/**
 * A slow control request is being worked on.
 */
export type SDKControlRequestProgressMessage = {
  type: 'system';
  subtype: 'control_request_progress';
  request_id: string;
  status: 'started' | 'api_retry';
  attempt?: number;
  max_retries?: number;
  retry_delay_ms?: number;
  error_status?: number | null;
  uuid: UUID;
  session_id: string;
};

/**
 * The answer to a control request.
 */
export type SDKControlResponse = { type: 'control_response'; response: ControlOutcome };

/**
 * The outcome of `setPermissionMode()`.
 */
export type SDKControlSetPermissionModeResponse = {
  /**
   * The mode now in force. It is not always the one requested.
   */
  mode?: PermissionMode;
};

/**
 * The conversation was discarded, as by `/clear`, and a new one begins.
 */
export type SDKConversationResetMessage = {
  type: 'conversation_reset';
  new_conversation_id: UUID;
  trigger?: 'clear' | 'plan_mode_exit' | 'fresh_session' | 'onboarding';
  user_message_uuid?: string;
  timestamp?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A tool call that a `PreToolUse` hook answered with `defer`.
 */
export type SDKDeferredToolUse = { id: string; name: string; input: Record<string, unknown> };

/**
 * An MCP server says that the user has finished at the URL it gave.
 */
export type SDKElicitationCompleteMessage = {
  type: 'system';
  subtype: 'elicitation_complete';
  mcp_server_name: string;
  elicitation_id: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The outcome of saving the session's output files.
 */
export type SDKFilesPersistedEvent = {
  type: 'system';
  subtype: 'files_persisted';
  files: Array<PersistedFile>;
  failed: Array<UnpersistedFile>;
  processed_at: string;
  uuid: UUID;
  session_id: string;
};

/**
 * Hooks as the CLI knows them: by id.
 */
type SDKHookCallbackMatcher = {
  matcher?: string;
  hookCallbackIds: Array<string>;
  timeout?: number;
  onFailure?: 'continue' | 'block';
};

/**
 * Output from a hook that is still running.
 */
export type SDKHookProgressMessage = {
  type: 'system';
  subtype: 'hook_progress';
  hook_id: string;
  hook_name: string;
  hook_event: string;
  stdout: string;
  stderr: string;
  output: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A hook has finished.
 */
export type SDKHookResponseMessage = {
  type: 'system';
  subtype: 'hook_response';
  hook_id: string;
  hook_name: string;
  hook_event: string;
  output: string;
  stdout: string;
  stderr: string;
  exit_code?: number;
  outcome: 'success' | 'error' | 'cancelled';
  uuid: UUID;
  session_id: string;
};

/**
 * A hook has started. For most events, this needs `includeHookEvents`.
 */
export type SDKHookStartedMessage = {
  type: 'system';
  subtype: 'hook_started';
  hook_id: string;
  hook_name: string;
  hook_event: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A line of text for the user, such as a hook's reason for blocking.
 */
export type SDKInformationalMessage = {
  type: 'system';
  subtype: 'informational';
  content: string;
  level: 'info' | 'notice' | 'suggestion' | 'warning';
  tool_use_id?: string;
  /**
   * The agent stops after this.
   */
  prevent_continuation?: boolean;
  tag?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The output of a slash command that the CLI answers by itself.
 */
export type SDKLocalCommandOutputMessage = {
  type: 'system';
  subtype: 'local_command_output';
  content: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A resource that an MCP tool pointed to instead of returning it.
 */
export type SDKMcpResourceLink = {
  uri: string;
  name: string;
  title?: string;
  description?: string;
  mimeType?: string;
  size?: number;
  annotations?: Record<string, unknown>;
};

/**
 * Saved memories were brought into the turn.
 */
export type SDKMemoryRecallMessage = {
  type: 'system';
  subtype: 'memory_recall';
  mode: 'select' | 'synthesize';
  memories: Array<RecalledMemory>;
  uuid: UUID;
  session_id: string;
};

/**
 * Anything that a query yields. Narrow it on `type`, then on `subtype`.
 *
 * A newer CLI may send kinds and fields that are not declared here. They are passed on unchanged.
 */
export type SDKMessage =
  | SDKAssistantMessage
  | SDKUserMessageReplay
  | SDKUserMessage
  | SDKResultMessage
  | SDKSystemMessage
  | SDKPartialAssistantMessage
  | SDKCompactBoundaryMessage
  | SDKStatusMessage
  | SDKAPIRetryMessage
  | SDKControlRequestProgressMessage
  | SDKModelRefusalFallbackMessage
  | SDKModelRefusalNoFallbackMessage
  | SDKLocalCommandOutputMessage
  | SDKHookStartedMessage
  | SDKHookProgressMessage
  | SDKHookResponseMessage
  | SDKPluginInstallMessage
  | SDKToolProgressMessage
  | SDKAuthStatusMessage
  | SDKTaskNotificationMessage
  | SDKTaskStartedMessage
  | SDKTaskUpdatedMessage
  | SDKTaskProgressMessage
  | SDKBackgroundTasksChangedMessage
  | SDKThinkingTokensMessage
  | SDKSessionStateChangedMessage
  | SDKWorkerShuttingDownMessage
  | SDKCommandsChangedMessage
  | SDKNotificationMessage
  | SDKFilesPersistedEvent
  | SDKToolUseSummaryMessage
  | SDKMemoryRecallMessage
  | SDKRateLimitEvent
  | SDKElicitationCompleteMessage
  | SDKPermissionDeniedMessage
  | SDKPromptSuggestionMessage
  | SDKMirrorErrorMessage
  | SDKInformationalMessage
  | SDKConversationResetMessage
  | SDKSessionWritesLostMessage;

/**
 * Who or what a user message came from. Mark what a person typed as `human`: it is never assumed.
 */
export type SDKMessageOrigin =
  | { kind: 'human' }
  | { kind: 'channel'; server: string }
  | {
      kind: 'peer';
      from: string;
      fromMode?: 'bypass' | 'prompting';
      name?: string;
      fromSession?: string;
      senderTaskId?: string;
      body?: string;
      verifiedPeerPid?: number;
    }
  | { kind: 'task-notification'; subkind?: TaskNotificationKind; fireReason?: string; runId?: string }
  | { kind: 'coordinator' }
  | { kind: 'unclassified' }
  | { kind: 'observer'; from: string; senderTaskId: string }
  | { kind: 'auto-continuation' }
  | { kind: 'observer-activity' };

/**
 * Some transcript entries could not be written to the `sessionStore`, which now lacks them.
 */
export type SDKMirrorErrorMessage = {
  type: 'system';
  subtype: 'mirror_error';
  error: string;
  key: MirroredTranscript;
  uuid: UUID;
  session_id: string;
};

/**
 * The model refused, and a fallback model takes over.
 */
export type SDKModelRefusalFallbackMessage = {
  type: 'system';
  subtype: 'model_refusal_fallback';
  trigger: 'refusal';
  direction: 'retry' | 'revert' | 'sticky';
  /**
   * Whether the change holds for the session or for one response.
   */
  scope?: 'session' | 'local';
  fallback_model: string;
  /**
   * Messages already sent that no longer count.
   */
  retracted_message_uuids?: Array<string>;
  uuid: UUID;
  session_id: string;
  original_model: string;
  request_id: string | null;
  api_refusal_category?: string | null;
  /**
   * For display only. Its wording can change.
   */
  api_refusal_explanation?: string | null;
  /**
   * The prompt that was refused.
   */
  refused_user_message_uuid?: string | null;
  content: string;
};

/**
 * The model refused, and no other model is tried.
 */
export type SDKModelRefusalNoFallbackMessage = {
  type: 'system';
  subtype: 'model_refusal_no_fallback';
  uuid: UUID;
  session_id: string;
  original_model: string;
  request_id: string | null;
  api_refusal_category?: string | null;
  /**
   * For display only. Its wording can change.
   */
  api_refusal_explanation?: string | null;
  /**
   * The prompt that was refused.
   */
  refused_user_message_uuid?: string | null;
  content: string;
};

/**
 * A passing notice for the user.
 */
export type SDKNotificationMessage = {
  type: 'system';
  subtype: 'notification';
  key: string;
  text: string;
  priority: 'low' | 'medium' | 'high' | 'immediate';
  color?: string;
  timeout_ms?: number;
  uuid: UUID;
  session_id: string;
};

/**
 * A piece of a response that is still being written. Needs `includePartialMessages`.
 */
export type SDKPartialAssistantMessage = {
  type: 'stream_event';
  /**
   * In the Messages API's streaming format.
   */
  event: BetaRawMessageStreamEvent;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * The wait for the first token.
   */
  ttft_ms?: number;
  /**
   * The `uuid` of the prompt being answered. Set when that changes, not on every message.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn has taken in so far.
   */
  user_message_uuids?: Array<string>;
  /**
   * Set if the turn picks up one that a restart cut off.
   */
  resume_reason?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A tool call that was refused during a turn.
 */
export type SDKPermissionDenial = {
  tool_name: string;
  tool_use_id: string;
  tool_input: Record<string, unknown>;
  /**
   * Why auto mode could not assess the call, when that is what refused it.
   */
  auto_mode_unchecked?: 'no_check_in_session' | 'no_verdict' | 'nobody_to_ask';
};

/**
 * A tool call was refused without anyone being asked.
 */
export type SDKPermissionDeniedMessage = {
  type: 'system';
  subtype: 'permission_denied';
  tool_name: string;
  tool_use_id: string;
  agent_id?: string;
  /**
   * What refused it, such as `rule`, `mode` or `classifier`.
   */
  decision_reason_type?: string;
  decision_reason?: string;
  /**
   * What the model is told.
   */
  message: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A rule in plain words. Join the parts in order, and highlight `emphasis`.
 */
export type SDKPermissionRuleDescription = { prefix: string; emphasis?: string; suffix?: string };

/**
 * A rule, and where it came from.
 */
export type SDKPermissionRuleEntry = {
  behavior: PermissionBehavior;
  source: PermissionRuleSource;
  /**
   * The rule's text as stored.
   */
  rule: string;
  description?: SDKPermissionRuleDescription;
  /**
   * Whether the rule lives in a settings file, in memory, or somewhere the user cannot change.
   */
  editability: 'persistent' | 'session' | 'readonly';
  /**
   * The rule is ignored because only managed rules count.
   */
  notInEffect?: boolean;
};

/**
 * A directory that tools may use besides the working directory.
 */
export type SDKPermissionWorkspaceDirectory = {
  path: string;
  /**
   * What added it, such as `cliArg`, `session` or `localSettings`.
   */
  source: string;
};

/**
 * Progress in installing plugins.
 */
export type SDKPluginInstallMessage = {
  type: 'system';
  subtype: 'plugin_install';
  status: 'started' | 'installed' | 'failed' | 'completed';
  name?: string;
  error?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A guess at the user's next prompt. Needs `promptSuggestions`.
 */
export type SDKPromptSuggestionMessage = {
  type: 'prompt_suggestion';
  suggestion: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The subscription's standing against its limits has changed.
 */
export type SDKRateLimitEvent = {
  type: 'rate_limit_event';
  rate_limit_info: SDKRateLimitInfo;
  uuid: UUID;
  session_id: string;
};

/**
 * Where a claude.ai subscription stands against its limits.
 */
export type SDKRateLimitInfo = {
  status: 'allowed' | 'allowed_warning' | 'rejected';
  /**
   * When the limit lifts, as a Unix time.
   */
  resetsAt?: number;
  rateLimitType?: RateLimitType;
  utilization?: number;
  overageStatus?: 'allowed' | 'allowed_warning' | 'rejected';
  overageResetsAt?: number;
  overageDisabledReason?: OverageDisabledReason;
  isUsingOverage?: boolean;
  overageInUse?: boolean;
  overageEnabled?: boolean;
  surpassedThreshold?: number;
  /**
   * The shared budget that ran out, if it was not the member's own.
   */
  limitScope?: 'service' | 'channel' | 'group_pool';
  errorCode?: 'credits_required';
  canUserPurchaseCredits?: boolean;
  hasChargeableSavedPaymentMethod?: boolean;
};

/**
 * A turn that failed or reached a limit.
 */
export type SDKResultError = {
  type: 'result';
  subtype: ResultErrorKind;
  is_error: boolean;
  /**
   * What went wrong, in words.
   */
  errors: Array<string>;
  /**
   * Set if the CLI gave up before the first turn.
   */
  startup_failure_reason?: SDKStartupFailureReason;
  /**
   * The details of `config_file_invalid`.
   */
  invalid_config_file?: InvalidConfigFile;
  uuid: UUID;
  session_id: string;
  duration_ms: number;
  /**
   * The time spent waiting for the model.
   */
  duration_api_ms: number;
  /**
   * The `uuid` of the prompt that began the turn.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn took in.
   */
  user_message_uuids?: Array<string>;
  resume_reason?: string;
  /**
   * How many rounds with the model it took.
   */
  num_turns: number;
  /**
   * Why the model's last response ended, in the API's terms.
   */
  stop_reason: string | null;
  /**
   * A running total, so don't add these up: the estimated cost of the session so far, subagents included. A resume
   * or fork goes on from the saved total, and `/clear` starts it again.
   */
  total_cost_usd: number;
  /**
   * The main agent's tokens in this turn. For accounting, use `modelUsage`.
   */
  usage: NonNullableUsage;
  /**
   * The usage behind `total_cost_usd`, by model. It too is a running total.
   */
  modelUsage: Record<string, ModelUsage>;
  /**
   * The tool calls that were refused.
   */
  permission_denials: Array<SDKPermissionDenial>;
  /**
   * How many prompts are still waiting.
   */
  queued_turn_count?: number;
  terminal_reason?: TerminalReason;
  /**
   * Counts the results of a run from 0.
   */
  result_index?: number;
  /**
   * When the claude.ai login runs out, as an ISO 8601 time.
   */
  credential_expires_at?: string;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
  origin?: SDKMessageOrigin;
};

/**
 * The end of a turn. Each turn has exactly one.
 */
export type SDKResultMessage = SDKResultSuccess | SDKResultError;

/**
 * A turn that ran to its end. Check `is_error` too: an API error also ends this way.
 */
export type SDKResultSuccess = {
  type: 'result';
  subtype: 'success';
  /**
   * The wait for the first token.
   */
  ttft_ms?: number;
  ttft_stream_ms?: number;
  time_to_request_ms?: number;
  local_command?: string;
  request_sent_wall_ms?: number;
  first_content_frame_ms?: number;
  first_stream_post_ms?: number;
  first_stream_post_ack_ms?: number;
  first_stream_post_queue_wait_ms?: number;
  first_stream_post_queued_behind?: 'durable_post' | 'ephemeral_post' | 'retry_backoff' | 'hold' | 'none';
  first_stream_post_wall_ms?: number;
  first_text_post_ms?: number;
  first_text_post_queue_wait_ms?: number;
  first_text_post_queued_behind?: 'durable_post' | 'ephemeral_post' | 'retry_backoff' | 'hold' | 'none';
  first_text_post_wall_ms?: number;
  time_to_request_from_spawn_ms?: number;
  warm_spare_claimed?: boolean;
  time_origin_ms?: number;
  /**
   * `result` holds an error's text rather than an answer.
   */
  is_error: boolean;
  /**
   * The HTTP status of that error.
   */
  api_error_status?: number | null;
  /**
   * The final answer.
   */
  result: string;
  /**
   * The answer in the shape that `outputFormat` asked for.
   */
  structured_output?: unknown;
  /**
   * The call that a hook put off.
   */
  deferred_tool_use?: SDKDeferredToolUse;
  uuid: UUID;
  session_id: string;
  duration_ms: number;
  /**
   * The time spent waiting for the model.
   */
  duration_api_ms: number;
  /**
   * The `uuid` of the prompt that began the turn.
   */
  user_message_uuid?: string;
  /**
   * The `uuid` of each prompt that the turn took in.
   */
  user_message_uuids?: Array<string>;
  resume_reason?: string;
  /**
   * How many rounds with the model it took.
   */
  num_turns: number;
  /**
   * Why the model's last response ended, in the API's terms.
   */
  stop_reason: string | null;
  /**
   * A running total, so don't add these up: the estimated cost of the session so far, subagents included. A resume
   * or fork goes on from the saved total, and `/clear` starts it again.
   */
  total_cost_usd: number;
  /**
   * The main agent's tokens in this turn. For accounting, use `modelUsage`.
   */
  usage: NonNullableUsage;
  /**
   * The usage behind `total_cost_usd`, by model. It too is a running total.
   */
  modelUsage: Record<string, ModelUsage>;
  /**
   * The tool calls that were refused.
   */
  permission_denials: Array<SDKPermissionDenial>;
  /**
   * How many prompts are still waiting.
   */
  queued_turn_count?: number;
  terminal_reason?: TerminalReason;
  /**
   * Counts the results of a run from 0.
   */
  result_index?: number;
  /**
   * When the claude.ai login runs out, as an ISO 8601 time.
   */
  credential_expires_at?: string;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
  origin?: SDKMessageOrigin;
};

/**
 * A saved session, as a list shows it.
 */
export type SDKSessionInfo = {
  sessionId: string;
  /**
   * A name to show: the title, or else the latest prompt, or else the first.
   */
  summary: string;
  /**
   * The time of the last write, in epoch milliseconds.
   */
  lastModified: number;
  /**
   * The transcript's size in bytes. A session store doesn't tell it.
   */
  fileSize?: number;
  /**
   * The title that was set, or else the one that the CLI made up.
   */
  customTitle?: string;
  /**
   * The first thing that the user typed, on one line and cut to 200 characters.
   */
  firstPrompt?: string;
  /**
   * The branch that was checked out last. `HEAD` outside a repository.
   */
  gitBranch?: string;
  cwd?: string;
  tag?: string;
  /**
   * In epoch milliseconds.
   */
  createdAt?: number;
  /**
   * Unset unless it was ever archived. A later prompt makes it false.
   */
  archived?: boolean;
};

/**
 * The session has started working, gone idle, or begun to wait for an answer from you.
 */
export type SDKSessionStateChangedMessage = {
  type: 'system';
  subtype: 'session_state_changed';
  state: 'idle' | 'running' | 'requires_action';
  uuid: UUID;
  session_id: string;
};

/**
 * The disk or its quota was full, so the CLI could not save everything.
 */
export type SDKSessionWritesLostMessage = {
  type: 'system';
  subtype: 'session_writes_lost';
  error_code: 'ENOSPC' | 'EDQUOT';
  lost: Array<'transcript' | 'global_config'>;
  transcript_session_ids?: Array<string>;
  uuid: UUID;
  session_id: string;
};

/**
 * A fault that made the CLI skip a settings file.
 */
export type SDKSettingsParseError = {
  file?: string;
  /**
   * The offending key, with dots between levels. Empty if the whole file is at fault.
   */
  path: string;
  message: string;
};

/**
 * Why the CLI would not start.
 */
export type SDKStartupFailureReason =
  | 'org_pin_api_key_conflict'
  | 'provider_not_allowed'
  | 'org_verify_failed'
  | 'org_pin_mismatch'
  | 'managed_settings_invalid'
  | 'remote_settings_required_unavailable'
  | 'gateway_signin_required'
  | 'gateway_access_denied'
  | 'proxy_invalid'
  | 'temp_dir_unusable'
  | 'cwd_unavailable'
  | 'shell_tool_missing'
  | 'session_held_by_background'
  | 'worktree_resume_refused'
  | 'worktree_unverified'
  | 'cli_version_too_old'
  | 'bypass_root'
  | 'org_config_required_unavailable'
  | 'org_config_refused'
  | 'sandbox_required_unavailable'
  | 'initialize_not_first'
  | 'config_file_invalid'
  | 'managed_settings_not_delivered'
  | 'initialize_fields_not_delivered'
  | 'sideload_flags_disabled'
  | 'resume_target_not_found'
  | 'consumer_terms_review_in_terminal'
  | 'consumer_terms_accept_on_web'
  | 'org_signin_ended';

/**
 * What the session is busy with, if anything.
 */
export type SDKStatus = 'compacting' | 'requesting' | null;

/**
 * The session's activity or permission mode has changed.
 */
export type SDKStatusMessage = {
  type: 'system';
  subtype: 'status';
  status: SDKStatus;
  permissionMode?: PermissionMode;
  compact_result?: 'success' | 'failed';
  compact_error?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * The session's id and setup, sent as each turn begins.
 */
export type SDKSystemMessage = {
  type: 'system';
  subtype: 'init';
  agents?: Array<string>;
  apiKeySource: ApiKeySource;
  betas?: Array<string>;
  claude_code_version: string;
  cwd: string;
  /**
   * The names of the tools that the model can call.
   */
  tools: Array<string>;
  mcp_servers: Array<McpServerSummary>;
  model: string;
  permissionMode: PermissionMode;
  slash_commands: Array<string>;
  /**
   * Those of `slash_commands` that only make sense in a terminal.
   */
  terminal_slash_commands?: Array<string>;
  output_style: string;
  skills: Array<string>;
  plugins: Array<PluginSummary>;
  /**
   * What went wrong while loading plugins.
   */
  plugin_errors?: Array<PluginLoadError>;
  fast_mode_state?: FastModeState;
  fast_mode_disabled_reason?: FastModeDisabledReason;
  effort?: EffortLevel | null;
  view_mode?: 'focus' | 'default';
  /**
   * Optional parts of the protocol that this CLI has. Test these rather than its version.
   */
  capabilities?: Array<string>;
  uuid: UUID;
  session_id: string;
};

/**
 * A task has ended.
 */
export type SDKTaskNotificationMessage = {
  type: 'system';
  subtype: 'task_notification';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  tool_use_id?: string;
  status: 'completed' | 'failed' | 'stopped';
  /**
   * Set if it was closed because the process that ran it is gone.
   */
  reason?: 'worker_restart' | 'unfinished_at_resume';
  task_type?: string;
  /**
   * The file that holds its output.
   */
  output_file: string;
  summary: string;
  usage?: TaskUsage;
  duration_ms?: number;
  resource_links?: Array<SDKMcpResourceLink>;
  /**
   * Not worth showing in the conversation.
   */
  skip_transcript?: boolean;
  /**
   * Housekeeping that should not count as activity.
   */
  ambient?: boolean;
  uuid: UUID;
  session_id: string;
};

/**
 * How a running task is getting on.
 */
export type SDKTaskProgressMessage = {
  type: 'system';
  subtype: 'task_progress';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  tool_use_id?: string;
  description: string;
  subagent_type?: string;
  usage: TaskUsage;
  last_tool_name?: string;
  /**
   * A line of status. For subagents it needs `agentProgressSummaries`.
   */
  summary?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A subagent, shell command or other task has started.
 */
export type SDKTaskStartedMessage = {
  type: 'system';
  subtype: 'task_started';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  /**
   * The tool call that started it.
   */
  tool_use_id?: string;
  description: string;
  subagent_type?: string;
  /**
   * `false` if that call waits for it.
   */
  is_backgrounded?: boolean;
  /**
   * 1 for a subagent of the main agent, 2 for a subagent of that one, and so on.
   */
  spawn_depth?: number;
  /**
   * The subagent that started this task.
   */
  parent_task_id?: string;
  task_type?: string;
  workflow_name?: string;
  prompt?: string;
  /**
   * Not worth showing in the conversation.
   */
  skip_transcript?: boolean;
  /**
   * Housekeeping that should not count as activity.
   */
  ambient?: boolean;
  uuid: UUID;
  session_id: string;
};

/**
 * A task's state has changed.
 */
export type SDKTaskUpdatedMessage = {
  type: 'system';
  subtype: 'task_updated';
  task_id: string;
  /**
   * Tells apart the runs of a task that is resumed.
   */
  run_id?: string;
  /**
   * Only the fields that changed.
   */
  patch: TaskPatch;
  uuid: UUID;
  session_id: string;
};

/**
 * A running estimate of how much the model has thought.
 */
export type SDKThinkingTokensMessage = {
  type: 'system';
  subtype: 'thinking_tokens';
  estimated_tokens: number;
  estimated_tokens_delta: number;
  user_message_uuid?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A tool is still running.
 */
export type SDKToolProgressMessage = {
  type: 'tool_progress';
  tool_use_id: string;
  tool_name: string;
  parent_tool_use_id: string | null;
  elapsed_time_seconds: number;
  task_id?: string;
  heartbeat?: boolean;
  subagent_type?: string;
  /**
   * Set while its subagent waits to repeat a failed request.
   */
  subagent_retry?: SubagentRetry;
  description?: string;
  uuid: UUID;
  session_id: string;
};

/**
 * A short account of the latest tool calls.
 */
export type SDKToolUseSummaryMessage = {
  type: 'tool_use_summary';
  summary: string;
  preceding_tool_use_ids: Array<string>;
  uuid: UUID;
  session_id: string;
};

/**
 * The figures behind the output of `/usage`.
 */
export type SDKUsageReport = {
  session: SessionTotals;
  /**
   * `null` if there is no plan, or its limits could not be fetched.
   */
  rate_limits: ReportedLimits | null;
};

/**
 * A prompt that you send, or a tool result or other input that the CLI added to the conversation.
 */
export type SDKUserMessage = {
  type: 'user';
  /**
   * In the Messages API's format.
   */
  message: MessageParam;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * The message was made by a program, not typed by the user.
   */
  isSynthetic?: boolean;
  /**
   * The structured output behind a tool result. The `/sdk-tools` entry has its types.
   */
  tool_use_result?: unknown;
  /**
   * How soon the message is taken in if a turn is under way.
   */
  priority?: 'now' | 'next' | 'later';
  origin?: SDKMessageOrigin;
  /**
   * `false` adds the message to the conversation without asking for a reply.
   */
  shouldQuery?: boolean;
  /**
   * An ISO 8601 time.
   */
  timestamp?: string;
  /**
   * Delivers the text literally: `@path` mentions and slash commands are not acted on.
   */
  client_composed?: true;
  /**
   * Choose one to recognize the replies to this prompt, or to rewind files to it.
   */
  uuid?: UUID;
  /**
   * Pasted material, to go after the typed text.
   */
  pasted_content?: MessageParam['content'][];
  /**
   * The stretches of `message.content` that were pasted rather than typed.
   */
  inline_pastes?: Array<string>;
  session_id?: string;
  /**
   * The subagent this belongs to. It equals the `task_id` of its task messages.
   */
  agent_id?: string;
  subagent_type?: string;
  task_description?: string;
};

/**
 * A user message echoed back by the CLI.
 */
export type SDKUserMessageReplay = {
  type: 'user';
  isReplay: true;
  message: MessageParam;
  /**
   * The tool call that started the subagent this belongs to, or `null` in the main conversation.
   */
  parent_tool_use_id: string | null;
  /**
   * The message was made by a program, not typed by the user.
   */
  isSynthetic?: boolean;
  /**
   * The structured output behind a tool result. The `/sdk-tools` entry has its types.
   */
  tool_use_result?: unknown;
  /**
   * How soon the message is taken in if a turn is under way.
   */
  priority?: 'now' | 'next' | 'later';
  origin?: SDKMessageOrigin;
  /**
   * `false` adds the message to the conversation without asking for a reply.
   */
  shouldQuery?: boolean;
  /**
   * An ISO 8601 time.
   */
  timestamp?: string;
  /**
   * Delivers the text literally: `@path` mentions and slash commands are not acted on.
   */
  client_composed?: true;
  file_attachments?: Array<unknown>;
  uuid: UUID;
  session_id: string;
};

/**
 * The process behind a remote session is about to stop.
 */
export type SDKWorkerShuttingDownMessage = {
  type: 'system';
  subtype: 'worker_shutting_down';
  reason: string;
  uuid: UUID;
  session_id: string;
};

type Sandbox<Strings> = {
  /**
   * Turns the sandbox on. Default `false`.
   */
  enabled?: boolean;
  /**
   * Refuse to start when the sandbox can't, instead of running commands unconfined.
   * The `sandbox` option turns this on unless you set it; a settings file does not.
   */
  failIfUnavailable?: boolean;
  /**
   * Skip the permission check for commands that will run confined. Deny rules still apply. Default `false`.
   */
  autoAllowBashIfSandboxed?: boolean;
  /**
   * Whether the model may ask to leave the sandbox with `dangerouslyDisableSandbox`. Default `true`.
   */
  allowUnsandboxedCommands?: boolean;
  /**
   * What commands may connect to.
   */
  network?: SandboxNetwork<Strings>;
  /**
   * What commands may read and write.
   */
  filesystem?: SandboxFilesystem<Strings>;
  /**
   * Secrets to hide from commands.
   */
  credentials?: SandboxCredentialsConfig;
  /**
   * For each command pattern, or `*` for all, the paths whose violations go unreported.
   */
  ignoreViolations?: Record<string, Array<string>>;
  /**
   * Linux: do without a private `/proc`, as an unprivileged container must. Commands then see the host's.
   */
  enableWeakerNestedSandbox?: boolean;
  /**
   * Linux: let commands make user namespaces, as Chromium does. This weakens the sandbox badly.
   */
  allowNestedUserNamespaces?: boolean;
  /**
   * macOS: let commands clone or create a git repository in or just below the working directory.
   */
  allowNewRepositories?: boolean;
  /**
   * macOS: open the system's trust service, which Go programs need behind an intercepting proxy.
   * Data could leak through it.
   */
  enableWeakerNetworkIsolation?: boolean;
  /**
   * macOS: let `open` and `osascript` work. Commands can then start unconfined applications.
   */
  allowAppleEvents?: boolean;
  /**
   * `network` (macOS) confines connections and leaves most files open. Default `all`.
   */
  limits?: 'all' | 'network';
  /**
   * Commands that run unconfined, written like Bash rules. Every part of a pipeline must match one.
   */
  excludedCommands?: Array<string>;
  /**
   * Managed only: ignore everyone else's `excludedCommands`.
   */
  allowManagedExcludedCommandsOnly?: boolean;
  /**
   * Another ripgrep than the bundled one.
   */
  ripgrep?: RipgrepCommand;
  /**
   * Managed only: where `bwrap` is, if not on the `PATH`.
   */
  bwrapPath?: string;
  /**
   * Managed only: where `socat` is, if not on the `PATH`.
   */
  socatPath?: string;
} & Record<string, unknown>;

/**
 * Secrets to hide from sandboxed commands.
 */
export type SandboxCredentialsConfig = {
  /**
   * `standard`, the default, hides the usual stores of SSH, cloud and Claude Code credentials.
   */
  preset?: 'standard' | 'none';
  /**
   * More files and folders to hide.
   */
  files?: Array<CredentialFile>;
  /**
   * Environment variables to hide.
   */
  envVars?: Array<CredentialVariable>;
  /**
   * Put real values into unencrypted requests too. For test networks only.
   */
  allowPlaintextInject?: boolean;
  /**
   * Masked AWS keys under unusual names, so that the proxy can sign requests again.
   */
  awsPairs?: Array<AwsKeyPair>;
  /**
   * What to do with AWS requests that the proxy can't sign again. Each defaults to `deny`.
   */
  sigv4?: AwsSigningPolicy;
};

type SandboxFilesystem<Strings> = {
  /**
   * Writable paths besides the working directory.
   */
  allowWrite?: Array<string>;
  /**
   * Paths that can't be written.
   */
  denyWrite?: Array<string>;
  /**
   * Paths that can't be read.
   */
  denyRead?: Array<string>;
  /**
   * Readable exceptions inside `denyRead`.
   */
  allowRead?: Array<string>;
  /**
   * Managed only: ignore everyone else's `allowRead`.
   */
  allowManagedReadPathsOnly?: boolean;
  /**
   * Another way to write `allowWrite`.
   */
  allow?: Array<string | SandboxPathAllow<Strings>>;
  /**
   * Paths that can be neither read nor written. Outranks `ask`.
   */
  deny?: Array<string | SandboxPathDeny<Strings>>;
  /**
   * Paths that stay shut until someone approves them. Outranks `allow`.
   */
  ask?: Array<string | SandboxPathAsk<Strings>>;
  /**
   * Confine the network only, and leave all files open.
   */
  disabled?: boolean;
};

/**
 * What sandboxed commands may read and write.
 */
export type SandboxFilesystemConfig = SandboxFilesystem<string | Array<string>>;

/**
 * For each command pattern, or `*` for all, the paths whose violations go unreported.
 */
export type SandboxIgnoreViolations = Record<string, Array<string>>;

type SandboxNetwork<Strings> = {
  /**
   * `everything` (macOS) also holds WebFetch, language servers and plugins' programs to these rules.
   */
  covers?: 'commands' | 'everything';
  /**
   * Hosts that need no approval, such as `github.com` or `*.npmjs.org`.
   */
  allowedDomains?: Array<string>;
  /**
   * Hosts that are refused, whatever else allows them.
   */
  deniedDomains?: Array<string>;
  /**
   * macOS: hosts, or some requests to them, that need no approval.
   */
  allow?: Array<string | SandboxRequestAllow<Strings>>;
  /**
   * macOS: hosts, or some requests to them, that need approval. Outranks `allow`.
   */
  ask?: Array<string | SandboxRequestRule<Strings>>;
  /**
   * Hosts, or on macOS some requests to them, that are refused. Outranks `ask`.
   */
  deny?: Array<string | SandboxRequestRule<Strings>>;
  /**
   * macOS: servers, as `host:port`, whose git-over-SSH traffic is judged like HTTPS, by repository.
   */
  trustGitOverSsh?: Array<string>;
  /**
   * Refuse unlisted hosts instead of asking about them.
   */
  strictAllowlist?: boolean;
  /**
   * Managed only: ignore everyone else's allowed hosts.
   */
  allowManagedDomainsOnly?: boolean;
  /**
   * macOS: paths of the Unix sockets that commands may use.
   */
  allowUnixSockets?: Array<string>;
  /**
   * Open every Unix socket. One such as Docker's gives a command the whole machine.
   */
  allowAllUnixSockets?: boolean;
  /**
   * macOS: let commands listen on localhost.
   */
  allowLocalBinding?: boolean;
  /**
   * macOS: ports on localhost that commands may connect to.
   */
  allowLocalPorts?: Array<number>;
  /**
   * macOS: Mach services that commands may look up. A name may end in `*`.
   */
  allowMachLookup?: Array<string>;
  /**
   * Send HTTP through your own proxy on this local port.
   */
  httpProxyPort?: number;
  /**
   * Send other traffic through your own SOCKS5 proxy on this local port.
   */
  socksProxyPort?: number;
  /**
   * Experimental: decrypt HTTPS, so that rules can see requests.
   */
  tlsTerminate?: SandboxTls;
};

/**
 * What sandboxed commands may connect to.
 */
export type SandboxNetworkConfig = SandboxNetwork<string | Array<string>>;

type SandboxPathAllow<Strings> = { path: Strings };

type SandboxPathAsk<Strings> = {
  path: Strings;
  /**
   * Leave reading alone.
   */
  access?: 'write';
  /**
   * Shown to whoever is asked.
   */
  reason?: string;
  /**
   * An approval ends with the session, and is never saved.
   */
  yesLasts?: 'session';
};

type SandboxPathDeny<Strings> = {
  path: Strings;
  /**
   * Leave reading alone.
   */
  access?: 'write';
};

type SandboxRequestAllow<Strings> = {
  domain: Strings;
  /**
   * Allow only GET and HEAD without a body.
   */
  access?: 'read';
  /**
   * Allow only requests under this path.
   */
  path?: Strings;
  /**
   * A CEL condition on `request_method`, `request_host`, `request_path` and the like.
   */
  when?: string;
};

type SandboxRequestException<Strings> = {
  domain?: Strings;
  path?: Strings;
  when?: string;
  /**
   * GraphQL requests that use no mutations but these.
   */
  mutations?: Array<string>;
};

type SandboxRequestRule<Strings> = {
  domain: Strings;
  /**
   * Leave GET and HEAD without a body alone.
   */
  access?: 'write';
  /**
   * Apply only to requests under this path.
   */
  path?: Strings;
  /**
   * A CEL condition on `request_method`, `request_host`, `request_path` and the like.
   */
  when?: string;
  /**
   * Exceptions, as paths or in detail.
   */
  unless?: Array<string | SandboxRequestException<Strings>>;
  /**
   * Shown to the model and to whoever is asked.
   */
  reason?: string;
  /**
   * In `ask`: how long an approval holds. It is then never saved.
   */
  yesLasts?: 'request' | 'session';
  /**
   * In `ask`: the paths that one approval extends to.
   */
  yesCovers?: Strings;
};

/**
 * Confines the commands that Bash runs. Linux needs `bubblewrap` and `socat` on the `PATH`.
 */
export type SandboxSettings = Sandbox<string | Array<string>>;

type SandboxTls = {
  /**
   * The authority that signs for intercepted hosts. Without it and its key, a temporary one is made.
   */
  caCertPath?: string;
  caKeyPath?: string;
  /**
   * Hosts that are never decrypted.
   */
  excludeDomains?: Array<string>;
  /**
   * Decrypt only where a rule or a masked credential calls for it.
   */
  onlyWhereNeeded?: boolean;
  /**
   * PEM files of more authorities for commands to trust.
   */
  extraCaCertPaths?: Array<string>;
};

/**
 * A beta feature of the API.
 */
export type SdkBeta = 'context-1m-2025-08-07';

type SdkMcpServerManifest = {
  initializeResult: Record<string, unknown>;
  toolsListResult?: Record<string, unknown>;
};

type SdkMcpServerOptions = { timeout?: number; tools?: Array<McpServerToolPolicy> };

/**
 * A plugin: a folder of commands, agents, skills, hooks and MCP servers.
 */
export type SdkPluginConfig = {
  type: 'local';
  /**
   * The plugin's folder, absolute or relative to `cwd`.
   */
  path: string;
  /**
   * Leaves out the plugin's MCP servers, for an app that connects to them itself.
   */
  skipMcpDiscovery?: boolean;
};

/**
 * A prompt that is scheduled for later.
 */
export type SessionCronSummary = {
  id: string;
  /**
   * In cron syntax.
   */
  schedule: string;
  recurring: boolean;
  prompt: string;
};

/**
 * A session is ending.
 */
export type SessionEndHookInput = { hook_event_name: 'SessionEnd'; reason: ExitReason } & BaseHookInput;

/**
 * Names one transcript in a store.
 */
export type SessionKey = {
  /**
   * The project's folder name: its path with `-` for all but letters and digits, or `CLAUDE_CODE_PROJECT_DIR_NAME`.
   */
  projectKey: string;
  sessionId: string;
  /**
   * Absent for the main transcript, and like `subagents/agent-ID` for any other. Never empty.
   */
  subpath?: string;
};

/**
 * One message of a saved conversation.
 */
export type SessionMessage = {
  type: 'user' | 'assistant' | 'system';
  uuid: string;
  session_id: string;
  /**
   * In the form of the Messages API. A system message has none.
   */
  message: unknown;
  /**
   * For a subagent's message, the tool call that started the subagent.
   */
  parent_tool_use_id: string | null;
  /**
   * For a message of a subagent that another one started, that other one.
   */
  parent_agent_id: string | null;
};

export type SessionMutationOptions = {
  /**
   * The project's working directory. Without it every project is searched, or in a store that of the current directory.
   */
  dir?: string;
  /**
   * The config folder that holds the sessions. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Uses this store, and not the config folder.
   */
  sessionStore?: SessionStore;
};

/**
 * A session is starting, or starting over.
 */
export type SessionStartHookInput = {
  hook_event_name: 'SessionStart';
  source: 'startup' | 'resume' | 'clear' | 'compact' | 'fork';
  agent_type?: string;
  model?: string;
  session_title?: string;
  /**
   * How long a resumed or forked session lay idle.
   */
  seconds_since_last_response?: number;
  /**
   * The size of the conversation that the next request will send.
   */
  context_tokens?: number;
  prompt_cache_likely_expired?: boolean;
  /**
   * Roughly what it costs to cache the conversation again.
   */
  estimated_cache_write_usd?: number;
} & BaseHookInput;

/**
 * Prepares a session.
 */
export type SessionStartHookSpecificOutput = {
  hookEventName: 'SessionStart';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  initialUserMessage?: string;
  /**
   * Renames the session.
   */
  sessionTitle?: string;
  /**
   * Files that should raise `FileChanged` events.
   */
  watchPaths?: Array<string>;
  /**
   * Looks for skills again, to find those that the hook installed.
   */
  reloadSkills?: boolean;
};

/**
 * One line of a transcript. A store keeps it whole, as JSON, and need not understand it.
 */
export type SessionStoreEntry = {
  type: string;
  /**
   * Messages have one. Notes such as titles and modes may not.
   */
  uuid?: string;
  /**
   * In ISO 8601.
   */
  timestamp?: string;
} & Record<string, unknown>;

/**
 * When entries go to the store: `batched` at the end of a turn or after 500 entries or 1 MiB, `eager` as they come.
 */
export type SessionStoreFlush = 'batched' | 'eager';

/**
 * What `foldSessionSummary` keeps of a session, so that it can be listed without being loaded.
 */
export type SessionSummaryEntry = {
  sessionId: string;
  /**
   * When it was stored, on the clock of the store's `listSessions`. A summary older than its session is not used.
   */
  mtime: number;
  /**
   * To be stored and returned as it is.
   */
  data: Record<string, unknown>;
};

type SessionTotals = {
  total_cost_usd: number;
  total_api_duration_ms: number;
  total_duration_ms: number;
  total_lines_added: number;
  total_lines_removed: number;
  model_usage: Record<string, ModelUsage>;
};

/**
 * A place that settings, CLAUDE.md files, skills and agents are loaded from: `user` is `~/.claude`,
 * `project` what the repository shares, and `local` its files that are not checked in.
 */
export type SettingSource = 'user' | 'project' | 'local';

/**
 * The contents of a `settings.json` file, or of the `settings` option.
 */
export type Settings = {
  /**
   * The JSON Schema that an editor should check the file against.
   */
  $schema?: string;
  /**
   * Confines the commands that Bash runs.
   */
  sandbox?: Sandbox<string | [string, ...string[]]>;
  /**
   * Which tool calls are allowed, refused or asked about.
   */
  permissions?: PermissionSettings;
  /**
   * Managed only: ignore everyone else's permission rules, `allowedTools` included.
   */
  allowManagedPermissionRulesOnly?: boolean;
  /**
   * Forbids the `auto` mode.
   */
  disableAutoMode?: 'disable';
  /**
   * Guidance for the model that judges calls in `auto` mode.
   */
  autoMode?: AutoModeSettings;
  /**
   * Let `auto` mode judge calls while planning. Default `true`.
   */
  useAutoModeDuringPlan?: boolean;
  /**
   * The user has accepted the warning about `auto` mode.
   */
  skipAutoPermissionPrompt?: boolean;
  /**
   * The user has accepted the warning about `bypassPermissions`.
   */
  skipDangerousModePermissionPrompt?: boolean;
  /**
   * The model to use, by alias or id.
   */
  model?: string;
  /**
   * Models to try in turn when the first is overloaded or unavailable.
   */
  fallbackModel?: Array<string>;
  /**
   * The only models that may be chosen: families, versions or ids. Empty leaves just the default one.
   */
  availableModels?: Array<string>;
  /**
   * Hold the default model to `availableModels` too.
   */
  enforceAvailableModels?: boolean;
  /**
   * Managed only: with `exact`, a version in `availableModels` does not admit its later minor versions.
   */
  availableModelsMatch?: 'prefix' | 'exact';
  /**
   * Managed only: families, versions or ids that can't be chosen. See `matchDeniedModels`.
   */
  deniedModels?: Array<string>;
  /**
   * For each Anthropic model id, what your provider calls it.
   */
  modelOverrides?: Record<string, string>;
  /**
   * Your own rows for the list of models.
   */
  modelPicker?: ModelPicker;
  /**
   * Managed only: your contract's prices, for every cost that is reported or limited.
   */
  modelPricing?: ModelPricing;
  /**
   * Settings for single models, by id.
   */
  modelSettings?: Record<string, PerModelSettings>;
  /**
   * The model that the advisor tool consults.
   */
  advisorModel?: string;
  /**
   * `false` turns thinking off.
   */
  alwaysThinkingEnabled?: boolean;
  /**
   * Ask for summaries of the model's thinking, and show them.
   */
  showThinkingSummaries?: boolean;
  /**
   * How hard the model works.
   */
  effortLevel?: 'low' | 'medium' | 'high' | 'xhigh';
  /**
   * Managed only: an effort that nobody can change.
   */
  lockedEffortLevel?: 'low' | 'medium' | 'high' | 'xhigh';
  /**
   * A ceiling on effort. The lowest of all sources applies.
   */
  maxEffortLevel?: 'low' | 'medium' | 'high' | 'xhigh' | 'max';
  /**
   * Use fast mode, on models that have it.
   */
  fastMode?: boolean;
  /**
   * Begin every session with fast mode off.
   */
  fastModePerSessionOptIn?: boolean;
  /**
   * How long the main conversation stays in the prompt cache. An hour costs more to write.
   */
  promptCacheTtl?: '5m' | '1h';
  /**
   * The same, for subagents and other side requests.
   */
  subagentPromptCacheTtl?: '5m' | '1h';
  /**
   * Carry on with another model when safeguards flag a message, instead of pausing.
   */
  switchModelsOnFlag?: boolean;
  /**
   * What to run at each hook event. For functions of your own, use the `hooks` option.
   */
  hooks?: Record<string, Array<HookGroup>>;
  /**
   * Turn off the hooks of settings files and plugins, and the status line.
   */
  disableAllHooks?: boolean;
  /**
   * Managed only: run no hooks but those of managed settings and of the plugins they enable.
   */
  allowManagedHooksOnly?: boolean;
  /**
   * The only URLs that HTTP hooks may call. `*` matches anything.
   */
  allowedHttpHookUrls?: Array<string>;
  /**
   * The only environment variables that HTTP hooks may put in headers.
   */
  httpHookAllowedEnvVars?: Array<string>;
  /**
   * Approve every server in the project's `.mcp.json`.
   */
  enableAllProjectMcpServers?: boolean;
  /**
   * The servers in `.mcp.json` that are approved.
   */
  enabledMcpjsonServers?: Array<string>;
  /**
   * The servers in `.mcp.json` that are refused.
   */
  disabledMcpjsonServers?: Array<string>;
  /**
   * Don't connect to the connectors of a claude.ai account. One `true` in any source is enough.
   */
  disableClaudeAiConnectors?: boolean;
  /**
   * Managed only: HTTP and SSE servers that everyone gets, written as in `.mcp.json`.
   */
  managedMcpServers?: Record<string, Record<string, unknown>>;
  /**
   * The only servers that users may add.
   */
  allowedMcpServers?: Array<McpServerPattern<string>>;
  /**
   * Servers that are blocked, even if allowed.
   */
  deniedMcpServers?: Array<McpServerPattern<string>>;
  /**
   * Managed only: ignore everyone else's `allowedMcpServers`.
   */
  allowManagedMcpServersOnly?: boolean;
  /**
   * Managed only: how far the two lists reach in the desktop app: `code`, `all` or `off`.
   */
  desktopMcpServersListScope?: string;
  /**
   * Managed only: keep claude.ai connectors although `managed-mcp.json` exists.
   */
  allowAllClaudeAiMcps?: boolean;
  /**
   * Managed only: keep the Chrome integration although `managed-mcp.json` exists.
   */
  allowClaudeInChromeWithManagedMcp?: boolean;
  /**
   * Plugins by `name@marketplace`. Only `true` turns one on.
   */
  enabledPlugins?: Record<string, Array<string> | boolean | Record<string, unknown>>;
  /**
   * Options for plugins, by `name@marketplace`.
   */
  pluginConfigs?: Record<string, PluginOptions | Record<string, unknown>>;
  /**
   * Plugins whose hooks run before all others, in this order.
   */
  prependPlugins?: Array<string>;
  /**
   * Plugins whose hooks run after all others, in this order.
   */
  appendPlugins?: Array<string>;
  /**
   * Managed only: for each old plugin id, the one that its users move to.
   */
  pluginRedirects?: Record<string, string>;
  /**
   * Managed only: added to the warning shown before a plugin is installed.
   */
  pluginTrustMessage?: string;
  /**
   * Managed only: take these kinds of customization from plugins and managed settings alone. `true` is all.
   */
  strictPluginOnlyCustomization?: boolean | Array<'skills' | 'agents' | 'hooks' | 'mcp'>;
  /**
   * Managed only: refuse plugins that a marketplace produces by running a command.
   */
  disableCommandPluginSources?: boolean;
  /**
   * Managed only: refuse plugins, agents and external MCP servers given on the command line.
   */
  disableSideloadFlags?: boolean;
  /**
   * `false` stops the download of plugins enabled on claude.ai.
   */
  syncClaudeAiPlugins?: boolean;
  /**
   * More marketplaces, by name.
   */
  extraKnownMarketplaces?: Record<string, KnownMarketplace>;
  /**
   * Another name for `extraKnownMarketplaces`.
   */
  additionalMarketplaces?: Record<string, KnownMarketplace>;
  /**
   * Managed only: the only marketplaces that may be added.
   */
  strictKnownMarketplaces?: Array<MarketplaceSource>;
  /**
   * Another name for `strictKnownMarketplaces`.
   */
  allowedMarketplaces?: Array<MarketplaceSource>;
  /**
   * Managed only: marketplaces that may not be added.
   */
  blockedMarketplaces?: Array<MarketplaceSource>;
  /**
   * Managed only: the marketplaces whose plugins may be suggested.
   */
  pluginSuggestionMarketplaces?: Array<string>;
  /**
   * How much the model is told of each skill, by name. `user-invocable-only` tells it nothing.
   */
  skillOverrides?: Record<string, 'on' | 'name-only' | 'user-invocable-only' | 'off'>;
  /**
   * Leave out the skills and workflows that come with the CLI.
   */
  disableBundledSkills?: boolean;
  /**
   * Don't run the shell commands embedded in skills and slash commands.
   */
  disableSkillShellExecution?: boolean;
  /**
   * Where a skill's description is cut off for the model. Default 1536 characters.
   */
  skillListingMaxDescChars?: number;
  /**
   * The share of the context window that the list of skills may take. Default 0.01.
   */
  skillListingBudgetFraction?: number;
  /**
   * `false` stops the download of skills enabled on claude.ai.
   */
  syncClaudeAiSkills?: boolean;
  /**
   * Environment variables for the CLI and for what it runs.
   */
  env?: Record<string, string>;
  /**
   * An agent whose prompt, tools and model the main conversation takes on.
   */
  agent?: string;
  /**
   * The name of the style that answers are written in.
   */
  outputStyle?: string;
  /**
   * The language to answer in, such as `japanese`.
   */
  language?: string;
  /**
   * Managed only: instructions for every session, like those of a `CLAUDE.md`.
   */
  claudeMd?: string;
  /**
   * Globs or absolute paths of `CLAUDE.md` files to leave out.
   */
  claudeMdExcludes?: Array<string>;
  /**
   * Let the model keep notes between sessions.
   */
  autoMemoryEnabled?: boolean;
  /**
   * Where those notes go. Project settings can't move them.
   */
  autoMemoryDirectory?: string;
  /**
   * Tidy those notes in the background.
   */
  autoDreamEnabled?: boolean;
  /**
   * Where plans are saved, relative to the project. Default: in the config folder.
   */
  plansDirectory?: string;
  /**
   * Summarise the conversation when the context is nearly full.
   */
  autoCompactEnabled?: boolean;
  /**
   * How many tokens count as a full context.
   */
  autoCompactWindow?: number;
  /**
   * Prepare that summary ahead of need.
   */
  precomputeCompactionEnabled?: boolean;
  /**
   * Also summarise a long conversation while it is idle. Default `true`.
   */
  idleCompaction?: boolean;
  /**
   * Days until a transcript is deleted. Default 30.
   */
  cleanupPeriodDays?: number;
  /**
   * The same for the desktop app's transcripts. Default 0, which is never.
   */
  desktopSessionCleanupPeriodDays?: number;
  /**
   * Save files before edits, for rewinding. Under the SDK, use the `enableFileCheckpointing` option.
   */
  fileCheckpointingEnabled?: boolean;
  /**
   * The credit added to commits and pull requests. `false` adds none.
   */
  attribution?: boolean | AttributionSettings;
  /**
   * Superseded by `attribution`.
   */
  includeCoAuthoredBy?: boolean;
  /**
   * Tell the model how to commit and to open pull requests. Default `true`.
   */
  includeGitInstructions?: boolean;
  /**
   * How git worktrees are made.
   */
  worktree?: WorktreeSettings;
  /**
   * The shell for commands that the user types after `!`. Default `bash`.
   */
  defaultShell?: 'bash' | 'powershell';
  /**
   * Have the model react to such a command. Default `true`.
   */
  respondToBashCommands?: boolean;
  /**
   * Report the files that a Bash command changed.
   */
  bashEditDiffEnabled?: boolean;
  /**
   * How much of a command's output the model gets; the rest goes to a file. Default 30000 characters.
   */
  bashOutputMaxChars?: number;
  /**
   * No longer used.
   */
  taskOutputMaxChars?: number;
  /**
   * Managed only, Windows: pass bash a long command in one piece, at the risk of cutting it short.
   */
  disableWindowsBashCommandSplit?: boolean;
  /**
   * Fetch pages without first asking Anthropic whether the site is blocked.
   */
  skipWebFetchPreflight?: boolean;
  /**
   * Turns workflows on or off. The default depends on the plan.
   */
  enableWorkflows?: boolean;
  /**
   * Turns workflows off.
   */
  disableWorkflows?: boolean;
  /**
   * Advice to the model on how many agents a workflow should use.
   */
  workflowSizeGuideline?: 'unrestricted' | 'small' | 'medium' | 'large';
  /**
   * Let the word `ultracode` in a prompt start a workflow. Default `true`.
   */
  workflowKeywordTriggerEnabled?: boolean;
  /**
   * Use workflows throughout this session.
   */
  ultracode?: boolean;
  /**
   * Turns artifacts on or off. One `false` in any source is enough.
   */
  enableArtifact?: boolean;
  /**
   * Superseded by `enableArtifact`.
   */
  disableArtifact?: boolean;
  /**
   * Keep a list of tasks.
   */
  todoFeatureEnabled?: boolean;
  /**
   * Suggest what the user might say next. Default `true`.
   */
  promptSuggestionEnabled?: boolean;
  /**
   * Wait for a claude.ai usage limit to reset, then carry on.
   */
  autoContinueAtUsageLimit?: boolean;
  /**
   * How long the model's questions wait for an idle user.
   */
  askUserQuestionTimeout?: '60s' | '5m' | '10m' | 'never';
  /**
   * How long a dialog sent to a remote client waits, before it counts as declined.
   */
  dialogExpiry?: '60s' | '5m' | '10m' | 'never';
  /**
   * Turns off background sessions and their overview.
   */
  disableAgentView?: boolean;
  /**
   * With no background service running: start one for now, or offer to install it.
   */
  daemonColdStart?: 'transient' | 'ask';
  /**
   * Where teammates run.
   */
  teammateMode?: 'auto' | 'tmux' | 'iterm2' | 'in-process';
  /**
   * What becomes of messages from the user's other sessions.
   */
  crossSessionInbound?: 'accept' | 'hold' | 'refuse';
  /**
   * Ask before messaging a session on another machine.
   */
  isolatePeerMachines?: boolean;
  /**
   * Turns off Remote Control.
   */
  disableRemoteControl?: boolean;
  /**
   * Start Remote Control with every session.
   */
  remoteControlAtStartup?: boolean;
  /**
   * Put a read-only copy of each session on claude.ai.
   */
  autoUploadSessions?: boolean;
  /**
   * Notify the user's phone when an answer is needed.
   */
  inputNeededNotifEnabled?: boolean;
  /**
   * Let the model notify the user's phone.
   */
  agentPushNotifEnabled?: boolean;
  /**
   * Managed only: let MCP servers push messages into a session.
   */
  channelsEnabled?: boolean;
  /**
   * Managed only: the plugins that may do so.
   */
  allowedChannelPlugins?: Array<ChannelPlugin>;
  /**
   * Managed only: on a self-hosted runner, don't remind the model to reply through Claude Tag.
   */
  disableReplyCheck?: boolean;
  /**
   * Don't register the `claude-cli://` URL scheme.
   */
  disableDeepLinkRegistration?: 'disable';
  /**
   * Defaults for cloud sessions.
   */
  remote?: CloudSessionSettings;
  /**
   * Ready-made SSH connections.
   */
  sshConfigs?: Array<SshConnection>;
  /**
   * For the desktop app: SSH connections whose host a command prints.
   */
  sshHostCommands?: Array<unknown>;
  /**
   * A command that prints the API key.
   */
  apiKeyHelper?: string;
  /**
   * A command that prints headers for model requests, as a JSON object.
   */
  customHeadersHelper?: string;
  /**
   * A command that prints the value of `Proxy-Authorization`.
   */
  proxyAuthHelper?: string;
  /**
   * A command that prints headers for OpenTelemetry exports.
   */
  otelHeadersHelper?: string;
  /**
   * A command that prints AWS credentials.
   */
  awsCredentialExport?: string;
  /**
   * A command that signs in to AWS again.
   */
  awsAuthRefresh?: string;
  /**
   * A command that signs in to Google Cloud again.
   */
  gcpAuthRefresh?: string;
  /**
   * A launcher to start the CLI's background processes through.
   */
  processWrapper?: string;
  /**
   * The only way to sign in.
   */
  forceLoginMethod?: 'claudeai' | 'console' | 'gateway';
  /**
   * The gateway to sign in to.
   */
  forceLoginGatewayUrl?: string;
  /**
   * The organizations that an account must belong to one of.
   */
  forceLoginOrgUUID?: string | Array<string>;
  /**
   * Managed only: on a self-hosted runner, let a nested CLI use the runner's model access all the same.
   */
  allowNestedModelAccessUnderForceLogin?: boolean;
  /**
   * Managed only: public IPv4 blocks, in CIDR form, that are your internal network.
   */
  gatewayInternalNetworks?: Array<string>;
  /**
   * Managed only: the OpenID Connect provider whose tokens your gateway takes.
   */
  inferenceIdpOidc?: Record<string, unknown>;
  /**
   * Managed only: the services that model requests may go to.
   */
  allowedProviders?: Array<
    'anthropic' | 'customEndpoint' | 'bedrock' | 'vertex' | 'foundry' | 'anthropicAws' | 'mantle' | 'gateway'
  >;
  /**
   * The claude.ai project that usage is reported under.
   */
  attributionProject?: string;
  /**
   * Managed only: the organization's default for `attributionProject`.
   */
  attributionProjectPolicy?: AttributionProjectPolicy;
  /**
   * Managed only: a program that works out the managed settings at each start.
   */
  policyHelper?: PolicyHelper;
  /**
   * Managed only: `merge` lets the `managedSettings` option add to these settings.
   */
  parentSettingsBehavior?: 'first-wins' | 'merge';
  /**
   * Managed only: `merge` takes in the lower managed sources, which are otherwise ignored.
   */
  managedSourcesBehavior?: 'first-wins' | 'merge';
  /**
   * Managed only: don't start without fresh settings from the server.
   */
  forceRemoteSettingsRefresh?: boolean;
  /**
   * Managed only, on Windows: apply these settings inside WSL too.
   */
  wslInheritsWindowsSettings?: boolean;
  /**
   * Which releases to update to.
   */
  autoUpdatesChannel?: 'latest' | 'stable' | 'rc';
  /**
   * Never update to a version below this.
   */
  minimumVersion?: string;
  /**
   * Managed only: an older CLI refuses to start.
   */
  requiredMinimumVersion?: string;
  /**
   * Managed only: a newer CLI refuses to start.
   */
  requiredMaximumVersion?: string;
  /**
   * Managed only: Anthropic's mirror to download releases from.
   */
  downloadsMirrorUrl?: string;
  /**
   * Draw in the terminal's own scrollback, or on the whole screen.
   */
  tui?: 'default' | 'fullscreen';
  /**
   * The colours.
   */
  theme?:
    | 'auto'
    | 'dark'
    | 'light'
    | 'light-daltonized'
    | 'dark-daltonized'
    | 'light-ansi'
    | 'dark-ansi'
    | string;
  /**
   * How much detail is shown at first.
   */
  viewMode?: 'default' | 'verbose' | 'focus';
  /**
   * Open on the messages to the user, or on the whole transcript.
   */
  defaultView?: 'chat' | 'transcript';
  /**
   * Show tools' output in full.
   */
  verbose?: boolean;
  /**
   * Show diffs without syntax colours.
   */
  syntaxHighlightingDisabled?: boolean;
  /**
   * Wrap prose at this many columns.
   */
  maxProseWidth?: number;
  /**
   * Animate less.
   */
  prefersReducedMotion?: boolean;
  /**
   * On the whole screen, follow new output.
   */
  autoScrollEnabled?: boolean;
  /**
   * On the whole screen, scroll faster as the wheel spins faster.
   */
  wheelScrollAccelerationEnabled?: boolean;
  /**
   * Show how long each turn took.
   */
  showTurnDuration?: boolean;
  /**
   * Show when each message came.
   */
  showMessageTimestamps?: boolean;
  /**
   * A named format for times, or a `strftime` pattern.
   */
  timeFormat?: 'auto' | '12-hour' | '24-hour' | '24-hour-utc' | string;
  /**
   * An IANA zone for times. Default: the system's.
   */
  timeZone?: string;
  /**
   * Offer to clear the context when a plan is approved.
   */
  showClearContextOnPlanAccept?: boolean;
  /**
   * Give the terminal's tab the session's new name. Default `true`.
   */
  terminalTitleFromRename?: boolean;
  /**
   * Report progress to terminals that can show it.
   */
  terminalProgressBarEnabled?: boolean;
  /**
   * How to get the user's attention.
   */
  preferredNotifChannel?:
    | 'auto'
    | 'iterm2'
    | 'terminal_bell'
    | 'iterm2_with_bell'
    | 'kitty'
    | 'ghostty'
    | 'notifications_disabled';
  /**
   * The prompt's key bindings.
   */
  editorMode?: 'normal' | 'vim';
  /**
   * No longer used.
   */
  keybindingFlavor?: 'classic' | 'readline';
  /**
   * Pairs of keys that leave vim's insert mode, as in `{ "jj": "<Esc>" }`.
   */
  vimInsertModeRemaps?: Record<string, unknown>;
  /**
   * Complete `:names:` to emoji. Default `true`.
   */
  emojiCompletionEnabled?: boolean;
  /**
   * A command that suggests files after `@`.
   */
  fileSuggestion?: ShellCommandSetting;
  /**
   * Don't suggest files that git ignores. Default `true`.
   */
  respectGitignore?: boolean;
  /**
   * Mark misspelt words in the prompt.
   */
  spellcheck?: SpellcheckSettings;
  /**
   * Dictation.
   */
  voice?: VoiceSettings;
  /**
   * Turns dictation on.
   */
  voiceEnabled?: boolean;
  /**
   * A command that prints the status line.
   */
  statusLine?: StatusLineSettings;
  /**
   * The same for each subagent. Due to be removed.
   */
  subagentStatusLine?: ShellCommandSetting;
  /**
   * Where pull requests link to, with `{host}`, `{owner}`, `{repo}`, `{number}` or `{url}`.
   */
  prUrlTemplate?: string;
  /**
   * Links to show in the footer when output matches a pattern.
   */
  footerLinksRegexes?: Array<FooterLink | OtherFooterLink>;
  /**
   * Messages, one of which is shown at each start.
   */
  companyAnnouncements?: Array<string>;
  /**
   * Show tips while waiting.
   */
  spinnerTipsEnabled?: boolean;
  /**
   * Tips of your own.
   */
  spinnerTipsOverride?: SpinnerTips;
  /**
   * Words of your own for the spinner.
   */
  spinnerVerbs?: SpinnerVerbs;
  /**
   * How likely the survey is to appear.
   */
  feedbackSurveyRate?: number;
  /**
   * No longer used.
   */
  feedbackDrafts?: 'notify' | 'quiet' | 'off';
} & Record<string, unknown>;

/**
 * A file or a value that the CLI would not take as written.
 */
export type SettingsError = {
  /**
   * The value at fault, such as `permissions.deny[2]`. Absent when the file can't be parsed.
   */
  key?: string;
  /**
   * What is wrong, for people to read.
   */
  reason: string;
  /**
   * With `source_ignored`, nothing in the file applies, not even its deny rules. With `value_replaced`, a
   * restrictive value stands in for the invalid one.
   */
  effect: 'source_ignored' | 'value_ignored' | 'value_replaced';
  source: ResolvedSettingSource;
  /**
   * The file's absolute path.
   */
  path?: string;
  /**
   * Set when `source` is `managed`.
   */
  policyOrigin?: PolicySettingsOrigin;
};

/**
 * The CLI was asked to prepare or maintain a repository.
 */
export type SetupHookInput = { hook_event_name: 'Setup'; trigger: 'init' | 'maintenance' } & BaseHookInput;

/**
 * Reports on the setup.
 */
export type SetupHookSpecificOutput = {
  hookEventName: 'Setup';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

type ShellCommandSetting = { type: 'command'; command: string };

type SkillContext = { name: string; source: string; plugin_name?: string; tokens: number };

type SkillShellCommand = { command: string };

type SkillTokens = {
  name: string;
  source: string;
  pluginName?: string;
  pluginId?: string;
  path?: string;
  tokens: number;
};

type SkillTotals = {
  totalSkills: number;
  includedSkills: number;
  tokens: number;
  skillFrontmatter: Array<SkillTokens>;
};

type SkillsDirMarketplace = { source: 'skills-dir' };

/**
 * A command or skill that a prompt can invoke as `/name`.
 */
export type SlashCommand = {
  /**
   * The name, with no slash.
   */
  name: string;
  description: string;
  /**
   * A placeholder for its arguments, such as `<file>`.
   */
  argumentHint: string;
  aliases?: Array<string>;
  /**
   * It ships with Claude Code.
   */
  builtin?: boolean;
};

type SourceSettings = {
  /**
   * Its valid settings, including any that don't count in this source.
   */
  settings: Settings;
  source: ResolvedSettingSource;
  /**
   * The file's absolute path.
   */
  path?: string;
  /**
   * Set when `source` is `managed`.
   */
  policyOrigin?: PolicySettingsOrigin;
};

/**
 * What `spawnClaudeCodeProcess` is asked to start.
 */
export type SpawnOptions = {
  command: string;
  args: Array<string>;
  cwd?: string;
  /**
   * The whole environment of the process.
   */
  env: { [envVar: string]: string | undefined };
  /**
   * Fires when the process must go. It is safe to pass to `child_process.spawn`.
   */
  signal: AbortSignal;
};

type SpellcheckSettings = {
  enabled?: boolean;
  /**
   * `aspell`, `hunspell` or `ispell`. Default: the first that is installed.
   */
  checker?: string;
  /**
   * The checker's name for a dictionary, such as `en_GB`.
   */
  language?: string;
  /**
   * Such as `red` or `#ff0000`.
   */
  color?: string;
} & Record<string, unknown>;

type SpinnerTips = {
  /**
   * Texts, or objects with an `id` and a `text`.
   */
  tips?: Array<string | Record<string, unknown>>;
  /**
   * A JSON file with more of them.
   */
  tipsFile?: string;
  /**
   * Shown before each. Default `Tip`.
   */
  label?: string;
  /**
   * Leave out the built-in tips.
   */
  excludeDefault?: boolean;
} & Record<string, unknown>;

type SpinnerVerbs = { mode: 'append' | 'replace'; verbs: Array<string> };

type SshConnection = {
  id: string;
  /**
   * Shown to the user.
   */
  name: string;
  /**
   * `host`, `user@host`, or an alias from the SSH config.
   */
  sshHost: string;
  /**
   * Default 22.
   */
  sshPort?: number;
  /**
   * The path of the private key.
   */
  sshIdentityFile?: string;
  /**
   * Default: the remote home folder.
   */
  startDirectory?: string;
};

type StatusLineSettings = {
  padding?: number;
  /**
   * Also run the command at this interval, in seconds.
   */
  refreshInterval?: number;
  /**
   * For a command that shows vim's mode itself.
   */
  hideVimModeIndicator?: boolean;
  type: 'command';
  command: string;
};

/**
 * An API error has ended the turn.
 */
export type StopFailureHookInput = {
  hook_event_name: 'StopFailure';
  error: SDKAssistantMessageError;
  error_details?: string;
  /**
   * The text that the agent ended on.
   */
  last_assistant_message?: string;
} & BaseHookInput;

/**
 * The main agent is about to end its turn. Blocking keeps it working.
 */
export type StopHookInput = {
  hook_event_name: 'Stop';
  /**
   * The agent is only still working because a hook blocked an earlier stop. Check it to avoid a loop.
   */
  stop_hook_active: boolean;
  /**
   * The text that the agent ended on.
   */
  last_assistant_message?: string;
  /**
   * Work that is still running, and may wake the session.
   */
  background_tasks?: Array<BackgroundTaskSummary>;
  /**
   * Scheduled prompts that will wake the session.
   */
  session_crons?: Array<SessionCronSummary>;
} & BaseHookInput;

/**
 * Gives the main agent feedback, which it goes on to act on.
 */
export type StopHookSpecificOutput = {
  hookEventName: 'Stop';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

type SubagentRetry = {
  agent_id: string;
  attempt: number;
  max_retries: number;
  retry_delay_ms: number;
  error_status: number | null;
  error_category: string;
};

/**
 * A subagent is starting.
 */
export type SubagentStartHookInput = {
  hook_event_name: 'SubagentStart';
  agent_id: string;
  agent_type: string;
} & BaseHookInput;

/**
 * Briefs a new subagent.
 */
export type SubagentStartHookSpecificOutput = {
  hookEventName: 'SubagentStart';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * A subagent is about to finish. Blocking keeps it working.
 */
export type SubagentStopHookInput = {
  hook_event_name: 'SubagentStop';
  agent_id: string;
  /**
   * The file in which the subagent's own conversation is saved.
   */
  agent_transcript_path: string;
  agent_type: string;
  /**
   * The agent is only still working because a hook blocked an earlier stop. Check it to avoid a loop.
   */
  stop_hook_active: boolean;
  /**
   * The text that the agent ended on.
   */
  last_assistant_message?: string;
  /**
   * Work that is still running, and may wake the session.
   */
  background_tasks?: Array<BackgroundTaskSummary>;
  /**
   * Scheduled prompts that will wake the session.
   */
  session_crons?: Array<SessionCronSummary>;
} & BaseHookInput;

/**
 * Gives a subagent feedback, which it goes on to act on.
 */
export type SubagentStopHookSpecificOutput = {
  hookEventName: 'SubagentStop';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
};

/**
 * An answer that the agent acts on before it carries on.
 */
export type SyncHookJSONOutput = {
  /**
   * `false` stops the agent.
   */
  continue?: boolean;
  /**
   * Keeps the hook's output out of the displayed transcript.
   */
  suppressOutput?: boolean;
  /**
   * Shown to the user when `continue` is `false`.
   */
  stopReason?: string;
  /**
   * `block` refuses what the event announced, such as a prompt or a stop.
   */
  decision?: 'approve' | 'block';
  /**
   * A warning for the user.
   */
  systemMessage?: string;
  /**
   * An escape sequence that sets the terminal's title or raises a notification.
   */
  terminalSequence?: string;
  /**
   * Explains `decision`.
   */
  reason?: string;
  /**
   * What only this event accepts. Its `hookEventName` must name the event.
   */
  hookSpecificOutput?: HookSpecificOutput;
};

/**
 * A task on the task list is being marked as done.
 */
export type TaskCompletedHookInput = {
  hook_event_name: 'TaskCompleted';
  task_id: string;
  task_subject: string;
  task_description?: string;
  teammate_name?: string;
  /**
   * @deprecated A session has only one team.
   */
  team_name?: string;
} & BaseHookInput;

/**
 * A task is being added to the task list.
 */
export type TaskCreatedHookInput = {
  hook_event_name: 'TaskCreated';
  task_id: string;
  task_subject: string;
  task_description?: string;
  teammate_name?: string;
  /**
   * @deprecated A session has only one team.
   */
  team_name?: string;
} & BaseHookInput;

type TaskNotificationKind =
  | 'scheduled-trigger'
  | 'peer-send-message'
  | 'projects-relay'
  | 'session-inbox'
  | 'external-event';

type TaskPatch = {
  status?: 'pending' | 'running' | 'completed' | 'failed' | 'killed' | 'paused';
  description?: string;
  end_time?: number;
  total_paused_ms?: number;
  error?: string;
  is_backgrounded?: boolean;
};

type TaskUsage = { total_tokens: number; tool_uses: number; duration_ms: number };

/**
 * A teammate has run out of work.
 */
export type TeammateIdleHookInput = {
  hook_event_name: 'TeammateIdle';
  teammate_name: string;
  /**
   * @deprecated A session has only one team.
   */
  team_name: string;
} & BaseHookInput;

/**
 * What brought a turn to an end.
 */
export type TerminalReason =
  | 'blocking_limit'
  | 'rapid_refill_breaker'
  | 'prompt_too_long'
  | 'image_error'
  | 'model_error'
  | 'api_error'
  | 'malformed_tool_use_exhausted'
  | 'aborted_streaming'
  | 'aborted_tools'
  | 'stop_hook_prevented'
  | 'hook_stopped'
  | 'tool_deferred'
  | 'max_turns'
  | 'background_requested'
  | 'conversation_ended'
  | 'completed'
  | 'budget_exhausted'
  | 'five_hour_line_reached'
  | 'structured_output_retry_exhausted'
  | 'tool_deferred_unavailable'
  | 'turn_setup_failed';

/**
 * The model decides how much to think.
 */
export type ThinkingAdaptive = {
  type: 'adaptive';
  /**
   * Whether messages carry a summary of the thinking.
   */
  display?: 'summarized' | 'omitted';
};

/**
 * Whether and how much the model thinks before it answers.
 */
export type ThinkingConfig = ThinkingAdaptive | ThinkingEnabled | ThinkingDisabled;

/**
 * The model answers without thinking first.
 */
export type ThinkingDisabled = { type: 'disabled' };

/**
 * The model thinks within a budget.
 */
export type ThinkingEnabled = {
  type: 'enabled';
  /**
   * Without it, thinking is adaptive.
   */
  budgetTokens?: number;
  /**
   * Whether messages carry a summary of the thinking.
   */
  display?: 'summarized' | 'omitted';
};

type ToolCallTokens = { name: string; callTokens: number; resultTokens: number };

/**
 * Settings of single built-in tools.
 */
export type ToolConfig = {
  askUserQuestion?: {
    /**
     * What the model writes the `preview` of each choice in. The default is `markdown`.
     */
    previewFormat?: 'markdown' | 'html';
  };
};

type UnpersistedFile = { filename: string; error: string };

type UnsupportedPlugin = { source: 'unsupported'; error?: string };

type UrlMarketplace = {
  source: 'url';
  /**
   * The address of a `marketplace.json`.
   */
  url: string;
  /**
   * HTTP headers for the download.
   */
  headers?: Record<string, string>;
  /**
   * A command that prints more headers, as a JSON object.
   */
  headersHelper?: string;
};

type UsageBehavior =
  | 'cache_miss'
  | 'long_context'
  | 'subagent_heavy'
  | 'high_parallel'
  | 'cron'
  | 'max_effort'
  | 'workflow'
  | 'always_on_context'
  | 'large_tool_results';

type UsageBehaviors = {
  /**
   * The past 24 hours.
   */
  day: UsagePeriod;
  /**
   * The past seven days.
   */
  week: UsagePeriod;
};

type UsageFix = { keys: Array<string>; messages: Array<string> };

type UsageLabel = { display_name: string };

type UsageMeter = {
  /**
   * Which meter this is, such as `session` or `weekly_all`.
   */
  kind: string;
  group: string;
  /**
   * From 0 to 100.
   */
  percent: number;
  resets_at: string | null;
  scope?: UsageMeterScope | null;
  severity: string;
  /**
   * This is the meter to show if there is room for only one.
   */
  is_active: boolean;
};

type UsageMeterScope = { model?: UsageLabel | null; surface?: UsageLabel | null };

type UsagePeriod = {
  request_count: number;
  session_count: number;
  /**
   * These overlap, so their shares can exceed 100 in total.
   */
  behaviors: Array<BehaviorShare>;
  recommendations?: Array<UsageRecommendation>;
  /**
   * Messages to send that would carry out some of the recommendations.
   */
  fix?: UsageFix;
  agents: Array<NamedShare>;
  skills: Array<NamedShare>;
  plugins: Array<NamedShare>;
  mcp_servers: Array<NamedShare>;
};

type UsageRecommendation = { key: string; pct: number; title: string; detail?: string };

/**
 * Activity of today and the 182 days before. A date is a day in the local time zone, as `YYYY-MM-DD`.
 */
export type UsageStats = {
  totalSessions: number;
  totalMessages: number;
  activeDays: number;
  streaks: {
    /**
     * Active days in a row, up to today or yesterday.
     */
    currentStreak: number;
    longestStreak: number;
  };
  dailyActivity: Array<{ date: string; messageCount: number; sessionCount: number; toolCallCount: number }>;
  dailyModelTokens: Array<{
    date: string;
    /**
     * Input, output and cache tokens together.
     */
    tokensByModel: Record<string, number>;
  }>;
  longestSession: {
    /**
     * In milliseconds.
     */
    duration: number;
  } | null;
  /**
   * By model.
   */
  modelUsage: Record<string, UsageStatsTokens>;
  /**
   * The hour, from 0 to 23, in which the most sessions started.
   */
  peakActivityHour: number | null;
  /**
   * Details for each active day of the last 30.
   */
  recent?: {
    fromDate: string;
    days: Array<{ date: string; usageByModel: Record<string, UsageStatsTokens>; longestSessionMs?: number }>;
  };
};

export type UsageStatsOptions = {
  /**
   * The config folder to read. Defaults to `CLAUDE_CONFIG_DIR`, or else `~/.claude`.
   */
  configDir?: string;
  /**
   * Counts only the entries of this entrypoint, such as `cli` or `sdk-ts`.
   */
  entrypoint?: string;
  /**
   * Skips the entries that Anthropic's internal builds of the CLI wrote.
   */
  excludeInternal?: boolean;
  /**
   * Adds `recent` to the result.
   */
  recent?: boolean;
};

export type UsageStatsTokens = {
  inputTokens: number;
  outputTokens: number;
  cacheReadInputTokens: number;
  cacheCreationInputTokens: number;
};

/**
 * A dialog that the CLI wants shown, and waits on.
 */
export type UserDialogRequest = {
  /**
   * Which dialog it is. New kinds appear over time: answer `cancelled` to those you don't know.
   */
  dialogKind: string;
  /**
   * What to show. Each kind has its own shape.
   */
  payload: Record<string, unknown>;
  /**
   * The tool call that the dialog is about, if any.
   */
  toolUseID?: string;
};

/**
 * How a dialog ended. After `cancelled`, the CLI takes the dialog's default.
 */
export type UserDialogResult = { behavior: 'completed'; result: unknown } | { behavior: 'cancelled' };

/**
 * A slash command or MCP prompt is being turned into a prompt.
 */
export type UserPromptExpansionHookInput = {
  hook_event_name: 'UserPromptExpansion';
  expansion_type: 'slash_command' | 'mcp_prompt';
  command_name: string;
  command_args: string;
  command_source?: string;
  prompt: string;
} & BaseHookInput;

/**
 * Adds to an expanded command.
 */
export type UserPromptExpansionHookSpecificOutput = {
  hookEventName: 'UserPromptExpansion';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  /**
   * Leaves the prompt out of the message that says it was blocked.
   */
  suppressOriginalPrompt?: boolean;
};

/**
 * A prompt has arrived, and the model has not seen it yet.
 */
export type UserPromptSubmitHookInput = {
  hook_event_name: 'UserPromptSubmit';
  prompt: string;
  /**
   * Who or what sent it.
   */
  source?: 'user' | 'sdk' | 'system' | 'loop_wakeup' | 'schedule_wakeup' | 'poll_event';
  session_title?: string;
  /**
   * Images and documents that came with it.
   */
  attachments?: Array<PromptAttachment>;
} & BaseHookInput;

/**
 * Adds to a prompt.
 */
export type UserPromptSubmitHookSpecificOutput = {
  hookEventName: 'UserPromptSubmit';
  /**
   * Text for the model to read.
   */
  additionalContext?: string;
  /**
   * Renames the session.
   */
  sessionTitle?: string;
  /**
   * Leaves the prompt out of the message that says it was blocked.
   */
  suppressOriginalPrompt?: boolean;
};

type VoiceSettings = {
  enabled?: boolean;
  /**
   * Hold a key while speaking (the default), or tap it before and after.
   */
  mode?: 'hold' | 'tap';
  /**
   * Send the prompt when the key is let go.
   */
  autoSubmit?: boolean;
};

/**
 * A worktree is needed. The hook creates it, and answers with its path.
 */
export type WorktreeCreateHookInput = { hook_event_name: 'WorktreeCreate'; name: string } & BaseHookInput;

/**
 * Says where the new worktree is.
 */
export type WorktreeCreateHookSpecificOutput = {
  hookEventName: 'WorktreeCreate';
  /**
   * An absolute path.
   */
  worktreePath: string;
};

/**
 * A worktree is no longer needed.
 */
export type WorktreeRemoveHookInput = {
  hook_event_name: 'WorktreeRemove';
  worktree_path: string;
} & BaseHookInput;

type WorktreeSettings = {
  /**
   * Folders to share with the main checkout, such as `node_modules`.
   */
  symlinkDirectories?: Array<string>;
  /**
   * Check out these folders only.
   */
  sparsePaths?: Array<string>;
  /**
   * Branch from the remote's default branch (`fresh`, the default) or from the local `head`.
   */
  baseRef?: 'fresh' | 'head';
  /**
   * `none` lets background sessions edit the main checkout.
   */
  bgIsolation?: 'worktree' | 'none';
  /**
   * Where the desktop app puts the worktrees of SSH sessions.
   */
  location?: string;
};

export * from './dist/index.js';
