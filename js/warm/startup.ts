// A CLI that is started ahead of its prompt.
import type { Options, SDKUserMessage } from '../../index.js';
import { checkNoOptions, checkParams } from '../launch/checks.js';
import { type Query, RunningQuery } from '../query/index.js';
import { checkPrompt } from '../query/prompt.js';
import { Run } from '../query/run.js';

export interface WarmUpParams {
  options?: Options;
  /** How long the CLI may take to get ready. Defaults to 60,000, not counting the time of start-up hooks. */
  initializeTimeoutMs?: number;
}

/** A CLI that is ready for one prompt. */
export interface WarmQuery extends AsyncDisposable {
  /** Sends the prompt. Can be called once. */
  query(prompt: string | AsyncIterable<SDKUserMessage>): Query;
  /** Ends the process, unless `query()` has taken it. */
  close(): void;
}

/** @internal Resolves once the CLI has answered `initialize`. */
export async function warmUp(params: WarmUpParams | undefined, mode: 'startup' | 'prewarm'): Promise<Run> {
  checkParams(`${mode}()`, params, ['options', 'initializeTimeoutMs']);
  const initializeTimeoutMs = params?.initializeTimeoutMs;
  if (
    initializeTimeoutMs !== undefined &&
    !(typeof initializeTimeoutMs === 'number' && initializeTimeoutMs >= 0)
  ) {
    throw new TypeError('initializeTimeoutMs must be a number of milliseconds');
  }
  const run = new Run(params?.options ?? {}, { mode, initializeTimeoutMs });
  try {
    await run.initialization;
  } catch (error) {
    void run.stop();
    throw error;
  }
  return run;
}

/** Starts the CLI now, so that a later prompt need not wait for it. */
export async function startup(params?: WarmUpParams): Promise<WarmQuery> {
  const run = await warmUp(params, 'startup');
  let state: 'ready' | 'taken' | 'closed' = 'ready';
  const discard = async (): Promise<void> => {
    if (state === 'taken') return;
    state = 'closed';
    await run.stop();
  };
  return {
    query(prompt): Query {
      if (state === 'taken') throw new Error('WarmQuery.query() can only be called once');
      if (state === 'closed') throw new Error('WarmQuery.query() was called after close()');
      checkPrompt(prompt);
      checkNoOptions('WarmQuery.query()', arguments[1], 'to startup()');
      state = 'taken';
      run.adopt();
      run.send(prompt);
      return new RunningQuery(run);
    },
    close: () => void discard(),
    [Symbol.asyncDispose]: discard,
  };
}
