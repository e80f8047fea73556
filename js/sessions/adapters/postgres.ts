import type { SessionKey, SessionStore, SessionSummaryEntry } from '../../../index.js';
import { warn } from '../../common/warn.js';
import { checkFormat, storedKey, storedProject, type StoredKey, unescapeName } from './format.js';
import { type Statements, statementsFor } from './postgres-sql.js';
import { DurableStore } from './durable.js';
import type { DurableStoreOptions, LeaseAction, Page, Snapshot } from './durable.js';

/** What the store needs of a pg `Pool` or `Client`. */
export type PostgresClient = {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[]; rowCount: number | null }>;
};

export type PostgresSessionStoreOptions = DurableStoreOptions & {
  /** Begins the name of each table: up to 30 of `a-z`, `0-9` and `_`. Defaults to `claude_sessions`. */
  prefix?: string;
  /** The schema of the tables. Defaults to the first on the search path. */
  schema?: string;
};

type TranscriptRow = Record<'id' | 'length' | 'summary' | 'known' | 'lease', string | null>;
type SessionRow = { session_id: string; mtime: string };

/** How a lost race shows at the stricter isolation levels. */
const SERIALIZATION_FAILURE = '40001';

/**
 * Keeps sessions in PostgreSQL, in three tables that it creates on first use. Appends are atomic, and a retried one
 * adds nothing twice. The client stays yours to connect and close.
 */
export class PostgresSessionStore extends DurableStore implements SessionStore {
  private readonly client: PostgresClient;
  private readonly prefix: string;
  private readonly sql: Statements;
  private readonly schema: string | undefined;

  constructor(
    client: PostgresClient,
    { prefix = 'claude_sessions', schema, leaseMs }: PostgresSessionStoreOptions = {},
  ) {
    super(leaseMs);
    if (typeof client?.query !== 'function') {
      throw new TypeError('PostgresSessionStore takes a pg Pool or Client as its first argument');
    }
    if (typeof prefix !== 'string' || !/^[a-z_][a-z0-9_]{0,29}$/.test(prefix)) {
      throw new TypeError('prefix must be 1 to 30 of a-z, 0-9 and _, and not begin with a digit');
    }
    if (schema !== undefined && (typeof schema !== 'string' || !/^[^\0]+$/.test(schema))) {
      throw new TypeError('schema must be a non-empty string');
    }
    this.client = client;
    this.schema = schema;
    this.sql = statementsFor(prefix, schema);
    this.prefix = prefix;
  }

  async listSessions(projectKey: string): Promise<Array<{ sessionId: string; mtime: number }>> {
    return (await this.read<SessionRow>('sessions', [storedProject(projectKey)])).map(sessionOf);
  }

  async listSessionSummaries(projectKey: string): Promise<SessionSummaryEntry[]> {
    const rows = await this.read<SessionRow & { summary: string }>('summaries', [storedProject(projectKey)]);
    return rows.map((row) => ({ ...sessionOf(row), data: JSON.parse(row.summary) }));
  }

  async delete(key: SessionKey): Promise<void> {
    const stored = storedKey(key);
    const { project, session, subpath } = stored;
    if (subpath) await this.change(stored, 'deleteSubpath', [project, session, subpath]);
    else await this.change(stored, 'deleteSession', [project, session]);
  }

  async listSubkeys(key: { projectKey: string; sessionId: string }): Promise<string[]> {
    const { project, session } = storedKey(key);
    const rows = await this.read<{ subpath: string }>('subpaths', [project, session]);
    return rows.map((row) => unescapeName(row.subpath)).sort();
  }

  /** @internal */
  async publish(draft: SessionKey, summary: string): Promise<void> {
    const key = storedKey(draft);
    await this.change(key, 'publish', [key.project, key.session, key.subpath, summary]);
  }

  /** @internal */
  protected async readPage({ project, session, subpath }: StoredKey, position: number): Promise<Page> {
    const [page] = await this.read<Record<keyof Page, string>>('page', [project, session, subpath, position]);
    return { length: Number(page?.length ?? 0), count: Number(page?.count ?? 0), text: page?.text ?? '' };
  }

  /** @internal */
  protected async lease(action: LeaseAction, key: StoredKey, id: string, ms: number): Promise<boolean> {
    const values = [key.project, key.session, id, ...(action === 'release' ? [] : [ms])];
    const changed = await this.write(action, values);
    return changed === 'conflict' ? this.lease(action, key, id, ms) : changed === 1;
  }

  /** @internal */
  protected async inspect({ project, session, subpath }: StoredKey, batch: string[]): Promise<Snapshot> {
    const [found] = await this.read<TranscriptRow>('inspect', [project, session, subpath, batch]);
    return {
      known: found?.known?.split(' ') ?? [],
      summary: found?.summary ?? null,
      lease: found?.lease ?? undefined,
      commit: async (rows, summary, lease) => {
        const [fingerprints, lines] = [rows.map((row) => row.fingerprint), rows.map((row) => row.line)];
        const values = [project, session, lease ?? null, fingerprints, lines.join('\n'), summary];
        const inserted = found?.id
          ? await this.write('extend', [...values, found.id, found.length])
          : await this.write('begin', [...values, subpath]);
        return inserted === rows.length;
      },
    };
  }

  /** @internal */
  protected async prepare(): Promise<void> {
    const table = `${this.prefix}_format`;
    const { rows } = await this.client.query(this.sql.schemas, [table, this.schema ?? null]);
    const { own, others } = rows[0] as Record<'own' | 'others', string | null>;
    if (others && !this.schema) {
      warn(
        'CLAUDE_SDK_STORE_SCHEMA',
        `PostgresSessionStore keeps to the first schema of the search path, and not to the tables in ${others}. ` +
          'Set its schema option to say which you mean',
      );
    }
    // It looks first, so that a role without the right to create tables can use those that exist.
    // After a conflict they are there: another worker made them.
    if (!own) await this.client.query(this.sql.create).catch(rethrowUnlessConflict);
    const [row] = (await this.client.query(this.sql.format)).rows as { version: unknown }[];
    checkFormat(row?.version, `The table ${table}`);
  }

  private async read<Row>(statement: keyof Statements, values: unknown[]): Promise<Row[]> {
    await this.ready();
    return (await this.client.query(this.sql[statement], values)).rows as Row[];
  }

  /** Writes in the session's turn, and again after a conflict. */
  private change(key: StoredKey, statement: keyof Statements, values: unknown[]): Promise<void> {
    return this.inTurn(key, async () => (await this.write(statement, values)) !== 'conflict');
  }

  /** How many rows changed. */
  private async write(statement: keyof Statements, values: unknown[]): Promise<number | null | 'conflict'> {
    await this.ready();
    return this.client
      .query(this.sql[statement], values)
      .then(({ rowCount }) => rowCount, rethrowUnlessConflict);
  }
}

function sessionOf(row: SessionRow): { sessionId: string; mtime: number } {
  return { sessionId: unescapeName(row.session_id), mtime: Number(row.mtime) };
}

function rethrowUnlessConflict(error: unknown): 'conflict' {
  if ((error as { code?: unknown } | undefined)?.code === SERIALIZATION_FAILURE) return 'conflict';
  throw error;
}
