import type { ForkSessionOptions, ForkSessionResult, SessionMutationOptions } from '../../index.js';
import { native } from '../native/addon.js';
import * as stored from './store/sessions.js';
import { optionsOf } from '../common/arguments.js';
import { forkRequestOf, tagOf, titleOf } from './disk/requests.js';
import { placeOf } from './disk/place.js';

/** Sets a session's title. Rejects if the title is blank or the session is not found. */
export async function renameSession(
  sessionId: string,
  title: string,
  options?: SessionMutationOptions,
): Promise<void> {
  options = optionsOf(options);
  if (options.sessionStore)
    return stored.labelStoredSession(options.sessionStore, sessionId, titleOf(title), options);
  await native.labelSession(placeOf(options), String(sessionId), titleOf(title));
}

/** Sets a session's one tag, or with `null` clears it. Rejects if the tag is blank or the session is not found. */
export async function tagSession(
  sessionId: string,
  tag: string | null,
  options?: SessionMutationOptions,
): Promise<void> {
  options = optionsOf(options);
  if (options.sessionStore)
    return stored.labelStoredSession(options.sessionStore, sessionId, tagOf(tag), options);
  await native.labelSession(placeOf(options), String(sessionId), tagOf(tag));
}

/** Makes a session list as `archived: true` until its next prompt. Nothing is removed. Not for session stores. */
export function archiveSession(sessionId: string, options?: SessionMutationOptions): Promise<void> {
  return setArchived(sessionId, true, options);
}

/** Makes a session list as `archived: false`. Not for session stores. */
export function unarchiveSession(sessionId: string, options?: SessionMutationOptions): Promise<void> {
  return setArchived(sessionId, false, options);
}

async function setArchived(
  sessionId: string,
  archived: boolean,
  options?: SessionMutationOptions,
): Promise<void> {
  options = optionsOf(options);
  if (options.sessionStore)
    throw new Error('Archiving is not supported with sessionStore, which has no place for the mark');
  await native.archiveSession(placeOf(options), String(sessionId), archived);
}

/** Removes a session's transcript and those of its subagents. On disk, rejects if the session is not found. */
export async function deleteSession(sessionId: string, options?: SessionMutationOptions): Promise<void> {
  options = optionsOf(options);
  if (options.sessionStore) return stored.deleteStoredSession(options.sessionStore, sessionId, options);
  await native.deleteSession(placeOf(options), String(sessionId));
}

/**
 * Copies a conversation into a new session, which can be resumed apart from the first. Every message gets a new `uuid`.
 * The tag, the subagents' transcripts and the file checkpoints stay behind.
 */
export async function forkSession(
  sessionId: string,
  options?: ForkSessionOptions,
): Promise<ForkSessionResult> {
  options = optionsOf(options);
  if (options.sessionStore) return stored.forkStoredSession(options.sessionStore, sessionId, options);
  return { sessionId: await native.forkSession(placeOf(options), String(sessionId), forkRequestOf(options)) };
}
