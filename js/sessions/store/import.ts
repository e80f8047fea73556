import type { ImportSessionToStoreOptions, SessionKey, SessionStoreEntry } from '../../../index.js';
import type { BatchReader } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import { optionsOf } from '../../common/arguments.js';
import { placeOf, projectKeyOf } from '../disk/place.js';
import { toJson } from '../disk/requests.js';
import { checkStore, keyOf } from './key.js';
import type { SessionStore } from './types.js';

/**
 * Copies a session from the local disk into a store, batch by batch: the main transcript, then each subagent's.
 * Damaged lines are left out. Rejects if the session is not found or an `append` rejects; what was copied stays.
 */
export async function importSessionToStore(
  sessionId: string,
  store: SessionStore,
  options?: ImportSessionToStoreOptions,
): Promise<void> {
  const place = placeOf(optionsOf(options));
  const session = keyOf(projectKeyOf(place), sessionId);
  checkStore(store);
  const json = toJson(options, { includeSubagents: 'boolean', batchSize: 'number' });
  const reader = await new native.DiskSessions(place).openImport(sessionId, json);
  for await (const [key, entries] of readBatches(reader, session)) await store.append(key, entries);
}

/** @internal */
export async function* readBatches(
  reader: BatchReader,
  session: SessionKey,
): AsyncGenerator<[SessionKey, SessionStoreEntry[]]> {
  try {
    for (let batch = await reader.nextBatch(); batch; batch = await reader.nextBatch()) {
      const [subpath, entries] = JSON.parse(batch);
      yield [{ ...session, ...(subpath && { subpath }) }, entries];
    }
  } finally {
    reader.close();
  }
}
