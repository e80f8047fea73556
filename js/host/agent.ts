// One CLI process of a conversation: starts it, gives it prompts, and stores what it says.
import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import type {
  Options,
  PermissionMode,
  Query,
  SDKCommandLifecycleMessage,
  SDKMessage,
  SDKResultMessage,
  SDKUserMessage,
} from '../../index.js';
import { costOf } from '../common/cost.js';
import { messageOf } from '../common/warn.js';
import { ProcessError, query } from '../index.js';
import { traceEnv } from '../launch/trace.js';
import type { RunningQuery } from '../query/index.js';
import { Background } from './background.js';
import type { Claim } from './claim.js';
import { report } from './backends/errors.js';
import { Gate } from './gate.js';
import { withGrants } from './grants.js';
import type { Rider } from './records.js';
import type { Settings } from './settings.js';
import {
  beginTurn,
  type Change,
  endTurn,
  noteSession,
  type Prompt,
  type State,
  type Trace,
} from './state.js';
import { deleteLocalCopy, hasTranscript, transcriptsFor } from './transcripts.js';
import type { TurnStatus } from './types.js';

export class Agent {
  phase: 'starting' | 'ready' | 'over' = 'starting';
  readonly #claim: Claim;
  readonly #settings: Settings;
  readonly #gate: Gate;
  readonly #background: Background;
  readonly #input = new PassThrough({ objectMode: true });
  #query: Query | undefined;
  /** Settles when the last message has been handled. */
  readonly #living: Promise<void>;
  #sessionId = '';
  #mode: { initial?: PermissionMode; current?: PermissionMode } = {};
  #trace: Trace | undefined;
  #given: Options = {};
  /** The sessions that began in this process, which also writes them to its config folder. */
  readonly #newSessions = new Set<string>();
  /** The turn that the process is working on. */
  #turn: { promptId: string | null; interruptedAt?: number; wasNudged?: true } | undefined;
  /** The uuid of a prompt that the CLI has not taken up yet. */
  #unstarted: string | undefined;
  #isBeginning = false;
  #wasPrompted = false;
  #wasMuted = false;

  /** If `state` has a turn, that is parked, and its call has an answer. */
  constructor(claim: Claim, settings: Settings, state: State, isLeaving: () => boolean) {
    this.#claim = claim;
    this.#settings = settings;
    this.#turn = state.turn && { promptId: state.turn.promptId };
    this.#background = new Background(claim.changed.raise);
    this.#gate = new Gate(claim, settings, state, () => this.hasBackgroundWork && !isLeaving());
    this.#living = this.#live(state).catch(claim.fail).finally(this.#end);
  }

  get hasTurn(): boolean {
    return this.#turn !== undefined || this.#isBeginning;
  }

  get isFree(): boolean {
    return this.phase === 'ready' && !this.hasTurn;
  }

  /** That includes a turn of the CLI's own, with our prompt waiting behind it. */
  get hasBackgroundWork(): boolean {
    return this.#background.hasWork || this.#unstarted !== undefined;
  }

  async beginTurn(): Promise<void> {
    const deliver = await this.#claim.update(async (change) => {
      const [promptId] = change.state.queue;
      return promptId === undefined ? undefined : this.#begin(change, await this.#claim.prompt(promptId));
    });
    deliver?.();
  }

  /** Begins the turn of a prompt that the change itself adds. */
  readonly ride: Rider = (change) => {
    const deliver = this.#begin(change, change.prompts.get(change.state.queue[0] ?? ''));
    if (!deliver) return undefined;
    this.#isBeginning = true;
    return (isStored) => {
      this.#isBeginning = false;
      if (isStored) deliver();
      this.#claim.changed.raise();
    };
  };

  /** Returns when the turn was first interrupted. */
  interrupt(): number {
    if (!this.#turn) return Infinity;
    if (!this.#turn.interruptedAt) this.#query?.interrupt({ cancelQueued: true }).catch(() => {});
    return (this.#turn.interruptedAt ??= performance.now());
  }

  async close(): Promise<void> {
    this.#end();
    // Until there is a process there is nothing to wait for, and the app's options may never come.
    if (!this.#query) return;
    this.#query.close();
    await Promise.all([this.#query.exited, this.#living]);
    if (!this.#claim.records.backend.isShared) return;
    // A `delete()` on another machine could not reach these.
    for (const sessionId of this.#newSessions) await deleteLocalCopy(sessionId, this.#given).catch(report);
  }

  readonly #end = (): void => {
    this.phase = 'over';
    this.#claim.changed.raise();
  };

  /**
   * A process that is given up before its work began must leave the transcript as it was. The CLI would record a
   * pending call as refused, and its answer, which is still stored, would be lost.
   */
  readonly #isMuted = (): boolean => {
    const hasBegun = this.#wasPrompted || this.#gate.hasTakenAnswer;
    return (this.#wasMuted ||= !hasBegun && (this.phase === 'over' || this.#claim.hasFailed));
  };

  /** The process may hear of the turn only once the change is stored, so that no crash can make it run twice. */
  #begin(change: Change, prompt: Prompt | null | undefined): (() => void) | undefined {
    if (!prompt || change.state.turn || !this.isFree) return undefined;
    const { promptId } = beginTurn(change, prompt.trace);
    noteSession(change.state, this.#sessionId);
    return () => {
      this.#turn = { promptId };
      this.#wasPrompted = true;
      this.#gate.open();
      this.#send(prompt.message, prompt.trace);
    };
  }

  /** Whatever goes wrong with the process ends its turn, or the one that it was started for. */
  async #live(state: State): Promise<void> {
    try {
      for await (const message of (await this.#launch(state)) ?? []) await this.#receive(message);
      throw new Error('Claude Code ended before it answered');
    } catch (error) {
      if (this.phase === 'over' || this.isFree) return;
      this.phase = 'over';
      const wasKilled = error instanceof ProcessError && error.signal !== undefined;
      await this.#claim.update((change) => {
        delete change.state.mustWake;
        if (wasKilled) endTurn(change, 'interrupted');
        else endTurn(change, 'error', messageOf(error));
      });
    }
  }

  async #launch({
    id,
    turn,
    queue,
    sessions,
    canResume,
    costUsd,
    grants,
  }: State): Promise<Query | undefined> {
    const { transcripts } = this.#claim.records.backend;
    const last = sessions.at(-1);
    const [given, resumes, prompt] = await Promise.all([
      this.#settings.options(id),
      last !== undefined && (canResume ?? hasTranscript(transcripts, last)),
      queue[0] === undefined ? undefined : this.#claim.prompt(queue[0]),
    ]);
    if (this.phase === 'over') return undefined;

    this.#sessionId = resumes ? last! : randomUUID();
    if (!resumes) this.#newSessions.add(this.#sessionId);
    this.#trace = (turn ?? prompt)?.trace;
    this.#given = given;
    const options: Options = {
      includePartialMessages: true,
      ...this.#gate.guard(this.#background.follow(withGrants(given, grants))),
      // Set even if empty, or the process would take the trace of whichever call happened to start it.
      env: { ...(given.env ?? process.env), ...traceEnv(this.#trace, given.env) },
      // Prompts are users' text, and `@file` in one would be read with no hook and no approval.
      verbatimPrompts: given.verbatimPrompts ?? true,
      maxBudgetUsd: budgetLeft(given, costUsd),
      sessionStore: transcriptsFor(transcripts, turn?.pending?.call.id, this.#isMuted),
      [resumes ? 'resume' : 'sessionId']: this.#sessionId,
    };
    this.#query = query({ prompt: this.#input, options });

    const ready = await this.#query.initializationResult();
    if (Boolean(ready.resumes_deferred_tool) !== Boolean(turn)) {
      throw new Error('The transcript and the host disagree on whether a tool call is pending');
    }
    const current = (ready as { current_permission_mode?: PermissionMode }).current_permission_mode;
    this.#mode = { initial: given.permissionMode, current };
    if (resumes && !canResume) await this.#claim.update(({ state }) => (state.canResume = true));
    if (this.phase === 'starting') this.phase = 'ready';
    this.#claim.changed.raise();
    return this.#query;
  }

  /** The process is moved to the trace of whoever sent the prompt. */
  #send(message: SDKUserMessage, trace: Trace | undefined): void {
    const uuid = (this.#unstarted = message.uuid ?? randomUUID());
    (this.#query as RunningQuery).joinTrace(traceEnv(trace, this.#given.env));
    this.#trace = trace;
    this.#input.write({ ...message, uuid });
  }

  async #receive(message: SDKMessage | SDKCommandLifecycleMessage): Promise<void> {
    if (message.type === 'command_lifecycle') return this.#receiveLifecycle(message);
    this.#background.observe(message);
    if (message.type === 'result') return this.#receiveResult(message);
    if (message.type === 'system') await this.#note(message);
    return this.#claim.append({ type: 'message', promptId: this.#turn?.promptId ?? null, message });
  }

  async #receiveLifecycle({ command_uuid, state }: SDKCommandLifecycleMessage): Promise<void> {
    if (command_uuid !== this.#unstarted || state === 'queued') return;
    this.#unstarted = undefined;
    const turn = this.#turn;
    if (state === 'started' || !turn) return;
    await this.#claim.update((change) => {
      if (turn.interruptedAt) endTurn(change, 'interrupted');
      else endTurn(change, 'error', `The prompt was ${state} before its turn began`);
    });
    this.#turn = undefined;
    this.#claim.changed.raise();
  }

  /** Stores what the next process must know, and that the CLI has begun a turn of its own accord. */
  async #note(message: Extract<SDKMessage, { type: 'system' }>): Promise<void> {
    const mode = 'permissionMode' in message ? message.permissionMode : undefined;
    if (mode && mode !== this.#mode.current) {
      const changed = (this.#mode = { ...this.#mode, current: mode });
      await this.#claim.update(({ state }) => ((state.grants ??= {}).mode = changed));
    }
    if (message.subtype !== 'init') return;
    this.#gate.open();
    if (this.#turn && message.session_id === this.#sessionId) return;
    if (message.session_id !== this.#sessionId) this.#newSessions.add(message.session_id);
    this.#sessionId = message.session_id;
    this.#turn ??= { promptId: null };
    await this.#claim.update(({ state }) => {
      noteSession(state, message.session_id);
      state.turn ??= { promptId: null, costUsd: 0 };
    });
  }

  async #receiveResult(result: SDKResultMessage): Promise<void> {
    const turn = this.#turn;
    const deferred = result.subtype === 'success' ? result.deferred_tool_use : undefined;
    const isUnavailable = result.stop_reason === 'tool_deferred_unavailable';
    if (isUnavailable && turn && !turn.wasNudged) {
      // The CLI finds an in-process MCP tool only once it has a prompt.
      turn.wasNudged = true;
      const message = { role: 'user', content: 'Continue from where you left off.' } as const;
      return this.#send({ type: 'user', message, parent_tool_use_id: null }, this.#trace);
    }
    // A process that has deferred a call can't decide it, and another prompt would destroy it.
    if (deferred) this.phase = 'over';

    const precedesPrompt = this.#unstarted !== undefined && result.origin !== undefined;
    const { costUsd } = costOf(result);
    await this.#claim.update((change) => {
      const { state, events } = change;
      state.costUsd += costUsd;
      if (!deferred) events.push({ type: 'message', promptId: turn?.promptId ?? null, message: result });
      if (!turn || state.turn?.promptId !== turn.promptId) return;
      state.turn.costUsd += costUsd;
      if (isUnavailable) endTurn(change, 'error', `The tool ${deferred?.name} is no longer available`);
      else if (deferred) this.#gate.park(change, deferred);
      else if (!precedesPrompt) endTurn(change, ...outcomeOf(result));
    });
    if (!precedesPrompt && this.#turn === turn) this.#turn = this.#unstarted = undefined;
    this.#claim.changed.raise();
  }
}

/** The CLI counts its budget from the start of each process. */
function budgetLeft({ maxBudgetUsd }: Options, spent: number): number | undefined {
  if (maxBudgetUsd === undefined) return undefined;
  if (spent >= maxBudgetUsd)
    throw new Error(`The conversation has spent its maxBudgetUsd of ${maxBudgetUsd}`);
  return maxBudgetUsd - spent;
}

function outcomeOf(result: SDKResultMessage): [TurnStatus, string?] {
  if (result.terminal_reason?.startsWith('aborted')) return ['interrupted'];
  if (!result.is_error) return ['success'];
  return ['error', result.subtype === 'success' ? result.result : result.errors.join('\n') || result.subtype];
}
