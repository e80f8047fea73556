import type { ForkSessionOptions, ForkSessionResult, SessionMutationOptions } from '../../index.js';
import { required } from '../common/arguments.js';
import { toJson } from './disk/requests.js';
import { sessionsOf } from './source.js';

/** Sets a session's title. Rejects if the title is blank or the session is not found. */
export async function renameSession(
  sessionId: string,
  title: string,
  options?: SessionMutationOptions,
): Promise<void> {
  const label = { title: required('string', 'title', title) };
  await sessionsOf(options).label(String(sessionId), JSON.stringify(label));
}

/** Sets a session's one tag, or with `null` clears it. Rejects if the tag is blank or the session is not found. */
export async function tagSession(
  sessionId: string,
  tag: string | null,
  options?: SessionMutationOptions,
): Promise<void> {
  const label = { tag: tag === null ? null : required('string', 'tag', tag) };
  await sessionsOf(options).label(String(sessionId), JSON.stringify(label));
}

/** Makes a session list as `archived: true` until its next prompt. Nothing is removed. Not for session stores. */
export async function archiveSession(sessionId: string, options?: SessionMutationOptions): Promise<void> {
  await sessionsOf(options).archive(String(sessionId), true);
}

/** Makes a session list as `archived: false`. Not for session stores. */
export async function unarchiveSession(sessionId: string, options?: SessionMutationOptions): Promise<void> {
  await sessionsOf(options).archive(String(sessionId), false);
}

/** Removes a session's transcript and those of its subagents. On disk, rejects if the session is not found. */
export async function deleteSession(sessionId: string, options?: SessionMutationOptions): Promise<void> {
  await sessionsOf(options).delete(String(sessionId));
}

/**
 * Copies a conversation into a new session, which can be resumed apart from the first. Every message gets a new `uuid`.
 * The tag, the subagents' transcripts and the file checkpoints stay behind.
 */
export async function forkSession(
  sessionId: string,
  options?: ForkSessionOptions,
): Promise<ForkSessionResult> {
  const json = toJson(options, { upToMessageId: 'string', title: 'string' });
  return { sessionId: await sessionsOf(options).fork(String(sessionId), json) };
}
