// Everything in Redis, for any number of processes. Its keys, after the prefix:
//   :format, :all (sorted set), :busy (set)
//   :conversation:KEY (hash), :events:KEY and :tokens:KEY (streams), :receipt:KEY:HOST
//   :jobs:* (BullMQ), :transcripts:* (RedisSessionStore)
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Bull from 'bullmq';
import type { Redis } from 'ioredis';
import { RedisSessionStore } from '../../sessions/adapters/index.js';
import { report } from './errors.js';
import { checkFormat, FORMAT } from './format.js';
import { type Backend, type BackendOptions, type Commit, type Notice, PAGE, type Worker } from './backend.js';
import * as scripts from './redis-scripts.js';

const QUEUE = 'jobs';

function loadBull(): typeof Bull {
  try {
    return require('bullmq');
  } catch (cause) {
    throw new Error('createHost() with redis needs the package bullmq: npm install bullmq', { cause });
  }
}

export async function openRedis(
  given: { duplicate(): unknown },
  prefix: string,
  options: BackendOptions,
): Promise<Backend> {
  const client = given as Redis;
  if (typeof client?.duplicate !== 'function' || typeof client.call !== 'function' || client.isCluster) {
    throw new TypeError('redis must be an ioredis client of one server or of a Sentinel group');
  }
  if (client.options.keyPrefix)
    throw new TypeError("BullMQ can't use a client's keyPrefix: give prefix instead");
  if (typeof prefix !== 'string' || !/^[^{}]+$/.test(prefix)) {
    throw new TypeError('prefix must be a non-empty string without braces');
  }
  const bull = loadBull();
  await client.set(`${prefix}:format`, FORMAT, 'NX');
  checkFormat(await client.get(`${prefix}:format`), `The Redis prefix ${prefix}`);
  return new RedisBackend(bull, client, prefix, options);
}

class RedisBackend implements Backend {
  readonly isShared = true;
  readonly transcripts: RedisSessionStore;
  readonly #bull: typeof Bull;
  readonly #client: Redis;
  readonly #prefix: string;
  readonly #options: BackendOptions;
  readonly #hostId = randomUUID();
  readonly #subscriber: Redis;
  /** By channel. */
  readonly #notices = new EventEmitter().setMaxListeners(0);
  readonly #queue: Bull.Queue;
  #working: { worker: Bull.Worker; connection: Redis } | undefined;
  readonly #runs = new Set<Promise<void>>();
  #isClosed = false;
  /** Closing fails whatever is still under way. */
  readonly #report = (error: unknown): void => void (this.#isClosed || report(error));

  constructor(bull: typeof Bull, client: Redis, prefix: string, options: BackendOptions) {
    this.#bull = bull;
    this.#client = client;
    this.#prefix = prefix;
    this.#options = options;
    // A dead host's lease must have run out by the time that another takes over.
    const leaseMs = Math.max(100, options.takeoverMs);
    this.transcripts = new RedisSessionStore(client, { prefix: `${prefix}:transcripts`, leaseMs });
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.#queue = new bull.Queue(QUEUE, { connection: client, prefix, defaultJobOptions }).on(
      'error',
      this.#report,
    );
    this.#subscriber = this.#connect()
      .on('message', (channel, notice) => this.#notices.emit(channel, notice))
      .on('ready', () => void this.#catchUp().catch(this.#report));
  }

  async state(key: string): Promise<string | undefined> {
    return (await this.#client.hget(this.#name('conversation', key), 'state')) ?? undefined;
  }

  async prompt(key: string, promptKey: string): Promise<string | undefined> {
    return (await this.#client.hget(this.#name('conversation', key), `prompt:${promptKey}`)) ?? undefined;
  }

  async events(key: string, after: number): Promise<[number, string][]> {
    const streams = [this.#name('events', key), this.#name('tokens', key)];
    const rows = (await this.#run(scripts.READ, streams, [after + 1, PAGE])) as [string, string][];
    return rows
      .map(([id, json]): [number, string] => [Number.parseInt(id), json])
      .sort(([one], [other]) => one - other)
      .slice(0, PAGE);
  }

  async states(after: string): Promise<[string, string][]> {
    const keys = await this.#client.zrangebylex(this.#name('all'), `(${after}`, '+', 'LIMIT', 0, PAGE);
    return Promise.all(keys.map(async (key) => [key, (await this.state(key)) ?? 'null']));
  }

  async commit(key: string, { guard, state, prompts, events, endsTurn }: Commit): Promise<boolean> {
    const fields = prompts.map(([promptKey, json]) => [`prompt:${promptKey}`, json]);
    if (state) fields.push(['state', state.json], ['revision', state.revision], ['owner', state.owner]);
    const keys = [...this.#keysOf(key), this.#name('receipt', key, this.#hostId)];
    const args = [
      [key, this.#name('changed', key), randomUUID(), this.#options.keepTokensMs],
      [...guard, endsTurn, state?.isBusy ?? '', fields.length],
      ...fields,
      ...events.map(({ isToken, json }) => [isToken, json]),
    ];
    return Number(await this.#run(scripts.COMMIT, keys, args.flat())) === 1;
  }

  async remove(key: string, revision: string): Promise<void> {
    await this.#run(scripts.REMOVE, this.#keysOf(key), [key, this.#name('changed', key), revision]);
  }

  watch(key: string, listener: (notice: Notice) => void): Promise<() => void> {
    return this.#subscribe(this.#name('changed', key), listener);
  }

  work({ run, queued }: Worker): void {
    const { maxRunning, takeoverMs } = this.#options;
    if (maxRunning === 0) return;
    const connection = this.#connect();
    const serve = async ({ name }: Bull.Job): Promise<void> => {
      const running = run(name).catch(this.#report);
      this.#runs.add(running);
      await running;
      this.#runs.delete(running);
    };
    const worker = new this.#bull.Worker(QUEUE, serve, {
      connection,
      prefix: this.#prefix,
      concurrency: maxRunning,
      lockDuration: takeoverMs,
      stalledInterval: Math.ceil(takeoverMs / 3),
      // To run a job again never repeats a turn: it ends the one that was cut off.
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    worker.on('error', this.#report).on('stalled', () => void this.#announce().catch(this.#report));
    this.#working = { worker, connection };
    this.#subscribe(this.#name('queued'), queued).catch(this.#report);
  }

  async enqueue(key: string): Promise<void> {
    await this.#queue.add(key, null, { deduplication: { id: key, keepLastIfActive: true } });
    await this.#announce();
  }

  async recover(): Promise<void> {
    const keys = await this.#client.smembers(this.#name('busy'));
    await this.#queue.addBulk(
      keys.map((name) => ({ name, data: null, opts: { deduplication: { id: name } } })),
    );
  }

  queued(): Promise<number> {
    return this.#queue.getWaitingCount();
  }

  async drain(): Promise<void> {
    await this.#working?.worker.pause().catch(this.#report);
    await Promise.all(this.#runs);
  }

  async outage(): Promise<void> {
    // By then other hosts are free to take over.
    for (let seenAt = performance.now(); performance.now() < seenAt + this.#options.takeoverMs;) {
      await sleep(100);
      if (this.#isClosed) return;
      if (this.#client.status === 'ready') seenAt = performance.now();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#working?.worker.close(true);
    this.#working?.connection.disconnect();
    this.#subscriber.disconnect();
    await this.#queue.close();
  }

  #name(...parts: string[]): string {
    return [this.#prefix, ...parts].join(':');
  }

  #keysOf(key: string): string[] {
    const own = ['conversation', 'events', 'tokens'].map((kind) => this.#name(kind, key));
    return [...own, this.#name('all'), this.#name('busy')];
  }

  #run(script: string, keys: string[], args: unknown[]): Promise<unknown> {
    return this.#client.call('eval', [script, keys.length, ...keys, ...args.map(String)]);
  }

  #announce(): Promise<unknown> {
    return this.#client.publish(this.#name('queued'), '');
  }

  /** A connection that waits out an outage, which the app hears of through its own client. */
  #connect(): Redis {
    const patient = { maxRetriesPerRequest: null, enableOfflineQueue: true, lazyConnect: false };
    return this.#client.duplicate(patient).on('error', () => {});
  }

  async #subscribe(channel: string, listener: (notice: Notice) => void): Promise<() => void> {
    const unsubscribe = (): void => {
      this.#notices.off(channel, listener);
      if (this.#notices.listenerCount(channel) === 0) this.#subscriber.unsubscribe(channel).catch(() => {});
    };
    // First, so that a listener that leaves meanwhile does not take the subscription with it.
    this.#notices.on(channel, listener);
    await this.#subscriber.subscribe(channel).catch((error: unknown) => {
      unsubscribe();
      throw error;
    });
    return unsubscribe;
  }

  /** Notices are lost while the connection is down. */
  async #catchUp(): Promise<void> {
    const channels = this.#notices.eventNames() as string[];
    if (channels.length > 0) await this.#subscriber.call('subscribe', channels);
    for (const channel of channels) this.#notices.emit(channel, 'state');
  }
}
