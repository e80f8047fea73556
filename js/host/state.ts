// What is stored about a conversation. Data outlives code: a change here needs a new FORMAT.
import type { PermissionResult, SDKUserMessage } from '../../index.js';
import type { Grants } from './grants.js';
import type { ConversationInfo, NewEvent, ToolCall, TurnStatus } from './types.js';

/** OpenTelemetry's headers. */
export type Trace = Record<string, string>;

export interface Prompt {
  message: SDKUserMessage;
  trace?: Trace;
}

export interface Turn {
  promptId: string | null;
  costUsd: number;
  trace?: Trace;
  /** Goes before the call runs. That is what keeps an approved call from running twice. */
  pending?: { call: ToolCall; shellDir?: string; answer?: PermissionResult };
  /** The CLI has deferred the pending call, so the turn needs no process and survives a crash. */
  isParked?: true;
  mustStop?: true;
}

export interface State {
  id: string;
  /** New with each change, so that a writer can tell that it has been overtaken. */
  revision: string;
  updatedAt: number;
  costUsd: number;
  /** The ids of the prompts that have not begun. */
  queue: string[];
  turn?: Turn;
  /** The runner that may start a process and write its messages. */
  owner?: string;
  mustWake?: true;
  mustDelete?: true;
  /** The last is the current one. `/clear` adds another. */
  sessions: string[];
  /** The current session is known to have a transcript. */
  canResume?: true;
  grants?: Grants;
}

/** A state that is being changed, and what is stored along with it. */
export interface Change {
  state: State;
  events: NewEvent[];
  /** By id. One that has begun is `null`: only its id is kept, to know it again. */
  prompts: Map<string, Prompt | null>;
}

export function newState(id: string): State {
  return { id, revision: '', updatedAt: Date.now(), costUsd: 0, queue: [], sessions: [] };
}

export function awaitsAnswer({ turn }: State): boolean {
  return turn?.pending !== undefined && !turn.pending.answer && !turn.mustStop;
}

export function hasWork(state: State): boolean {
  if (state.mustDelete) return true;
  if (state.turn) return !(state.turn.isParked && awaitsAnswer(state));
  return state.queue.length > 0 || state.mustWake === true;
}

export function infoOf(state: State): ConversationInfo {
  const { id, updatedAt, costUsd, turn, queue, owner } = state;
  const active = owner ? 'running' : 'queued';
  const status = awaitsAnswer(state) ? 'waiting' : turn || queue.length > 0 ? active : 'idle';
  return { id, status, updatedAt, costUsd };
}

/** Makes a turn of the oldest prompt. */
export function beginTurn({ state, prompts }: Change, trace?: Trace): Turn {
  const promptId = state.queue.shift()!;
  prompts.set(promptId, null);
  return (state.turn = { promptId, costUsd: 0, trace });
}

/** Ends the current turn, or else the one that would be next. */
export function endTurn(change: Change, status: TurnStatus, error?: string): void {
  const { state, events } = change;
  if (!state.turn && state.queue.length === 0) return;
  const { promptId, costUsd } = state.turn ?? beginTurn(change);
  events.push({ type: 'turn_end', promptId, status, costUsd, error });
  delete state.turn;
  state.updatedAt = Date.now();
}

export function noteSession(state: State, sessionId: string): void {
  if (state.sessions.at(-1) === sessionId) return;
  state.sessions.push(sessionId);
  delete state.canResume;
}
