import type { SessionKey, SessionStoreEntry, SessionSummaryEntry } from '../../../index.js';
import { native } from '../../native/addon.js';
import { toPages } from './load.js';

/**
 * The summary of a session after `entries` were appended to its main transcript. A store calls this in `append`, keeps
 * the result as it is, and returns it from `listSessionSummaries`. The arguments are left unchanged.
 *
 * @param prev The summary so far, or `undefined` on the first append.
 * @param options `mtime` is the time of this write, on the clock of the store's `listSessions`. Defaults to `prev`'s, or 0.
 */
export function foldSessionSummary(
  prev: SessionSummaryEntry | undefined,
  key: SessionKey,
  entries: SessionStoreEntry[],
  options?: { mtime?: number },
): SessionSummaryEntry {
  let data = JSON.stringify(prev?.data ?? {});
  for (const page of toPages(entries)) data = native.foldSummary(data, page);
  return {
    sessionId: prev?.sessionId ?? key.sessionId,
    mtime: options?.mtime ?? prev?.mtime ?? 0,
    data: JSON.parse(data),
  };
}
