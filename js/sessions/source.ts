import type { SessionMutationOptions } from '../../index.js';
import { optionsOf } from '../common/arguments.js';
import type { DiskSessions } from '../generated/binding.js';
import { native } from '../native/addon.js';
import { placeOf } from './disk/place.js';
import { StoredSessions } from './store/sessions.js';

/** The sessions that the options of a session function mean: those in a store, or else those on the disk. */
export function sessionsOf(given: SessionMutationOptions | undefined): DiskSessions | StoredSessions {
  const options = optionsOf(given);
  const { sessionStore } = options;
  return sessionStore ? new StoredSessions(sessionStore, options) : new native.DiskSessions(placeOf(options));
}
