import type { SessionKey, SessionStoreEntry, SessionSummaryEntry } from '../../../index.js';

/**
 * Keeps a second copy of transcripts away from the local disk, so that another machine can read or resume them.
 * Only `append` and `load` are required. Nothing expires by itself: retention is up to the store.
 */
export type SessionStore = {
  /**
   * Adds entries to the end of a transcript, in the order of the calls.
   *
   * A call that rejects is made again with the same array for a minute, so a store should ignore what it already holds.
   * After that minute, or a call that hangs for as long, the query fails with a `SessionError`.
   *
   * `lease` is the `id` of a lease from `acquire`. If another has been granted since, write nothing, and reject.
   */
  append(key: SessionKey, entries: SessionStoreEntry[], options?: { lease?: string }): Promise<void>;
  /** A whole transcript, deeply equal to what was appended, or `null` if the key holds nothing. */
  load(key: SessionKey): Promise<SessionStoreEntry[] | null>;
  /** A project's main transcripts in any order, each with its last write in whole epoch milliseconds. `continue` needs it. */
  listSessions?(projectKey: string): Promise<Array<{ sessionId: string; mtime: number }>>;
  /**
   * The summaries that `append` keeps up with `foldSessionSummary`. They spare `listSessions()` one `load` per session.
   * Where writers can race, reading, folding and writing a summary must be one atomic step.
   */
  listSessionSummaries?(projectKey: string): Promise<SessionSummaryEntry[]>;
  /** Removes one subpath, or without `subpath` the session and all under it. If absent, `deleteSession()` rejects. */
  delete?(key: SessionKey): Promise<void>;
  /** The subpaths of a session. If absent, a session is resumed without its subagents' transcripts. */
  listSubkeys?(key: { projectKey: string; sessionId: string }): Promise<string[]>;
  /**
   * Makes the caller the only writer of a session and its subpaths. Gives `null`, without waiting, while an earlier lease
   * runs. If absent, writers take turns only with those on the same machine.
   */
  acquire?(key: { projectKey: string; sessionId: string }): Promise<SessionLease | null>;
};

/** The right to write one session. Once it has run out, another may be granted. Until then it stays good. */
export type SessionLease = {
  /** Unlike that of any other lease. */
  id: string;
  /** How long it runs after it was granted or renewed, in milliseconds. */
  ttlMs: number;
  /** False if it was released, or another has been granted. */
  renew(): Promise<boolean>;
  /** Ends it. A later lease is not affected. */
  release(): Promise<void>;
};
