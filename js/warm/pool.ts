// CLI processes that are started ahead of their prompts.
import { AsyncResource } from 'node:async_hooks';
import type { Options, SDKUserMessage } from '../../index.js';
import { answerOf, type run, type RunResult } from '../client/run.js';
import { ClaudeSDKError } from '../common/errors.js';
import { plainCopy } from '../common/plain-copy.js';
import { checkNoOptions, checkParams } from '../launch/checks.js';
import { type Query, query, RunningQuery } from '../query/index.js';
import { checkPrompt } from '../query/prompt.js';
import { Run } from '../query/run.js';
import { messageOf, warn } from '../common/warn.js';
import { Slots } from './slots.js';

type RunParams<Output> = Omit<Parameters<typeof run<Output>>[0], 'options'>;
type Format = Options['outputFormat'];

export interface Pool extends AsyncDisposable {
  /** Like `query()` with the pool's options, on a process that is already started if there is one. */
  query(prompt: string | AsyncIterable<SDKUserMessage>): Query;
  /** Like `run()` with the pool's options. It waits while `concurrency` others are going on. */
  run<Output = unknown>(params: RunParams<Output>): Promise<RunResult<Output>>;
  /** Ends the waiting processes, and resolves once they are gone. Queries that are running go on. */
  close(): Promise<void>;
}

/** A CLI that is starting takes a core, which the query that it replaces needs first. */
const REFILL_DELAY_MS = 100;
const FIRST_RETRY_MS = 250;
const MAX_RETRY_MS = 30_000;
/** Each process holds about 250 MB. */
const MAX_SIZE = 1000;
const USUAL_CONCURRENCY = 8;

class WarmPool implements Pool {
  readonly #size: number;
  readonly #options: Options;
  readonly #slots: Slots;
  /** Oldest first, each with its output format as JSON. */
  readonly #spares = new Map<Run, { isReady: boolean; format?: string }>();
  readonly #retiring = new Set<Run>();
  /** A CLI takes its output format as it starts. New ones get that of the latest prompt. */
  #format: Format;
  /** A refill must not inherit the async context, or the trace, of the query that caused it. */
  readonly #context = new AsyncResource('ClaudePool');
  #refill: NodeJS.Timeout | undefined;
  #retryMs = FIRST_RETRY_MS;
  #closed: Promise<void> | undefined;

  constructor(size: number, options: Options, concurrency: number) {
    this.#size = size;
    this.#options = plainCopy(options);
    this.#format = options.outputFormat;
    this.#slots = new Slots(concurrency);
    // Wrong options throw from here, and not later in the background.
    if (size > 0) this.#startSpare();
    this.#fill();
  }

  query(prompt: string | AsyncIterable<SDKUserMessage>): Query {
    checkNoOptions('pool.query()', arguments[1], 'to createPool()');
    return this.#start(prompt, this.#options.outputFormat);
  }

  async run<Output>(params: RunParams<Output>): Promise<RunResult<Output>> {
    const { prompt, schema, ...rest } = params;
    checkNoOptions('pool.run()', { ...rest, ...arguments[1] }, 'to createPool()');
    return this.#slots.use(() =>
      answerOf(schema, this.#options.outputFormat, (format) => this.#start(prompt, format)),
    );
  }

  #start(prompt: string | AsyncIterable<SDKUserMessage>, format: Format): Query {
    if (this.#closed) throw new ClaudeSDKError('The pool is closed');
    checkPrompt(prompt);
    this.#format = format;
    const live = [...this.#spares].filter(([run]) => run.isLive);
    const wanted = JSON.stringify(format);
    const fitting = live.filter(([, spare]) => spare.format === wanted);
    // One that is still starting is nearer to ready than a new one.
    const [run, spare] = fitting.find(([, { isReady }]) => isReady) ?? fitting[0] ?? [];
    if (!run) {
      if (live[0]) this.#retire(live[0][0]);
      return query({ prompt, options: { ...this.#options, outputFormat: format } });
    }

    this.#spares.delete(run);
    if (spare?.isReady) this.#retryMs = FIRST_RETRY_MS;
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
    return (this.#closed ??= Promise.all([...this.#retiring, ...spares].map((run) => run.stop())).then(
      () => {},
    ));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Makes room for a process with the format that is now wanted. */
  #retire(run: Run): void {
    this.#spares.delete(run);
    this.#retiring.add(run);
    void run.stop().then(() => this.#retiring.delete(run));
    this.#fillAfter(REFILL_DELAY_MS);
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
    const run = new Run({ ...this.#options, outputFormat: this.#format }, { mode: 'startup' });
    run.holdHost(false);
    this.#spares.set(run, { isReady: false, format: JSON.stringify(this.#format) });
    void this.#watch(run);
  }

  async #watch(run: Run): Promise<void> {
    const startedAt = performance.now();
    let reason: string | undefined;
    try {
      await run.initialization;
      const spare = this.#spares.get(run);
      if (spare) spare.isReady = true;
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
export function createPool(params: {
  size: number;
  options?: Options;
  /** How many calls of `run()` go on at once. Defaults to 8, or to `size` if that is more. */
  concurrency?: number;
}): Pool {
  checkParams('createPool()', params, ['size', 'options', 'concurrency'], arguments[1]);
  const { size, options = {}, concurrency = Math.max(size, USUAL_CONCURRENCY) } = params;
  if (!Number.isInteger(size) || size < 0 || size > MAX_SIZE) {
    throw new TypeError(`createPool(): size must be a whole number from 0 to ${MAX_SIZE}`);
  }
  if (!(concurrency >= 1 && (Number.isInteger(concurrency) || concurrency === Infinity))) {
    throw new TypeError('createPool(): concurrency must be a whole number, 1 or more');
  }
  if (options.sessionId || ((options.resume || options.continue) && !options.forkSession)) {
    throw new TypeError(
      "createPool(): a pool's processes can't share one session. Leave out sessionId, and set forkSession with " +
        'resume or continue',
    );
  }
  return new WarmPool(size, options, concurrency);
}
