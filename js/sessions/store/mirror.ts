// Takes a running session's entries to the store: in order, in batches, and with retries.
import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import { StoreTimeout, withDeadline } from './deadline.js';
import type { SessionStore } from './types.js';

const MAX_PENDING_ENTRIES = 500;
const MAX_PENDING_BYTES = 1 << 20;
const APPEND_TIMEOUT_MS = 60_000;
const RETRY_PAUSES_MS = [200, 800];

export interface MirrorListener {
  /** This much of what was added is no longer held. */
  released(bytes: number): void;
  /** A batch was given up. */
  lost(key: SessionKey, error: unknown): void;
}

interface Batch {
  key: SessionKey;
  entries: SessionStoreEntry[];
  bytes: number;
}

export class Mirror {
  readonly #store: SessionStore;
  readonly #isEager: boolean;
  readonly #listener: MirrorListener;
  readonly #pending = new Map<string, Batch>();
  #pendingEntries = 0;
  #pendingBytes = 0;
  #written: Promise<void> = Promise.resolve();
  #isFinishing = false;
  /** Set by a timeout at the end, when each further batch would hold up the app for as long again. */
  #finalTimeout: StoreTimeout | undefined;

  constructor(store: SessionStore, isEager: boolean, listener: MirrorListener) {
    this.#store = store;
    this.#isEager = isEager;
    this.#listener = listener;
  }

  add(key: SessionKey, entries: SessionStoreEntry[], bytes: number): void {
    const name = JSON.stringify(key);
    const batch = this.#pending.get(name) ?? { key, entries: [], bytes: 0 };
    this.#pending.set(name, batch);
    for (const entry of entries) batch.entries.push(entry);
    batch.bytes += bytes;
    this.#pendingEntries += entries.length;
    this.#pendingBytes += bytes;
    const isFull = this.#pendingEntries > MAX_PENDING_ENTRIES || this.#pendingBytes > MAX_PENDING_BYTES;
    if (this.#isEager || isFull) void this.flush();
  }

  /** Resolves once all that was added so far is stored or lost. Never rejects. */
  flush(): Promise<void> {
    for (const batch of this.#pending.values()) this.#written = this.#written.then(() => this.#write(batch));
    this.#pending.clear();
    this.#pendingEntries = this.#pendingBytes = 0;
    return this.#written;
  }

  /** The query is ending: from now on, one timeout gives up all that is left. */
  windDown(): void {
    this.#isFinishing = true;
  }

  async #write({ key, entries, bytes }: Batch): Promise<void> {
    try {
      if (this.#finalTimeout) throw this.#finalTimeout;
      if (entries.length > 0) await this.#appendWithRetries(key, entries);
    } catch (error) {
      if (this.#isFinishing && error instanceof StoreTimeout) this.#finalTimeout = error;
      this.#listener.lost(key, error);
    }
    this.#listener.released(bytes);
  }

  async #appendWithRetries(key: SessionKey, entries: SessionStoreEntry[]): Promise<void> {
    const deadline = { method: 'append', ms: APPEND_TIMEOUT_MS, sessionId: key.sessionId };
    const append = (): Promise<void> => withDeadline(() => this.#store.append(key, entries), deadline);
    for (const pause of RETRY_PAUSES_MS) {
      try {
        return await append();
      } catch (error) {
        // That call may still go through, and a second one would then race it.
        if (error instanceof StoreTimeout) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    return append();
  }
}
