// The requests that turn a spare process into a session.
import { resolve } from 'node:path';
import type { ClaimOptions, SDKControlInitializeResponse } from '../../index.js';
import { optional } from '../common/deferred.js';
import { ClaudeSDKError } from '../common/errors.js';
import type { Payload } from '../query/events.js';
import type { Prompt } from '../query/prompt.js';
import type { Run } from '../query/run.js';
import { messageOf } from '../common/warn.js';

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

/** These are sent after the claim, and all others before it. */
const LATE_SETTINGS = ['model', 'agent', 'fastMode', 'permissions', 'availableModels', 'disableAutoMode'];

/** @internal Sends the claim and the prompt. Settles once all that was asked has its answer. */
export async function sendClaim(run: Run, prompt: Prompt, options: ClaimOptions): Promise<Claim> {
  const settings = Object.entries(options.settings ?? {}).filter(([, value]) => value !== undefined);
  /** Resolves to the reason, if the CLI refuses. */
  const refusalOf = (payload: Payload): Promise<string | undefined> =>
    run.request(payload).then(() => undefined, messageOf);
  const apply = (late: boolean): Promise<string | undefined> | undefined => {
    const part = settings.filter(([key]) => LATE_SETTINGS.includes(key) === late);
    if (part.length > 0)
      return refusalOf({ subtype: 'apply_flag_settings', settings: Object.fromEntries(part) });
  };
  const choose = (name: string, payload: Payload): Promise<string | undefined> =>
    refusalOf(payload).then((refusal) => refusal && `${name}: ${refusal}`);
  const { model, maxThinkingTokens: tokens } = options;

  // All go out together: the CLI takes them in order.
  const early = apply(false);
  const answer = run
    .request(claimRequest(options, run.servers.names))
    .then(({ response }) => response as unknown as ClaimAnswer);
  const choices = [
    typeof model === 'string' && choose('model', { subtype: 'set_model', model }),
    tokens !== undefined &&
      choose('maxThinkingTokens', { subtype: 'set_max_thinking_tokens', max_thinking_tokens: tokens }),
  ];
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
    const refusal = (await early) ?? (await late);
    claim = claimOf(await answer);
    if (refusal !== undefined) throw notApplied('settings', `${refusal} (the prompt was not sent)`, claim);
  } catch (error) {
    // A prompt that was sent gets an error result.
    if (holdsPrompt) run.fail(error);
    else run.endInput();
    throw error;
  }
  if (holdsPrompt) run.send(prompt);

  const refusals = (await Promise.all(choices)).filter(Boolean);
  if (refusals.length === 0) return claim;
  throw notApplied('option', `${refusals.join('; ')} (the session runs all the same)`, claim);
}

function claimRequest(options: ClaimOptions, servers: string[]): Payload {
  const fields = {
    permission_mode: options.permissionMode,
    env: options.env,
    additional_directories: options.additionalDirectories,
    append_system_prompt: options.appendSystemPrompt,
    title: options.title,
    agents: options.agents,
  };
  return {
    subtype: 'claim_session',
    // The CLI expands the home folder.
    cwd: /^~($|[/\\])/.test(options.cwd) ? options.cwd : resolve(options.cwd),
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)),
    sdk_mcp_servers: servers,
    include_initialize: true,
  };
}

function claimOf({ cwd, session_id, parked_ms, sdk_mcp_settled }: ClaimAnswer): Claim {
  return { cwd, sessionId: session_id, parkedMs: parked_ms, sdkMcpSettled: sdk_mcp_settled === true };
}

function notApplied(what: 'settings' | 'option', reason: string, claim: Claim): ClaudeSDKError {
  const errorClass = `${what}_not_applied`;
  const error = new ClaudeSDKError(`${errorClass}: ${reason}`);
  return Object.assign(error, { errorClass, telemetryMessage: errorClass, claim });
}
