// A CLI that is started before its working directory is known.
import type { ClaimOptions, SDKUserMessage } from '../../index.js';
import { deferred, optional } from '../common/deferred.js';
import { CLIConnectionError } from '../common/errors.js';
import { checkClaim, checkParams } from '../launch/checks.js';
import { type Query, RunningQuery } from '../query/index.js';
import { checkPrompt } from '../query/prompt.js';
import { type Claim, sendClaim } from './claim.js';
import { warmUp, type WarmUpParams } from './startup.js';

/** A CLI that is ready to become one session. */
export interface SpareProcess extends AsyncDisposable {
  /** Makes it a session, and sends the prompt. Can be called once. */
  claim(params: { prompt: string | AsyncIterable<SDKUserMessage>; options: ClaimOptions }): Query;
  /**
   * Resolves once the CLI has accepted the claim and all its options. After a rejection the prompt has not run, so
   * start over with `query()`, unless the message begins `option_not_applied`: that session is running.
   */
  readonly claimed: Promise<Claim>;
  /** Resolves once the process is gone. */
  readonly exited: Promise<void>;
  /** Ends the process, claimed or not. */
  close(): void;
}

/** Starts the CLI with the options that all sessions share. `claim()` gives it the rest. */
export async function prewarm(params?: WarmUpParams): Promise<SpareProcess> {
  const run = await warmUp(params, 'prewarm');
  const claimed = deferred<Claim>();
  let isClaimed = false;
  const giveUp = (reason: string): void => {
    if (!isClaimed) claimed.reject(new CLIConnectionError(reason));
  };
  const exited = run.exited.then(() => giveUp('spare_exited: the process ended before it was claimed'));
  const close = async (): Promise<void> => {
    giveUp('spare_closed: the process was closed before it was claimed');
    await run.stop();
  };
  return {
    claim(request): Query {
      checkParams('claim()', request, ['prompt', 'options'], arguments[1]);
      if (isClaimed) throw new Error('SpareProcess.claim() can only be called once');
      if (!run.isLive)
        throw new CLIConnectionError('SpareProcess.claim(): the spare was closed or has exited');
      const { prompt } = request;
      checkPrompt(prompt);
      const options = checkClaim(request.options);
      isClaimed = true;
      run.adopt();
      claimed.resolve(sendClaim(run, prompt, options));
      return new RunningQuery(run);
    },
    claimed: optional(claimed.promise),
    exited,
    close: () => void close(),
    [Symbol.asyncDispose]: close,
  };
}
