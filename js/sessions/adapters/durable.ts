// What the Redis and the PostgreSQL store share.
import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import { leaseEnded } from '../store/key.js';
import { offerShortcuts } from '../store/shortcuts.js';
import { foldSessionSummary } from '../store/summary.js';
import type { SessionLease } from '../store/types.js';
import { rowsOf, storedKey } from './format.js';
import type { Row, StoredKey } from './format.js';

const MAX_ATTEMPTS = 200;
const MAX_PAUSE_MS = 100;

export type DurableStoreOptions = {
  /** How long a session stays taken after its writer has died or stalled, in milliseconds. Defaults to 10,000. */
  leaseMs?: number;
};

/** @internal One look at a transcript, and a write that takes effect only if that look still holds. */
export interface Snapshot {
  /** Those of the batch's fingerprints that are already stored. */
  known: string[];
  /** The summary's `data` as JSON. */
  summary: string | null;
  /** The id of the session's latest lease. */
  lease: string | undefined;
  /** Stores all of it or nothing. False if another writer came first, or `lease` is no longer the latest. */
  commit(rows: Row[], summary: string | null, lease: string | undefined): Promise<boolean>;
}

/** @internal Some lines of a transcript. */
export interface Page {
  /** Without a final line ending. */
  text: string;
  count: number;
  /** How many the whole transcript has. */
  length: number;
}

/** @internal */
export type LeaseAction = 'acquire' | 'renew' | 'release';

/**
 * Orders one store's writes, and appends by compare-and-set. The summary is folded here and not on the server, and
 * not every writer has the lease: a title can be set while a query runs.
 */
export abstract class DurableStore {
  // Not `#private`: tests and tracers wrap stores in proxies, which cannot reach such fields.
  private readonly leaseMs: number;
  private readonly lastWrites = new Map<string, Promise<unknown>>();
  private prepared: Promise<void> | undefined;

  constructor(leaseMs = 10_000) {
    if (!Number.isInteger(leaseMs) || leaseMs < 100 || leaseMs > 2 ** 31) {
      throw new TypeError('leaseMs must be a whole number of milliseconds, from 100 up');
    }
    this.leaseMs = leaseMs;
  }

  async append(key: SessionKey, entries: SessionStoreEntry[], options?: { lease?: string }): Promise<void> {
    const [stored, rows, lease] = [storedKey(key), rowsOf(entries), options?.lease];
    if (rows.length === 0) return;
    const fingerprints = rows.map((row) => row.fingerprint);

    await this.inTurn(stored, async () => {
      const snapshot = await this.inspect(stored, fingerprints);
      const known = new Set(snapshot.known);
      const fresh = rows.filter((row) => !known.has(row.fingerprint));
      if (fresh.length === 0) return true;
      if (lease && lease !== snapshot.lease) throw leaseEnded(key);
      return snapshot.commit(fresh, stored.subpath ? null : fold(snapshot.summary, key, fresh), lease);
    });
  }

  async load(key: SessionKey): Promise<SessionStoreEntry[] | null> {
    const entries: SessionStoreEntry[] = [];
    for await (const page of this.loadPages(key)) {
      for (const line of page.split('\n').slice(0, -1)) entries.push(JSON.parse(line));
    }
    return entries.length > 0 ? entries : null;
  }

  async acquire(key: { projectKey: string; sessionId: string }): Promise<SessionLease | null> {
    const [stored, id, ttlMs] = [storedKey(key), crypto.randomUUID(), this.leaseMs];
    const ask = (action: LeaseAction): Promise<boolean> => this.lease(action, stored, id, ttlMs);
    if (!(await ask('acquire'))) return null;
    return { id, ttlMs, renew: () => ask('renew'), release: async () => void (await ask('release')) };
  }

  /** @internal A transcript only grows, so its pages fit together. What is added after the first may be left out. */
  async *loadPages(key: SessionKey): AsyncGenerator<string> {
    const stored = storedKey(key);
    for (let position = 0, end = Infinity; position < end;) {
      const { text, count, length } = await this.readPage(stored, position);
      if (position === 0) end = length;
      if (length < end) throw new Error(`Session ${key.sessionId} was deleted while it was being read`);
      if (count === 0) return;
      position += count;
      yield `${text}\n`;
    }
  }

  /** @internal */
  abstract publish(draft: SessionKey, summary: string): Promise<void>;
  /** @internal Checks the stored format, and makes what is missing. */
  protected abstract prepare(): Promise<void>;
  /** @internal */
  protected abstract inspect(key: StoredKey, fingerprints: string[]): Promise<Snapshot>;
  /** @internal The lines after the first `position`. */
  protected abstract readPage(key: StoredKey, position: number): Promise<Page>;
  /** @internal Whether it took effect. */
  protected abstract lease(action: LeaseAction, key: StoredKey, id: string, ms: number): Promise<boolean>;

  /** @internal */
  protected ready(): Promise<void> {
    return (this.prepared ??= this.prepare().catch((error: unknown) => {
      this.prepared = undefined;
      throw error;
    }));
  }

  /** @internal After the earlier writes to the same session, runs `attempt` until it returns true. */
  protected inTurn(key: StoredKey, attempt: () => Promise<boolean>): Promise<void> {
    const session = `${key.project}:${key.session}`;
    const write = (this.lastWrites.get(session) ?? Promise.resolve()).then(() => untilWon(attempt));
    const forget = (): void => {
      if (this.lastWrites.get(session) === settled) this.lastWrites.delete(session);
    };
    const settled: Promise<void> = write.then(forget, forget);
    this.lastWrites.set(session, settled);
    return write;
  }
}

offerShortcuts(DurableStore.prototype);

async function untilWon(attempt: () => Promise<boolean>): Promise<void> {
  for (let lost = 0; lost < MAX_ATTEMPTS; lost++) {
    if (await attempt()) return;
    await sleep(Math.random() * Math.min(2 ** lost, MAX_PAUSE_MS));
  }
  throw new Error(
    `Nothing was written: other writers changed the session first, ${MAX_ATTEMPTS} times in a row`,
  );
}

function fold(summary: string | null, key: SessionKey, rows: Row[]): string {
  const prev =
    summary === null ? undefined : { sessionId: key.sessionId, mtime: 0, data: JSON.parse(summary) };
  const entries = rows.map((row) => row.entry);
  return JSON.stringify(foldSessionSummary(prev, key, entries).data);
}
