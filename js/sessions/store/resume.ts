// Brings a session from the store to where the CLI can resume it.
import type { Options, SessionKey, SessionStoreEntry } from '../../../index.js';
import type { ResumeFolder } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import { isSessionId, pageOfSessions } from '../jsonl.js';
import { warn } from '../../common/warn.js';
import type { CliPaths } from './cli-paths.js';
import { withDeadline } from './deadline.js';
import { CONCURRENT_LOADS, loadEntries, toJsonl } from './jsonl.js';
import type { SessionStore } from './types.js';

const DEFAULT_LOAD_TIMEOUT_MS = 60_000;

export interface StoredSession {
  key: SessionKey;
  entries: SessionStoreEntry[];
}

/** Each read gives up at `loadTimeoutMs`, or when the signal aborts. */
export class SessionLoader {
  readonly #store: SessionStore;
  readonly #limits: { ms: number; signal: AbortSignal };

  constructor(store: SessionStore, { loadTimeoutMs }: Options, signal: AbortSignal) {
    this.#store = store;
    this.#limits = { ms: loadTimeoutMs ?? DEFAULT_LOAD_TIMEOUT_MS, signal };
  }

  async session(key: SessionKey): Promise<StoredSession | undefined> {
    const entries = await this.#load(key);
    return entries.length > 0 ? { key, entries } : undefined;
  }

  /** The conversation that `continue` means. */
  async latestSession(projectKey: string): Promise<StoredSession | undefined> {
    const listed = await this.#read('listSessions', undefined, async () =>
      this.#store.listSessions?.(projectKey),
    );
    const rows = (listed ?? [])
      .filter((row) => isSessionId(row.sessionId))
      .map(({ sessionId, mtime }) => ({ sessionId, summary: '', lastModified: Number(mtime) }));
    for (const { sessionId } of pageOfSessions(rows, {})) {
      const found = await this.session({ projectKey, sessionId });
      // A subagent's transcript is no conversation, nor is a title that was given to an unknown id.
      if (found?.entries.some((entry) => entry?.type === 'user' && entry.isSidechain !== true)) return found;
    }
    return undefined;
  }

  /** Writes a session and its subagents into a temporary config folder. */
  async layOut({ key, entries }: StoredSession, { configDir, stateFile }: CliPaths): Promise<ResumeFolder> {
    const listed = await this.#read('listSubkeys', key, async () => this.#store.listSubkeys?.({ ...key }));
    const subpaths = [...(listed ?? [])];
    const others: [string, string][] = [];
    while (subpaths.length > 0) {
      const loads = subpaths.splice(0, CONCURRENT_LOADS).map(async (subpath) => {
        others.push([subpath, toJsonl(await this.#load({ ...key, subpath }))]);
      });
      await Promise.all(loads);
    }

    const { tmpdir }: typeof import('node:os') = require('node:os');
    const request = { ...key, tempDir: tmpdir(), configDir, stateFile, main: toJsonl(entries), others };
    const folder = await native.createResumeFolder(request);
    for (const subpath of folder.refused) {
      warn(
        'CLAUDE_SDK_UNSAFE_SUBPATH',
        `Session ${key.sessionId} is resumed without the subpath ${JSON.stringify(subpath)}: ` +
          "it is no plain path inside the session's folder",
      );
    }
    return folder;
  }

  #load(key: SessionKey): Promise<SessionStoreEntry[]> {
    return this.#read('load', key, () => loadEntries(this.#store, { ...key }));
  }

  #read<Result>(method: string, key: SessionKey | undefined, call: () => Promise<Result>): Promise<Result> {
    return withDeadline(call, { ...this.#limits, method, sessionId: key?.sessionId });
  }
}
