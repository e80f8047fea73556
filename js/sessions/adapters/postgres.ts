import type { SessionKey, SessionStore, SessionStoreEntry, SessionSummaryEntry } from '../../../index.js';
import { checkFormat, storedKey, storedProject, unescapeName } from './format.js';
import type { StoredKey } from './format.js';
import { statementsFor } from './postgres-sql.js';
import type { Statements } from './postgres-sql.js';
import { Writer } from './writer.js';
import type { Snapshot } from './writer.js';

/** What the store needs of a pg `Pool` or `Client`. */
export type PostgresClient = {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[]; rowCount: number | null }>;
};

export type PostgresSessionStoreOptions = {
  /** Begins the name of each table: up to 30 of `a-z`, `0-9` and `_`. Defaults to `claude_sessions`. */
  prefix?: string;
};

type TranscriptRow = { id: string; length: string; summary: string | null; known: string | null };
type SessionRow = { session_id: string; mtime: string };

/** How a lost race shows at the stricter isolation levels. */
const SERIALIZATION_FAILURE = '40001';

/**
 * Keeps sessions in PostgreSQL, in three tables that it creates on first use. Appends are atomic, and a retried one
 * adds nothing twice. The client stays yours to connect and close.
 */
export class PostgresSessionStore implements SessionStore {
  // Not `#private`: tests and tracers wrap stores in proxies, which cannot reach such fields.
  private readonly client: PostgresClient;
  private readonly prefix: string;
  private readonly sql: Statements;
  private readonly writer = new Writer();
  private tablesChecked: Promise<void> | undefined;

  constructor(client: PostgresClient, { prefix = 'claude_sessions' }: PostgresSessionStoreOptions = {}) {
    if (typeof client?.query !== 'function') {
      throw new TypeError('PostgresSessionStore takes a pg Pool or Client as its first argument');
    }
    if (typeof prefix !== 'string' || !/^[a-z_][a-z0-9_]{0,29}$/.test(prefix)) {
      throw new TypeError('prefix must be 1 to 30 of a-z, 0-9 and _, and not begin with a digit');
    }
    this.client = client;
    this.prefix = prefix;
    this.sql = statementsFor(prefix);
  }

  append(key: SessionKey, entries: SessionStoreEntry[]): Promise<void> {
    return this.writer.append(key, entries, (stored, fingerprints) => this.inspect(stored, fingerprints));
  }

  async load(key: SessionKey): Promise<SessionStoreEntry[] | null> {
    const { project, session, subpath } = storedKey(key);
    const rows = await this.read<{ entry: string }>(this.sql.load, [project, session, subpath]);
    return rows.length > 0 ? rows.map((row) => JSON.parse(row.entry)) : null;
  }

  async listSessions(projectKey: string): Promise<Array<{ sessionId: string; mtime: number }>> {
    return (await this.read<SessionRow>(this.sql.sessions, [storedProject(projectKey)])).map(sessionOf);
  }

  async listSessionSummaries(projectKey: string): Promise<SessionSummaryEntry[]> {
    const rows = await this.read<SessionRow & { summary: string }>(this.sql.summaries, [
      storedProject(projectKey),
    ]);
    return rows.map((row) => ({ ...sessionOf(row), data: JSON.parse(row.summary) }));
  }

  async delete(key: SessionKey): Promise<void> {
    const stored = storedKey(key);
    const { project, session, subpath } = stored;
    await this.writer.inTurn(stored, async () => {
      const deleted = subpath
        ? await this.write(this.sql.deleteSubpath, [project, session, subpath])
        : await this.write(this.sql.deleteSession, [project, session]);
      return deleted !== 'conflict';
    });
  }

  async listSubkeys(key: { projectKey: string; sessionId: string }): Promise<string[]> {
    const { project, session } = storedKey(key);
    const rows = await this.read<{ subpath: string }>(this.sql.subpaths, [project, session]);
    return rows.map((row) => unescapeName(row.subpath)).sort();
  }

  private async inspect({ project, session, subpath }: StoredKey, batch: string[]): Promise<Snapshot> {
    const [found] = await this.read<TranscriptRow>(this.sql.inspect, [project, session, subpath, batch]);
    return {
      known: found?.known?.split(' ') ?? [],
      summary: found?.summary ?? null,
      commit: async (rows, summary) => {
        const content = [rows.map((row) => row.fingerprint), rows.map((row) => row.line).join('\n'), summary];
        const inserted = found
          ? await this.write(this.sql.extend, [...content, found.id, found.length])
          : await this.write(this.sql.begin, [...content, project, session, subpath]);
        return inserted === rows.length;
      },
    };
  }

  private async read<Row>(statement: string, values: unknown[]): Promise<Row[]> {
    await this.ready();
    return (await this.client.query(statement, values)).rows as Row[];
  }

  /** How many rows changed. */
  private async write(statement: string, values: unknown[]): Promise<number | null | 'conflict'> {
    await this.ready();
    return this.client.query(statement, values).then(({ rowCount }) => rowCount, rethrowUnlessConflict);
  }

  private ready(): Promise<void> {
    return (this.tablesChecked ??= this.checkTables().catch((error: unknown) => {
      this.tablesChecked = undefined;
      throw error;
    }));
  }

  private async checkTables(): Promise<void> {
    // Looks first, so that a role without the right to create tables can use those that exist.
    if ((await this.client.query(this.sql.exists)).rows.length === 0) {
      // After a conflict, the tables are there: another worker made them.
      await this.client.query(this.sql.create).catch(rethrowUnlessConflict);
    }
    const [row] = (await this.client.query(this.sql.format)).rows as { version: unknown }[];
    checkFormat(row?.version, `The table ${this.prefix}_format`);
  }
}

function sessionOf(row: SessionRow): { sessionId: string; mtime: number } {
  return { sessionId: unescapeName(row.session_id), mtime: Number(row.mtime) };
}

function rethrowUnlessConflict(error: unknown): 'conflict' {
  if ((error as { code?: unknown } | undefined)?.code === SERIALIZATION_FAILURE) return 'conflict';
  throw error;
}
