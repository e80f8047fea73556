// Ties one run of the CLI to its session: it makes the run the session's only writer, and saves it to a store if any.
import type { Options, SDKSystemMessage } from '../../index.js';
import type { PlannedLaunch } from '../launch/index.js';
import { native } from '../native/addon.js';
import { LocalSessions } from './disk/local.js';
import { DEFAULT_PATIENCE_MS, type Patience, whenFree } from './disk/lock.js';
import { isSessionId } from './disk/place.js';
import { type Outlet, StoreLink } from './store/link.js';

export class SessionLink {
  /** Settles when the CLI can be spawned. Absent if there is nothing to wait for. */
  readonly loading: Promise<void> | undefined;

  readonly #outlet: Outlet;
  /** Absent if the CLI saves nothing. */
  readonly #local: LocalSessions | undefined;
  readonly #store: StoreLink | undefined;
  #stopped: AbortController | undefined;

  constructor(options: Options, plan: PlannedLaunch, outlet: Outlet) {
    this.#outlet = outlet;
    if (options.persistSession === false) return;
    const local = (this.#local = new LocalSessions(options));
    if (options.sessionStore) this.#store = new StoreLink(options.sessionStore, options, local, outlet);
    if (!options.resume && !options.continue && !options.sessionId) return;

    this.#stopped = new AbortController();
    const patience = { ms: options.loadTimeoutMs ?? DEFAULT_PATIENCE_MS, signal: this.#stopped.signal };
    const opening = this.#store?.open(options, patience) ?? openLocal(local, options, patience);
    this.loading = opening?.then((session) => void (session && native.planResume(plan.native, session)));
  }

  /** Takes a `transcript_mirror` frame. */
  save(frame: unknown, bytes: number): void {
    if (this.#store) this.#store.save(frame, bytes);
    else this.#outlet.saved(bytes);
  }

  /** Passes messages on in order. With a store, a result waits until its turn is saved. */
  deliver(isResult: boolean, values: unknown[], start: number, end: number, bytes: number): void {
    if (this.#store) this.#store.deliver(isResult, values, start, end, bytes);
    else this.#outlet.inbox.push(values, start, end, bytes);
  }

  /** The query has been ended. Loading stops, while saving goes on. */
  stop(): void {
    this.#stopped?.abort();
    this.#store?.stop();
  }

  /** For when the process is gone, or will never start. Never rejects. Absent if there is nothing to wait for. */
  finish(): Promise<void> | undefined {
    const unlock = (): undefined => void this.#local?.unlockAll();
    return this.#store ? this.#store.finish().then(unlock) : unlock();
  }

  /**
   * The CLI names its session as each turn begins, since `/clear` starts another. It is taken before the app hears of
   * it, and so before a second query can ask for it.
   */
  take({ session_id: id, cwd }: SDKSystemMessage): void {
    if (!isSessionId(id)) return;
    this.#local?.tryLock(id);
    this.#store?.takeNew(id, cwd);
  }
}

/** Locks the session that the CLI will write. Resolves to its id, if the CLI is to be told that. */
function openLocal(
  local: LocalSessions,
  { resume, continue: continues, forkSession, sessionId, spawnClaudeCodeProcess }: Options,
  patience: Patience,
): Promise<string | undefined> | undefined {
  const lock = (id: string | undefined): Promise<undefined> | undefined => {
    if (!isSessionId(id) || local.tryLock(id)) return undefined;
    return whenFree(id, patience, () => local.tryLock(id)).then(() => undefined);
  };
  if (forkSession || !(resume || continues)) return lock(sessionId);
  if (isSessionId(resume)) return lock(resume);
  return local.find(resume).then(async (id) => {
    await lock(id);
    // By now another session may be the latest. But a CLI that the app spawns may have a disk of its own.
    return spawnClaudeCodeProcess ? undefined : id;
  });
}
