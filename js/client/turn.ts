// One prompt, and the rules that tell its messages from those of background work.
import type { SDKMessage, SDKResultMessage } from '../../index.js';
import { Queue } from './queue.js';

export interface Entry {
  message: SDKMessage;
  /** Its place among all the messages of the conversation. */
  serial: number;
}

export class Turn {
  /** The uuid of the user message. */
  readonly id: string;
  readonly send: () => void;
  readonly unread = new Queue<Entry>();
  /** How far `receiveResponse()` has got with it. */
  reading: 'not yet' | 'now' | 'left' = 'not yet';
  wasInterrupted = false;
  /** The CLI has reported that it took the prompt up. */
  hasStarted = false;
  /** Set once no more messages will come. */
  ending: { error?: unknown } | undefined;
  readonly #toolCalls = new Set<string>();

  constructor(id: string, send: () => void) {
    this.id = id;
    this.send = send;
  }

  /** Whether a message that came while this prompt was with the CLI is part of its answer. */
  owns(message: SDKMessage, cliReportsStarts: boolean): boolean {
    if (message.type === 'result') return this.#isAnsweredBy(message, cliReportsStarts);
    if (cliReportsStarts && !this.hasStarted) return false;
    // A subagent of an earlier turn may still be at work.
    const parent = 'parent_tool_use_id' in message ? message.parent_tool_use_id : null;
    if (parent && !this.#toolCalls.has(parent)) return false;
    if (message.type === 'assistant') {
      for (const block of message.message.content)
        if (block.type === 'tool_use') this.#toolCalls.add(block.id);
    }
    return true;
  }

  #isAnsweredBy(result: SDKResultMessage, cliReportsStarts: boolean): boolean {
    const { user_message_uuid: last, user_message_uuids: all } = result;
    if (last !== undefined) return (all ?? [last]).includes(this.id);
    return cliReportsStarts ? this.hasStarted : result.origin === undefined;
  }
}
