// The sessions of a store that one run holds as their only writer.
import { join } from 'node:path';
import type { SessionKey } from '../../../index.js';
import { DEFAULT_PATIENCE_MS, tempFolder, tryLock } from '../disk/lock.js';
import { withDeadline } from './deadline.js';
import { sessionName } from './key.js';
import type { SessionStore } from './types.js';

export interface HeldLease {
  /** For `append`. Absent if the store has no leases, and a lock on this machine stands in. */
  id?: string;
  release(): void | Promise<void>;
}

export class Leases {
  readonly #store: SessionStore;
  readonly #lost: (key: SessionKey) => void;
  /** Those that are held or being asked for. */
  readonly #leases = new Map<string, Promise<HeldLease | null>>();
  readonly #held = new Set<HeldLease>();
  #isClosed = false;

  /** `lost` is called when another writer has taken a session over. */
  constructor(store: SessionStore, lost: (key: SessionKey) => void) {
    this.#store = store;
    this.#lost = lost;
  }

  /** The lease on the key's session, which is kept alive from now on. `null` if another writer has it. */
  take({ projectKey, sessionId }: SessionKey): Promise<HeldLease | null> {
    const key = { projectKey, sessionId };
    const name = sessionName(key);
    const known = this.#leases.get(name);
    if (known) return known;
    const taking = this.#acquire(key).then((lease) => {
      if (!lease) this.#leases.delete(name);
      else if (this.#isClosed) void lease.release();
      else this.#held.add(lease);
      return lease;
    });
    taking.catch(() => this.#leases.delete(name));
    this.#leases.set(name, taking);
    return taking;
  }

  async release(key: SessionKey): Promise<void> {
    const lease = await this.#leases.get(sessionName(key));
    this.#leases.delete(sessionName(key));
    if (lease && this.#held.delete(lease)) await lease.release();
  }

  /** Never rejects. A lease that is granted after this is given back at once. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#held].map((lease) => lease.release()));
  }

  async #acquire(key: SessionKey): Promise<HeldLease | null> {
    if (!this.#store.acquire) {
      const { createHash }: typeof import('node:crypto') = require('node:crypto');
      const hash = createHash('sha256').update(sessionName(key)).digest('hex');
      return tryLock(join(tempFolder(), `claude-session-${hash}`));
    }
    const lease = await this.#store.acquire({ ...key });
    if (!lease) return null;
    const ttlMs = Math.min(lease.ttlMs, DEFAULT_PATIENCE_MS);
    let isReleased = false;
    const renew = async (): Promise<void> => {
      if ((await lease.renew()) === false && !isReleased) this.#lost(key);
    };
    // A store that can't be reached says nothing of who holds the lease, and the appends are fenced meanwhile.
    const timer = setInterval(() => renew().catch(() => {}), ttlMs / 4).unref();
    return {
      id: lease.id,
      release() {
        isReleased = true;
        clearInterval(timer);
        // One that can't be given back runs out by itself.
        return withDeadline(() => lease.release(), { method: 'release', ms: ttlMs }).catch(() => {});
      },
    };
  }
}

/** Appends under a lease. A store without leases gets the two arguments that it was written for. */
export function appendUnder(
  { id }: HeldLease,
  store: SessionStore,
  ...[key, entries]: Parameters<SessionStore['append']>
): Promise<void> {
  return id === undefined ? store.append(key, entries) : store.append(key, entries, { lease: id });
}
