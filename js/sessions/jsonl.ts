// What the store-backed functions need of the core. Entries go to it as the text of a transcript.
import { resolve } from 'node:path';
import type {
  ForkSessionOptions,
  GetSessionMessagesOptions,
  SDKSessionInfo,
  SessionMessage,
  SessionStoreEntry,
  SessionSummaryEntry,
} from '../../index.js';
import type { PageRequest } from '../generated/binding.js';
import { native } from '../native/addon.js';
import { forkRequestOf, optional, pageOf, tagOf, titleOf } from './arguments.js';
import { parseInfo, readMessages } from './results.js';

type SummaryData = SessionSummaryEntry['data'];

export function isSessionId(id: unknown): id is string {
  return typeof id === 'string' && native.isSessionId(id);
}

/** `env` is that of the CLI whose key this must be. */
export function projectKey(dir: string | undefined, env: NodeJS.ProcessEnv = process.env): string {
  return native.projectKey(resolve(optional('string', 'dir', dir) ?? '.'), env.CLAUDE_CODE_PROJECT_DIR_NAME);
}

export function messagesOf(jsonl: string, options: GetSessionMessagesOptions): Promise<SessionMessage[]> {
  return readMessages(native.messagesOf(jsonl, pageOf(options), Boolean(options.includeSystemMessages)));
}

export function subagentMessagesOf(jsonl: string, page: PageRequest): Promise<SessionMessage[]> {
  return readMessages(native.subagentMessagesOf(jsonl, pageOf(page)));
}

export async function forkOf(
  jsonl: string,
  sourceId: string,
  options: ForkSessionOptions,
): Promise<{ sessionId: string; entries: SessionStoreEntry[] }> {
  const fork = await native.forkOf(jsonl, sourceId, forkRequestOf(options));
  const lines = fork.jsonl.split('\n').slice(0, -1);
  return { sessionId: fork.sessionId, entries: lines.map((line) => JSON.parse(line)) };
}

export function titleEntry(sessionId: string, title: string): SessionStoreEntry {
  return JSON.parse(native.labelEntry(sessionId, titleOf(title)));
}

export function tagEntry(sessionId: string, tag: string | null): SessionStoreEntry {
  return JSON.parse(native.labelEntry(sessionId, tagOf(tag)));
}

export function foldSummary(data: SummaryData | undefined, jsonl: string): SummaryData {
  return JSON.parse(native.foldSummary(JSON.stringify(data ?? {}), jsonl));
}

/** `undefined` for a session that is not to be listed. */
export function infoOfSummary(
  summary: SessionSummaryEntry,
  dir: string | undefined,
): SDKSessionInfo | undefined {
  return parseInfo(native.infoOfSummary(summary.sessionId, JSON.stringify(summary.data), summary.mtime, dir));
}

/** Sorts sessions as a listing does, and keeps those of one page. */
export function pageOfSessions(sessions: SDKSessionInfo[], page: PageRequest): SDKSessionInfo[] {
  return native.pageOfSessions(sessions, pageOf(page)).map((position) => sessions[position]!);
}
