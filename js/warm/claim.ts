// The requests that turn a spare process into a session.
import { resolve } from 'node:path';
import type { ClaimOptions, SDKControlInitializeResponse } from '../../index.js';
import { optional } from '../common/deferred.js';
import { sdkError } from '../common/errors.js';
import type { Payload } from '../types/control.js';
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
  const apply = (late: boolean): Promise<unknown> | undefined => {
    const part = settings.filter(([key]) => LATE_SETTINGS.includes(key) === late);
    if (part.length === 0) return undefined;
    return optional(
      run.request({ subtype: 'apply_flag_settings', settings: Object.fromEntries(part) }, true),
    );
  };
  /** Resolves to the reason, if the CLI refuses. */
  const choose = (name: string, payload: Payload): Promise<string | undefined> =>
    run.request(payload).then(
      () => undefined,
      (refusal: unknown) => `${name}: ${messageOf(refusal)}`,
    );
  const { model, maxThinkingTokens: tokens } = options;

  // The core sends these in order. If a required one is refused, it fails the run and sends no more.
  void apply(false);
  const answer = run
    .request(claimRequest(options, run.servers.names), true)
    .then(({ response }) => response as unknown as ClaimAnswer);
  const choices = [
    typeof model === 'string' && choose('model', { subtype: 'set_model', model }),
    tokens !== undefined &&
      choose('maxThinkingTokens', { subtype: 'set_max_thinking_tokens', max_thinking_tokens: tokens }),
  ];
  const late = apply(true);
  run.send(prompt);

  const parked = run.initialization;
  run.initialization = optional(
    answer.then(
      (body) => body.initialize ?? parked,
      () => parked,
    ),
  );
  run.commands = undefined;

  const claim = claimOf(await answer);
  await late?.catch((error: Error) => Promise.reject(Object.assign(error, { claim })));
  const refusals = (await Promise.all(choices)).filter(Boolean);
  if (refusals.length === 0) return claim;
  const message = `option_not_applied: ${refusals.join('; ')} (the session runs all the same)`;
  throw Object.assign(sdkError('option_not_applied', message), { claim });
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
