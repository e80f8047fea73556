// Joins the streams of a process that the app started (`spawnClaudeCodeProcess`) to the core.
import type * as childProcess from 'node:child_process';
import type { SpawnOptions } from '../../index.js';
import type { SpawnedProcess } from '../types/callbacks.js';
import type { RunHandle } from '../generated/binding.js';
import { messageOf, warn } from '../common/warn.js';
import type { RemoteEvent } from '../generated/core.js';

/** stdout is paused when the core has this much of it yet to read. */
const MAX_BYTES_AHEAD = 4 << 20;
/** The core waits only briefly for what follows an exit, so that must not depend on this thread being free. */
const MAX_BYTES_AHEAD_AFTER_EXIT = 64 << 20;
/** An exit is reported after the end of stdout and stderr, but a descendant may hold them open. */
const OUTPUT_GRACE_MS = 1000;

const running = new Set<RemoteProcess>();

function terminateAll(): void {
  for (const remote of running) remote.kill('SIGTERM');
}

function isChildProcess(child: unknown): child is childProcess.ChildProcess {
  return child instanceof (require('node:child_process') as typeof childProcess).ChildProcess;
}

function bytesOf(chunk: Uint8Array | string): Uint8Array {
  return typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
}

export class RemoteProcess {
  readonly #controller = new AbortController();
  readonly #child: SpawnedProcess;
  readonly #command: string;
  #bytesAhead = 0;
  #maxBytesAhead = MAX_BYTES_AHEAD;
  #exitTimer: NodeJS.Timeout | undefined;
  #signalTimer: NodeJS.Timeout | undefined;
  #releaseStderr: (() => void) | undefined;

  constructor(spawn: (options: SpawnOptions) => SpawnedProcess, options: Omit<SpawnOptions, 'signal'>) {
    this.#command = options.command;
    const child = (this.#child = spawn({ ...options, signal: this.#controller.signal }));
    if ([child, child?.stdin, child?.stdout].every((emitter) => typeof emitter?.on === 'function')) return;
    this.discard();
    throw new TypeError(
      'options.spawnClaudeCodeProcess must return a process whose stdin and stdout are Node streams',
    );
  }

  get pid(): number | undefined {
    return (this.#child as { pid?: number }).pid;
  }

  /**
   * The pid, if the app ran our command as it stands. What a relay such as ssh or podman leaves running may be shared
   * with others, and is not ours to end.
   */
  get ownChild(): number | undefined {
    const child: unknown = this.#child;
    if (!isChildProcess(child) || child.spawnfile !== this.#command) return undefined;
    return child.exitCode === null && child.signalCode === null ? child.pid : undefined;
  }

  connect(core: RunHandle): void {
    const child = this.#child;
    const openStreams = new Set<object>();
    let reportExit: (() => void) | undefined;
    const follow = (stream: NodeJS.EventEmitter, onEnd?: () => void): void => {
      openStreams.add(stream);
      const ended = (): void => {
        onEnd?.();
        if (openStreams.delete(stream) && openStreams.size === 0) reportExit?.();
      };
      for (const event of ['end', 'close', 'error']) stream.on(event, ended);
    };
    const exited = (code: number | null, signal: NodeJS.Signals | null): void => {
      reportExit ??= () => core.remoteExited(code, signal);
      if (openStreams.size === 0) return reportExit();
      this.#exitTimer ??= setTimeout(reportExit, OUTPUT_GRACE_MS);
      this.#maxBytesAhead = MAX_BYTES_AHEAD_AFTER_EXIT;
      this.#taken(0);
    };

    child.stdout.on('data', (chunk: Uint8Array | string) => {
      const bytes = bytesOf(chunk);
      core.remoteOutput(bytes);
      if ((this.#bytesAhead += bytes.length) > this.#maxBytesAhead) child.stdout.pause();
    });
    follow(child.stdout, () => core.remoteOutputEnded());

    // A pipe that nobody reads would block the CLI, and its end tells why the CLI failed.
    const stderr = isChildProcess(child) ? child.stderr : null;
    if (stderr?.readable && stderr.readableFlowing !== false) {
      const keep = (chunk: Uint8Array | string): void => core.remoteStderr(bytesOf(chunk));
      follow(stderr.on('data', keep));
      this.#releaseStderr = () => {
        if (stderr.off('data', keep).listenerCount('data') === 0) stderr.destroy();
      };
    }

    child.stdin.on('error', (error) => core.remoteInputFailed(messageOf(error)));
    child.on('exit', exited);
    child.on('error', (error) => {
      // `child_process` reports our own signal as an error, and then the exit.
      if (this.#controller.signal.aborted) return;
      core.remoteFailed(messageOf(error), (error as NodeJS.ErrnoException | undefined)?.code?.toString());
      exited(null, null);
    });
    if (typeof child.exitCode === 'number' || child.signalCode)
      exited(child.exitCode, child.signalCode ?? null);

    if (running.size === 0) process.on('exit', terminateAll);
    running.add(this);
  }

  perform(event: RemoteEvent, core: RunHandle): void {
    const { stdin } = this.#child;
    switch (event.event) {
      case 'kill':
        return this.kill(event.signal);
      case 'taken':
        return this.#taken(event.bytes);
      default:
        try {
          if (event.event === 'endInput') stdin.end();
          else if (stdin.write(event.text) === false) stdin.once('drain', () => core.remoteWritten());
          else core.remoteWritten();
        } catch (error) {
          core.remoteInputFailed(messageOf(error));
        }
    }
  }

  /** A `ChildProcess` and each of its pipes hold the event loop. Other kinds of process may offer no way out. */
  keepHostAlive(keep: boolean): void {
    const child = this.#child as SpawnedProcess & { stderr?: unknown };
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) {
      (handle as Partial<NodeJS.RefCounted> | null | undefined)?.[keep ? 'ref' : 'unref']?.();
    }
  }

  /** The spawner's signal may kill without mercy, so the CLI first gets time to save its work. */
  abortAfter(ms: number): void {
    this.#signalTimer ??= setTimeout(() => this.#controller.abort(), ms);
  }

  kill(signal: NodeJS.Signals): void {
    try {
      this.#child.kill(signal);
    } catch (error) {
      warn('CLAUDE_SDK_KILL_FAILED', `Could not send ${signal} to the spawned process: ${messageOf(error)}`);
    }
  }

  /** For a process that will never be connected. */
  discard(): void {
    if (typeof this.#child?.kill !== 'function') return;
    // A spawn that failed says so in the next tick, and an `error` that nobody hears is uncaught.
    this.#child.on?.('error', () => {});
    // Node has no pid to signal then.
    if (!isChildProcess(this.#child) || this.pid !== undefined) this.kill('SIGTERM');
  }

  release(): void {
    running.delete(this);
    if (running.size === 0) process.off('exit', terminateAll);
    clearTimeout(this.#exitTimer);
    clearTimeout(this.#signalTimer);
    if (this.#signalTimer) this.#controller.abort();
    // A descendant that still holds a pipe would keep the host alive.
    this.#child.stdout.destroy?.();
    this.#releaseStderr?.();
  }

  #taken(bytes: number): void {
    if ((this.#bytesAhead -= bytes) <= this.#maxBytesAhead) this.#child.stdout.resume();
  }
}
