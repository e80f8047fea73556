// Watches over an agent that is paused because nobody reads its messages.
import { errorFrom } from '../common/errors.js';
import { native } from '../native/addon.js';
import { warn } from '../common/warn.js';

const WARNING_DELAY_MS = 30_000;
const WARNING_CODE = 'CLAUDE_SDK_MESSAGES_UNREAD';

export interface Feed {
  readonly inbox: { end(failure: { error: unknown }): void };
  keepHostAlive(keep: boolean): void;
  consumed(bytes: number): void;
}

const stalled = new Set<Backlog>();

/** The host has nothing left to do, so nothing is left that could read on. */
function abandonAll(): void {
  for (const backlog of stalled) backlog.abandon();
}

function warnOfPause(): void {
  warn(WARNING_CODE, 'An agent is paused until its messages are read. Iterate the query, or close it');
}

export class Backlog {
  /** Once set, messages are dropped as they come. */
  isAbandoned = false;

  readonly #feed: Feed;
  readonly #limit = native.maxBacklogBytes();
  #bytes = 0;
  #awaitsAnswer = false;
  #warning: NodeJS.Timeout | undefined;

  constructor(feed: Feed) {
    this.#feed = feed;
  }

  change(bytes: number): void {
    this.#bytes = Math.max(0, this.#bytes + bytes);
    this.#review();
  }

  /** The core reads on for an answer, however full the backlog. */
  awaitsAnswer(awaits: boolean): void {
    this.#awaitsAnswer = awaits;
    this.#review();
  }

  abandon(): void {
    const message = `Messages were dropped to let the agent finish: ${this.#limit >> 20} MiB of them lay unread`;
    warn(WARNING_CODE, message);
    const error = errorFrom({
      class: 'ClaudeSDKError',
      message,
      errorClass: 'messages_dropped',
      details: {},
    });
    this.isAbandoned = true;
    this.#feed.inbox.end({ error });
    this.#feed.consumed(Infinity);
  }

  #review(): void {
    const isStalled = this.#bytes >= this.#limit && !this.#awaitsAnswer;
    if (isStalled === (this.#warning !== undefined)) return;
    clearTimeout(this.#warning);
    this.#warning = isStalled ? setTimeout(warnOfPause, WARNING_DELAY_MS).unref() : undefined;
    if (stalled.size === 0) process.on('beforeExit', abandonAll);
    if (isStalled) stalled.add(this);
    else stalled.delete(this);
    if (stalled.size === 0) process.off('beforeExit', abandonAll);
    this.#feed.keepHostAlive(!isStalled);
  }
}
