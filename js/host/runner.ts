// Decides, for a conversation that has a place, when its process starts, gets a prompt, is interrupted and ends.
import { Agent } from './agent.js';
import { Claim, TakenOver } from './claim.js';
import type { Records } from './records.js';
import type { Settings } from './settings.js';
import { MAX_MS } from './signal.js';
import { awaitsAnswer, type State } from './state.js';

/** How long a process may take to end a turn that is interrupted. */
const INTERRUPT_MS = 5000;

/** What follows a look at the state: the next look, at once or by this time, or giving up the place. */
type Step = 'again' | number | 'leave';

export class Runner {
  readonly #claim: Claim;
  readonly #settings: Settings;
  readonly #makeRoom: () => Promise<void>;
  #agent: Agent | undefined;
  #hasServed = false;
  #restingSince: number | undefined;
  #leaveBy = Infinity;

  constructor(id: string, records: Records, settings: Settings, makeRoom: () => Promise<void>) {
    this.#claim = new Claim(id, records);
    this.#settings = settings;
    this.#makeRoom = makeRoom;
  }

  /** Since when the process has had nothing to do or to lose, if that is so. */
  get idleSince(): number | undefined {
    return this.isLeaving || !this.#agent?.isFree || this.#agent.hasBackgroundWork
      ? undefined
      : this.#restingSince;
  }

  get isLeaving(): boolean {
    return this.#leaveBy < Infinity || this.#agent?.phase === 'over';
  }

  /** Begins no other turn, and interrupts the current one after `graceMs`. */
  leave(graceMs = MAX_MS): void {
    this.#leaveBy = Math.min(this.#leaveBy, performance.now() + graceMs);
    this.#claim.changed.raise();
  }

  /** Stops the process, and waits for nothing. The next owner ends the turn. */
  abandon(): void {
    this.#claim.fail(new TakenOver());
    void this.#agent?.close();
  }

  /** Resolves once the process is gone, to the state that is left, or to nothing if that has another owner. */
  run(): Promise<State | undefined> {
    return this.#claim.hold(
      () => this.#serve().finally(() => this.#agent?.close()),
      // A prompt for a resting process begins in the write that stores it, which saves a flush to disk.
      (change) =>
        this.#restingSince === undefined || this.isLeaving ? undefined : this.#agent?.ride(change),
    );
  }

  async #serve(): Promise<void> {
    const { changed } = this.#claim;
    for (;;) {
      const next = changed.next();
      const state = await this.#claim.state();
      if (this.#agent?.phase === 'over' || state.mustDelete) return;
      const step = state.turn ? this.#duringTurn(state) : await this.#betweenTurns(state);
      if (step === 'leave') return;
      if (step !== 'again') await changed.wait(next, step);
    }
  }

  #duringTurn(state: State): Step {
    const now = performance.now();
    const mustStop = state.turn!.mustStop || now >= this.#leaveBy;
    this.#hasServed = true;
    this.#restingSince = undefined;
    if (state.turn!.isParked && (mustStop || awaitsAnswer(state))) return 'leave';
    const agent = this.#start(state);
    if (!mustStop) return this.#leaveBy;
    const deadline = agent.interrupt() + INTERRUPT_MS;
    return now < deadline ? deadline : 'leave';
  }

  async #betweenTurns(state: State): Promise<Step> {
    // The state was read just before a turn began, or just after one ended.
    if (this.#agent?.hasTurn) return Infinity;
    const hasPrompt = state.queue.length > 0;
    if (this.isLeaving || !(this.#agent || hasPrompt || state.mustWake)) return 'leave';
    const agent = this.#start(state);
    if (state.mustWake) {
      await this.#claim.update((change) => delete change.state.mustWake);
      this.#restingSince &&= performance.now();
      return 'again';
    }
    if (!agent.isFree) return Infinity;
    if (this.#restingSince === undefined && (this.#hasServed || !hasPrompt)) {
      // Even with a prompt queued: those who wait for a place come first.
      this.#restingSince = performance.now();
      await this.#makeRoom();
      return 'again';
    }
    if (hasPrompt) {
      this.#hasServed = true;
      this.#restingSince = undefined;
      await agent.beginTurn();
      return 'again';
    }
    const { idleMs, backgroundMs } = this.#settings;
    const deadline = this.#restingSince! + (agent.hasBackgroundWork ? backgroundMs : idleMs);
    if (performance.now() < deadline) return deadline;
    this.leave();
    return 'again';
  }

  #start(state: State): Agent {
    return (this.#agent ??= new Agent(this.#claim, this.#settings, state, () => this.isLeaving));
  }
}
