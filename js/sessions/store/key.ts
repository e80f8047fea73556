import type { SessionKey } from '../../../index.js';
import { isSessionId } from '../disk/place.js';
import type { SessionStore } from './types.js';

/** The key of a session's main transcript. */
export function keyOf(projectKey: string, sessionId: string): SessionKey {
  if (!isSessionId(sessionId)) throw new Error(`Invalid sessionId: ${sessionId}`);
  return { projectKey, sessionId };
}

/** The same for all the transcripts of a session, and for no other. */
export function sessionName({ projectKey, sessionId }: SessionKey): string {
  return JSON.stringify([projectKey, sessionId]);
}

/** The order of a listing: newest first, then by id. */
export function newestFirst<Row extends { sessionId: string }>(
  rows: Row[],
  time: (row: Row) => number,
): Row[] {
  return rows.toSorted((a, b) => Number(time(b)) - Number(time(a)) || (a.sessionId < b.sessionId ? 1 : -1));
}

export function leaseEnded({ sessionId }: SessionKey): Error {
  return new Error(`Nothing was written: the lease on session ${sessionId} has ended`);
}

export function checkStore(store: SessionStore): void {
  if (typeof store?.append === 'function') return;
  throw new TypeError('store must be a SessionStore, with an append method');
}

/** Refuses what would otherwise be filed under `"undefined"`, or be mistaken for the main transcript. */
export function checkKey(key: SessionKey): void {
  checkKeyPart('projectKey', key?.projectKey);
  checkKeyPart('sessionId', key.sessionId);
  if (key.subpath === undefined) return;
  checkKeyPart('subpath', key.subpath);
  if (key.subpath === '') throw new TypeError('subpath must not be empty; omit it for the main transcript');
}

export function checkKeyPart(name: string, value: unknown): void {
  if (typeof value !== 'string') throw new TypeError(`${name} must be a string, not ${typeof value}`);
}

/** One line of JSON for each entry. JSON.stringify escapes NUL and lone surrogates, so any backend can hold it. */
export function serializeEntries(entries: readonly unknown[]): string[] {
  if (!Array.isArray(entries)) throw new TypeError('entries must be an array');
  return Array.from(entries, (entry: unknown, index) => {
    const line: string | undefined = JSON.stringify(entry);
    if (!line?.startsWith('{')) throw new TypeError(`entries[${index}] must be an object`);
    return line;
  });
}
