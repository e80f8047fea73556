import type { ImportSessionToStoreOptions, SessionKey, SessionStoreEntry } from '../../../index.js';
import type { BatchReader, Place } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import { optional, optionsOf } from '../../common/arguments.js';
import { placeOf } from '../disk/place.js';
import { checkStore, keyOf } from './key.js';
import type { SessionStore } from './types.js';

const DEFAULT_BATCH_SIZE = 500;

/**
 * Copies a session from the local disk into a store, batch by batch: the main transcript, then each subagent's.
 * Damaged lines are left out. Rejects if the session is not found or an `append` rejects; what was copied stays.
 */
export async function importSessionToStore(
  sessionId: string,
  store: SessionStore,
  options?: ImportSessionToStoreOptions,
): Promise<void> {
  options = optionsOf(options);
  const session = keyOf(sessionId, options);
  checkStore(store);
  for await (const [key, entries] of readLocalSession(placeOf(options), session, options)) {
    await store.append(key, entries);
  }
}

/** @internal */
export async function* readLocalSession(
  place: Place,
  session: SessionKey,
  { includeSubagents, batchSize }: ImportSessionToStoreOptions = {},
): AsyncGenerator<[SessionKey, SessionStoreEntry[]]> {
  const asked = optional('number', 'batchSize', batchSize) ?? 0;
  const size = asked >= 1 ? Math.min(asked, 2 ** 31) : DEFAULT_BATCH_SIZE;
  const reader = await native.openImport(place, session.sessionId, Boolean(includeSubagents ?? true), size);
  yield* readBatches(reader, session);
}

/** @internal */
export async function* readBatches(
  reader: BatchReader,
  session: SessionKey,
): AsyncGenerator<[SessionKey, SessionStoreEntry[]]> {
  try {
    for (let batch = await reader.nextBatch(); batch; batch = await reader.nextBatch()) {
      yield [
        batch.subpath ? { ...session, subpath: batch.subpath } : { ...session },
        JSON.parse(batch.entries),
      ];
    }
  } finally {
    reader.close();
  }
}
