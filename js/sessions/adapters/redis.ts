import type { SessionKey, SessionStore, SessionStoreEntry, SessionSummaryEntry } from '../../../index.js';
import { checkFormat, FORMAT_VERSION, storedKey, storedProject, unescapeName } from './format.js';
import type { StoredKey } from './format.js';
import * as scripts from './redis-scripts.js';
import { Writer } from './writer.js';
import type { Snapshot } from './writer.js';

/** What the store needs of an ioredis `Redis` or `Cluster`. */
export type RedisClient = {
  call(command: string, args: (string | number)[]): Promise<unknown>;
};

export type RedisSessionStoreOptions = {
  /** Begins every key, followed by a colon. Defaults to `claude-sessions`. */
  prefix?: string;
};

/**
 * Keeps sessions in Redis 6.2 or later. Appends are atomic, and a retried one adds nothing twice.
 * The client stays yours to connect and close.
 */
export class RedisSessionStore implements SessionStore {
  // Not `#private`: tests and tracers wrap stores in proxies, which cannot reach such fields.
  private readonly client: RedisClient;
  private readonly prefix: string;
  private readonly writer = new Writer();
  private formatChecked: Promise<void> | undefined;

  constructor(client: RedisClient, { prefix = 'claude-sessions' }: RedisSessionStoreOptions = {}) {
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

  append(key: SessionKey, entries: SessionStoreEntry[]): Promise<void> {
    return this.writer.append(key, entries, (stored, fingerprints) => this.inspect(stored, fingerprints));
  }

  async load(key: SessionKey): Promise<SessionStoreEntry[] | null> {
    const lines = await this.call<string[]>('lrange', [this.keysOf(storedKey(key)).entries, 0, -1]);
    return lines.length > 0 ? lines.map((line) => JSON.parse(line)) : null;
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
    const keys = this.keysOf(stored);
    const transcriptKeys = (subpath: string): string[] => {
      const { entries, fingerprints } = this.keysOf({ ...stored, subpath });
      return [entries, fingerprints];
    };
    await this.writer.inTurn(stored, async () => {
      if (stored.subpath) {
        const doomed = [keys.subpaths, ...transcriptKeys(stored.subpath)];
        return this.write(scripts.DELETE_SUBPATH, doomed, [stored.subpath]);
      }
      const subpaths = await this.call<string[]>('smembers', [keys.subpaths]);
      const doomed = [
        keys.sessions,
        keys.summaries,
        keys.subpaths,
        ...['', ...subpaths].flatMap(transcriptKeys),
      ];
      return this.write(scripts.DELETE_SESSION, doomed, [stored.session, ...subpaths]);
    });
  }

  async listSubkeys(key: { projectKey: string; sessionId: string }): Promise<string[]> {
    const subpaths = await this.call<string[]>('smembers', [this.keysOf(storedKey(key)).subpaths]);
    return subpaths.map(unescapeName).sort();
  }

  private async inspect(key: StoredKey, batch: string[]): Promise<Snapshot> {
    const { sessions, summaries, subpaths, entries, fingerprints } = this.keysOf(key);
    const [summary = '', ...known] = await this.run<string[]>(
      scripts.INSPECT,
      [summaries, fingerprints],
      [key.session, ...batch],
    );
    return {
      known,
      summary: summary || null,
      commit: (rows, folded) =>
        this.write(
          scripts.COMMIT,
          [sessions, summaries, subpaths, entries, fingerprints],
          [
            key.session,
            key.subpath,
            summary,
            folded ?? '',
            ...rows.flatMap((row) => [row.fingerprint, row.line]),
          ],
        ),
    };
  }

  private projectKeysOf(project: string): Record<'root' | 'sessions' | 'summaries', string> {
    // The braces keep a project in one cluster slot, so that a script can reach all of it.
    const root = `${this.prefix}:{project:${project}}`;
    return { root, sessions: `${root}:sessions`, summaries: `${root}:summaries` };
  }

  private keysOf(
    key: StoredKey,
  ): Record<'sessions' | 'summaries' | 'subpaths' | 'entries' | 'fingerprints', string> {
    const { root, sessions, summaries } = this.projectKeysOf(key.project);
    const session = `${root}:session:${key.session}`;
    const suffix = key.subpath && `:${key.subpath}`;
    return {
      sessions,
      summaries,
      subpaths: `${session}:subpaths`,
      entries: `${session}:entries${suffix}`,
      fingerprints: `${session}:fingerprints${suffix}`,
    };
  }

  /** Runs a script that answers 1, or 0 on a conflict. With `stringNumbers` the client gives them as text. */
  private async write(script: string, keys: string[], args: string[]): Promise<boolean> {
    return Number(await this.run(script, keys, args)) === 1;
  }

  private run<Reply>(script: string, keys: string[], args: string[]): Promise<Reply> {
    return this.call('eval', [script, keys.length, ...keys, ...args]);
  }

  private async call<Reply>(command: string, args: (string | number)[]): Promise<Reply> {
    await (this.formatChecked ??= this.claimFormat().catch((error: unknown) => {
      this.formatChecked = undefined;
      throw error;
    }));
    return (await this.client.call(command, args)) as Reply;
  }

  private async claimFormat(): Promise<void> {
    const key = `${this.prefix}:format`;
    const version = await this.client.call('eval', [scripts.CLAIM_FORMAT, 1, key, FORMAT_VERSION]);
    checkFormat(version, `The Redis key ${key}`);
  }
}
