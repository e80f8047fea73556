// The messages that the app has yet to read, as an async generator.
import type { SDKMessage } from '../../index.js';
import { type Deferred, deferred } from '../common/deferred.js';

type Step = IteratorResult<SDKMessage, void>;

interface Producer {
  /** The app has taken this many bytes of messages. */
  read(bytes: number): void;
  /** Ends the query, and resolves once its process is gone. */
  stop(): Promise<unknown>;
}

interface Chunk {
  messages: (SDKMessage | undefined)[];
  bytes: number;
}

/** The core hears of the app's progress in steps of about this size. */
const CHUNK_BYTES = 1 << 20;

/** Written by hand: an `async function*` would spend three promises on each message, where this spends one. */
export class Inbox implements AsyncGenerator<SDKMessage, void> {
  readonly #producer: Producer;
  /** The chunk being read, and how far. */
  #messages: Chunk['messages'] = [];
  #position = 0;
  /** Of that chunk, and of those before it that the core has not heard about. */
  #unreportedBytes = 0;
  #chunks: Chunk[] = [];
  /** Calls of `next` that found nothing. There are none while there are messages. */
  readonly #readers: Deferred<Step>[] = [];
  #hasEnded = false;
  #failure: { error: unknown } | undefined;
  /** Once the app has left: what later calls wait for, so that all settle in order. */
  #leaving: Promise<unknown> | undefined;

  constructor(producer: Producer) {
    this.#producer = producer;
  }

  push(values: unknown[], start: number, end: number, bytes: number): void {
    if (this.#hasEnded) return;
    const messages = values as SDKMessage[];
    while (start < end && this.#readers.length > 0) {
      this.#readers.shift()!.resolve({ value: messages[start++]!, done: false });
    }
    if (start === end) return this.#report(bytes);

    const last = this.#chunks.at(-1);
    if (last === undefined || last.bytes >= CHUNK_BYTES) {
      this.#chunks.push({ messages: messages.slice(start, end), bytes });
    } else {
      while (start < end) last.messages.push(messages[start++]);
      last.bytes += bytes;
    }
  }

  /** The failure, if any, is thrown after the messages that are already here. Only the first end counts. */
  end(failure?: { error: unknown }): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#failure = failure;
    for (const reader of this.#readers.splice(0)) this.#settle(reader);
  }

  next(): Promise<Step> {
    if (this.#position === this.#messages.length && !this.#advance()) return this.#wait();
    const value = this.#messages[this.#position]!;
    this.#messages[this.#position++] = undefined;
    return Promise.resolve({ value, done: false });
  }

  async return(value?: void | PromiseLike<void>): Promise<Step> {
    const settled = Promise.resolve(value);
    await this.#leave(settled);
    return { value: await settled, done: true };
  }

  async throw(error: unknown): Promise<Step> {
    await this.#leave();
    throw error;
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.return();
  }

  #advance(): boolean {
    this.#report(0);
    const chunk = this.#chunks.shift();
    if (chunk === undefined) return false;
    this.#messages = chunk.messages;
    this.#position = 0;
    this.#unreportedBytes += chunk.bytes;
    return true;
  }

  #report(bytes: number): void {
    this.#unreportedBytes += bytes;
    if (this.#unreportedBytes < CHUNK_BYTES) return;
    this.#producer.read(this.#unreportedBytes);
    this.#unreportedBytes = 0;
  }

  #wait(): Promise<Step> {
    if (this.#leaving) return this.return();
    const reader = deferred<Step>();
    if (this.#hasEnded) this.#settle(reader);
    else this.#readers.push(reader);
    return reader.promise;
  }

  #settle(reader: Deferred<Step>): void {
    if (this.#failure) reader.reject(this.#failure.error);
    else reader.resolve({ value: undefined, done: true });
    this.#failure = undefined;
  }

  #leave(also?: Promise<unknown>): Promise<unknown> {
    this.end();
    this.#messages = [];
    this.#position = 0;
    this.#chunks = [];
    return (this.#leaving = Promise.allSettled([this.#leaving ?? this.#producer.stop(), also]));
  }
}
