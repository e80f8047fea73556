// A runner's hold on a conversation. Every write checks it, so a host that was paused and taken for dead writes nothing.
import { randomUUID } from 'node:crypto';
import { keyOf, type Records, type Rider } from './records.js';
import { Signal } from './signal.js';
import { type Change, endTurn, hasWork, type Prompt, type State } from './state.js';
import type { NewEvent } from './types.js';

/** With this many events not yet stored, their source must pause. */
const MAX_UNSTORED = 1000;

export class TakenOver extends Error {}

export class Claim {
  /** Raised when the stored state, or anything else that the runner acts on, may have changed. */
  readonly changed = new Signal();
  readonly id: string;
  readonly records: Records;
  readonly #key: string;
  readonly #token = randomUUID();
  readonly #unstored: NewEvent[] = [];
  /** Once an event is lost, nothing may be stored after it. */
  #failure: unknown;

  constructor(id: string, records: Records) {
    this.id = id;
    this.#key = keyOf(id);
    this.records = records;
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  /** Resolves to the state that `work` leaves, or to nothing if the conversation is not ours. */
  async hold(work: () => Promise<void>, rider: Rider): Promise<State | undefined> {
    const unwatch = await this.records.backend.watch(this.#key, (notice) => {
      if (notice !== 'events') this.changed.raise();
    });
    const isOurs = ({ state }: Change): boolean => state.owner === this.#token && !this.hasFailed;
    const own: Rider = (change) => (isOurs(change) ? rider(change) : undefined);
    this.records.riders.set(this.#key, own);
    try {
      // The job queue gives a conversation to one runner at a time, so an owner that is still named has died.
      await this.records.update(this.id, (change) => {
        if (!change.state.owner && !hasWork(change.state)) return;
        change.state.owner = this.#token;
        endCutOffTurn(change);
      });
      await work();
      return await this.update((change) => {
        endCutOffTurn(change);
        delete change.state.owner;
        return change.state;
      });
    } catch (error) {
      if (error instanceof TakenOver) return undefined;
      throw error;
    } finally {
      if (this.records.riders.get(this.#key) === own) this.records.riders.delete(this.#key);
      unwatch();
    }
  }

  async state(): Promise<State> {
    return this.#checked(await this.records.state(this.#key));
  }

  async prompt(promptId: string): Promise<Prompt | undefined> {
    return (await this.records.prompt(this.#key, promptId)) ?? undefined;
  }

  async update<T>(edit: (change: Change) => T | Promise<T>): Promise<T> {
    const updating = this.records.update(this.id, (change) => (this.#checked(change.state), edit(change)));
    updating.catch(this.fail);
    return (await updating).result;
  }

  /** Stores the event soon, with any that follow meanwhile. Returns a promise if the next one must wait. */
  append(event: NewEvent): Promise<void> | undefined {
    const count = this.#unstored.push(event);
    if (count > 1 && count < MAX_UNSTORED) return undefined;
    const take = (): NewEvent[] => this.#unstored.splice(0).filter(() => !this.#failure);
    const stored = this.records.append(this.#key, this.#token, take).then((isOwner) => {
      if (!isOwner) this.fail(new TakenOver());
    }, this.fail);
    return count < MAX_UNSTORED ? undefined : stored;
  }

  /** Makes every later read and write throw. The next owner ends the turn. */
  readonly fail = (error: unknown): void => {
    this.#failure ??= error;
    this.changed.raise();
  };

  #checked(state: State | undefined): State {
    if (this.#failure) throw this.#failure;
    if (state?.owner !== this.#token) throw new TakenOver();
    return state;
  }
}

/** A turn that has no process is over, unless it is parked. */
function endCutOffTurn(change: Change): void {
  const { turn } = change.state;
  if (turn && (!turn.isParked || turn.mustStop)) endTurn(change, 'interrupted');
}
