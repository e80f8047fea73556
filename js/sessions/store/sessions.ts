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
  SessionStoreEntry,
  SessionSummaryEntry,
} from '../../../index.js';
import {
  forkOf,
  infoOfSummary,
  isSessionId,
  messagesOf,
  pageOfSessions,
  projectKey,
  subagentMessagesOf,
  tagEntry,
  titleEntry,
} from '../jsonl.js';
import { CONCURRENT_LOADS, loadEntries, toJsonl } from './jsonl.js';
import { keyOf } from './key.js';
import { foldSessionSummary } from './summary.js';
import type { SessionStore } from './types.js';

const SUBAGENT_SUBPATH = /^subagents\/(?:.*\/)?agent-([^/]+)$/;

export async function listStoredSessions(
  store: SessionStore,
  options: ListSessionsOptions,
): Promise<SDKSessionInfo[]> {
  if (!store.listSessions && !store.listSessionSummaries) throw missingMethod('listSessions', 'sessions');
  const project = projectKey(options.dir);
  const [summaries = [], listed = summaries] = await Promise.all([
    store.listSessionSummaries?.(project),
    store.listSessions?.(project),
  ]);
  const summaryOf = new Map(summaries.map((summary) => [summary.sessionId, summary]));

  const describe = async (row: SDKSessionInfo): Promise<SDKSessionInfo | undefined> => {
    const summary = summaryOf.get(row.sessionId);
    if (summary && summary.mtime >= row.lastModified) return infoOfSummary(summary, options.dir);
    const key = { projectKey: project, sessionId: row.sessionId };
    // One unreadable session must not hide the others; its row stays, with an empty summary.
    const entries = await loadEntries(store, key).catch(() => undefined);
    return entries ? infoOfSummary(summarize(key, entries, row.lastModified), options.dir) : row;
  };

  // Newest first, so that a page costs only the loads up to its end.
  const rows = pageOfSessions(
    listed.map(({ sessionId, mtime }) => ({ sessionId, summary: '', lastModified: mtime })),
    {},
  );
  const { limit = 0, offset = 0 } = options;
  const wanted = limit > 0 ? Math.ceil(limit) + Math.max(Math.ceil(offset) || 0, 0) : Infinity;
  const sessions: SDKSessionInfo[] = [];
  while (rows.length > 0 && sessions.length < wanted) {
    const next = rows.splice(0, Math.min(CONCURRENT_LOADS, wanted - sessions.length));
    for (const info of await Promise.all(next.map(describe))) if (info) sessions.push(info);
  }
  return pageOfSessions(sessions, options);
}

export async function getStoredSessionInfo(
  store: SessionStore,
  sessionId: string,
  { dir }: GetSessionInfoOptions,
): Promise<SDKSessionInfo | undefined> {
  if (!isSessionId(sessionId)) return undefined;
  const key = keyOf(sessionId, dir);
  const entries = await loadEntries(store, key);
  if (entries.length === 0) return undefined;
  const listed = await (store.listSessions?.(key.projectKey) ?? store.listSessionSummaries?.(key.projectKey));
  const mtime = listed?.find((row) => row.sessionId === sessionId)?.mtime ?? lastTimestamp(entries);
  return infoOfSummary(summarize(key, entries, mtime), dir);
}

export async function getStoredSessionMessages(
  store: SessionStore,
  sessionId: string,
  options: GetSessionMessagesOptions,
): Promise<SessionMessage[]> {
  if (!isSessionId(sessionId)) return [];
  return messagesOf(toJsonl(await loadEntries(store, keyOf(sessionId, options.dir))), options);
}

export async function listStoredSubagents(
  store: SessionStore,
  sessionId: string,
  { dir }: ListSubagentsOptions,
): Promise<string[]> {
  if (!isSessionId(sessionId)) return [];
  if (!store.listSubkeys) throw missingMethod('listSubkeys', 'subagents');
  const subpaths = await store.listSubkeys(keyOf(sessionId, dir));
  return [...new Set(subpaths.flatMap((subpath) => agentIdOf(subpath) ?? []))];
}

export async function getStoredSubagentMessages(
  store: SessionStore,
  sessionId: string,
  agentId: string,
  options: GetSubagentMessagesOptions,
): Promise<SessionMessage[]> {
  if (!isSessionId(sessionId)) return [];
  const key = keyOf(sessionId, options.dir);
  const subpaths = (await store.listSubkeys?.(key)) ?? [`subagents/agent-${agentId}`];
  const subpath = subpaths.find((candidate) => agentIdOf(candidate) === agentId);
  if (subpath === undefined) return [];
  return subagentMessagesOf(toJsonl(await loadEntries(store, { ...key, subpath })), options);
}

export async function renameStoredSession(
  store: SessionStore,
  sessionId: string,
  title: string,
  { dir }: SessionMutationOptions,
): Promise<void> {
  await store.append(keyOf(sessionId, dir), [titleEntry(sessionId, title)]);
}

export async function tagStoredSession(
  store: SessionStore,
  sessionId: string,
  tag: string | null,
  { dir }: SessionMutationOptions,
): Promise<void> {
  await store.append(keyOf(sessionId, dir), [tagEntry(sessionId, tag)]);
}

export async function deleteStoredSession(
  store: SessionStore,
  sessionId: string,
  { dir }: SessionMutationOptions,
): Promise<void> {
  const key = keyOf(sessionId, dir);
  await store.delete?.(key);
}

export async function forkStoredSession(
  store: SessionStore,
  sessionId: string,
  options: ForkSessionOptions,
): Promise<ForkSessionResult> {
  const key = keyOf(sessionId, options.dir);
  const entries = await loadEntries(store, key);
  if (entries.length === 0) throw new Error(`Session ${sessionId} not found`);
  const fork = await forkOf(toJsonl(entries), sessionId, options);
  // A single append, so that the fork appears whole or not at all.
  await store.append({ ...key, sessionId: fork.sessionId }, fork.entries);
  return { sessionId: fork.sessionId };
}

function summarize(key: SessionKey, entries: SessionStoreEntry[], mtime: number): SessionSummaryEntry {
  return foldSessionSummary(undefined, key, entries, { mtime });
}

/** Stands in for the time of the last write, where the store cannot tell it. */
function lastTimestamp(entries: SessionStoreEntry[]): number {
  const timeOf = (entry: SessionStoreEntry | undefined): number => Date.parse(entry?.timestamp ?? '') || 0;
  return timeOf(entries.findLast(timeOf));
}

function agentIdOf(subpath: string): string | undefined {
  return SUBAGENT_SUBPATH.exec(subpath)?.[1];
}

function missingMethod(method: string, things: string): Error {
  return new Error(`sessionStore.${method} is not implemented -- cannot list ${things}`);
}
