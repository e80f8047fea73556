// Sorts the messages of one CLI process into turns.
import { AsyncResource } from 'node:async_hooks';
import type { SDKMessage } from '../../index.js';
import { type Deferred, deferred } from '../common/deferred.js';
import { ClaudeSDKError, CLIConnectionError } from '../common/errors.js';
import type { Run } from '../query/run.js';
import { Queue } from './queue.js';
import { type Entry, Turn } from './turn.js';

/** Undeclared. The CLI sends these about each user message that has a uuid. */
interface Lifecycle {
  type: 'command_lifecycle';
  command_uuid: string;
  state: string;
}

/** Of the messages that no `receiveResponse()` will take, this many wait for a `receiveMessages()` that may never come. */
const MAX_STRAY_MESSAGES = 1000;

export class Conversation {
  readonly run: Run;
  /** The turns that are not yet read to their end, oldest first. */
  readonly #turns = new Set<Turn>();
  /** The CLI gets one prompt at a time. It would merge any that overlap, and give them one result. */
  #current: Turn | undefined;
  readonly #held = new Queue<Turn>();
  readonly #strays = new Queue<Entry>();
  /** How many loops over `messages()` are open. */
  #listeners = 0;
  #serial = 0;
  #cliReportsStarts = false;
  /** What readers with nothing to read are waiting on. */
  #progress: Deferred<void> | undefined;
  #isPulling = false;
  #wasClosed = false;
  #ending: { error?: unknown } | undefined;

  constructor(run: Run) {
    this.run = run;
  }

  /** Returns whether the prompt has gone out at once. */
  ask(id: string, line: string): boolean {
    // Whoever asks anew has no use for the rest of a turn that they cut short.
    for (const turn of this.#turns) {
      if (turn.reading === 'left' || (turn.reading === 'not yet' && turn.wasInterrupted)) this.#disown(turn);
    }
    const send = AsyncResource.bind(() => {
      this.run.adopt();
      this.run.prompts.write(line);
    });
    const turn = new Turn(id, send);
    this.#turns.add(turn);
    this.#held.push(turn);
    if (this.#current) void this.#pull();
    else this.#sendNext();
    return this.#current === turn;
  }

  interrupted(): void {
    if (this.#current) this.#current.wasInterrupted = true;
  }

  async close(): Promise<void> {
    this.#wasClosed = true;
    await this.run.inbox.return();
  }

  /** Takes the turn now, and not at the first read, so that callers get turns in the order that they ask. */
  response(id: string | undefined): AsyncGenerator<SDKMessage, void> {
    const free = [...this.#turns].filter(
      (turn) => turn.reading !== 'now' && (id === undefined || turn.id === id),
    );
    const turn = free.find(({ reading }) => reading === 'not yet') ?? free.at(-1);
    if (!turn) {
      throw new ClaudeSDKError(
        `receiveResponse() has no unread response ${id === undefined ? 'to give' : `to the prompt ${id}`}. ` +
          'Call query() first, or use receiveMessages() to wait for background work',
      );
    }
    turn.reading = 'now';
    return this.#read(turn);
  }

  async *messages(): AsyncGenerator<SDKMessage, void> {
    this.#listeners++;
    try {
      for (;;) {
        const turn = [...this.#turns].find(({ reading, unread }) => reading !== 'now' && unread.length > 0);
        const stray = this.#strays.first;
        if (turn && !(stray && stray.serial < turn.unread.first!.serial)) yield this.#take(turn);
        else if (stray) yield this.#strays.shift()!.message;
        else if (!this.#ending) await this.#waitForProgress();
        else if ('error' in this.#ending) throw this.#ending.error;
        else return;
      }
    } finally {
      this.#listeners--;
    }
  }

  async *#read(turn: Turn): AsyncGenerator<SDKMessage, void> {
    try {
      while (turn.unread.length > 0 || !turn.ending) {
        if (turn.unread.length > 0) yield this.#take(turn);
        else await this.#waitForProgress();
      }
      this.#turns.delete(turn);
      if ('error' in turn.ending) throw turn.ending.error;
    } finally {
      turn.reading = 'left';
      this.#announceProgress();
    }
  }

  #take(turn: Turn): SDKMessage {
    const { message } = turn.unread.shift()!;
    if (message.type === 'result') this.#turns.delete(turn);
    else if (turn.reading === 'not yet') turn.reading = 'left';
    return message;
  }

  #waitForProgress(): Promise<void> {
    const { promise } = (this.#progress ??= deferred());
    void this.#pull();
    return promise;
  }

  #announceProgress(): void {
    this.#progress?.resolve();
    this.#progress = undefined;
  }

  /** Reads only on demand. Until then messages stay with the query, which bounds their memory. */
  async #pull(): Promise<void> {
    if (this.#isPulling) return;
    this.#isPulling = true;
    while (!this.#ending && (this.#progress || this.#held.length > 0)) {
      try {
        const step = await this.run.inbox.next();
        if (step.done) this.#end({});
        else this.#sort(step.value);
      } catch (error) {
        this.#end({ error });
      }
      this.#announceProgress();
    }
    this.#isPulling = false;
  }

  #sort(message: SDKMessage | Lifecycle): void {
    if (message.type === 'command_lifecycle') return this.#follow(message);
    const turn = this.#current;
    const entry = { message, serial: this.#serial++ };
    const owner = turn?.owns(message, this.#cliReportsStarts) ? turn : undefined;
    if (owner && this.#turns.has(owner)) owner.unread.push(entry);
    else this.#addStray(entry);
    if (owner && message.type === 'result') this.#finish(owner, {});
  }

  #addStray(entry: Entry): void {
    this.#strays.push(entry);
    while (this.#strays.length > MAX_STRAY_MESSAGES && this.#listeners === 0) this.#strays.shift();
  }

  #disown(turn: Turn): void {
    this.#turns.delete(turn);
    const entries = [...this.#strays.drain(), ...turn.unread.drain()];
    for (const entry of entries.sort((one, other) => one.serial - other.serial)) this.#addStray(entry);
  }

  #follow({ command_uuid: id, state }: Lifecycle): void {
    this.#cliReportsStarts = true;
    const turn = this.#current;
    if (turn?.id !== id || turn.hasStarted || state === 'queued') return;
    if (state === 'started') turn.hasStarted = true;
    else this.#finish(turn, { error: new ClaudeSDKError(`The prompt was ${state} before its turn began`) });
  }

  #finish(turn: Turn, ending: Turn['ending']): void {
    turn.ending = ending;
    this.#sendNext();
  }

  #sendNext(): void {
    this.#current = this.#held.shift();
    this.#current?.send();
  }

  #end(ending: { error?: unknown }): void {
    this.#ending = ending;
    const isExplained = 'error' in ending || this.#wasClosed;
    for (const turn of this.#turns) {
      turn.ending ??= isExplained
        ? ending
        : { error: new CLIConnectionError('Claude Code ended before it answered') };
    }
  }
}
