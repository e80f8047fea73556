// The public face of the host.
import type { Options, PermissionResult, SDKMessage, SDKUserMessage } from '../../index.js';
import type { RedisClient } from '../sessions/adapters/index.js';

/** A tool call that may need a person's answer. */
export interface ToolCall {
  id: string;
  name: string;
  input: Record<string, unknown>;
}

/** An ioredis `Redis`. The host makes its own connections like it, and never closes this one. */
export type HostRedisClient = RedisClient & { duplicate(): unknown };

export type HostOptions = (
  | {
      /** The folder of the embedded database. One process at a time may use it. */
      dir: string;
      redis?: never;
      prefix?: never;
    }
  | {
      /** Keeps everything in Redis, where any number of hosts share the work. Needs the package `bullmq`. */
      redis: HostRedisClient;
      /** Begins every key. Defaults to `claude-host`. */
      prefix?: string;
      dir?: never;
    }
) & {
  /** The options of a conversation's process. Asked each time that one starts. */
  options?: (conversationId: string) => Options | Promise<Options>;
  /** Whether a call waits for `answer()`. `AskUserQuestion` and `ExitPlanMode` always do. If it throws, the call is denied. */
  needsApproval?: (call: ToolCall, conversationId: string) => boolean | Promise<boolean>;
  /** The most CLI processes that this host has at once. Defaults to 16. With `redis`, 0 leaves all work to other hosts. */
  maxRunning?: number;
  /** The most conversations that may wait for a process. Beyond it, `send()` rejects as `queue_full`. Defaults to 1,000. */
  maxQueued?: number;
  /** How long a process stays for the next prompt, if nobody needs its place. Defaults to 30,000. */
  idleMs?: number;
  /** How long a process stays between turns, or for an answer, while it has background work. Defaults to an hour. */
  backgroundMs?: number;
  /** How long the token events of a finished turn can still be read. Defaults to 60,000. */
  keepTokensMs?: number;
  /** With `redis`, how long a host may be silent before others take over its conversations. Defaults to 15,000. */
  takeoverMs?: number;
};

/** How a turn ended. `interrupted` covers `interrupt()`, `close()` and a crash. */
export type TurnStatus = 'success' | 'error' | 'interrupted';

/** @internal */
export type NewEvent = ConversationEvent extends infer Event
  ? Event extends unknown
    ? Omit<Event, 'id'>
    : never
  : never;

export type ConversationEvent = {
  /** Give it to `events()` as `after` to read on from here. */
  id: string;
  /** The prompt whose turn this belongs to. `null` for background work, and for a turn that it starts. */
  promptId: string | null;
} & (
  | { type: 'message'; message: SDKMessage }
  | { type: 'approval'; call: ToolCall }
  | { type: 'answer'; callId: string; answer: PermissionResult }
  | {
      type: 'turn_end';
      status: TurnStatus;
      /** What this turn alone cost. */
      costUsd: number;
      /** The cause, if the status is `error`. */
      error?: string;
    }
);

/** A handle that holds no state, so make one whenever you need it. */
export interface Conversation {
  readonly id: string;
  /**
   * Queues a prompt, and resolves to its id once it is stored. A second prompt with the same `id` is ignored, so a
   * call that failed can be made again.
   */
  send(prompt: SDKUserMessage['message']['content'], options?: { id?: string }): Promise<string>;
  /**
   * The events that follow `after`, or all of them, and then new ones as they come. Ends, with no error, when `signal`
   * aborts, the conversation is deleted or the host closes.
   */
  events(options?: { after?: string; signal?: AbortSignal }): AsyncGenerator<ConversationEvent, void>;
  /** The calls that wait for an answer. */
  pending(): Promise<ToolCall[]>;
  /** Resolves to `true` once the answer is stored, or to `false` if the call does not wait for one, or no longer. */
  answer(callId: string, answer: PermissionResult): Promise<boolean>;
  /** Ends the current turn, or the next one if none has begun, and withdraws its pending call. Later prompts still run. */
  interrupt(): Promise<void>;
  /** Starts the process ahead of a prompt, unless other work is waiting. */
  wake(): Promise<void>;
  /** Stops the conversation, and removes its prompts, events and transcript. Its id can then be used anew. */
  delete(): Promise<void>;
}

export interface ConversationInfo {
  id: string;
  /** `queued` waits for a process, and `waiting` for a person. */
  status: 'idle' | 'queued' | 'running' | 'waiting';
  /** When a prompt, an answer or the end of a turn was last stored, in epoch milliseconds. */
  updatedAt: number;
  /** What all of its turns have cost. */
  costUsd: number;
}

export interface HostLoad {
  /** How many of this host's `maxRunning` places are taken. */
  running: number;
  /** How many of those are idle, and would be given up for other work. */
  idle: number;
  /** How many conversations wait for a place, on all hosts together. */
  queued: number;
}

export interface Host extends AsyncDisposable {
  /** The conversation with this id, which may be any text. It is stored from its first use. */
  conversation(id: string): Conversation;
  /** Every stored conversation, in no particular order. */
  conversations(): AsyncGenerator<ConversationInfo, void>;
  load(): Promise<HostLoad>;
  /**
   * Gives running turns `graceMs` to end (5,000 by default), interrupts the rest, and resolves once every process is
   * gone. Queued prompts and pending calls stay for the next host.
   */
  close(options?: { graceMs?: number }): Promise<void>;
}
