// Follows the work that a process does between turns, and that would be lost with it.
import type { HookCallback, Options, SDKMessage } from '../../index.js';

/** A notice that has not started a turn by then went to the model in some other way. */
const NOTICE_MS = 5000;

export class Background {
  readonly #onChange: () => void;
  #tasks = 0;
  #timers = 0;
  /** A task has ended, and the model has not heard of it yet. */
  #owesNotice = false;
  #isInTurn = false;
  #noticeTimer: NodeJS.Timeout | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get hasWork(): boolean {
    return this.#tasks > 0 || this.#timers > 0 || this.#owesNotice;
  }

  /** Only a hook is told of the wake-ups that the model has scheduled. */
  follow(options: Options): Options {
    const countTimers: HookCallback = async (input) => {
      if (input.hook_event_name === 'Stop') this.#timers = input.session_crons?.length ?? 0;
      return {};
    };
    const Stop = [...(options.hooks?.Stop ?? []), { hooks: [countTimers] }];
    return { ...options, hooks: { ...options.hooks, Stop } };
  }

  observe(message: SDKMessage): void {
    if (message.type === 'result') {
      this.#isInTurn = false;
      this.#setOwesNotice(this.#owesNotice);
    } else if (message.type === 'system' && message.subtype === 'background_tasks_changed') {
      const before = this.#tasks;
      this.#tasks = message.tasks.filter(({ ambient }) => !ambient).length;
      this.#setOwesNotice(this.#owesNotice || this.#tasks < before);
    } else if (message.type === 'system' && message.subtype === 'init') {
      // A notice starts a turn, or else goes to the model along with tool results.
      this.#isInTurn = true;
      this.#setOwesNotice(false);
    } else if (message.type === 'user' && !message.parent_tool_use_id) this.#setOwesNotice(false);
  }

  #setOwesNotice(owes: boolean): void {
    clearTimeout(this.#noticeTimer);
    if (owes && !this.#isInTurn)
      this.#noticeTimer = setTimeout(() => this.#setOwesNotice(false), NOTICE_MS).unref();
    if (owes === this.#owesNotice) return;
    this.#owesNotice = owes;
    this.#onChange();
  }
}
