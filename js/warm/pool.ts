// CLI processes that are started ahead of their prompts.
import { AsyncResource } from 'node:async_hooks';
import type { Options, SDKUserMessage } from '../../index.js';
import { ClaudeSDKError } from '../common/errors.js';
import { type Query, query, RunningQuery } from '../query/index.js';
import { checkPrompt } from '../query/prompt.js';
import { Run } from '../query/run.js';
import { messageOf, warn } from '../common/warn.js';

export interface Pool extends AsyncDisposable {
  /** Like `query()` with the pool's options, on a process that is already started if there is one. */
  query(prompt: string | AsyncIterable<SDKUserMessage>): Query;
  /** Ends the waiting processes, and resolves once they are gone. Queries that are running go on. */
  close(): Promise<void>;
}

/** A CLI that is starting takes a core, which the query that it replaces needs first. */
const REFILL_DELAY_MS = 100;
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 30_000;
/** Each process holds about 250 MB. */
const MAX_SIZE = 1000;

class WarmPool implements Pool {
  readonly #size: number;
  readonly #options: Options;
  /** Oldest first, and whether each is ready. */
  readonly #spares = new Map<Run, boolean>();
  /** A refill must not inherit the async context, or the trace, of the query that caused it. */
  readonly #context = new AsyncResource('ClaudePool');
  #refill: NodeJS.Timeout | undefined;
  #retryMs = FIRST_RETRY_MS;
  #closed: Promise<void> | undefined;

  constructor(size: number, options: Options) {
    this.#size = size;
    this.#options = { ...options };
    // Wrong options throw from here, and not later in the background.
    if (size > 0) this.#startSpare();
    this.#fill();
  }

  query(prompt: string | AsyncIterable<SDKUserMessage>): Query {
    if (this.#closed) throw new ClaudeSDKError('The pool is closed');
    checkPrompt(prompt);
    const live = [...this.#spares].filter(([run]) => run.isLive);
    // One that is still starting is nearer to ready than a new one.
    const [run, isReady] = live.find(([, isReady]) => isReady) ?? live[0] ?? [];
    if (!run) return query({ prompt, options: this.#options });

    this.#spares.delete(run);
    if (isReady) this.#retryMs = FIRST_RETRY_MS;
    this.#fillAfter(REFILL_DELAY_MS);
    run.adopt();
    run.replaceIfDead();
    run.send(prompt);
    return new RunningQuery(run);
  }

  close(): Promise<void> {
    clearTimeout(this.#refill);
    const spares = [...this.#spares.keys()];
    this.#spares.clear();
    return (this.#closed ??= Promise.all(spares.map((run) => run.stop())).then(() => {}));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #fill(): void {
    this.#refill = undefined;
    try {
      while (this.#spares.size < this.#size) this.#startSpare();
    } catch (error) {
      this.#retry(messageOf(error));
    }
  }

  #fillAfter(ms: number): void {
    this.#refill ??= this.#context.runInAsyncScope(() => setTimeout(() => this.#fill(), ms).unref());
  }

  #startSpare(): void {
    const run = new Run(this.#options, { mode: 'startup' });
    run.holdHost(false);
    this.#spares.set(run, false);
    void this.#watch(run);
  }

  async #watch(run: Run): Promise<void> {
    const startedAt = performance.now();
    let reason: string | undefined;
    try {
      await run.initialization;
      if (this.#spares.has(run)) this.#spares.set(run, true);
    } catch (error) {
      reason = messageOf(error);
      if (this.#spares.has(run)) void run.stop();
    }
    const { exitCode, signal } = await run.exited;
    if (!this.#spares.delete(run)) return;
    if (reason === undefined && performance.now() - startedAt > MAX_RETRY_MS) this.#retryMs = FIRST_RETRY_MS;
    this.#retry(reason ?? `it ended with ${signal ?? `code ${exitCode}`}`);
  }

  #retry(reason: string): void {
    if (this.#refill || this.#options.abortController?.signal.aborted) return;
    warn(
      'CLAUDE_SDK_POOL_PROCESS_LOST',
      `The pool lost a process, and retries in ${this.#retryMs} ms: ${reason}`,
    );
    this.#fillAfter(this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, MAX_RETRY_MS);
  }
}

/** Keeps `size` CLI processes ready, each for one conversation. An idle pool does not keep Node alive. */
export function createPool(params: { size: number; options?: Options }): Pool {
  const { size, options = {} } = params;
  if (!Number.isInteger(size) || size < 0 || size > MAX_SIZE) {
    throw new TypeError(`createPool(): size must be a whole number from 0 to ${MAX_SIZE}`);
  }
  if (options.sessionId || ((options.resume || options.continue) && !options.forkSession)) {
    throw new TypeError(
      "createPool(): a pool's processes can't share one session. Leave out sessionId, and set forkSession with " +
        'resume or continue',
    );
  }
  return new WarmPool(size, options);
}
