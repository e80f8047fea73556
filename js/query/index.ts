import type { Options, SDKMessage, SDKUserMessage } from '../../index.js';
import { checkParams } from '../launch/checks.js';
import { Controls } from './controls.js';
import type { ProcessExit } from '../generated/core.js';
import { checkPrompt } from './prompt.js';
import { Run } from './run.js';

/** A running agent. Iterate it for its messages; leaving the loop stops it. */
export interface Query extends AsyncGenerator<SDKMessage, void>, Controls {
  /** The CLI's process id. `undefined` if it has not started, or if a custom spawner does not tell. */
  readonly pid: number | undefined;
  /** Resolves once the CLI and its descendants are gone, however the query ends. Never rejects. */
  readonly exited: Promise<ProcessExit>;
  /** Sends more messages. The input ends when `stream` does. */
  streamInput(stream: AsyncIterable<SDKUserMessage>): Promise<void>;
  /** Stops the agent now. A loop gets the messages that had already arrived, and then ends with no error. */
  close(): void;
}

/** @internal */
export class RunningQuery extends Controls implements Query {
  readonly #run: Run;

  constructor(run: Run) {
    super();
    this.#run = run;
  }

  protected get run(): Run {
    return this.#run;
  }

  get pid(): number | undefined {
    return this.#run.pid;
  }

  get exited(): Promise<ProcessExit> {
    return this.#run.exited;
  }

  streamInput(stream: AsyncIterable<SDKUserMessage>): Promise<void> {
    return this.#run.prompts.read(stream);
  }

  /** For the host, whose prompts outlive the calls that gave them. */
  joinTrace(variables: Record<string, string>): void {
    this.#run.joinTrace(variables);
  }

  close(): void {
    void this.#run.stop();
  }

  next(): Promise<IteratorResult<SDKMessage, void>> {
    return this.#run.inbox.next();
  }

  return(value?: void | PromiseLike<void>): Promise<IteratorResult<SDKMessage, void>> {
    return this.#run.inbox.return(value);
  }

  throw(error: unknown): Promise<IteratorResult<SDKMessage, void>> {
    return this.#run.inbox.throw(error);
  }

  [Symbol.asyncIterator](): AsyncGenerator<SDKMessage, void> {
    return this.#run.inbox;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.return();
  }
}

/**
 * Starts Claude Code on a prompt: a string, or a stream of user messages for a conversation.
 *
 * The agent starts at once, whether or not you iterate. A wrong option throws here, before anything is spawned.
 */
export function query(params: { prompt: string | AsyncIterable<SDKUserMessage>; options?: Options }): Query {
  checkPrompt(params?.prompt);
  checkParams('query()', params, ['prompt', 'options'], arguments[1]);
  const run = new Run(params.options ?? {}, { mode: 'query' });
  run.send(params.prompt);
  return new RunningQuery(run);
}
