// What the host needs of a database and a job queue. A `key` stands for a conversation, and is a hex digest.
import type { SessionStore } from '../../../index.js';

export interface Commit {
  /** Nothing is stored unless this field of the stored state has this value. A missing state has the revision ''. */
  guard: ['revision' | 'owner', string];
  /** `isBusy` says that it has an owner or needs one. */
  state?: { json: string; revision: string; owner: string; isBusy: boolean };
  prompts: [key: string, json: string][];
  events: { json: string; isToken: boolean }[];
  /** Starts the time for which token events are kept. */
  endsTurn: boolean;
}

/** What has changed. `state` may include events, and is also given where a notice may have been missed. */
export type Notice = 'events' | 'state' | 'removed';

export interface Worker {
  /** Serves a conversation. Called for at most `maxRunning` at once, and never twice at once for one. */
  run(key: string): Promise<void>;
  /** A conversation has begun to wait for a place. */
  queued(): void;
}

export interface Backend {
  readonly transcripts: SessionStore;
  /** Whether hosts on other machines use it too. */
  readonly isShared: boolean;

  state(key: string): Promise<string | undefined>;
  prompt(key: string, promptKey: string): Promise<string | undefined>;
  /** Some of the events with a greater id, in order, and none only if there are none. */
  events(key: string, after: number): Promise<[id: number, json: string][]>;
  /** The states of some of the conversations with a greater key, in order. */
  states(after: string): Promise<[key: string, json: string][]>;
  /** One atomic step. `false` if the guard failed. A process must not overlap its writes to a conversation. */
  commit(key: string, commit: Commit): Promise<boolean>;
  /** Removes all but the transcript, if the state still has this revision. */
  remove(key: string, revision: string): Promise<void>;
  /** Resolves, once the listener hears of every later write, to a function that removes it. */
  watch(key: string, listener: (notice: Notice) => void): Promise<() => void>;

  work(worker: Worker): void;
  /** Makes sure of a `run()` that begins after this call. */
  enqueue(key: string): Promise<void>;
  /** Queues each busy conversation that is neither queued nor running, as a crash or an error may leave it. */
  recover(): Promise<void>;
  queued(): Promise<number>;
  /** Begins no more runs, and resolves when all have ended. */
  drain(): Promise<void>;
  /** For a host that is closing: resolves if the database stays out of reach for so long that it must give up. */
  outage(): Promise<void>;
  close(): Promise<void>;
}

export interface BackendOptions {
  maxRunning: number;
  keepTokensMs: number;
  takeoverMs: number;
}

/** How many events or states are read at once. */
export const PAGE = 128;
