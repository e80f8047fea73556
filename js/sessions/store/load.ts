// Reads a store in pages of text, so that neither a string nor a pause of the event loop grows with a session.
import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import type { StoredTranscript } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import { type Patience, tempFolder } from '../disk/lock.js';
import { withDeadline } from './deadline.js';
import { shortcutsOf } from './shortcuts.js';
import type { SessionStore } from './types.js';

export const CONCURRENT_LOADS = 16;
/** A page ends with the entry that takes it to this size. */
export const PAGE_BYTES = 1 << 19;

/** What a key holds: empty if nothing. */
export async function loadEntries(store: SessionStore, key: SessionKey): Promise<SessionStoreEntry[]> {
  const entries: unknown = (await store.load({ ...key })) ?? [];
  if (Array.isArray(entries)) return entries;
  throw new TypeError(`SessionStore.load() must return an array of entries or null, not ${typeof entries}`);
}

/** Entries as the lines of a transcript file, which is what the core reads. */
export function* toPages(entries: readonly SessionStoreEntry[]): Generator<string> {
  let page = '';
  for (const entry of entries) {
    page += `${JSON.stringify(entry)}\n`;
    if (page.length < PAGE_BYTES) continue;
    yield page;
    page = '';
  }
  if (page) yield page;
}

export async function* loadPages(store: SessionStore, key: SessionKey): AsyncGenerator<string, void> {
  yield* shortcutsOf(store)?.loadPages(key) ?? toPages(await loadEntries(store, key));
}

/** `undefined` if the key holds nothing. */
export async function loadTranscript(
  store: SessionStore,
  key: SessionKey,
  patience?: Patience,
): Promise<StoredTranscript | undefined> {
  const pages = loadPages(store, key);
  const deadline = patience && { ...patience, method: 'load', sessionId: key.sessionId };
  let transcript: StoredTranscript | undefined;
  for (;;) {
    const page = await (deadline ? withDeadline(() => pages.next(), deadline) : pages.next());
    if (page.done) return transcript;
    await (transcript ??= new native.StoredTranscript(tempFolder())).append(page.value);
  }
}

export async function transcriptOf(entries: SessionStoreEntry[]): Promise<StoredTranscript> {
  const transcript = new native.StoredTranscript(tempFolder());
  for (const page of toPages(entries)) await transcript.append(page);
  return transcript;
}
