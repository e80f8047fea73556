// All that `options.sessionStore` adds to one run of the CLI.
import type { Options, SDKMirrorErrorMessage, SessionKey } from '../../../index.js';
import type { ResumeFolder } from '../../generated/binding.js';
import type { PlannedLaunch } from '../../launch/index.js';
import { native } from '../../native/addon.js';
import { isSessionId, projectKey } from '../jsonl.js';
import { messageOf, warn } from '../../common/warn.js';
import { type CliPaths, cliPaths, keyOfFile } from './cli-paths.js';
import { readLocalSession } from './import.js';
import { Mirror } from './mirror.js';
import { SessionLoader } from './resume.js';
import type { SessionStore } from './types.js';

/** What the link needs of its run. */
export interface Outlet {
  readonly inbox: { push(values: unknown[], start: number, end: number, bytes: number): void };
  /** Lets the core read this much more from the CLI. */
  consumed(bytes: number): void;
}

export class StoreLink {
  /** Settles when the CLI can be spawned. Absent if there is nothing to wait for. */
  readonly loading: Promise<void> | undefined;

  readonly #outlet: Outlet;
  readonly #mirror: Mirror;
  readonly #stopped = new AbortController();
  #paths: CliPaths;
  #folder: ResumeFolder | undefined;
  /** The latest delivery that waits for the store, while any does. */
  #held: Promise<void> | undefined;
  #hasWarnedOfPath = false;

  constructor(store: SessionStore, options: Options, plan: PlannedLaunch, outlet: Outlet) {
    const command = plan.spawnOptions();
    this.#paths = cliPaths(command);
    this.#outlet = outlet;
    this.#mirror = new Mirror(store, options.sessionStoreFlush === 'eager', {
      released: (bytes) => outlet.consumed(bytes),
      lost: (key, error) => this.#reportLoss(key, error),
    });
    // A store knows sessions by id alone. The CLI looks for a title on its own disk.
    if (options.resume ? isSessionId(options.resume) : options.continue) {
      const loader = new SessionLoader(store, options, this.#stopped.signal);
      this.loading = this.#load(loader, projectKey(this.#paths.dir, command.env), options, plan);
    }
  }

  /** Takes a `transcript_mirror` frame. */
  save(frame: unknown, bytes: number): void {
    const { filePath, entries } = frame as { filePath?: unknown; entries?: unknown };
    const key = typeof filePath === 'string' ? keyOfFile(filePath, this.#paths) : undefined;
    if (key && Array.isArray(entries)) return this.#mirror.add(key, entries, bytes);
    this.#outlet.consumed(bytes);
    if (key || this.#hasWarnedOfPath) return;
    this.#hasWarnedOfPath = true;
    warn(
      'CLAUDE_SDK_MIRROR_PATH',
      `${JSON.stringify(filePath)} is not copied to the sessionStore: it is no transcript in ${this.#paths.configDir}. ` +
        'If the CLI runs elsewhere, set CLAUDE_CONFIG_DIR in options.env to the folder that it uses there',
    );
  }

  /** Passes messages on in order. A result waits until its turn is stored, so that the app may act on it. */
  deliver(isResult: boolean, values: unknown[], start: number, end: number, bytes: number): void {
    if (!isResult && !this.#held) return this.#outlet.inbox.push(values, start, end, bytes);
    // `values` also holds the messages of other queries.
    const messages = values.slice(start, end);
    const held = Promise.all([this.#held, isResult && this.#mirror.flush()]).then(() => {
      if (this.#held === held) this.#held = undefined;
      this.#outlet.inbox.push(messages, 0, messages.length, bytes);
    });
    this.#held = held;
  }

  /** The app has ended the query. Loading stops, while saving goes on. */
  stop(): void {
    this.#stopped.abort();
    this.#mirror.windDown();
  }

  /** For when the process is gone, or will never start. Never rejects. */
  async finish(): Promise<void> {
    this.#mirror.windDown();
    await Promise.allSettled([this.#mirror.flush(), this.#held, this.#folder?.remove()]);
  }

  async #load(loader: SessionLoader, project: string, options: Options, plan: PlannedLaunch): Promise<void> {
    const { resume, forkSession } = options;
    const key = resume ? { projectKey: project, sessionId: resume } : undefined;
    const session = await (key ? loader.session(key) : loader.latestSession(project));
    if (session) {
      this.#folder = await loader.layOut(session, this.#paths);
      this.#paths = { ...this.#paths, configDir: this.#folder.configDir };
      native.planResume(plan.native, this.#folder, key ? undefined : session.key.sessionId);
    } else if (key && !forkSession) {
      await this.#adoptLocal(key);
    }
  }

  /**
   * The CLI is about to resume from its own disk, and will mirror only what it adds. The next resume would take that
   * for the whole conversation, so the earlier part goes first. (A fork is mirrored from its start.)
   */
  async #adoptLocal(session: SessionKey): Promise<void> {
    try {
      for await (const [key, entries] of readLocalSession(this.#paths, session)) {
        this.#mirror.add(key, entries, 0);
        void this.#mirror.flush();
      }
    } catch (error) {
      // The CLI has its own answer to an unknown session.
      if ((error as { code?: unknown }).code !== 'SESSION_NOT_FOUND') throw error;
    }
  }

  #reportLoss(key: SessionKey, thrown: unknown): void {
    const error = messageOf(thrown);
    const message: SDKMirrorErrorMessage = {
      type: 'system',
      subtype: 'mirror_error',
      error,
      key,
      uuid: crypto.randomUUID(),
      session_id: key.sessionId,
    };
    this.#outlet.inbox.push([message], 0, 1, 0);
    // Nobody may be reading any more.
    if (this.#stopped.signal.aborted) {
      warn(
        'CLAUDE_SDK_MIRROR_ERROR',
        `Part of session ${key.sessionId} did not reach the sessionStore: ${error}`,
      );
    }
  }
}
