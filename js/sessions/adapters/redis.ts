import type { SessionKey, SessionStore, SessionSummaryEntry } from '../../../index.js';
import { checkFormat, FORMAT_VERSION, storedKey, storedProject, unescapeName } from './format.js';
import type { StoredKey } from './format.js';
import * as scripts from './redis-scripts.js';
import { DurableStore } from './durable.js';
import type { DurableStoreOptions, LeaseAction, Page, Snapshot } from './durable.js';
import { PAGE_BYTES } from '../store/load.js';

/** What the store needs of an ioredis `Redis` or `Cluster`. */
export type RedisClient = {
  call(command: string, args: (string | number)[]): Promise<unknown>;
};

export type RedisSessionStoreOptions = DurableStoreOptions & {
  /** Begins every key, followed by a colon. Defaults to `claude-sessions`. */
  prefix?: string;
};

type SessionKeys = Record<'sessions' | 'summaries' | 'subpaths' | 'lease', string> & {
  transcript: [entries: string, fingerprints: string];
};

/**
 * Keeps sessions in Redis 6.2 or later. Appends are atomic, and a retried one adds nothing twice.
 * The client stays yours to connect and close.
 */
export class RedisSessionStore extends DurableStore implements SessionStore {
  private readonly client: RedisClient;
  private readonly prefix: string;

  constructor(client: RedisClient, { prefix = 'claude-sessions', leaseMs }: RedisSessionStoreOptions = {}) {
    super(leaseMs);
    if (typeof client?.call !== 'function' || typeof client === 'function') {
      throw new TypeError('RedisSessionStore takes an ioredis client as its first argument');
    }
    // Braces would decide the cluster slot, which must be the project's.
    if (typeof prefix !== 'string' || !/^[^{}]+$/.test(prefix)) {
      throw new TypeError('prefix must be a non-empty string without braces');
    }
    this.client = client;
    this.prefix = prefix;
  }

  async listSessions(projectKey: string): Promise<Array<{ sessionId: string; mtime: number }>> {
    const { sessions } = this.projectKeysOf(storedProject(projectKey));
    const rows = await this.run<[string, string][]>(scripts.LIST, [sessions], []);
    return rows.map(([session, mtime]) => ({ sessionId: unescapeName(session), mtime: Number(mtime) }));
  }

  async listSessionSummaries(projectKey: string): Promise<SessionSummaryEntry[]> {
    const { sessions, summaries } = this.projectKeysOf(storedProject(projectKey));
    const rows = await this.run<[string, string, string?][]>(scripts.LIST, [sessions, summaries], []);
    return rows.flatMap(([session, mtime, data]) =>
      data ? { sessionId: unescapeName(session), mtime: Number(mtime), data: JSON.parse(data) } : [],
    );
  }

  async delete(key: SessionKey): Promise<void> {
    const stored = storedKey(key);
    const { sessions, summaries, subpaths, transcript } = this.keysOf(stored);
    await this.inTurn(stored, async () => {
      if (stored.subpath)
        return this.write(scripts.DELETE_SUBPATH, [subpaths, ...transcript], [stored.subpath]);
      const listed = await this.run<string[]>(scripts.SUBPATHS, [subpaths], []);
      const others = listed.flatMap((subpath) => this.keysOf({ ...stored, subpath }).transcript);
      const doomed = [sessions, summaries, subpaths, ...transcript, ...others];
      return this.write(scripts.DELETE_SESSION, doomed, [stored.session, ...listed]);
    });
  }

  async listSubkeys(key: { projectKey: string; sessionId: string }): Promise<string[]> {
    const subpaths = await this.run<string[]>(scripts.SUBPATHS, [this.keysOf(storedKey(key)).subpaths], []);
    return subpaths.map(unescapeName).sort();
  }

  /** @internal */
  async publish(draft: SessionKey, summary: string): Promise<void> {
    const key = storedKey(draft);
    const { sessions, summaries, subpaths, transcript } = this.keysOf(key);
    const main = this.keysOf({ ...key, subpath: '' }).transcript;
    const keys = [sessions, summaries, subpaths, ...transcript, ...main];
    await this.run(scripts.PUBLISH, keys, [key.session, key.subpath, summary]);
  }

  /** @internal */
  protected async readPage(key: StoredKey, position: number): Promise<Page> {
    const [keys, args] = [[this.keysOf(key).transcript[0]], [`${position}`, `${PAGE_BYTES}`]];
    const [length, count, text] = await this.run<[number, number, string]>(scripts.PAGE, keys, args);
    return { length: Number(length), count: Number(count), text };
  }

  /** @internal */
  protected lease(action: LeaseAction, key: StoredKey, id: string, ms: number): Promise<boolean> {
    const script = action === 'release' ? scripts.RELEASE : scripts.LEASE;
    return this.write(script, [this.keysOf(key).lease], [id, `${ms}`, action]);
  }

  /** @internal */
  protected async inspect(key: StoredKey, batch: string[]): Promise<Snapshot> {
    const { sessions, summaries, subpaths, transcript, lease } = this.keysOf(key);
    const [summary = '', holder, ...known] = await this.run<string[]>(
      scripts.INSPECT,
      [summaries, transcript[1], lease],
      [key.session, ...batch],
    );
    return {
      known,
      summary: summary || null,
      lease: holder,
      commit: (rows, folded, id) => {
        const args = [key.session, key.subpath, summary, folded ?? '', id ?? ''];
        const lines = rows.flatMap((row) => [row.fingerprint, row.line]);
        return this.write(
          scripts.COMMIT,
          [sessions, summaries, subpaths, ...transcript, lease],
          [...args, ...lines],
        );
      },
    };
  }

  private projectKeysOf(project: string): Record<'root' | 'sessions' | 'summaries', string> {
    // The braces keep a project in one cluster slot, so that a script can reach all of it.
    const root = `${this.prefix}:{project:${project}}`;
    return { root, sessions: `${root}:sessions`, summaries: `${root}:summaries` };
  }

  private keysOf(key: StoredKey): SessionKeys {
    const { root, ...project } = this.projectKeysOf(key.project);
    const session = `${root}:session:${key.session}`;
    const suffix = key.subpath && `:${key.subpath}`;
    return {
      ...project,
      lease: `${session}:lease`,
      subpaths: `${session}:subpaths`,
      transcript: [`${session}:entries${suffix}`, `${session}:fingerprints${suffix}`],
    };
  }

  /** Runs a script that answers 1, or 0 on a conflict. With `stringNumbers` the client gives them as text. */
  private async write(script: string, keys: string[], args: string[]): Promise<boolean> {
    return Number(await this.run(script, keys, args)) === 1;
  }

  private async run<Reply>(script: string, keys: string[], args: string[]): Promise<Reply> {
    await this.ready();
    return (await this.client.call('eval', [script, keys.length, ...keys, ...args])) as Reply;
  }

  /** @internal */
  protected async prepare(): Promise<void> {
    const key = `${this.prefix}:format`;
    const version = await this.client.call('eval', [scripts.CLAIM_FORMAT, 1, key, FORMAT_VERSION]);
    checkFormat(version, `The Redis key ${key}`);
  }
}
