import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import type { StoredTranscript } from '../../generated/binding.js';
import { readBatches } from './import.js';
import { shortcutsOf } from './shortcuts.js';
import type { SessionStore } from './types.js';

/** Stores a fork of the key's transcript so that it appears whole or not at all, and gives its id. */
export async function forkEntries(
  store: SessionStore,
  original: SessionKey,
  transcript: StoredTranscript,
  options = '{}',
): Promise<string> {
  const fork = await transcript.takeFork(original.sessionId, options);
  const key = { ...original, sessionId: fork.sessionId };
  const shortcuts = shortcutsOf(store);
  if (!shortcuts) {
    const batches: SessionStoreEntry[][] = [];
    for await (const [, entries] of readBatches(fork.entries, key)) batches.push(entries);
    await store.append(key, batches.flat());
    return key.sessionId;
  }
  // A session that has only a subpath is not listed.
  const draft = { ...key, subpath: 'draft' };
  try {
    for await (const [, entries] of readBatches(fork.entries, key)) await store.append(draft, entries);
    await shortcuts.publish(draft, fork.summary);
  } catch (error) {
    await store.delete?.(key).catch(() => {});
    throw error;
  }
  return key.sessionId;
}
