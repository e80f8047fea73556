// All that `options.sessionStore` adds to one run of the CLI.
import { join } from 'node:path';
import type { Options, SessionKey, SessionStoreEntry } from '../../../index.js';
import { sessionError } from '../../common/errors.js';
import { warn } from '../../common/warn.js';
import type { StoredTranscript, TempFolder } from '../../generated/binding.js';
import { native } from '../../native/addon.js';
import type { LocalSessions } from '../disk/local.js';
import { type Patience, tempFolder, whenFree } from '../disk/lock.js';
import { isSessionId, projectKeyOf } from '../disk/place.js';
import { withDeadline } from './deadline.js';
import { readBatches } from './import.js';
import { newestFirst } from './key.js';
import { Leases } from './leases.js';
import { CONCURRENT_LOADS, loadTranscript } from './load.js';
import { Mirror } from './mirror.js';
import type { SessionStore } from './types.js';

/** Whatever comes before `projects` is the config folder, which may be a link, or on another machine. */
const TRANSCRIPT_PATH =
  /^.*\/projects\/([^/]+)\/([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:\/(.+))?\.jsonl$/i;

/** What a link needs of its run. */
export interface Outlet {
  readonly inbox: { push(values: unknown[], start: number, end: number, bytes: number): void };
  /** Lets the core read this much more from the CLI. */
  saved(bytes: number): void;
  /** Stops the CLI, and makes the loop throw. It may be called until `finish()` has resolved. */
  fail(error: unknown): void;
}

export class StoreLink {
  readonly #store: SessionStore;
  readonly #local: LocalSessions;
  readonly #outlet: Outlet;
  readonly #leases: Leases;
  readonly #mirror: Mirror;
  /** Holds the transcripts of a session that is resumed from the store. */
  #folder: TempFolder | undefined;
  /** The latest delivery that waits for the store, while any does. */
  #held: Promise<void> | undefined;
  #isStopped = false;
  #hasWarnedOfPath = false;

  constructor(store: SessionStore, options: Options, local: LocalSessions, outlet: Outlet) {
    this.#store = store;
    this.#local = local;
    this.#outlet = outlet;
    this.#leases = new Leases(store, (key) => this.#mirror.loseLease(key));
    this.#mirror = new Mirror(store, this.#leases, options.sessionStoreFlush !== 'batched', {
      unsavedFolder: () => local.sdkFolder(),
      released: (bytes) => outlet.saved(bytes),
      failed: (error) =>
        this.#isStopped ? warn('CLAUDE_SDK_MIRROR_ERROR', error.message) : outlet.fail(error),
    });
  }

  /** Takes and loads the sessions that the options name. Resolves to the transcript that the CLI is to resume, if any. */
  async open(options: Options, patience: Patience): Promise<string | undefined> {
    const { resume, forkSession, sessionId, spawnClaudeCodeProcess } = options;
    const projectKey = projectKeyOf(this.#local.place);
    const read = (key: SessionKey): Promise<StoredTranscript | undefined> =>
      forkSession ? loadTranscript(this.#store, key, patience) : this.#takeAndLoad(key, patience);
    // A spawner that gives the CLI a file system of its own shares the config folder with it, if anything.
    const layOut = (key: SessionKey, main: StoredTranscript): Promise<string> =>
      this.#layOut(key, main, spawnClaudeCodeProcess ? this.#local.sdkFolder() : tempFolder(), patience);

    if (isSessionId(sessionId)) await this.#takeUnused({ projectKey, sessionId }, patience);
    if (resume?.endsWith('.jsonl')) {
      // The store would get only what the CLI adds to that file, and take it for the whole conversation.
      if (!forkSession)
        throw new TypeError('With sessionStore, resume takes a session id or a title, not a path');
    } else if (resume) {
      // A store knows sessions by id alone, so a title is looked for on the disk, as the CLI would.
      const id = isSessionId(resume) ? resume : await this.#local.find(resume);
      if (!id) return undefined;
      const key = { projectKey, sessionId: id };
      const main = await read(key);
      if (main) return layOut(key, main);
      if (!forkSession) await this.#adoptLocal(key);
    } else if (options.continue) {
      const deadline = { ...patience, method: 'listSessions' };
      const listed = (await withDeadline(() => this.#store.listSessions?.(projectKey), deadline)) ?? [];
      const sessions = listed.filter((row) => isSessionId(row.sessionId));
      for (const row of newestFirst(sessions, ({ mtime }) => mtime)) {
        const key = { projectKey, sessionId: row.sessionId };
        const main = await read(key);
        if (await main?.hasConversation()) return layOut(key, main!);
        if (key.sessionId !== sessionId) await this.#leases.release(key);
      }
    }
    return undefined;
  }

  /** Does not wait, because the first append will. */
  takeNew(sessionId: string, cwd: unknown): void {
    const { place } = this.#local;
    // A spare process has moved to the folder of its claim.
    const projectKey = projectKeyOf(typeof cwd === 'string' ? { ...place, dir: cwd } : place);
    this.#leases.take({ projectKey, sessionId }).catch(() => {});
  }

  save(frame: unknown, bytes: number): void {
    const { filePath, entries } = frame as { filePath?: unknown; entries?: unknown };
    const path = String(filePath).replaceAll('\\', '/');
    const [, projectKey, sessionId, subpath] = TRANSCRIPT_PATH.exec(path) ?? [];
    if (projectKey && sessionId && Array.isArray(entries)) {
      return this.#mirror.add({ projectKey, sessionId, ...(subpath && { subpath }) }, entries, bytes);
    }
    this.#outlet.saved(bytes);
    if (sessionId || this.#hasWarnedOfPath) return;
    this.#hasWarnedOfPath = true;
    const problem = `${JSON.stringify(filePath)} is not copied to the sessionStore: it is no transcript in a projects folder`;
    warn('CLAUDE_SDK_MIRROR_PATH', problem);
  }

  deliver(isResult: boolean, values: unknown[], start: number, end: number, bytes: number): void {
    if (!isResult && !this.#held) return this.#outlet.inbox.push(values, start, end, bytes);
    // `values` also holds the messages of other queries.
    const messages = values.slice(start, end);
    const held = Promise.all([this.#held, isResult && this.#mirror.flush()]).then(() => {
      if (this.#held === held) this.#held = undefined;
      // The app must never see the result of a turn that was not saved.
      if (!this.#mirror.hasFailed) this.#outlet.inbox.push(messages, 0, messages.length, bytes);
    });
    this.#held = held;
  }

  stop(): void {
    this.#isStopped = true;
  }

  async finish(): Promise<void> {
    await Promise.allSettled([this.#mirror.close(), this.#held, this.#folder?.remove()]);
    await this.#leases.close();
  }

  /** Loads a session as its writer. If the store has nothing of it, the run becomes its writer on the disk too. */
  async #takeAndLoad(key: SessionKey, patience: Patience): Promise<StoredTranscript | undefined> {
    let main: StoredTranscript | undefined;
    await whenFree(key.sessionId, patience, async () => {
      const deadline = { ...patience, method: 'acquire', sessionId: key.sessionId };
      if (!(await withDeadline(() => this.#leases.take(key), deadline))) return false;
      main = await loadTranscript(this.#store, key, patience);
      if (main || this.#local.tryLock(key.sessionId)) return true;
      // The query that has it on the disk may need the lease for its first append.
      await this.#leases.release(key);
      return false;
    });
    return main;
  }

  /** A new conversation under the id of a stored one would hide it. The CLI can only check its own disk. */
  async #takeUnused(key: SessionKey, patience: Patience): Promise<void> {
    const { sessionId } = key;
    const main = await this.#takeAndLoad(key, patience);
    const isUsed = await main?.hasConversation();
    main?.close();
    if (!isUsed) return;
    const message = `Session ID ${sessionId} is already in use in the sessionStore. To go on with it, use resume`;
    throw sessionError('session_exists', message, { sessionId });
  }

  /**
   * Writes a session and its subagents into a temporary folder, and gives the path of the main transcript. Resumed by
   * that path, the CLI adds to those files, and still has the user's own config folder.
   */
  async #layOut(
    key: SessionKey,
    main: StoredTranscript,
    parent: string,
    patience: Patience,
  ): Promise<string> {
    const { projectKey, sessionId } = key;
    const deadline = { ...patience, method: 'listSubkeys', sessionId };
    const subpaths = [...((await withDeadline(() => this.#store.listSubkeys?.({ ...key }), deadline)) ?? [])];
    this.#folder = await native.createTempFolder(parent);
    // The CLI guards folders named `.claude` against the agent's own edits.
    const project = join(this.#folder.path, '.claude', 'projects', projectKey);
    await main.writeTo(project, sessionId).finally(() => main.close());

    const write = async (subpath: string): Promise<void> => {
      if (!native.isPlainSubpath(subpath)) {
        return warn(
          'CLAUDE_SDK_UNSAFE_SUBPATH',
          `Session ${sessionId} is resumed without the subpath ${JSON.stringify(subpath)}: ` +
            "it is no plain path inside the session's folder",
        );
      }
      const transcript = await loadTranscript(this.#store, { ...key, subpath }, patience);
      await transcript?.writeTo(join(project, sessionId), subpath).finally(() => transcript.close());
    };
    while (subpaths.length > 0) {
      // All must have ended before a failure removes the folder, or one would make it again.
      const outcomes = await Promise.allSettled(subpaths.splice(0, CONCURRENT_LOADS).map(write));
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    }
    return join(project, `${sessionId}.jsonl`);
  }

  /**
   * The CLI is about to resume from its own disk, and will mirror only what it adds. The next resume would take that
   * for the whole conversation, so the earlier part goes first. (A fork is mirrored from its start.)
   */
  async #adoptLocal(session: SessionKey): Promise<void> {
    const main: SessionStoreEntry[][] = [];
    try {
      const reader = await new native.DiskSessions(this.#local.place).openImport(session.sessionId, '{}');
      for await (const [key, entries] of readBatches(reader, session)) {
        if (key.subpath) this.#mirror.add(key, entries, 0);
        else main.push(entries);
      }
    } catch (error) {
      // The CLI has its own answer to an unknown session.
      if ((error as { code?: unknown }).code !== 'SESSION_NOT_FOUND') throw error;
    }
    // In one append, because a store that had only the beginning would hide the rest.
    this.#mirror.add(session, main.flat(), 0);
  }
}
