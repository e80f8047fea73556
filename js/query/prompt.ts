// Sends the messages of the app's iterables, no faster than the CLI takes them.
import type { SDKUserMessage } from '../../index.js';
import { type Deferred, deferred, optional } from '../common/deferred.js';
import { errorFrom } from '../common/errors.js';
import type { Session } from '../generated/binding.js';
import { warn } from '../common/warn.js';

export type Prompt = string | AsyncIterable<SDKUserMessage>;
export type Send = (order: (session: Session) => void) => void;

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

export function checkPrompt(prompt: unknown): void {
  if (typeof prompt === 'string' || isIterable(prompt)) return;
  const got =
    typeof prompt === 'object' && prompt !== null ? 'an object that is not iterable' : describe(prompt);
  throw new TypeError(`prompt must be a string or an async iterable of user messages, not ${got}`);
}

export function lineOf(message: unknown): string {
  const type = (message as { type?: unknown } | null | undefined)?.type;
  if (typeof type === 'string' && !type.startsWith('control_')) return JSON.stringify(message);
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
    const release = (): void => {
      // A generator that waits for its next message returns only after that, which may be never.
      if (this.#releases.delete(release)) optional((async () => iterator.return?.())());
      finished.resolve();
    };
    this.#releases.add(release);
    this.#pump(iterator, release).catch(finished.reject).finally(release);
    return finished.promise;
  }

  /** Sends one message now, and leaves the input open. */
  write(line: string): void {
    this.#send((session) => session.stream(line));
  }

  accepted(): void {
    this.#written?.resolve();
    this.#written = undefined;
  }

  inputClosed(): void {
    this.#inputIsOpen = false;
    this.accepted();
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
        return this.#send((session) => session.endStream());
      }
      const line = lineOf(value);
      if (!this.#inputIsOpen) {
        return warn(
          'CLAUDE_SDK_INPUT_CLOSED',
          "A streamed message was not sent: Claude Code's input had closed",
        );
      }
      this.write(line);
      await (this.#written ??= deferred()).promise;
    }
  }
}
