// Entries that a store did not take wait in a file: one line of JSON, `{ key, entries }`, for each batch.
import { join } from 'node:path';
import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import { required } from '../../common/arguments.js';
import { messageOf } from '../../common/warn.js';
import { DEFAULT_PATIENCE_MS, type Lock, tryLock, whenFree } from '../disk/lock.js';
import { forkEntries } from './fork.js';
import { checkStore } from './key.js';
import { appendUnder, type HeldLease, Leases } from './leases.js';
import { loadEntries, transcriptOf } from './load.js';
import type { SessionStore } from './types.js';

const fs = (): typeof import('node:fs') => require('node:fs');

/** @internal */
export class UnsavedFile {
  /** Absent if the file could not be made. */
  path: string | undefined;
  /** Keeps a recovery waiting until the CLI has written its last entry. */
  readonly #lock: Lock | null;
  #failure: string | undefined;

  constructor(folder: string, sessionId: string) {
    const path = join(folder, `unsaved-${sessionId}-${crypto.randomUUID().slice(0, 8)}.jsonl`);
    this.#lock = tryLock(path);
    this.#append(path, '');
    if (!this.#failure) this.path = path;
  }

  /** Synchronous, because the app may exit as soon as it has the error. */
  write(key: SessionKey, entries: SessionStoreEntry[]): void {
    if (this.path) this.#append(this.path, `${JSON.stringify({ key, entries })}\n`);
  }

  describe(): string {
    return this.#failure
      ? `Nor could the unsaved entries be kept in a file: ${this.#failure}`
      : `The unsaved entries are in ${this.path}, from which recoverUnsavedEntries() stores them`;
  }

  close(): void {
    this.#lock?.release();
  }

  #append(path: string, text: string): void {
    try {
      // Nothing goes past a gap here either.
      if (!this.#failure) fs().appendFileSync(path, text, { mode: 0o600 });
    } catch (error) {
      this.#failure = messageOf(error);
    }
  }
}

interface Unsaved {
  key: SessionKey;
  entries: SessionStoreEntry[];
}

/**
 * Stores the entries that a query could not save, and removes their file. After a failure it can be called again.
 *
 * If the conversation has gone on without them, they would hide its later turns. They are then stored as a fork.
 *
 * @param unsavedPath That of the query's `SessionError`.
 * @returns The session that now ends with the entries, or `undefined` if the file held none.
 */
export async function recoverUnsavedEntries(
  unsavedPath: string,
  store: SessionStore,
): Promise<{ sessionId: string } | undefined> {
  required('string', 'unsavedPath', unsavedPath);
  checkStore(store);
  const patience = { ms: DEFAULT_PATIENCE_MS };
  const leases = new Leases(store, () => {});
  const lock = await whenFree(unsavedPath, patience, () => tryLock(unsavedPath));
  try {
    let recovered: { sessionId: string } | undefined;
    for (const unsaved of await readUnsaved(unsavedPath)) {
      const { key } = unsaved;
      const lease = await whenFree(key.sessionId, patience, () => leases.take(key));
      const sessionId = await recover(store, lease, unsaved);
      if (!key.subpath || !recovered) recovered = { sessionId };
    }
    await fs().promises.rm(unsavedPath);
    return recovered;
  } finally {
    await leases.close();
    lock.release();
  }
}

/** What is unsaved of each transcript. */
async function readUnsaved(path: string): Promise<Iterable<Unsaved>> {
  const transcripts = new Map<string, Unsaved>();
  const lines = (await fs().promises.readFile(path, 'utf8')).split('\n');
  // A host that was killed may have left its last line unfinished.
  for (const line of lines.slice(0, -1)) {
    const { key, entries } = JSON.parse(line) as Partial<Unsaved>;
    if (!key?.sessionId || !Array.isArray(entries)) throw new Error(`${path} is no file of unsaved entries`);
    const name = JSON.stringify(key);
    transcripts.set(name, { key, entries: transcripts.get(name)?.entries.concat(entries) ?? entries });
  }
  return transcripts.values();
}

/** Gives the id of the session that has the entries. */
async function recover(store: SessionStore, lease: HeldLease, { key, entries }: Unsaved): Promise<string> {
  const stored = await loadEntries(store, key);
  // An append that seemed to fail may have gone through.
  const storedIds = new Set(stored.map((entry) => entry.uuid));
  let start = 0;
  for (const [at, { uuid }] of entries.entries()) {
    if (uuid && !storedIds.has(uuid)) break;
    if (uuid) start = at + 1;
  }
  const missing = entries.slice(start);

  // The conversation has not gone on if these entries link to its end, or to nothing at all.
  const isLinked = (entry: SessionStoreEntry): boolean => 'parentUuid' in entry;
  const end = stored.findLast(isLinked)?.uuid;
  const links = entries.flatMap((each) => [
    each.uuid,
    each.parentUuid,
    each.logicalParentUuid,
    each.leafUuid,
  ]);
  if (key.subpath || !end || links.includes(end) || !links.some(Boolean)) {
    if (missing.length > 0) await appendUnder(lease, store, key, missing);
  } else if (missing.some(isLinked)) {
    const fork = await forkEntries(store, key, await transcriptOf([...stored, ...missing]));
    // A write to the original keeps it the latest session, which is the one that `continue` takes.
    await appendUnder(lease, store, key, [{ type: 'recovered-as-fork', sessionId: key.sessionId, fork }]);
    return fork;
  }
  return key.sessionId;
}
