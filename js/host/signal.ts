import { type Deferred, deferred } from '../common/deferred.js';

/** The longest delay that a timer takes. */
export const MAX_MS = 2 ** 31 - 1;

/** Wakes those who wait for something to change. Call `next()` before you look, and no change is missed. */
export class Signal {
  #waiting: Deferred<void> | undefined;

  next(): Promise<void> {
    return (this.#waiting ??= deferred()).promise;
  }

  readonly raise = (): void => {
    this.#waiting?.resolve();
    this.#waiting = undefined;
  };

  /** Waits for what `next()` gave, or until `deadline` on the clock of `performance.now()`. */
  async wait(next: Promise<void>, deadline: number): Promise<void> {
    const timer = setTimeout(this.raise, Math.max(0, Math.min(deadline - performance.now(), MAX_MS)));
    await next;
    clearTimeout(timer);
  }
}
