// The sessions in the config folder of one run: which of them its options mean, and which it holds as their writer.
import { join } from 'node:path';
import type { Options } from '../../../index.js';
import type { Place } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import { type Lock, sdkFolder, tryLock } from './lock.js';
import { placeOf } from './place.js';
import { readListing } from './results.js';

export class LocalSessions {
  readonly place: Place;
  readonly #appSpawns: boolean;
  readonly #locks = new Map<string, Lock>();

  constructor({ cwd, env, spawnClaudeCodeProcess }: Options) {
    this.place = placeOf({ dir: cwd || '.' }, env ?? process.env);
    this.#appSpawns = Boolean(spawnClaudeCodeProcess);
  }

  sdkFolder(): string {
    return sdkFolder(this.place.configDir, this.#appSpawns);
  }

  /** The id of the one session with this title, or without a title of the latest. */
  async find(title: string | undefined): Promise<string | undefined> {
    const options = JSON.stringify(title ? {} : { limit: 1, includeWorktrees: false });
    // A listing covers the named folder and that of `dir`. This CLI has only the first, so `dir` must match nothing.
    const place = this.place.projectDirName
      ? { ...this.place, dir: join(this.place.configDir, 'sdk') }
      : this.place;
    const listed = readListing(await new native.DiskSessions(place).list(options));
    const wanted = title?.trim().toLowerCase();
    const found = title ? listed.filter((row) => row.customTitle?.toLowerCase() === wanted) : listed;
    return found.length === 1 ? found[0]!.sessionId : undefined;
  }

  /** Whether this run now holds the session. */
  tryLock(sessionId: string): boolean {
    const lock = this.#locks.get(sessionId) ?? tryLock(join(this.sdkFolder(), sessionId));
    if (lock) this.#locks.set(sessionId, lock);
    return lock !== null;
  }

  unlockAll(): void {
    for (const lock of this.#locks.values()) lock.release();
    this.#locks.clear();
  }
}
