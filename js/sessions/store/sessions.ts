// The session functions, for callers who pass `sessionStore`. A store is asked for one project only: that of `dir`.
import type {
  ForkSessionOptions,
  ForkSessionResult,
  GetSessionInfoOptions,
  GetSessionMessagesOptions,
  GetSubagentMessagesOptions,
  ListSessionsOptions,
  ListSubagentsOptions,
  SDKSessionInfo,
  SessionKey,
  SessionMessage,
  SessionMutationOptions,
} from '../../../index.js';
import type { LabelRequest } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import { isSessionId, placeOf, projectKeyOf } from '../disk/place.js';
import { includeOf, pageOf } from '../disk/requests.js';
import { parseInfo, readMessages } from '../disk/results.js';
import { forkEntries } from './fork.js';
import { keyOf } from './key.js';
import { CONCURRENT_LOADS, loadPages, loadTranscript } from './load.js';
import { newestFirst } from './summary.js';
import type { SessionStore } from './types.js';

const SUBAGENT_SUBPATH = /^subagents\/(?:.*\/)?agent-([^/]+)$/;

export async function listStoredSessions(
  store: SessionStore,
  options: ListSessionsOptions,
): Promise<SDKSessionInfo[]> {
  if (!store.listSessions && !store.listSessionSummaries)
    throw missingMethod('listSessions', 'list sessions');
  const [projectKey, page] = [projectKeyOf(placeOf(options)), pageOf(options)];
  const [summaries = [], listed = summaries] = await Promise.all([
    store.listSessionSummaries?.(projectKey),
    store.listSessions?.(projectKey),
  ]);
  const summaryOf = new Map(summaries.map((summary) => [summary.sessionId, summary]));

  const describe = async ({ sessionId, mtime }: (typeof listed)[0]): Promise<SDKSessionInfo | undefined> => {
    const summary = summaryOf.get(sessionId);
    if (summary && summary.mtime >= mtime) {
      return parseInfo(
        native.infoOfSummary(sessionId, JSON.stringify(summary.data), summary.mtime, options.dir),
      );
    }
    // One unreadable session must not hide the others; its row stays, with an empty summary.
    const row = { sessionId, summary: '', lastModified: mtime };
    return loadInfo(store, { projectKey, sessionId }, mtime, options.dir).catch(() => row);
  };

  // Newest first, so that a page costs only the loads up to its end.
  const rows = newestFirst(listed);
  const { limit = 0, offset = 0 } = page;
  const wanted = limit > 0 ? Math.ceil(limit) + Math.max(Math.ceil(offset) || 0, 0) : Infinity;
  const sessions: SDKSessionInfo[] = [];
  while (rows.length > 0 && sessions.length < wanted) {
    const next = rows.splice(0, Math.min(CONCURRENT_LOADS, wanted - sessions.length));
    for (const info of await Promise.all(next.map(describe))) if (info) sessions.push(info);
  }
  return native.pageOfSessions(sessions, page).map((position) => sessions[position]!);
}

export async function getStoredSessionInfo(
  store: SessionStore,
  sessionId: string,
  options: GetSessionInfoOptions,
): Promise<SDKSessionInfo | undefined> {
  if (!isSessionId(sessionId)) return undefined;
  const key = keyOf(sessionId, options);
  const listed = await (store.listSessions?.(key.projectKey) ?? store.listSessionSummaries?.(key.projectKey));
  return loadInfo(store, key, listed?.find((row) => row.sessionId === sessionId)?.mtime, options.dir);
}

export async function getStoredSessionMessages(
  store: SessionStore,
  sessionId: string,
  options: GetSessionMessagesOptions,
): Promise<SessionMessage[]> {
  if (!isSessionId(sessionId)) return [];
  const [page, include] = [pageOf(options), includeOf(options)];
  const transcript = await loadTranscript(store, keyOf(sessionId, options));
  return transcript ? readMessages(transcript.takeMessages(page, include)) : [];
}

export async function listStoredSubagents(
  store: SessionStore,
  sessionId: string,
  options: ListSubagentsOptions,
): Promise<string[]> {
  if (!isSessionId(sessionId)) return [];
  if (!store.listSubkeys) throw missingMethod('listSubkeys', 'list subagents');
  const subpaths = await store.listSubkeys(keyOf(sessionId, options));
  return [...new Set(subpaths.flatMap((subpath) => agentIdOf(subpath) ?? []))];
}

export async function getStoredSubagentMessages(
  store: SessionStore,
  sessionId: string,
  agentId: string,
  options: GetSubagentMessagesOptions,
): Promise<SessionMessage[]> {
  if (!isSessionId(sessionId)) return [];
  const key = keyOf(sessionId, options);
  const subpaths = (await store.listSubkeys?.(key)) ?? [`subagents/agent-${agentId}`];
  const subpath = subpaths.find((candidate) => agentIdOf(candidate) === agentId);
  if (subpath === undefined) return [];
  const transcript = await loadTranscript(store, { ...key, subpath });
  return transcript ? readMessages(transcript.takeSubagentMessages(pageOf(options))) : [];
}

export async function labelStoredSession(
  store: SessionStore,
  sessionId: string,
  label: LabelRequest,
  options: SessionMutationOptions,
): Promise<void> {
  const key = keyOf(sessionId, options);
  const entry = JSON.parse(native.labelEntry(sessionId, label));
  // An append would make the session, with nothing in it but the label.
  if ((await loadPages(store, key).next()).done) throw notFound(sessionId);
  await store.append(key, [entry]);
}

export async function deleteStoredSession(
  store: SessionStore,
  sessionId: string,
  options: SessionMutationOptions,
): Promise<void> {
  const key = keyOf(sessionId, options);
  if (!store.delete) throw missingMethod('delete', 'delete a session');
  await store.delete(key);
}

export async function forkStoredSession(
  store: SessionStore,
  sessionId: string,
  options: ForkSessionOptions,
): Promise<ForkSessionResult> {
  const key = keyOf(sessionId, options);
  const transcript = await loadTranscript(store, key);
  if (!transcript) throw notFound(sessionId);
  return { sessionId: await forkEntries(store, key, transcript, options) };
}

/** Where the store cannot tell the time of the last write, that of the last entry stands in. */
async function loadInfo(
  store: SessionStore,
  key: SessionKey,
  mtime: number | undefined,
  dir: string | undefined,
): Promise<SDKSessionInfo | undefined> {
  const timeOf = (line = ''): number => (line && Date.parse(JSON.parse(line)?.timestamp)) || 0;
  let [summary, lastTime] = ['{}', 0];
  for await (const page of loadPages(store, key)) {
    summary = native.foldSummary(summary, page);
    if (mtime === undefined) lastTime = timeOf(page.split('\n').findLast(timeOf)) || lastTime;
  }
  return parseInfo(native.infoOfSummary(key.sessionId, summary, mtime ?? lastTime, dir));
}

function agentIdOf(subpath: string): string | undefined {
  return SUBAGENT_SUBPATH.exec(subpath)?.[1];
}

function missingMethod(method: string, action: string): Error {
  return new Error(`sessionStore.${method} is not implemented -- cannot ${action}`);
}

function notFound(sessionId: string): Error {
  return Object.assign(new Error(`Session ${sessionId} not found`), { code: 'SESSION_NOT_FOUND' });
}
