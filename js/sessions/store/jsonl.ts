import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import type { SessionStore } from './types.js';

export const CONCURRENT_LOADS = 16;

/** Entries as the text of a transcript file, which is what the core reads. */
export function toJsonl(entries: readonly SessionStoreEntry[]): string {
  let jsonl = '';
  for (const entry of entries) jsonl += `${JSON.stringify(entry)}\n`;
  return jsonl;
}

/** What a key holds: empty if nothing. */
export async function loadEntries(store: SessionStore, key: SessionKey): Promise<SessionStoreEntry[]> {
  const entries: unknown = (await store.load(key)) ?? [];
  if (Array.isArray(entries)) return entries;
  throw new TypeError(`SessionStore.load() must return an array of entries or null, not ${typeof entries}`);
}
