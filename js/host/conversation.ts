// What an app does to a conversation. Each method changes the stored state, and a runner, wherever it is, follows.
import { randomUUID } from 'node:crypto';
import type { PermissionResult, SDKUserMessage } from '../../index.js';
import { traceHeaders } from '../launch/trace.js';
import { hostError } from './backends/errors.js';
import { keyOf, type Records } from './records.js';
import { checkAnswer, checkId, checkPrompt } from './settings.js';
import { Signal } from './signal.js';
import { awaitsAnswer, type Change, endTurn, hasWork, type State } from './state.js';
import type { Conversation, ConversationEvent, ToolCall } from './types.js';

const MAX_QUEUED_PROMPTS = 100;

/** What a conversation needs of its host. */
export interface Home {
  readonly records: Records;
  /** Aborts when the host has ended its last process. */
  readonly closed: AbortSignal;
  /** Runs a call of the app's, unless the host is closed. */
  use<T>(call: () => Promise<T>): Promise<T>;
  /** Gives `call` a way to ask whether the queue has room for it, and holds that room until it ends. */
  admit<T>(call: (hasRoom: () => Promise<boolean>) => Promise<T>): Promise<T>;
  purge(state: State): Promise<void>;
}

export class StoredConversation implements Conversation {
  readonly id: string;
  readonly #key: string;
  readonly #home: Home;

  constructor(id: string, home: Home) {
    this.id = checkId("A conversation's id", id);
    this.#key = keyOf(id);
    this.#home = home;
  }

  async send(prompt: SDKUserMessage['message']['content'], options?: { id?: string }): Promise<string> {
    const promptId = checkId("A prompt's id", options?.id ?? randomUUID());
    const message: SDKUserMessage = {
      type: 'user',
      message: { role: 'user', content: checkPrompt(prompt) },
      parent_tool_use_id: null,
      uuid: randomUUID(),
    };
    const trace = traceHeaders();
    await this.#home.admit((hasRoom) =>
      this.#update(async ({ state, events, prompts }) => {
        if (state.mustDelete) throw hostError('conversation_deleted', 'The conversation is being deleted');
        if (options?.id && (await this.#home.records.prompt(this.#key, promptId)) !== undefined) return;
        if (state.queue.length >= MAX_QUEUED_PROMPTS) {
          throw hostError('queue_full', `The conversation has ${MAX_QUEUED_PROMPTS} prompts queued already`);
        }
        const needsPlace = !state.owner && !state.turn && !hasWork(state);
        if (needsPlace && !(await hasRoom())) {
          throw hostError(
            'queue_full',
            'As many conversations as maxQueued allows are waiting for a process',
          );
        }
        state.queue.push(promptId);
        state.updatedAt = Date.now();
        prompts.set(promptId, { message, trace });
        events.push({ type: 'message', promptId, message });
      }),
    );
    return promptId;
  }

  async *events(options?: { after?: string; signal?: AbortSignal }): AsyncGenerator<ConversationEvent, void> {
    const { records, closed, use } = this.#home;
    const after = options?.after || '0';
    if (typeof after !== 'string' || !/^\d{1,16}$/.test(after))
      throw new TypeError("after must be an event's id");
    const changed = new Signal();
    let wasDeleted = false;
    const unwatch = await use(() =>
      records.backend.watch(this.#key, (notice) => {
        wasDeleted ||= notice === 'removed';
        changed.raise();
      }),
    );
    const endings = options?.signal ? [closed, options.signal] : [closed];
    const isOver = (): boolean => wasDeleted || endings.some(({ aborted }) => aborted);
    for (const ending of endings) ending.addEventListener('abort', changed.raise);
    try {
      // Each reader fetches for itself, so a slow one holds nothing but its page.
      for (let last = Number(after); !isOver();) {
        const next = changed.next();
        const page = await use(() => records.backend.events(this.#key, last));
        if (page.length === 0) await next;
        for (const [id, json] of page) {
          if (isOver()) return;
          last = id;
          yield { id: String(id), ...JSON.parse(json) };
        }
      }
    } finally {
      for (const ending of endings) ending.removeEventListener('abort', changed.raise);
      unwatch();
    }
  }

  async pending(): Promise<ToolCall[]> {
    const state = await this.#home.use(() => this.#home.records.state(this.#key));
    return state && awaitsAnswer(state) ? [state.turn!.pending!.call] : [];
  }

  async answer(callId: string, given: PermissionResult): Promise<boolean> {
    checkId("A call's id", callId);
    const answer = checkAnswer(given);
    return this.#update((change) => {
      const { state, events } = change;
      const { turn } = state;
      if (!awaitsAnswer(state) || turn?.pending?.call.id !== callId) return false;
      turn.pending.answer = answer;
      state.updatedAt = Date.now();
      events.push({ type: 'answer', promptId: turn.promptId, callId, answer });
      if (answer.behavior === 'deny' && answer.interrupt) stopTurn(change);
      return true;
    });
  }

  interrupt(): Promise<void> {
    return this.#update(stopTurn);
  }

  wake(): Promise<void> {
    return this.#update(async ({ state }) => {
      if (state.turn || hasWork(state)) return;
      if (state.owner || (await this.#home.records.backend.queued()) === 0) state.mustWake = true;
    });
  }

  delete(): Promise<void> {
    const { records, use, purge, closed } = this.#home;
    return use(async () => {
      const changed = new Signal();
      const unwatch = await records.backend.watch(this.#key, changed.raise);
      closed.addEventListener('abort', changed.raise);
      try {
        await records.update(this.id, ({ state }) => (state.mustDelete = state.revision ? true : undefined));
        for (;;) {
          const next = changed.next();
          const state = await records.state(this.#key);
          if (!state?.mustDelete) return;
          if (!state.owner) await purge(state);
          else if (closed.aborted)
            throw hostError('host_closed', 'The host closed. Another will finish the deletion');
          else await next;
        }
      } finally {
        closed.removeEventListener('abort', changed.raise);
        unwatch();
      }
    });
  }

  /** An owner sees the change by itself, at the latest as it lets go. */
  #update<T>(edit: (change: Change) => T | Promise<T>): Promise<T> {
    const { records, use } = this.#home;
    return use(async () => {
      const { state, result } = await records.update(this.id, edit);
      if (!state.owner && hasWork(state)) await records.backend.enqueue(this.#key);
      return result;
    });
  }
}

function stopTurn(change: Change): void {
  const { turn, owner } = change.state;
  if (turn && owner) turn.mustStop = true;
  else endTurn(change, 'interrupted');
}
