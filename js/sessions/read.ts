import type {
  GetSessionInfoOptions,
  GetSessionMessagesOptions,
  GetSubagentMessagesOptions,
  ListSessionsOptions,
  ListSubagentsOptions,
  SDKSessionInfo,
  SessionMessage,
} from '../../index.js';
import { PAGE, toJson } from './disk/requests.js';
import { parseInfo, readListing, readMessages } from './disk/results.js';
import { sessionsOf } from './source.js';
import { StoredSessions } from './store/sessions.js';

/** The saved sessions of one project (`dir`) or of all, most recently changed first. */
export async function listSessions(options?: ListSessionsOptions): Promise<SDKSessionInfo[]> {
  const sessions = sessionsOf(options);
  const json = toJson(options, { ...PAGE, includeWorktrees: 'boolean', includeProgrammatic: 'boolean' });
  return sessions instanceof StoredSessions ? sessions.list(json) : readListing(await sessions.list(json));
}

/** One row of `listSessions`, or `undefined` if the session would not be listed. */
export async function getSessionInfo(
  sessionId: string,
  options?: GetSessionInfoOptions,
): Promise<SDKSessionInfo | undefined> {
  return parseInfo(await sessionsOf(options).info(String(sessionId)));
}

/**
 * The conversation on a session's current branch, oldest first. It starts at the last compaction, unless
 * `includeCompacted` is set. Empty for an unknown session.
 */
export async function getSessionMessages(
  sessionId: string,
  options?: GetSessionMessagesOptions,
): Promise<SessionMessage[]> {
  const json = toJson(options, { ...PAGE, includeSystemMessages: 'boolean', includeCompacted: 'boolean' });
  return readMessages(await sessionsOf(options).messages(String(sessionId), json));
}

/** The ids of the subagents that a session ran, at any depth. Empty for an unknown session. */
export async function listSubagents(sessionId: string, options?: ListSubagentsOptions): Promise<string[]> {
  return sessionsOf(options).subagents(String(sessionId));
}

/** The conversation of one of `listSubagents`, oldest first. Empty for an unknown session or subagent. */
export async function getSubagentMessages(
  sessionId: string,
  agentId: string,
  options?: GetSubagentMessagesOptions,
): Promise<SessionMessage[]> {
  const page = toJson(options, PAGE);
  return readMessages(await sessionsOf(options).subagentMessages(String(sessionId), String(agentId), page));
}
