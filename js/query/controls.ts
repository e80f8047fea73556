// The methods that steer a running agent. Most are one request to the CLI.
import type {
  AccountInfo,
  AgentInfo,
  EffortLevel,
  McpServerConfig,
  McpServerStatus,
  McpSetServersResult,
  ModelInfo,
  PermissionMode,
  RewindFilesResult,
  SDKControlGetContextUsageResponse,
  SDKControlGetSettingsResponse,
  SDKControlGetUsageResponse,
  SDKControlInitializeResponse,
  SDKControlInterruptResponse,
  SDKControlMcpReadResourceResponse,
  SDKControlReadFileResponse,
  SDKControlReloadOutputStylesResponse,
  SDKControlReloadPluginsResponse,
  SDKControlReloadSkillsResponse,
  SDKControlSetPermissionModeResponse,
  SdkPluginConfig,
  Settings,
  SlashCommand,
} from '../../index.js';
import { PERMISSION_MODES } from '../generated/names.js';
import { checkServers, checkSettings } from '../launch/checks.js';
import { withoutPins } from '../launch/pins.js';
import type { Answer, Payload } from '../types/control.js';
import type { Run } from './run.js';

export type FlagSettings = {
  [K in keyof Settings]?: K extends 'effortLevel' ? EffortLevel | null : Settings[K] | null;
};

/** Has no private member in its declaration, so that `Query` stays a structural type. */
export abstract class Controls {
  /** @internal */
  protected abstract get run(): Run;

  /** @internal The body of the answer. */
  protected async ask<Body>(subtype: string, fields?: object): Promise<Body> {
    return (await this.run.request({ subtype, ...fields })).response as Body;
  }

  /**
   * Sends any control request, such as one that a newer CLI has added. Resolves to the CLI's envelope, whose
   * `response` is the answer. Rejects if the CLI refuses.
   */
  async request(payload: Payload): Promise<Answer> {
    if (typeof payload?.subtype !== 'string') throw new TypeError('request() takes an object with a subtype');
    return this.run.request(payload);
  }

  /** Ends the current turn. The conversation goes on, and messages that are queued still run. */
  interrupt(): Promise<SDKControlInterruptResponse | undefined>;
  /** @internal */
  interrupt(options: { cancelQueued?: boolean }): Promise<SDKControlInterruptResponse | undefined>;
  async interrupt(options?: { cancelQueued?: boolean }): Promise<SDKControlInterruptResponse | undefined> {
    const fields = { cancel_queued: options?.cancelQueued || undefined };
    const receipt = await this.ask<SDKControlInterruptResponse | undefined>('interrupt', fields);
    if (!Array.isArray(receipt?.still_queued)) return undefined;
    const { still_queued, cancelled } = receipt;
    return cancelled ? { still_queued, cancelled } : { still_queued };
  }

  /** Resolves to the mode that is then in force, which may not be the one asked for. */
  async setPermissionMode(mode: PermissionMode): Promise<SDKControlSetPermissionModeResponse | undefined> {
    const body = await this.ask<SDKControlSetPermissionModeResponse | undefined>('set_permission_mode', {
      mode,
    });
    return body?.mode && PERMISSION_MODES.includes(body.mode) ? { mode: body.mode } : undefined;
  }

  /** Makes one MCP server's tools ask, though the session's mode would allow them. `null` undoes it. */
  async setMcpPermissionModeOverride(
    serverName: string,
    mode: 'default' | 'auto' | null,
  ): Promise<{ warning?: string }> {
    return (
      (await this.ask<object | undefined>('set_mcp_permission_mode_override', { serverName, mode })) ?? {}
    );
  }

  /** Switches the model from the next call on. With no argument, goes back to the default. */
  async setModel(model?: string): Promise<void> {
    await this.ask('set_model', { model });
  }

  /**
   * Changes the thinking budget, and how thinking is shown. `null` restores either default.
   * @deprecated Set the `thinking` option.
   */
  async setMaxThinkingTokens(
    maxThinkingTokens: number | null,
    thinkingDisplay?: 'summarized' | 'omitted' | 'highlights' | null,
  ): Promise<void> {
    await this.ask('set_max_thinking_tokens', {
      max_thinking_tokens: maxThinkingTokens,
      thinking_display: thinkingDisplay,
    });
  }

  /** Changes the inline settings of this session. Each top-level key is replaced whole, and `null` clears it. */
  async applyFlagSettings(settings: FlagSettings): Promise<void> {
    await this.ask('apply_flag_settings', { settings: checkSettings(settings) });
  }

  /** Has the CLI save a setting: `outputStyle` in the local file, or `effortLevel` in the user's. */
  async updateSettings(
    source: 'localSettings' | 'userSettings',
    settings: Record<string, unknown>,
  ): Promise<void> {
    await this.ask('update_settings', { source, settings });
  }

  /** The settings in force, where each came from, and the files that the CLI could not read. */
  async getSettings(): Promise<SDKControlGetSettingsResponse> {
    const { pinned } = this.run;
    return withoutPins(await this.ask('get_settings'), pinned);
  }

  /** What the CLI reported at the start: its commands, models, agents and account. */
  async initializationResult(): Promise<SDKControlInitializeResponse> {
    return this.run.initialization;
  }

  /** Asks for that report afresh. Questions that the CLI still has open reach your callbacks again. */
  async reinitialize(): Promise<SDKControlInitializeResponse> {
    return this.run.initialize(this.run.servers.describe());
  }

  /** The slash commands and skills, as they stand now. */
  async supportedCommands(): Promise<SlashCommand[]> {
    const { run } = this;
    const { commands } = await run.initialization;
    return run.commands ?? commands;
  }

  /** The models that `setModel` can choose. */
  async supportedModels(): Promise<ModelInfo[]> {
    return (await this.run.initialization).models;
  }

  /** The subagents that the model can start. */
  async supportedAgents(): Promise<AgentInfo[]> {
    return (await this.run.initialization).agents;
  }

  /** Who the CLI is signed in as. */
  async accountInfo(): Promise<AccountInfo> {
    return (await this.run.initialization).account;
  }

  /** Each MCP server, and whether it is connected. */
  async mcpServerStatus(): Promise<McpServerStatus[]> {
    return (await this.ask<{ mcpServers: McpServerStatus[] }>('mcp_status')).mcpServers;
  }

  /** What fills the context window. `summary` estimates, and so spares the API calls that count tokens. */
  getContextUsage(opts?: { detail?: 'summary' | 'full' }): Promise<SDKControlGetContextUsageResponse> {
    return this.ask('get_context_usage', { detail: opts?.detail });
  }

  /** The session's cost and the plan's limits. `skipBehaviors` spares a scan of saved sessions. */
  usage_EXPERIMENTAL_MAY_CHANGE_DO_NOT_RELY_ON_THIS_API_YET(opts?: {
    skipBehaviors?: boolean;
  }): Promise<SDKControlGetUsageResponse> {
    return this.ask('get_usage', { skip_behaviors: opts?.skipBehaviors || undefined });
  }

  /** Reads a file under the rules of the Read tool. `null` if that fails, for any reason. */
  async readFile(
    path: string,
    options?: { maxBytes?: number; encoding?: 'utf-8' | 'base64' },
  ): Promise<SDKControlReadFileResponse | null> {
    const fields = { path, max_bytes: options?.maxBytes, encoding: options?.encoding };
    const answer = await this.run.request({ subtype: 'read_file', ...fields }).catch(() => null);
    return answer && (answer.response as SDKControlReadFileResponse);
  }

  /** Reads the plugins from disk again. */
  reloadPlugins(options?: {
    /** Change nothing, and answer `held`, if the reload would spoil the prompt cache. */
    holdOnCacheImpact?: boolean;
    /** More plugins to load, by absolute path. */
    addPlugins?: SdkPluginConfig[];
    /** Reject with the `errorCode` `reload_plugins_busy` while the agent is at work. */
    refuseIfBusy?: boolean;
  }): Promise<SDKControlReloadPluginsResponse> {
    return this.ask('reload_plugins', {
      hold_on_cache_impact: options?.holdOnCacheImpact || undefined,
      add_plugins: options?.addPlugins?.length === 0 ? undefined : options?.addPlugins,
      refuse_if_busy: options?.refuseIfBusy || undefined,
    });
  }

  /** Reads the skills from disk again. */
  reloadSkills(): Promise<SDKControlReloadSkillsResponse> {
    return this.ask('reload_skills');
  }

  /** Reads the output styles from disk again. */
  reloadOutputStyles(): Promise<SDKControlReloadOutputStylesResponse> {
    return this.ask('reload_output_styles');
  }

  /** Puts files back as they were at a user message. Needs `enableFileCheckpointing`. */
  rewindFiles(userMessageId: string, options?: { dryRun?: boolean }): Promise<RewindFilesResult> {
    return this.ask('rewind_files', { user_message_id: userMessageId, dry_run: options?.dryRun });
  }

  /** Lets Edit treat a file as read, unless it has changed since `mtime` (in whole milliseconds). */
  async seedReadState(path: string, mtime: number): Promise<void> {
    await this.ask('seed_read_state', { path, mtime });
  }

  /** Connects to an MCP server anew. */
  async reconnectMcpServer(serverName: string): Promise<void> {
    await this.ask('mcp_reconnect', { serverName });
  }

  /** Turns an MCP server on or off. */
  async toggleMcpServer(serverName: string, enabled: boolean): Promise<void> {
    await this.ask('mcp_toggle', { serverName, enabled });
  }

  /** Fetches a `ui://` resource of an external MCP server. It is foreign HTML: show it only in a sandbox. */
  readMcpResource(serverName: string, uri: string): Promise<SDKControlMcpReadResourceResponse> {
    return this.ask('mcp_read_resource', { serverName, uri });
  }

  /**
   * Replaces the in-process MCP servers, and those that an earlier call added. External servers that came from
   * the options, settings or plugins stay.
   */
  async setMcpServers(servers: Record<string, McpServerConfig>): Promise<McpSetServersResult> {
    const { run } = this;
    return run.servers.change(checkServers(servers), (configs) => {
      if (run.servers.names.length > 0) run.act((core) => core.expectCalls());
      return this.ask('mcp_set_servers', { servers: configs });
    });
  }

  /** Stops a background task. */
  async stopTask(taskId: string): Promise<void> {
    await this.ask('stop_task', { task_id: taskId });
  }

  /** Moves one running command or subagent to the background, or all of them. `false` if the id matches none. */
  async backgroundTasks(toolUseId?: string): Promise<boolean> {
    const body = await this.ask<{ backgrounded?: boolean } | undefined>('background_tasks', {
      tool_use_id: toolUseId,
    });
    return body?.backgrounded ?? true;
  }

  // Clients call the rest on the official SDK, which does not declare them either.

  /** @internal */
  async generateSessionTitle(description: string, options?: { persist?: boolean }): Promise<string | null> {
    const fields = { description, persist: options?.persist };
    return (await this.ask<{ title: string | null }>('generate_session_title', fields)).title;
  }

  /** @internal */
  async renameSession(title: string, sessionId?: string, source = 'host'): Promise<void> {
    await this.ask('rename_session', { title, source, session_id: sessionId });
  }

  /** @internal */
  async cancelAsyncMessage(messageUuid: string): Promise<boolean> {
    return (await this.ask<{ cancelled: boolean }>('cancel_async_message', { message_uuid: messageUuid }))
      .cancelled;
  }

  /** @internal */
  mcpAuthenticate(
    serverName: string,
    redirectUri?: string,
    options?: { redirectUriOnly?: boolean },
  ): Promise<unknown> {
    return this.ask('mcp_authenticate', {
      serverName,
      redirectUri,
      redirectUriOnly: options?.redirectUriOnly,
    });
  }

  /** @internal */
  enableRemoteControl(enabled: boolean, name?: string, options?: Record<string, unknown>): Promise<unknown> {
    return this.ask('remote_control', {
      enabled,
      name,
      reattach_session_id: options?.reattachSessionId,
      keep_session_on_exit: options?.keepSessionOnExit,
      work_secret: options?.workSecret,
      start_branch: options?.startBranch,
      title_generated: options?.titleGenerated,
    });
  }
}
