// Everything in one file, for one process. Its keys:
//   format, counter
//   state/KEY, busy/KEY, prompt/KEY/PROMPT, event/KEY/ID
//   transcript/SESSION/SUBPATH/ID
import { EventEmitter } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { SessionKey, SessionStore, SessionStoreEntry } from '../../../index.js';
import { hostError, report } from './errors.js';
import { checkFormat, FORMAT } from './format.js';
import { type Backend, type BackendOptions, type Commit, type Notice, PAGE, type Worker } from './backend.js';
import { Database, type Row, sortable } from './database.js';

type Event = [id: number, json: string];

/** Token events take ids without storing the counter, so each start skips more of them than a crash can hide. */
const IDS_SKIPPED_AT_START = 2 ** 30;

export async function openEmbedded(dir: string, options: BackendOptions): Promise<Backend> {
  await mkdir(dir, { recursive: true, mode: 0o700 });
  const path = join(resolve(dir), 'host.redb');
  const database = await Database.open(path).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'DATABASE_IN_USE')
      throw new Error(`Could not open ${path}: ${cause.message}`, { cause });
    throw hostError(
      'host_in_use',
      `Another host has ${path} open. Close that one, or use redis to share conversations between processes.`,
    );
  });
  try {
    checkFormat((await database.get('format')) ?? FORMAT, path);
    const counter = Number((await database.get('counter')) ?? 0) + IDS_SKIPPED_AT_START;
    await database.write([
      ['format', FORMAT],
      ['counter', String(counter)],
    ]);
    return new Embedded(database, counter, options);
  } catch (error) {
    await database.close();
    throw error;
  }
}

class Embedded implements Backend {
  readonly isShared = false;
  readonly #database: Database;
  readonly #options: BackendOptions;
  #counter: number;
  /** Token events stay in memory: a restart ends every turn that has any to come. */
  readonly #tokens = new Map<string, Event[]>();
  /** The first id of a commit that is under way. Readers stop before it, or they might see only a part. */
  readonly #unwritten = new Map<string, number>();
  /** For those with an owner, so that neither a prompt nor a token waits for a read. No row's id is above `lastId`. */
  readonly #owned = new Map<string, { state: string; lastId: number }>();
  readonly #notices = new EventEmitter().setMaxListeners(0);
  readonly #queue = new Set<string>();
  readonly #running = new Map<string, Promise<void>>();
  /** Those of the running that join the queue when they end. */
  readonly #again = new Set<string>();
  #worker: Worker | undefined;

  constructor(database: Database, counter: number, options: BackendOptions) {
    this.#database = database;
    this.#counter = counter;
    this.#options = options;
  }

  readonly transcripts: SessionStore = {
    append: (key, entries) =>
      this.#write([[transcriptPrefix(key) + sortable(++this.#counter), JSON.stringify(entries)]]),
    load: async (key) => {
      const rows = await this.#database.list(transcriptPrefix(key));
      return rows.length > 0 ? rows.flatMap(([, json]) => JSON.parse(json) as SessionStoreEntry[]) : null;
    },
    listSubkeys: async ({ sessionId }) => {
      // The main transcript sorts first, so this passes over it.
      const rows = await this.#database.list(`transcript/${sessionId}/`, '/~');
      return [...new Set(rows.map(([key]) => Buffer.from(key.split('/')[0]!, 'hex').toString()))];
    },
    delete: ({ sessionId }) => this.#write([], [`transcript/${sessionId}/`]),
  };

  async state(key: string): Promise<string | undefined> {
    return this.#owned.get(key)?.state ?? this.#database.get(`state/${key}`);
  }

  prompt(key: string, promptKey: string): Promise<string | undefined> {
    return this.#database.get(`prompt/${key}/${promptKey}`);
  }

  async events(key: string, after: number): Promise<Event[]> {
    const end = this.#unwritten.get(key) ?? this.#counter + 1;
    const hasRows = after < (this.#owned.get(key)?.lastId ?? Infinity);
    const rows = hasRows ? await this.#database.list(`event/${key}/`, sortable(after), PAGE) : [];
    const tokens = this.#tokens.get(key) ?? [];
    const start = tokens.findLastIndex(([id]) => id <= after) + 1;
    return [...rows.map(([id, json]): Event => [Number(id), json]), ...tokens.slice(start, start + PAGE)]
      .filter(([id]) => id < end)
      .sort(([one], [other]) => one - other)
      .slice(0, PAGE);
  }

  states(after: string): Promise<Row[]> {
    return this.#database.list('state/', after, PAGE);
  }

  /** With one process, whose writes to a conversation take turns, no guard can fail. */
  async commit(key: string, { state, prompts, events, endsTurn }: Commit): Promise<boolean> {
    const rows = prompts.map(([promptKey, json]): Row => [`prompt/${key}/${promptKey}`, json]);
    if (state) rows.push([`state/${key}`, state.json]);
    if (state?.isBusy) rows.push([`busy/${key}`, '']);
    const tokens: Event[] = [];
    const owned = this.#owned.get(key);
    let lastId = owned?.lastId ?? this.#counter;
    this.#unwritten.set(key, this.#counter + 1);
    for (const { json, isToken } of events) {
      if (isToken) tokens.push([++this.#counter, json]);
      else rows.push([`event/${key}/${sortable((lastId = ++this.#counter))}`, json]);
    }
    try {
      if (rows.length > 0) await this.#write(rows, state?.isBusy === false ? [`busy/${key}`] : []);
    } finally {
      this.#unwritten.delete(key);
    }
    if (state?.owner) this.#owned.set(key, { state: state.json, lastId });
    else if (state) this.#owned.delete(key);
    else if (owned) owned.lastId = lastId;
    if (tokens.length > 0 && !this.#tokens.has(key)) this.#tokens.set(key, []);
    for (const token of tokens) this.#tokens.get(key)!.push(token);
    if (endsTurn && this.#tokens.has(key)) this.#expireTokens(key, this.#counter);
    this.#notices.emit(key, state ? 'state' : 'events');
    return true;
  }

  async remove(key: string): Promise<void> {
    await this.#write(
      [],
      ['state', 'busy', 'prompt', 'event'].map((kind) => `${kind}/${key}`),
    );
    this.#tokens.delete(key);
    this.#owned.delete(key);
    this.#notices.emit(key, 'removed');
  }

  async watch(key: string, listener: (notice: Notice) => void): Promise<() => void> {
    this.#notices.on(key, listener);
    return () => void this.#notices.off(key, listener);
  }

  work(worker: Worker): void {
    this.#worker = worker;
  }

  async enqueue(key: string): Promise<void> {
    (this.#running.has(key) ? this.#again : this.#queue).add(key);
    this.#dispatch();
    if (this.#queue.size > 0) this.#worker?.queued();
  }

  async recover(): Promise<void> {
    for (const [key] of await this.#database.list('busy/')) {
      if (!this.#running.has(key)) await this.enqueue(key);
    }
  }

  async queued(): Promise<number> {
    return this.#queue.size;
  }

  async drain(): Promise<void> {
    this.#worker = undefined;
    await Promise.all(this.#running.values());
  }

  outage(): Promise<void> {
    return new Promise(() => {});
  }

  close(): Promise<void> {
    this.#tokens.clear();
    return this.#database.close();
  }

  #write(rows: Row[], removed?: string[]): Promise<void> {
    return this.#database.write([...rows, ['counter', String(this.#counter)]], removed);
  }

  #expireTokens(key: string, last: number): void {
    const expire = (): void => {
      const rest = this.#tokens.get(key)?.filter(([id]) => id > last) ?? [];
      if (rest.length > 0) this.#tokens.set(key, rest);
      else this.#tokens.delete(key);
    };
    setTimeout(expire, this.#options.keepTokensMs).unref();
  }

  #dispatch(): void {
    for (const key of this.#queue) {
      if (!this.#worker || this.#running.size >= this.#options.maxRunning) return;
      this.#queue.delete(key);
      const next = (): void => {
        this.#running.delete(key);
        if (this.#again.delete(key)) void this.enqueue(key);
        else this.#dispatch();
      };
      this.#running.set(key, this.#worker.run(key).catch(report).finally(next));
    }
  }
}

/** A session's id is a uuid. Its project is left out, so that a conversation may move to another folder. */
function transcriptPrefix({ sessionId, subpath = '' }: SessionKey): string {
  return `transcript/${sessionId}/${Buffer.from(subpath).toString('hex')}/`;
}
