// The requests that turn a spare process into a session.
import { resolve } from 'node:path';
import type { AgentDefinition, PermissionMode, SDKControlInitializeResponse } from '../../index.js';
import { optional } from '../deferred.js';
import { ClaudeSDKError } from '../errors.js';
import type { FlagSettings } from '../query/controls.js';
import type { Prompt } from '../query/prompt.js';
import type { Run } from '../query/run.js';
import { messageOf } from '../warn.js';

/** What a session can still choose after `prewarm()`. */
export type ClaimOptions = {
  /** The session's working directory. */
  cwd: string;
  /** The CLI takes only a few variables this late, such as `CLAUDE_CODE_OAUTH_TOKEN`, and refuses any other. */
  env?: Record<string, string>;
  additionalDirectories?: string[];
  model?: string;
  /** If the process can't take this mode, the claim is refused. */
  permissionMode?: PermissionMode;
  maxThinkingTokens?: number | null;
  /** The prompt is sent only once these are in force. Settings about hooks must go to `prewarm()`. */
  settings?: FlagSettings;
  appendSystemPrompt?: string;
  title?: string;
  agents?: Record<string, AgentDefinition>;
};

export interface Claim {
  cwd: string;
  sessionId: string;
  parkedMs?: number;
  sdkMcpSettled: boolean;
}

interface ClaimAnswer {
  cwd: string;
  session_id: string;
  parked_ms?: number;
  sdk_mcp_settled?: boolean;
  initialize?: SDKControlInitializeResponse;
}

/** The folder's SessionStart hooks would run before these took effect. */
const HOOK_SETTINGS = [
  'hooks',
  'disableAllHooks',
  'allowManagedHooksOnly',
  'allowedHttpHookUrls',
  'httpHookAllowedEnvVars',
];
/** These are sent after the claim, and all others before it. */
const LATE_SETTINGS = ['model', 'agent', 'fastMode', 'permissions', 'availableModels', 'disableAutoMode'];

function settingsOf(options: ClaimOptions): [string, unknown][] {
  return Object.entries(options.settings ?? {}).filter(([, value]) => value !== undefined);
}

/** @internal */
export function checkClaim(options: ClaimOptions): void {
  if (typeof options?.cwd !== 'string' || options.cwd === '') {
    throw new TypeError("SpareProcess.claim() needs options.cwd, the session's working directory");
  }
  const refused = settingsOf(options).find(([key]) => HOOK_SETTINGS.includes(key));
  if (refused) {
    throw new Error(
      `SpareProcess.claim() cannot apply settings.${refused[0]}: give it to prewarm() in options.settings`,
    );
  }
}

/** @internal Sends the claim and the prompt. Settles once all that was asked has its answer. */
export async function sendClaim(run: Run, prompt: Prompt, options: ClaimOptions): Promise<Claim> {
  const settings = settingsOf(options);
  /** Resolves to the reason, if the CLI refuses. */
  const refusalOf = (payload: object): Promise<string | undefined> =>
    run.request(payload).then(() => undefined, messageOf);
  const apply = (late: boolean): Promise<string | undefined> | undefined => {
    const part = settings.filter(([key]) => LATE_SETTINGS.includes(key) === late);
    if (part.length > 0)
      return refusalOf({ subtype: 'apply_flag_settings', settings: Object.fromEntries(part) });
  };
  const { model, maxThinkingTokens } = options;

  // All go out together: the CLI takes them in order.
  const early = apply(false);
  const answer = optional(
    run
      .request(claimRequest(options, run.servers.names))
      .then(({ response }) => response as unknown as ClaimAnswer),
  );
  const choices = {
    model: model ? refusalOf({ subtype: 'set_model', model }) : undefined,
    maxThinkingTokens:
      maxThinkingTokens === undefined
        ? undefined
        : refusalOf({ subtype: 'set_max_thinking_tokens', max_thinking_tokens: maxThinkingTokens }),
  };
  const late = apply(true);
  const holdsPrompt = settings.length > 0;
  if (!holdsPrompt) run.send(prompt);

  const parked = run.initialization;
  run.initialization = optional(
    answer.then(
      (body) => body.initialize ?? parked,
      () => parked,
    ),
  );
  run.commands = undefined;

  let claim: Claim;
  try {
    refuseSettings(await early);
    claim = claimOf(await answer);
    refuseSettings(await late, claim);
  } catch (error) {
    // A prompt that was sent gets an error result.
    if (holdsPrompt) run.fail(error);
    else run.endInput();
    throw error;
  }
  if (holdsPrompt) run.send(prompt);

  for (const [name, choice] of Object.entries(choices)) {
    const refusal = await choice;
    if (refusal === undefined) continue;
    throw Object.assign(
      new ClaudeSDKError(`option_not_applied: ${name}: ${refusal} (the session runs without it)`),
      { claim },
    );
  }
  return claim;
}

function claimRequest(options: ClaimOptions, servers: string[]): object {
  return {
    subtype: 'claim_session',
    // The CLI expands the home folder.
    cwd: /^~($|[/\\])/.test(options.cwd) ? options.cwd : resolve(options.cwd),
    permission_mode: options.permissionMode,
    env: options.env,
    additional_directories: options.additionalDirectories,
    append_system_prompt: options.appendSystemPrompt,
    title: options.title,
    agents: options.agents,
    sdk_mcp_servers: servers,
    include_initialize: true,
  };
}

function claimOf({ cwd, session_id, parked_ms, sdk_mcp_settled }: ClaimAnswer): Claim {
  return { cwd, sessionId: session_id, parkedMs: parked_ms, sdkMcpSettled: sdk_mcp_settled === true };
}

function refuseSettings(refusal: string | undefined, claim?: Claim): void {
  if (refusal === undefined) return;
  throw Object.assign(
    new ClaudeSDKError(`settings_not_applied: ${refusal} (the prompt was not sent)`),
    claim && { claim },
  );
}
