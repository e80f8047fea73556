// Reads and changes stored conversations. Each change is atomic, also against those of other processes.
import { createHash, randomUUID } from 'node:crypto';
import type { Backend, Commit } from './backends/backend.js';
import { type Change, hasWork, newState, type Prompt, type State } from './state.js';
import type { NewEvent } from './types.js';

/** Users' text never becomes a key. UTF-16 keeps lone surrogates apart. */
export function keyOf(id: string): string {
  return createHash('sha256').update(id, 'utf16le').digest('hex').slice(0, 32);
}

/** May add to a change that this process is about to store. If it does, it returns a function to hear the outcome. */
export type Rider = (change: Change) => ((isStored: boolean) => void) | undefined;

export class Records {
  readonly backend: Backend;
  /** By key. */
  readonly riders = new Map<string, Rider>();
  /** The last write to each conversation that has one under way. */
  readonly #writes = new Map<string, Promise<unknown>>();

  constructor(backend: Backend) {
    this.backend = backend;
  }

  async state(key: string): Promise<State | undefined> {
    const json = await this.backend.state(key);
    return json && JSON.parse(json);
  }

  /** `undefined` for an id that was never sent. */
  async prompt(key: string, promptId: string): Promise<Prompt | null | undefined> {
    const json = await this.backend.prompt(key, keyOf(promptId));
    return json && JSON.parse(json);
  }

  /**
   * Stores what `edit` does to the change, if it does anything, and resolves to the new state and the edit's result.
   * `edit` runs again if another process came first.
   */
  update<T>(id: string, edit: (change: Change) => T | Promise<T>): Promise<{ state: State; result: T }> {
    const key = keyOf(id);
    return this.#inTurn(key, async () => {
      for (;;) {
        const before = (await this.backend.state(key)) ?? JSON.stringify(newState(id));
        const change: Change = { state: JSON.parse(before), events: [], prompts: new Map() };
        const result = await edit(change);
        const { state, events } = change;
        if (events.length === 0 && JSON.stringify(state) === before) return { state, result };

        const tell = this.riders.get(key)?.(change);
        let isStored = false;
        try {
          isStored = await this.#commit(key, change);
        } finally {
          tell?.(isStored);
        }
        if (isStored) return { state, result };
      }
    });
  }

  /** Adds the events that `take` gives when their turn comes. `false` if the conversation has another owner. */
  append(key: string, owner: string, take: () => NewEvent[]): Promise<boolean> {
    return this.#inTurn(key, async () => {
      const events = take();
      if (events.length === 0) return true;
      return this.backend.commit(key, { ...eventFields(events), guard: ['owner', owner], prompts: [] });
    });
  }

  /** Removes a conversation that is marked for it, unless it is gone and has been begun anew. */
  remove(key: string): Promise<void> {
    return this.#inTurn(key, async () => {
      const state = await this.state(key);
      if (state?.mustDelete) await this.backend.remove(key, state.revision);
    });
  }

  #commit(key: string, { state, events, prompts }: Change): Promise<boolean> {
    const guard: Commit['guard'] = ['revision', state.revision];
    const revision = (state.revision = randomUUID());
    const { owner = '' } = state;
    return this.backend.commit(key, {
      ...eventFields(events),
      guard,
      state: { json: JSON.stringify(state), revision, owner, isBusy: owner !== '' || hasWork(state) },
      prompts: [...prompts].map(([promptId, prompt]) => [keyOf(promptId), JSON.stringify(prompt)]),
    });
  }

  #inTurn<T>(key: string, write: () => Promise<T>): Promise<T> {
    const result = (this.#writes.get(key) ?? Promise.resolve()).then(write);
    const forget = (): void => void (this.#writes.get(key) === settled && this.#writes.delete(key));
    const settled = result.then(forget, forget);
    this.#writes.set(key, settled);
    return result;
  }
}

function eventFields(events: NewEvent[]): Pick<Commit, 'events' | 'endsTurn'> {
  return {
    events: events.map((event) => ({
      json: JSON.stringify(event),
      isToken: event.type === 'message' && event.message.type === 'stream_event',
    })),
    endsTurn: events.some(({ type }) => type === 'turn_end'),
  };
}
