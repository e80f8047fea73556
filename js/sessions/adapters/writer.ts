import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import { foldSessionSummary } from '../store/summary.js';
import { rowsOf, storedKey } from './format.js';
import type { Row, StoredKey } from './format.js';

const MAX_ATTEMPTS = 200;
const MAX_PAUSE_MS = 100;

/** One look at a transcript, and a write that takes effect only if that look still holds. */
export interface Snapshot {
  /** Those of the batch's fingerprints that are already stored. */
  known: string[];
  /** The summary's `data` as JSON. */
  summary: string | null;
  /** Stores all of it or nothing. False if another writer came first. */
  commit(rows: Row[], summary: string | null): Promise<boolean>;
}

export type Inspect = (key: StoredKey, fingerprints: string[]) => Promise<Snapshot>;

/**
 * Orders one store's writes, and appends by compare-and-set. The summary is folded here and not on the server, so a
 * lock would have to be held across round trips, by a process that may die.
 */
export class Writer {
  readonly #lastWrites = new Map<string, Promise<unknown>>();

  async append(key: SessionKey, entries: SessionStoreEntry[], inspect: Inspect): Promise<void> {
    const stored = storedKey(key);
    const rows = rowsOf(entries);
    if (rows.length === 0) return;
    const fingerprints = rows.map((row) => row.fingerprint);

    await this.inTurn(stored, async () => {
      const snapshot = await inspect(stored, fingerprints);
      const known = new Set(snapshot.known);
      const fresh = rows.filter((row) => !known.has(row.fingerprint));
      if (fresh.length === 0) return true;
      return snapshot.commit(fresh, stored.subpath ? null : fold(snapshot.summary, key, fresh));
    });
  }

  /** After the earlier writes to the same session, runs `attempt` until it returns true. */
  inTurn(key: StoredKey, attempt: () => Promise<boolean>): Promise<void> {
    const session = `${key.project}:${key.session}`;
    const write = (this.#lastWrites.get(session) ?? Promise.resolve()).then(() => untilWon(attempt));
    const forget = (): void => {
      if (this.#lastWrites.get(session) === settled) this.#lastWrites.delete(session);
    };
    const settled: Promise<void> = write.then(forget, forget);
    this.#lastWrites.set(session, settled);
    return write;
  }
}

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
