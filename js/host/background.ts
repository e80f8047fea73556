// Follows the work that a process does between turns, and that would be lost with it.
import type { HookCallback, Options, SDKMessage } from '../../index.js';

export class Background {
  #tasks = 0;
  #timers = 0;
  /** A task has ended, and the model has not heard of it yet. */
  #owesNotice = false;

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
    const subtype = message.type === 'system' ? message.subtype : undefined;
    if (message.type === 'system' && message.subtype === 'background_tasks_changed') {
      const tasks = message.tasks.filter(({ ambient }) => !ambient).length;
      this.#owesNotice ||= tasks < this.#tasks;
      this.#tasks = tasks;
    } else if (subtype === 'init' || (message.type === 'user' && !message.parent_tool_use_id)) {
      // A notice starts a turn, or goes to the model along with tool results.
      this.#owesNotice = false;
    }
  }
}
