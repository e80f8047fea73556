// One prompt, and the rules that tell its messages from those of background work.
import { AsyncResource } from 'node:async_hooks';
import type { SDKMessage } from '../../index.js';
import { Queue } from './queue.js';

export interface Entry {
  message: SDKMessage;
  /** Its place among all the messages of the conversation. */
  serial: number;
}

export class Turn {
  /** The uuid of the user message. The turn of a deferred call, which the CLI takes up by itself, has none. */
  readonly id: string | undefined;
  /** The async context of the call that gave the prompt. */
  readonly context = new AsyncResource('ClaudeQuery');
  readonly unread = new Queue<Entry>();
  /** How far `receiveResponse()` has got with it. */
  reading: 'not yet' | 'now' | 'left' = 'not yet';
  /** Whether the next prompt makes its answer moot, even if that is unread. */
  isDispensable = false;
  /** Set once no more messages will come. */
  ending: { error?: unknown } | undefined;
  readonly #toolCalls = new Set<string>();

  constructor(id: string | undefined) {
    this.id = id;
  }

  /** Whether a message that came after the CLI took this prompt up is part of its answer. */
  owns(message: SDKMessage): boolean {
    // A subagent of an earlier turn may still be at work.
    const parent = 'parent_tool_use_id' in message ? message.parent_tool_use_id : null;
    if (parent && !this.#toolCalls.has(parent)) return false;
    if (message.type === 'assistant') {
      for (const block of message.message.content)
        if (block.type === 'tool_use') this.#toolCalls.add(block.id);
    }
    return true;
  }
}
