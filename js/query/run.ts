// One CLI process, from its launch to its exit. The core decides what happens; this performs it.
import { AsyncResource } from 'node:async_hooks';
import type { Options, SDKControlInitializeResponse, SlashCommand } from '../../index.js';
import { deferred, optional } from '../common/deferred.js';
import { aborted, errorFrom } from '../common/errors.js';
import type { Session } from '../generated/binding.js';
import { planLaunch, type PlannedLaunch } from '../launch/index.js';
import { InProcessServers } from '../mcp/servers.js';
import { SessionLink } from '../sessions/link.js';
import { messageOf, warn } from '../common/warn.js';
import { Backlog, type Feed } from './backlog.js';
import { type CallFrame, Calls } from './calls.js';
import { type Answer, type CoreEvent, type Payload, type ProcessExit, Route } from './events.js';
import { join, keepAlive, type Receiver } from '../native/hub.js';
import { Inbox, type Source } from './inbox.js';
import { type Prompt, PromptStreams } from './prompt.js';
import { RemoteProcess } from './remote.js';
import { Requests } from './requests.js';

export type Purpose = { mode: 'query' } | { mode: 'startup' | 'prewarm'; initializeTimeoutMs?: number };

type Order = (session: Session) => void;

export class Run implements Receiver, Source, Feed {
  readonly inbox = new Inbox(this);
  readonly prompts = new PromptStreams((order) => this.#order(order));
  readonly servers: InProcessServers;
  /** The answer to the first `initialize`, or to a claim. */
  initialization: Promise<SDKControlInitializeResponse>;
  /** The slash commands, once they differ from those in that answer. */
  commands: SlashCommand[] | undefined;

  /** Absent until the spawn, which waits if a session must first be free, or come from a store. */
  #session: Session | undefined;
  readonly #earlyOrders: Order[] = [];
  #leaveHub: (() => void) | undefined;
  readonly #releasePlan: () => void;
  #remote: RemoteProcess | undefined;
  readonly #link: SessionLink;
  readonly #requests = new Requests((anyPending) => this.#backlog.awaitsAnswer(anyPending));
  readonly #backlog = new Backlog(this);
  readonly #calls: Calls;
  readonly #stderr: Options['stderr'];
  readonly #signal: AbortSignal | undefined;
  readonly #exit = deferred<ProcessExit>();
  /** The async context in which callbacks run. */
  #context = new AsyncResource('ClaudeQuery');
  #state: 'live' | 'stopping' | 'ended' = 'live';

  constructor(options: Options, purpose: Purpose) {
    this.#signal = options.abortController?.signal;
    if (this.#signal?.aborted) throw aborted('Operation aborted', this.#signal.reason);
    const plan = planLaunch(options, purpose.mode);
    this.#releasePlan = plan.release;
    this.#stderr = options.stderr;
    this.servers = new InProcessServers(
      options.mcpServers,
      (request) => void optional(this.request(request)),
    );
    this.#calls = new Calls(options, plan.hooks, this.servers);

    const { spawnClaudeCodeProcess } = options;
    const spawn = (): void => this.#spawn(plan, spawnClaudeCodeProcess, purpose);
    let link: SessionLink | undefined;
    try {
      link = this.#link = new SessionLink(options, plan, this);
      if (link.loading) void this.#spawnAfter(link.loading, spawn);
      else spawn();
    } catch (error) {
      void link?.finish();
      this.#remote?.discard();
      plan.release();
      throw error;
    }
    this.keepHostAlive(true);
    this.#signal?.addEventListener('abort', this.#abort);
    this.initialization = optional(this.initialize(this.servers.connect()));
    // The app's spawner may have aborted.
    if (this.#signal?.aborted) this.#abort();
  }

  get pid(): number | undefined {
    return this.#remote ? this.#remote.pid : (this.#session?.pid() ?? undefined);
  }

  get exited(): Promise<ProcessExit> {
    return this.#exit.promise;
  }

  get isLive(): boolean {
    return this.#state === 'live';
  }

  keepHostAlive(keep: boolean): void {
    keepAlive(this, keep && this.#state !== 'ended');
    this.#remote?.keepHostAlive(keep);
  }

  /** From now on, callbacks run in the async context of the caller. */
  adopt(): void {
    this.#context = new AsyncResource('ClaudeQuery');
    this.keepHostAlive(true);
  }

  send(prompt: Prompt): void {
    if (typeof prompt === 'string') this.#order((session) => session.prompt(JSON.stringify(prompt)));
    else this.prompts.read(prompt).catch((error: unknown) => this.fail(error));
  }

  /** Lets the CLI exit once it has answered what it was sent. */
  endInput(): void {
    this.#order((session) => session.endStream());
  }

  /** Keeps input open for calls from the CLI, though the options gave no cause to. */
  expectCalls(): void {
    this.#order((session) => session.expectCalls());
  }

  async request(payload: Payload): Promise<Answer> {
    const json = JSON.stringify(payload);
    return this.#requests.open(payload.subtype, (id) => this.#order((session) => session.request(id, json)));
  }

  /** `mcpFields` describe the in-process servers. The core writes nothing until it has the first. */
  async initialize(mcpFields: object | Promise<object>): Promise<SDKControlInitializeResponse> {
    const { response } = await this.#requests.open('initialize', (id) => {
      const send = (fields: object): void => {
        const json = JSON.stringify(fields);
        this.#order((session) => session.initialize(id, json));
      };
      if (mcpFields instanceof Promise) mcpFields.then(send).catch((error: unknown) => this.fail(error));
      else send(mcpFields);
    });
    return response as SDKControlInitializeResponse;
  }

  consumed(bytes: number): void {
    this.#backlog.change(-bytes);
    this.#session?.consumed(bytes);
  }

  /** The loop ends, with no error, once the process is gone. */
  stop(): Promise<ProcessExit> {
    this.#halt();
    return this.exited;
  }

  /** The loop throws `error` without waiting for the process. */
  fail(error: unknown): void {
    if (!this.isLive) return;
    this.inbox.end({ error });
    this.#halt({ error });
  }

  receive(route: Route, values: unknown[], start: number, end: number, bytes: number): void {
    const value = values[start];
    if (route === Route.Event) return this.#context.runInAsyncScope(this.#perform, this, value as CoreEvent);
    if (route <= Route.Mirror) this.#backlog.change(bytes);
    if (route === Route.Mirror) {
      return this.#context.runInAsyncScope(this.#link.save, this.#link, value, bytes);
    }
    if (!this.isLive) return this.consumed(bytes);
    switch (route) {
      case Route.Answer:
        return this.#requests.resolve((value as { response: Answer }).response);
      case Route.Call:
        return void this.#context.runInAsyncScope(() =>
          this.#calls.serve(value as CallFrame, this.#session!),
        );
      case Route.Commands:
        this.commands = (value as { commands?: SlashCommand[] }).commands ?? this.commands;
    }
    if (this.#backlog.isAbandoned) return this.consumed(bytes);
    this.#context.runInAsyncScope(
      this.#link.deliver,
      this.#link,
      route === Route.Result,
      values,
      start,
      end,
      bytes,
    );
  }

  readonly #abort = (): void =>
    this.fail(aborted('Claude Code process aborted by user', this.#signal?.reason));

  #spawn(plan: PlannedLaunch, spawn: Options['spawnClaudeCodeProcess'], purpose: Purpose): void {
    this.#remote = spawn ? new RemoteProcess(spawn, plan.spawnOptions()) : undefined;
    const { session, leave } = join(this, plan.native, {
      remote: this.#remote !== undefined,
      ownChild: this.#remote?.ownChild,
      forwardsStderr: Boolean(this.#stderr),
      warmUp: purpose.mode !== 'query',
      initializeTimeoutMs: purpose.mode === 'query' ? undefined : purpose.initializeTimeoutMs,
    });
    this.#session = session;
    this.#leaveHub = leave;
    this.#remote?.connect(session);
    for (const order of this.#earlyOrders.splice(0)) order(session);
  }

  async #spawnAfter(loading: Promise<void>, spawn: () => void): Promise<void> {
    try {
      await loading;
      if (this.isLive) return spawn();
    } catch (error) {
      this.fail(error);
    }
    this.#processGone({ exitCode: null, signal: null });
  }

  #order(order: Order): void {
    if (this.#session) order(this.#session);
    else this.#earlyOrders.push(order);
  }

  #perform(event: CoreEvent): void {
    switch (event.event) {
      case 'rejected':
        return this.#requests.reject(event.id, event.failure);
      case 'cancelled':
        return this.#calls.cancel(event.requestId);
      case 'accepted':
        return this.prompts.accepted();
      case 'inputClosed':
        return this.prompts.inputClosed();
      case 'warning':
        return warn(event.code, event.message);
      case 'stderr':
        return void this.#tellStderr(event.text);
      case 'ended':
        return this.#processGone(event.exit, event.failure ? { error: errorFrom(event.failure) } : undefined);
      default:
        return this.#remote?.perform(event, this.#session!);
    }
  }

  async #tellStderr(text: string): Promise<void> {
    try {
      await this.#stderr?.(text);
    } catch (error) {
      warn('CLAUDE_SDK_STDERR_CALLBACK_THREW', `options.stderr threw: ${messageOf(error)}`);
    }
  }

  #halt(failure?: { error: unknown }): void {
    if (!this.isLive) return;
    this.#state = 'stopping';
    this.#order((session) => session.stop());
    this.#link.stop();
    // The core must not wait for a consumer that may never come back.
    this.consumed(Infinity);
    this.keepHostAlive(true);
    this.#remote?.stopping();
    this.#release(failure);
  }

  #processGone(exit: ProcessExit, failure?: { error: unknown }): void {
    const saving = this.#link.finish();
    if (!saving) return this.#end(exit, failure);
    // Only the loop and `exited` wait for the store, and an abort still cuts the loop short.
    this.#release(failure);
    void saving.then(() => this.#end(exit, failure));
  }

  #end(exit: ProcessExit, failure?: { error: unknown }): void {
    const wasLive = this.isLive;
    this.#state = 'ended';
    this.#backlog.change(-Infinity);
    this.#leaveHub?.();
    this.#signal?.removeEventListener('abort', this.#abort);
    this.keepHostAlive(false);
    this.inbox.end(wasLive ? failure : undefined);
    this.#exit.resolve(exit);
    this.#release(failure);
    this.#releasePlan();
    this.#remote?.release();
  }

  #release(failure?: { error: unknown }): void {
    this.#requests.close(failure);
    this.prompts.close(this.#state === 'stopping');
    this.#calls.cancelAll();
    this.servers.close();
  }
}
