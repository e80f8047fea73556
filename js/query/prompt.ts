// Sends the messages of the app's iterables, no faster than the CLI takes them.
import type { SDKUserMessage } from '../../index.js';
import { type Deferred, deferred, optional } from '../common/deferred.js';
import { errorFrom } from '../common/errors.js';
import type { RunHandle } from '../generated/binding.js';
import { MAX_UNWRITTEN_BYTES } from '../generated/core.js';
import { warn } from '../common/warn.js';

export type Prompt = string | AsyncIterable<SDKUserMessage>;
export type Action = (core: RunHandle) => void;
type Send = (action: Action) => void;

function describe(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' ? 'an object with no type' : `a ${typeof value}`;
}

function isIterable(value: unknown): boolean {
  return (
    typeof value === 'object' && value !== null && (Symbol.asyncIterator in value || Symbol.iterator in value)
  );
}

/** The core has the same limit, but would hear of the text only after several copies. */
function withinLimit(text: string): string {
  if (text.length * 3 < MAX_UNWRITTEN_BYTES || Buffer.byteLength(text) < MAX_UNWRITTEN_BYTES) return text;
  throw new RangeError(`The prompt is over the limit of ${MAX_UNWRITTEN_BYTES >> 20} MiB`);
}

export function checkPrompt(prompt: unknown): void {
  if (typeof prompt === 'string') return void withinLimit(prompt);
  if (isIterable(prompt)) return;
  const got =
    typeof prompt === 'object' && prompt !== null ? 'an object that is not iterable' : describe(prompt);
  throw new TypeError(`prompt must be a string or an async iterable of user messages, not ${got}`);
}

export function lineOf(message: unknown): string {
  const type = (message as { type?: unknown } | null | undefined)?.type;
  if (typeof type === 'string' && !type.startsWith('control_')) return withinLimit(JSON.stringify(message));
  throw new TypeError(
    `A streamed prompt must yield messages such as { type: 'user', message: { role: 'user', content } }, ` +
      `not ${typeof type === 'string' ? `a ${type}` : describe(message)}`,
  );
}

function iteratorOf(messages: AsyncIterable<unknown>): AsyncIterator<unknown> {
  if (Symbol.asyncIterator in messages) return messages[Symbol.asyncIterator]();
  // As in `for await`, a synchronous iterable will do.
  return (async function* (): AsyncGenerator<unknown> {
    yield* messages as Iterable<unknown>;
  })();
}

export class PromptStreams {
  /** In the tick in which a stream was given: settles once a first message that it has ready has been sent. */
  starting: Promise<void> | undefined;

  readonly #send: Send;
  /** What ends each stream that is being read. */
  readonly #releases = new Set<() => void>();
  #written: Deferred<void> | undefined;
  #inputIsOpen = true;
  #hasEnded = false;
  #wasStopped = false;

  constructor(send: Send) {
    this.#send = send;
  }

  /** Resolves when the stream or the query has ended. The end of any stream is the end of the input. */
  async read(messages: AsyncIterable<SDKUserMessage>): Promise<void> {
    if (!isIterable(messages)) throw new TypeError('streamInput() takes an async iterable of user messages');
    if (this.#wasStopped) return;
    if (!this.#inputIsOpen) {
      const cause = this.#hasEnded ? 'cannot write to terminated process' : "Claude Code's input has closed";
      throw errorFrom({
        class: 'CLIConnectionError',
        message: `ProcessTransport is not ready for writing: ${cause}`,
        errorClass: 'input_closed',
        details: {},
      });
    }
    const iterator = iteratorOf(messages);
    const finished = deferred();
    this.starting ??= new Promise((resolve) => setImmediate(() => resolve((this.starting = undefined))));
    const release = (): void => {
      // A generator that waits for its next message returns only after that, which may be never.
      if (this.#releases.delete(release)) optional((async () => iterator.return?.())());
      finished.resolve();
    };
    this.#releases.add(release);
    this.#pump(iterator, release).catch(finished.reject).finally(release);
    return finished.promise;
  }

  written(): void {
    this.#written?.resolve();
    this.#written = undefined;
  }

  inputClosed(): void {
    this.#inputIsOpen = false;
    this.written();
  }

  /** `wasStopped` says that the app ended the query, and so knows that nothing more can be sent. */
  close(wasStopped: boolean): void {
    this.#hasEnded = true;
    this.#wasStopped ||= wasStopped;
    this.inputClosed();
    for (const release of this.#releases) release();
  }

  async #pump(iterator: AsyncIterator<unknown>, release: () => void): Promise<void> {
    while (this.#releases.has(release)) {
      const { done, value } = await iterator.next();
      if (!this.#releases.has(release)) return;
      if (done) {
        this.#releases.delete(release);
        return this.#send((core) => core.endStream());
      }
      const line = lineOf(value);
      if (!this.#inputIsOpen) {
        return warn(
          'CLAUDE_SDK_INPUT_CLOSED',
          "A streamed message was not sent: Claude Code's input had closed",
        );
      }
      this.#send((core) => core.message(line));
      await (this.#written ??= deferred()).promise;
    }
  }
}
