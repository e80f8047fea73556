// Sorts the messages of one CLI process into turns.
import type { SDKMessage, SDKUserMessage } from '../../index.js';
import { type Deferred, deferred } from '../common/deferred.js';
import { ClaudeSDKError, CLIConnectionError } from '../common/errors.js';
import { lineOf } from '../query/prompt.js';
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
  /** The turns that have not ended, as far as the messages are sorted. */
  readonly #open = new Map<string | undefined, Turn>();
  /** The one of them that those messages have reached. */
  #current: Turn | undefined;
  /** The one that the core has sent last, which may be further on. */
  #latest: Turn | undefined;
  readonly #strays = new Queue<Entry>();
  /** How many loops over `messages()` are open. */
  #listeners = 0;
  #serial = 0;
  /** What readers with nothing to read are waiting on. */
  #progress: Deferred<void> | undefined;
  #isPulling = false;
  #wasClosed = false;
  #ending: { error?: unknown } | undefined;

  constructor(run: Run) {
    this.run = run;
    run.onTurn = (id) => {
      this.#latest = this.#open.get(id);
      run.adopt(this.#latest?.context);
    };
  }

  /** Resolves once the CLI is ready. */
  async start(): Promise<void> {
    const { resumes_deferred_tool: resumes } = (await this.run.initialization) as {
      resumes_deferred_tool?: boolean;
    };
    if (!resumes) return;
    const turn = (this.#current = this.#latest = new Turn(undefined));
    // An app that goes straight to a prompt wants the answer to that.
    turn.isDispensable = true;
    if (this.#turns.size === 0) this.#turns.add(turn);
  }

  /** The core holds the prompt until the turn before it has ended. */
  ask(message: SDKUserMessage & { uuid: string }): void {
    const line = lineOf(message);
    if (this.#open.has(message.uuid))
      throw new TypeError(`query(): the prompt ${message.uuid} is already under way`);
    // Whoever asks anew has no use for the rest of a turn that they cut short.
    for (const turn of this.#turns) {
      if (turn.reading === 'left' || (turn.reading === 'not yet' && turn.isDispensable)) this.#disown(turn);
    }
    const turn = new Turn(message.uuid);
    // Such a message only adds context, and its result is empty.
    turn.isDispensable = message.shouldQuery === false;
    if (this.#open.size === 0 && !this.#current) this.#latest = turn;
    this.#turns.add(turn);
    this.#open.set(turn.id, turn);
    this.run.joinTrace();
    this.run.act((core) => core.turn(message.uuid, line));
  }

  interrupted(): void {
    if (this.#latest) this.#latest.isDispensable = true;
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
    const messages = this.#read(turn);
    // Up to its first yield, so that leaving it before the first read runs its `finally` too.
    void messages.next();
    return messages as AsyncGenerator<SDKMessage, void>;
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

  async *#read(turn: Turn): AsyncGenerator<SDKMessage | undefined, void> {
    try {
      yield undefined;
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
    while (!this.#ending && this.#progress) {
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
    const owner = turn?.owns(message) ? turn : undefined;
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
    const turn = this.#open.get(id);
    if (!turn || state === 'queued') return;
    if (state === 'started') this.#current = turn;
    // The CLI skips a prompt whose uuid the session already has.
    else if (state === 'completed') this.#finish(turn, {});
    else this.#finish(turn, { error: new ClaudeSDKError(`The prompt was ${state} before it had an answer`) });
  }

  #finish(turn: Turn, ending: Turn['ending']): void {
    turn.ending = ending;
    this.#open.delete(turn.id);
    if (this.#current === turn) this.#current = undefined;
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
