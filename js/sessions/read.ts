import type {
  GetSessionInfoOptions,
  GetSessionMessagesOptions,
  GetSubagentMessagesOptions,
  ListSessionsOptions,
  ListSubagentsOptions,
  SDKSessionInfo,
  SessionMessage,
} from '../../index.js';
import { native } from '../native/addon.js';
import * as stored from './store/sessions.js';
import { optionsOf } from '../common/arguments.js';
import { includeOf, pageOf } from './disk/requests.js';
import { placeOf } from './disk/place.js';
import { parseInfo, readListing, readMessages } from './disk/results.js';

/** The saved sessions of one project (`dir`) or of all, most recently changed first. */
export async function listSessions(options?: ListSessionsOptions): Promise<SDKSessionInfo[]> {
  options = optionsOf(options);
  if (options.sessionStore) return stored.listStoredSessions(options.sessionStore, options);
  const [worktrees, programmatic] = [options.includeWorktrees ?? true, options.includeProgrammatic ?? true];
  return readListing(
    native.listSessions(placeOf(options), pageOf(options), Boolean(worktrees), Boolean(programmatic)),
  );
}

/** One row of `listSessions`, or `undefined` if the session would not be listed. */
export async function getSessionInfo(
  sessionId: string,
  options?: GetSessionInfoOptions,
): Promise<SDKSessionInfo | undefined> {
  options = optionsOf(options);
  if (options.sessionStore) return stored.getStoredSessionInfo(options.sessionStore, sessionId, options);
  return parseInfo(await native.sessionInfo(placeOf(options), String(sessionId)));
}

/**
 * The conversation on a session's current branch, oldest first. It starts at the last compaction, unless
 * `includeCompacted` is set. Empty for an unknown session.
 */
export async function getSessionMessages(
  sessionId: string,
  options?: GetSessionMessagesOptions,
): Promise<SessionMessage[]> {
  options = optionsOf(options);
  if (options.sessionStore) return stored.getStoredSessionMessages(options.sessionStore, sessionId, options);
  return readMessages(
    native.sessionMessages(placeOf(options), String(sessionId), pageOf(options), includeOf(options)),
  );
}

/** The ids of the subagents that a session ran, at any depth. Empty for an unknown session. */
export async function listSubagents(sessionId: string, options?: ListSubagentsOptions): Promise<string[]> {
  options = optionsOf(options);
  if (options.sessionStore) return stored.listStoredSubagents(options.sessionStore, sessionId, options);
  return native.listSubagents(placeOf(options), String(sessionId));
}

/** The conversation of one of `listSubagents`, oldest first. Empty for an unknown session or subagent. */
export async function getSubagentMessages(
  sessionId: string,
  agentId: string,
  options?: GetSubagentMessagesOptions,
): Promise<SessionMessage[]> {
  options = optionsOf(options);
  if (options.sessionStore)
    return stored.getStoredSubagentMessages(options.sessionStore, sessionId, agentId, options);
  return readMessages(
    native.subagentMessages(placeOf(options), String(sessionId), String(agentId), pageOf(options)),
  );
}
