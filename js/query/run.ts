// JavaScript's side of one run of the CLI: promises, callbacks and the event loop. The core decides all the rest.
import { AsyncResource } from 'node:async_hooks';
import type {
  Options,
  SDKControlInitializeResponse,
  SDKResultMessage,
  SDKSystemMessage,
  SlashCommand,
} from '../../index.js';
import { type Cost, costOf } from '../common/cost.js';
import { deferred, optional } from '../common/deferred.js';
import { aborted, errorFrom, ResultError, sdkError } from '../common/errors.js';
import { messageOf, warn } from '../common/warn.js';
import type { RunHandle } from '../generated/binding.js';
import { wasm } from '../native/addon.js';
import {
  type DriverEvent,
  type RemoteEvent,
  type Failure,
  MAX_UNREAD_BYTES,
  type ProcessExit,
  Route,
  type RunEvent,
} from '../generated/core.js';
import { planLaunch, type PlannedLaunch } from '../launch/index.js';
import { traceEnv, traceHeaders } from '../launch/trace.js';
import { report } from '../launch/warnings.js';
import { InProcessServers } from '../mcp/servers.js';
import { join, keepAlive, leave, type Receiver } from '../native/hub.js';
import { SessionLink } from '../sessions/link.js';
import type { Answer, Payload } from '../types/control.js';
import { type CallFrame, Calls } from './calls.js';
import { Inbox } from './inbox.js';
import { setPaused } from './pause.js';
import { type Action, type Prompt, PromptStreams } from './prompt.js';
import { RemoteProcess } from './remote.js';
import { Requests } from './requests.js';

export type Problem = Extract<RunEvent, { event: 'inspected' }>['problems'][number];

export interface Purpose {
  mode: 'query' | 'startup' | 'prewarm';
  initializeTimeoutMs?: number;
  /** Gets all that is not in effect, guards included, and the run goes on. It then sends no prompt. */
  inspect?(problems: Problem[]): void;
}

type Thrown = { error: unknown } | undefined;

export class Run implements Receiver {
  readonly inbox = new Inbox({ read: (bytes) => this.#noteRead(bytes), stop: () => this.stop() });
  readonly prompts = new PromptStreams((action) => this.act(action));
  readonly servers: InProcessServers;
  /** The answer to the first `initialize`, or to a claim. It comes once the guards are confirmed. */
  initialization: Promise<SDKControlInitializeResponse>;
  /** The slash commands, once they differ from those in that answer. */
  commands: SlashCommand[] | undefined;
  /** Hears when a prompt that waited for a turn of its own is sent. */
  onTurn: ((uuid: string) => void) | undefined;

  #core: RunHandle = join(this);
  #remote: RemoteProcess | undefined;
  readonly #options: Options;
  readonly #purpose: Purpose;
  readonly #plan: PlannedLaunch;
  readonly #link: SessionLink;
  readonly #requests = new Requests(() => this.#reviewHold());
  readonly #calls: Calls;
  readonly #exit = deferred<ProcessExit>();
  /** The async context in which callbacks run. */
  #context = new AsyncResource('ClaudeQuery');
  /** The trace that the next prompt would run in, as JSON. */
  #trace: string;
  /** What all the turns so far have cost. */
  #cost: Cost | undefined;
  /** The app's stop takes effect here at once, while the core is on another thread. */
  #isStopped = false;
  /** Set once the process is gone. */
  #ending: { thrown: Thrown } | undefined;
  /** A pool's spare, and a run that is over, let the host exit. */
  #holdsHost = true;
  #bytesRead = 0;
  #pausedAt: number | undefined;
  /** The first action, and while a spare may turn out to be dead, all that its replacement would need. */
  #opening: Action | undefined;
  #replay: Action[] | undefined;

  constructor(options: Options, purpose: Purpose) {
    const signal = options.abortController?.signal;
    try {
      if (signal?.aborted) throw aborted('Operation aborted', signal.reason);
      // An inspection has already collected the warnings, of the options as the app gave them.
      this.#plan = planLaunch(options, purpose.mode, purpose.inspect && (() => {}));
    } catch (error) {
      leave(this);
      throw error;
    }
    const { spawnClaudeCodeProcess, stderr, abortController, env } = options;
    this.#options = { spawnClaudeCodeProcess, stderr, abortController, env };
    this.#trace = JSON.stringify(traceEnv(traceHeaders(), env));
    this.#purpose = purpose;
    this.servers = new InProcessServers(options.mcpServers, (body) => void optional(this.request(body)));
    this.#calls = new Calls(options, this.#plan.hooks, this.servers);
    let link: SessionLink | undefined;
    try {
      link = this.#link = new SessionLink(options, this.#plan, this);
      if (link.loading) void this.#spawnAfter(link.loading);
      else this.#spawn();
    } catch (error) {
      void link?.finish();
      leave(this);
      this.#plan.release();
      throw error;
    }
    signal?.addEventListener('abort', this.#abort);
    this.initialization = optional(this.initialize(this.servers.connect()));
    // The app's own spawn function has just run, and may have aborted the signal before we listened.
    if (signal?.aborted) this.#abort();
  }

  get pid(): number | undefined {
    return this.#remote ? this.#remote.pid : (this.#core.pid() ?? undefined);
  }

  get pinned(): string[] {
    return this.#plan.pinned;
  }

  get exited(): Promise<ProcessExit> {
    return this.#exit.promise;
  }

  /** Whether it can still take a prompt. */
  get isLive(): boolean {
    return !this.#requests.isClosed;
  }

  holdHost(holds: boolean): void {
    this.#holdsHost = holds;
    this.#reviewHold();
  }

  /** From now on, callbacks run in this async context: by default, the caller's. */
  adopt(context = new AsyncResource('ClaudeQuery')): void {
    this.#context = context;
    if (this.isLive) this.holdHost(true);
  }

  /** If the process dies before it has begun on the prompt that follows, another takes its place. */
  replaceIfDead(): void {
    this.#replay = this.#opening ? [this.#opening] : [];
  }

  act(action: Action): void {
    this.#replay?.push(action);
    action(this.#core);
  }

  /** The prompts that follow run in this trace: by default, the caller's. */
  joinTrace(variables = traceEnv(traceHeaders(), this.#options.env)): void {
    const trace = JSON.stringify(variables);
    if (trace !== this.#trace) this.act((core) => core.environment(trace));
    this.#trace = trace;
  }

  send(prompt: Prompt): void {
    this.joinTrace();
    if (typeof prompt === 'string') this.act((core) => core.prompt(JSON.stringify(prompt)));
    else this.prompts.read(prompt).catch((error: unknown) => this.fail(error));
  }

  /** All that follows a `required` request waits for its answer, and a refusal fails the run. */
  async request(payload: Payload, required = false): Promise<Answer> {
    const json = JSON.stringify(payload);
    if (payload.subtype === 'interrupt' && this.prompts.starting) await this.prompts.starting;
    return this.#requests.open(payload.subtype, (id) => this.act((core) => core.request(id, json, required)));
  }

  /** `mcpFields` describe the in-process servers. The core writes nothing until it has the first. */
  async initialize(mcpFields: object | Promise<object>): Promise<SDKControlInitializeResponse> {
    const { response } = await this.#requests.open('initialize', (id) => {
      const send = (fields: object): void => {
        const action: Action = (core) => core.initialize(id, JSON.stringify(fields));
        this.#opening ??= action;
        this.act(action);
      };
      if (mcpFields instanceof Promise) mcpFields.then(send).catch((error: unknown) => this.fail(error));
      else send(mcpFields);
    });
    return response as SDKControlInitializeResponse;
  }

  /** The loop ends, with no error, once the process is gone. */
  stop(): Promise<ProcessExit> {
    this.#stop(undefined);
    return this.exited;
  }

  /** The loop throws `error` without waiting for the process. */
  fail(error: unknown): void {
    if (this.#isStopped) return;
    this.inbox.end({ error });
    this.#stop({ error });
  }

  /** Lets a paused agent finish without a reader. */
  abandon(): void {
    const message = `Messages were dropped to let the agent finish: ${MAX_UNREAD_BYTES >> 20} MiB of them lay unread`;
    warn('CLAUDE_SDK_MESSAGES_UNREAD', message);
    this.inbox.end({ error: sdkError('messages_dropped', message) });
    this.#core.abandon();
    this.#setPausedAt(undefined);
  }

  receive(route: Route, values: unknown[], start: number, end: number, bytes: number): void {
    const value = values[start];
    switch (route) {
      case Route.Event:
        return this.#context.runInAsyncScope(this.#perform, this, value as RunEvent);
      case Route.Mirror:
        return this.#context.runInAsyncScope(this.#link.save, this.#link, value, bytes);
      case Route.Answer:
        return this.#requests.resolve((value as { response: Answer }).response);
      case Route.Call:
        if (this.isLive)
          void this.#context.runInAsyncScope(this.#calls.serve, this.#calls, value as CallFrame, this.#core);
        return;
      case Route.Init:
        if (!this.#isStopped && !this.#ending)
          this.#context.runInAsyncScope(this.#link.take, this.#link, value as SDKSystemMessage);
        break;
      case Route.Result:
        this.#cost = costOf(value as SDKResultMessage, this.#cost);
        break;
      case Route.Commands:
        this.commands = (value as { commands?: SlashCommand[] }).commands ?? this.commands;
    }
    if (this.#isStopped) return;
    // Those that were set aside on disk come after the end, and go behind any that wait for the store.
    if (this.#ending) return void this.exited.then(() => this.inbox.push(values, start, end, bytes));
    const isResult = route === Route.Result;
    this.#context.runInAsyncScope(this.#link.deliver, this.#link, isResult, values, start, end, bytes);
  }

  /** The session store has taken this much more of the transcript. */
  saved(bytes: number): void {
    this.#core.saved(bytes);
  }

  readonly #abort = (): void =>
    this.fail(aborted('Claude Code process aborted by user', this.#options.abortController?.signal.reason));

  #spawn(): void {
    const { spawnClaudeCodeProcess, stderr } = this.#options;
    const onStderr =
      stderr && ((text: string) => this.#context.runInAsyncScope(this.#tellStderr, this, text));
    const spawn =
      spawnClaudeCodeProcess ?? (wasm && (() => wasm!.spawnCli(this.#plan.native.command(), onStderr)));
    const { mode, initializeTimeoutMs, inspect } = this.#purpose;
    const remote = (this.#remote = spawn && new RemoteProcess(spawn, this.#plan.spawnOptions()));
    try {
      this.#core.start(this.#plan.native, {
        remote: Boolean(remote),
        ownChild: remote?.ownChild,
        forwardsStderr: Boolean(stderr),
        warmUp: mode !== 'query',
        initializeTimeoutMs,
        inspects: Boolean(inspect),
      });
    } catch (error) {
      remote?.discard();
      throw error;
    }
    remote?.connect(this.#core);
  }

  async #spawnAfter(loading: Promise<void> | undefined): Promise<void> {
    try {
      if (loading) await loading;
      if (!this.#isStopped) return this.#spawn();
    } catch (error) {
      this.fail(error);
    }
    this.#ended({ exitCode: null, signal: null }, null);
    await this.#drained(null);
  }

  #perform(event: RunEvent | DriverEvent | RemoteEvent): void {
    switch (event.event) {
      case 'rejected':
        return this.#requests.reject(event.id, event.failure);
      case 'cancelled':
        return this.#calls.cancel(event.requestId);
      case 'written':
        return this.prompts.written();
      case 'turnSent':
        return this.onTurn?.(event.uuid);
      case 'promptTaken':
        return (this.#replay = undefined);
      case 'inputClosed':
        return this.prompts.inputClosed();
      case 'paused':
        return this.#setPausedAt(event.read);
      case 'warning':
        return report([event.code, event.message]);
      case 'inspected':
        return this.#purpose.inspect?.(event.problems);
      case 'stderr':
        return void this.#tellStderr(event.text);
      case 'stopping':
        this.#remote?.abortAfter(event.graceMs);
        return this.#willReplace(event.failure) ? undefined : this.#release(thrownFor(event.failure));
      case 'ended':
        return this.#willReplace(event.failure) ? this.#replace() : this.#ended(event.exit, event.failure);
      case 'drained':
        return void this.#drained(event.failure);
      default:
        return this.#remote?.perform(event, this.#core);
    }
  }

  async #tellStderr(text: string): Promise<void> {
    try {
      await this.#options.stderr?.(text);
    } catch (error) {
      warn('CLAUDE_SDK_STDERR_CALLBACK_THREW', `options.stderr threw: ${messageOf(error)}`);
    }
  }

  #willReplace(failure: Failure | null): boolean {
    const died = !failure || /^(process_(exited|killed)|stdin_write|output_closed)/.test(failure.errorClass);
    return died && this.#replay !== undefined;
  }

  #replace(): void {
    const actions = this.#replay!;
    this.#replay = this.#pausedAt = undefined;
    this.#bytesRead = 0;
    this.#remote?.release();
    this.#core = join(this);
    for (const action of actions) action(this.#core);
    void this.#spawnAfter(undefined);
  }

  #noteRead(bytes: number): void {
    this.#bytesRead += bytes;
    this.#core.read(bytes);
    if (this.#pausedAt !== undefined) this.#setPausedAt(undefined);
  }

  #setPausedAt(bytesRead: number | undefined): void {
    this.#pausedAt = bytesRead;
    this.#reviewHold();
  }

  #reviewHold(): void {
    // News of a pause may cross with ours that the app has read on.
    const isPaused = this.#holdsHost && this.#pausedAt === this.#bytesRead && this.#requests.size === 0;
    setPaused(this, isPaused);
    keepAlive(this, this.#holdsHost && !isPaused);
    this.#remote?.keepHostAlive(this.#holdsHost && !isPaused);
  }

  #stop(thrown: Thrown): void {
    if (this.#isStopped) return;
    this.#isStopped = true;
    this.#replay = this.#pausedAt = undefined;
    this.#core.stop();
    this.#link.stop();
    this.holdHost(true);
    this.#release(thrown);
  }

  #release(thrown: Thrown): void {
    this.#requests.close(thrown);
    this.prompts.close(this.#isStopped);
    this.#calls.cancelAll();
    this.servers.close();
  }

  #ended(exit: ProcessExit, failure: Failure | null): void {
    this.#ending = { thrown: thrownFor(failure) };
    this.#release(this.#ending.thrown);
    this.#plan.release();
    this.#remote?.release();
    // The loop and `exited` wait for the store, and until then an abort still cuts the loop short.
    void Promise.resolve(this.#link.finish()).then(() => {
      this.#options.abortController?.signal.removeEventListener('abort', this.#abort);
      this.#exit.resolve(exit);
    });
  }

  async #drained(loss: Failure | null): Promise<void> {
    leave(this);
    await this.exited;
    const error = this.#ending?.thrown?.error;
    if (error instanceof ResultError) Object.assign(error, this.#cost);
    this.inbox.end(this.#isStopped ? undefined : (thrownFor(loss) ?? this.#ending?.thrown));
    this.#isStopped = true;
    this.holdHost(false);
  }
}

function thrownFor(failure: Failure | null): Thrown {
  return failure ? { error: errorFrom(failure) } : undefined;
}
