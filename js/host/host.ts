// Shares a bounded number of CLI processes among any number of stored conversations.
import { AsyncResource } from 'node:async_hooks';
import { setMaxListeners } from 'node:events';
import type { Backend } from './backends/backend.js';
import { openEmbedded } from './backends/embedded.js';
import { openRedis } from './backends/redis.js';
import { type Home, StoredConversation } from './conversation.js';
import { hostError, report } from './backends/errors.js';
import { keyOf, Records } from './records.js';
import { Runner } from './runner.js';
import { checkNumber, type Settings, settingsOf } from './settings.js';
import { hasWork, infoOf, type State } from './state.js';
import { deleteTranscript } from './transcripts.js';
import type { Conversation, ConversationInfo, Host, HostLoad, HostOptions } from './types.js';

/** How often the host looks for work that a crash or an error has left without a job. */
const RECOVERY_MS = 10_000;

/**
 * Opens a host, which goes on with whatever an earlier one left queued.
 *
 * @example
 * await using host = await createHost({ dir: './data', options: () => ({ tools: ['Read'] }) });
 * const chat = host.conversation('support-4711');
 * await chat.send('What does index.js do?');
 * for await (const event of chat.events()) if (event.type === 'turn_end') break;
 */
export async function createHost(options: HostOptions): Promise<Host> {
  const settings = settingsOf(options);
  const backend = await (options.redis
    ? openRedis(options.redis, options.prefix ?? 'claude-host', settings)
    : openEmbedded(options.dir, settings));
  return new RunningHost(backend, settings);
}

class RunningHost implements Host {
  readonly #backend: Backend;
  readonly #settings: Settings;
  readonly #records: Records;
  readonly #home: Home;
  readonly #runners = new Set<Runner>();
  /** What must end before the backend closes. */
  readonly #calls = new Set<Promise<unknown>>();
  /** How many calls have asked for room in the queue, and are not in it yet. */
  #admitting = 0;
  readonly #recovery: NodeJS.Timeout;
  #closing: Promise<void> | undefined;
  readonly #closed = new AbortController();

  constructor(backend: Backend, settings: Settings) {
    this.#backend = backend;
    this.#settings = settings;
    this.#records = new Records(backend);
    const closed = this.#closed.signal;
    setMaxListeners(0, closed);
    this.#home = { records: this.#records, closed, use: this.#use, admit: this.#admit, purge: this.#purge };
    // Callbacks must not run in the async context of whichever request happened to start the process.
    backend.work({ run: AsyncResource.bind((key: string) => this.#run(key)), queued: this.#makeRoom });
    const recover = (): void => void this.#use(() => backend.recover()).then(this.#makeRoom, report);
    this.#recovery = setInterval(recover, RECOVERY_MS).unref();
    recover();
  }

  conversation(id: string): Conversation {
    return new StoredConversation(id, this.#home);
  }

  async *conversations(): AsyncGenerator<ConversationInfo, void> {
    for (let last = ''; ;) {
      const page = await this.#use(() => this.#backend.states(last));
      if (page.length === 0) return;
      for (const [key, json] of page) {
        last = key;
        const state: State | null = JSON.parse(json);
        if (state && !state.mustDelete) yield infoOf(state);
      }
    }
  }

  async load(): Promise<HostLoad> {
    const queued = await this.#use(() => this.#backend.queued());
    return { running: this.#runners.size, idle: this.#idle().length, queued };
  }

  async close({ graceMs = 5000 }: { graceMs?: number } = {}): Promise<void> {
    checkNumber('graceMs', graceMs, 0);
    for (const runner of this.#runners) runner.leave(graceMs);
    return (this.#closing ??= this.#close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #close(): Promise<void> {
    clearInterval(this.#recovery);
    const outage = this.#backend.outage();
    await Promise.race([this.#backend.drain(), outage]);
    for (const runner of this.#runners) runner.abandon();
    this.#closed.abort();
    await Promise.race([Promise.allSettled(this.#calls), outage]);
    await this.#backend.close();
  }

  async #run(key: string): Promise<void> {
    const found = await this.#records.state(key);
    if (!found) return;
    if (this.#closing) return this.#backend.enqueue(key);
    const runner = new Runner(found.id, this.#records, this.#settings, this.#makeRoom);
    this.#runners.add(runner);
    try {
      void this.#makeRoom();
      const left = await runner.run();
      if (left?.mustDelete) await this.#purge(left);
      else if (left && hasWork(left)) await this.#backend.enqueue(key);
    } finally {
      this.#runners.delete(runner);
    }
  }

  /** Longest first. */
  #idle(): Runner[] {
    const idle = [...this.#runners].filter(({ idleSince }) => idleSince !== undefined);
    return idle.sort((one, other) => one.idleSince! - other.idleSince!);
  }

  /** Ends one idle process for each conversation that waits for a place. Never rejects. */
  readonly #makeRoom = async (): Promise<void> => {
    if (this.#closing || this.#runners.size < this.#settings.maxRunning || this.#idle().length === 0) return;
    const queued = await this.#backend.queued().catch((error: unknown) => (report(error), 0));
    const staying = [...this.#runners].filter(({ isLeaving }) => !isLeaving).length;
    const missing = staying + queued - this.#settings.maxRunning;
    for (const runner of this.#idle().slice(0, Math.max(0, missing))) runner.leave();
  };

  readonly #use = async <T>(call: () => Promise<T>): Promise<T> => {
    if (this.#closed.signal.aborted) throw hostError('host_closed', 'The host is closed');
    const running = call();
    this.#calls.add(running);
    return running.finally(() => this.#calls.delete(running));
  };

  readonly #admit: Home['admit'] = async (call) => {
    let ahead: number | undefined;
    try {
      return await call(async () => {
        ahead ??= this.#admitting++;
        return ahead + (await this.#backend.queued()) < this.#settings.maxQueued;
      });
    } finally {
      if (ahead !== undefined) this.#admitting--;
    }
  };

  /** The state goes last, so that a crash leaves the mark that has another host finish this. */
  readonly #purge = async ({ id, sessions }: State): Promise<void> => {
    // The app may have forgotten the conversation already. Then only a stray copy of a transcript may stay.
    const options = sessions.length > 0 && (await this.#settings.options(id).catch(() => undefined));
    for (const sessionId of sessions)
      await deleteTranscript(this.#backend.transcripts, sessionId, options || undefined);
    await this.#records.remove(keyOf(id));
  };
}
