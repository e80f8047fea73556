import type { SDKSessionInfo, SessionKey } from '../../../index.js';
import type { MessageParts } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import { isSessionId, placeOf, type PlaceOptions, projectKeyOf } from '../disk/place.js';
import { parseInfo } from '../disk/results.js';
import { forkEntries } from './fork.js';
import { keyOf, newestFirst } from './key.js';
import { CONCURRENT_LOADS, loadPages, loadTranscript } from './load.js';
import type { SessionStore } from './types.js';

const SUBAGENT_SUBPATH = /^subagents\/(?:.*\/)?agent-([^/]+)$/;

/** What the core's `DiskSessions` does, on a store. A store is asked for one project only: that of `dir`. */
export class StoredSessions {
  readonly #store: SessionStore;
  readonly #projectKey: string;
  readonly #dir: string | undefined;

  constructor(store: SessionStore, options: PlaceOptions) {
    this.#store = store;
    this.#projectKey = projectKeyOf(placeOf(options));
    this.#dir = options.dir;
  }

  async list(options: string): Promise<SDKSessionInfo[]> {
    const store = this.#store;
    if (!store.listSessions && !store.listSessionSummaries)
      throw missingMethod('listSessions', 'list sessions');
    const [summaries = [], listed = summaries] = await Promise.all([
      store.listSessionSummaries?.(this.#projectKey),
      store.listSessions?.(this.#projectKey),
    ]);
    const summaryOf = new Map(summaries.map((summary) => [summary.sessionId, summary]));

    const describe = async ({
      sessionId,
      mtime,
    }: (typeof listed)[0]): Promise<SDKSessionInfo | undefined> => {
      const summary = summaryOf.get(sessionId);
      if (summary && summary.mtime >= mtime) {
        return parseInfo(native.infoOf(JSON.stringify(summary.data), sessionId, summary.mtime, this.#dir));
      }
      // One unreadable session must not hide the others; its row stays, with an empty summary.
      const row = { sessionId, summary: '', lastModified: mtime };
      return this.#loadInfo(sessionId, mtime).then(parseInfo, () => row);
    };

    // Newest first, so that a page costs only the loads up to its end.
    const rows = newestFirst(listed, (row) => row.mtime);
    const { limit = 0, offset = 0 }: { limit?: number; offset?: number } = JSON.parse(options);
    const start = Math.max(Math.trunc(offset), 0);
    const end = limit > 0 ? start + Math.trunc(limit) : Infinity;
    const sessions: SDKSessionInfo[] = [];
    while (rows.length > 0 && sessions.length < end) {
      const next = rows.splice(0, Math.min(CONCURRENT_LOADS, end - sessions.length));
      for (const info of await Promise.all(next.map(describe))) if (info) sessions.push(info);
    }
    return newestFirst(sessions, (info) => info.lastModified).slice(start);
  }

  async info(id: string): Promise<string> {
    if (!isSessionId(id)) return 'null';
    const [store, projectKey] = [this.#store, this.#projectKey];
    const listed = await (store.listSessions?.(projectKey) ?? store.listSessionSummaries?.(projectKey));
    return this.#loadInfo(id, listed?.find((row) => row.sessionId === id)?.mtime);
  }

  async messages(id: string, options: string): Promise<MessageParts | undefined> {
    if (!isSessionId(id)) return undefined;
    return (await loadTranscript(this.#store, this.#key(id)))?.takeMessages(options);
  }

  async subagents(id: string): Promise<string[]> {
    if (!isSessionId(id)) return [];
    if (!this.#store.listSubkeys) throw missingMethod('listSubkeys', 'list subagents');
    const subpaths = await this.#store.listSubkeys(this.#key(id));
    return [...new Set(subpaths.flatMap((subpath) => agentIdOf(subpath) ?? []))];
  }

  async subagentMessages(id: string, agentId: string, page: string): Promise<MessageParts | undefined> {
    const known = isSessionId(id) ? await this.#store.listSubkeys?.(this.#key(id)) : [];
    const subpath = (known ?? [`subagents/agent-${agentId}`]).find((each) => agentIdOf(each) === agentId);
    if (subpath === undefined) return undefined;
    return (await loadTranscript(this.#store, { ...this.#key(id), subpath }))?.takeSubagentMessages(page);
  }

  async label(id: string, label: string): Promise<void> {
    const [key, entry] = [this.#key(id), JSON.parse(native.labelEntry(id, label))];
    // An append would make the session, with nothing in it but the label.
    if ((await loadPages(this.#store, key).next()).done) throw notFound(id);
    await this.#store.append(key, [entry]);
  }

  archive(): never {
    throw new Error('Archiving is not supported with sessionStore, which has no place for the mark');
  }

  async delete(id: string): Promise<void> {
    const key = this.#key(id);
    if (!this.#store.delete) throw missingMethod('delete', 'delete a session');
    await this.#store.delete(key);
  }

  async fork(id: string, options: string): Promise<string> {
    const transcript = await loadTranscript(this.#store, this.#key(id));
    if (!transcript) throw notFound(id);
    return forkEntries(this.#store, this.#key(id), transcript, options);
  }

  #key(id: string): SessionKey {
    return keyOf(this.#projectKey, id);
  }

  /** Where the store cannot tell the time of the last write, that of the last entry stands in. */
  async #loadInfo(sessionId: string, mtime: number | undefined): Promise<string> {
    const timeOf = (line = ''): number => (line && Date.parse(JSON.parse(line)?.timestamp)) || 0;
    let [summary, lastTime] = ['{}', 0];
    for await (const page of loadPages(this.#store, { projectKey: this.#projectKey, sessionId })) {
      summary = native.foldSummary(summary, page);
      if (mtime === undefined) lastTime = timeOf(page.split('\n').findLast(timeOf)) || lastTime;
    }
    return native.infoOf(summary, sessionId, mtime ?? lastTime, this.#dir);
  }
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
