import type { SessionKey, SessionStoreEntry, SessionSummaryEntry } from '../../../index.js';

/**
 * Keeps a second copy of transcripts away from the local disk, so that another machine can read or resume them.
 * Only `append` and `load` are required. Nothing expires by itself: retention is up to the store.
 */
export type SessionStore = {
  /**
   * Adds entries to the end of a transcript, in the order of the calls.
   *
   * A call that rejects is made again with the same array, three times in all, so a store should ignore what it already
   * holds. A call that takes over 60 s is given up. Either failure ends in a `mirror_error` message.
   */
  append(key: SessionKey, entries: SessionStoreEntry[]): Promise<void>;
  /** A whole transcript, deeply equal to what was appended, or `null` if the key holds nothing. */
  load(key: SessionKey): Promise<SessionStoreEntry[] | null>;
  /** A project's main transcripts in any order, each with its last write in whole epoch milliseconds. `continue` needs it. */
  listSessions?(projectKey: string): Promise<Array<{ sessionId: string; mtime: number }>>;
  /**
   * The summaries that `append` keeps up with `foldSessionSummary`. They spare `listSessions()` one `load` per session.
   * Where writers can race, reading, folding and writing a summary must be one atomic step.
   */
  listSessionSummaries?(projectKey: string): Promise<SessionSummaryEntry[]>;
  /** Removes one subpath, or without `subpath` the session and all under it. If absent, `deleteSession()` does nothing. */
  delete?(key: SessionKey): Promise<void>;
  /** The subpaths of a session. If absent, a session is resumed without its subagents' transcripts. */
  listSubkeys?(key: { projectKey: string; sessionId: string }): Promise<string[]>;
};
