// Takes a running session's entries to the store: in order, one batch at a time, and never past one that failed.
import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import { type SessionError, sessionError } from '../../common/errors.js';
import { messageOf } from '../../common/warn.js';
import { appendUnder, type Leases } from './leases.js';
import type { SessionStore } from './types.js';
import { UnsavedFile } from './unsaved.js';

const MAX_BATCH_ENTRIES = 500;
const MAX_BATCH_BYTES = 1 << 20;
/** How long the store may take over one batch, retries included. */
const SAVE_TIMEOUT_MS = 60_000;
const FIRST_PAUSE_MS = 100;
const MAX_PAUSE_MS = 2000;

interface MirrorOwner {
  /** Where to keep what the store does not take. */
  unsavedFolder(): string;
  /** This much of what was added is no longer held. */
  released(bytes: number): void;
  /** Called once at most. Nothing is stored after it. */
  failed(error: SessionError): void;
}

interface Batch {
  key: SessionKey;
  entries: SessionStoreEntry[];
  bytes: number;
}

export class Mirror {
  readonly #store: SessionStore;
  readonly #leases: Leases;
  readonly #isEager: boolean;
  readonly #owner: MirrorOwner;
  /** All that are not yet stored, in order. */
  readonly #batches = new Set<Batch>();
  /** For each transcript, the batch that new entries join until its append begins. */
  readonly #filling = new Map<string, Batch>();
  /** The batches that wait for a flush, and their size. */
  #unflushed: Batch[] = [];
  #unflushedBytes = 0;
  #written: Promise<void> = Promise.resolve();
  /** Ends the wait for the append that is under way. */
  #abandonAppend: (() => void) | undefined;
  /** After a failure, entries go here. */
  #unsaved: UnsavedFile | undefined;
  #isClosed = false;

  constructor(store: SessionStore, leases: Leases, isEager: boolean, owner: MirrorOwner) {
    this.#store = store;
    this.#leases = leases;
    this.#isEager = isEager;
    this.#owner = owner;
  }

  get hasFailed(): boolean {
    return this.#unsaved !== undefined;
  }

  add(key: SessionKey, entries: SessionStoreEntry[], bytes: number): void {
    if (this.#unsaved || entries.length === 0) {
      this.#unsaved?.write(key, entries);
      return this.#owner.released(bytes);
    }
    const name = JSON.stringify(key);
    let batch = this.#filling.get(name);
    if (!batch) {
      batch = { key, entries: [], bytes: 0 };
      this.#filling.set(name, batch);
      this.#batches.add(batch);
      this.#unflushed.push(batch);
    }
    for (const entry of entries) batch.entries.push(entry);
    batch.bytes += bytes;
    this.#unflushedBytes += bytes;
    const isFull = batch.entries.length > MAX_BATCH_ENTRIES || batch.bytes > MAX_BATCH_BYTES;
    if (isFull) this.#filling.delete(name);
    if (this.#isEager || isFull || this.#unflushedBytes > MAX_BATCH_BYTES) void this.flush();
  }

  /** Resolves once all that was added so far is stored, or the mirror has failed. Never rejects. */
  flush(): Promise<void> {
    for (const batch of this.#unflushed) this.#written = this.#written.then(() => this.#write(batch));
    this.#unflushed = [];
    this.#unflushedBytes = 0;
    return this.#written;
  }

  /** For when nothing more will be added. Never rejects. */
  async close(): Promise<void> {
    await this.flush();
    this.#isClosed = true;
    this.#unsaved?.close();
  }

  loseLease({ sessionId }: SessionKey): void {
    const problem = `Another writer took over session ${sessionId}, because this one did not renew its lease in time`;
    this.#fail('lease_lost', sessionId, problem);
  }

  async #write(batch: Batch): Promise<void> {
    if (this.#unsaved) return;
    const name = JSON.stringify(batch.key);
    if (this.#filling.get(name) === batch) this.#filling.delete(name);

    const { sessionId } = batch.key;
    let cause: unknown = new Error('append() did not answer');
    const timer = setTimeout(() => {
      const problem = `Session ${sessionId} could not be saved to the sessionStore in ${SAVE_TIMEOUT_MS / 1000} s`;
      this.#fail('save_failed', sessionId, `${problem}: ${messageOf(cause)}`, cause);
    }, SAVE_TIMEOUT_MS);
    await new Promise<void>((resolve) => {
      this.#abandonAppend = resolve;
      void this.#appendUntilStored(batch, (error) => (cause = error)).then(resolve);
    });
    clearTimeout(timer);
    if (this.#batches.delete(batch)) this.#owner.released(batch.bytes);
  }

  /** A call that hangs is not made again: it may still go through, and a second one would race it. */
  async #appendUntilStored({ key, entries }: Batch, refused: (error: unknown) => void): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; !this.#unsaved; pause = Math.min(pause * 2, MAX_PAUSE_MS)) {
      try {
        const lease = await this.#leases.take(key);
        if (!lease) throw new Error('another writer holds the session');
        return this.#unsaved ? undefined : await appendUnder(lease, this.#store, key, entries);
      } catch (error) {
        refused(error);
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }

  #fail(errorClass: string, sessionId: string, problem: string, cause?: unknown): void {
    if (this.#unsaved || this.#isClosed) return;
    const unsaved = (this.#unsaved = new UnsavedFile(this.#owner.unsavedFolder(), sessionId));
    for (const { key, entries, bytes } of this.#batches) {
      unsaved.write(key, entries);
      this.#owner.released(bytes);
    }
    this.#batches.clear();
    this.#filling.clear();
    this.#abandonAppend?.();
    const message = `${problem}. ${unsaved.describe()}`;
    this.#owner.failed(sessionError(errorClass, message, { sessionId, unsavedPath: unsaved.path }, cause));
  }
}
