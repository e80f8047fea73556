// Joins the streams of a process that the app started (`spawnClaudeCodeProcess`) to the core.
import type { SpawnOptions } from '../../index.js';
import type { SpawnedProcess } from '../callbacks.js';
import type { Session } from '../generated/binding.js';
import { messageOf, warn } from '../warn.js';
import type { RemoteEvent } from './events.js';

/** stdout is paused when the core has this much of it yet to read. */
const MAX_BYTES_AHEAD = 4 << 20;
/** An exit is reported after the end of stdout, but a descendant may hold that open. */
const OUTPUT_GRACE_MS = 1000;
/** The spawner's signal may kill without mercy, so the CLI first gets this long to save its work. */
const SIGNAL_DELAY_MS = 2000;

const running = new Set<RemoteProcess>();

function terminateAll(): void {
  for (const remote of running) remote.kill('SIGTERM');
}

export class RemoteProcess {
  readonly #controller = new AbortController();
  readonly #child: SpawnedProcess;
  #bytesAhead = 0;
  #exitTimer: NodeJS.Timeout | undefined;
  #signalTimer: NodeJS.Timeout | undefined;

  constructor(spawn: (options: SpawnOptions) => SpawnedProcess, options: Omit<SpawnOptions, 'signal'>) {
    this.#child = spawn({ ...options, signal: this.#controller.signal });
    if (!this.#child?.stdin || !this.#child.stdout) {
      this.kill('SIGTERM');
      throw new TypeError(
        'options.spawnClaudeCodeProcess must return a process whose stdin and stdout are pipes',
      );
    }
  }

  get pid(): number | undefined {
    return (this.#child as { pid?: number }).pid;
  }

  connect(session: Session): void {
    const child = this.#child;
    let outputIsOpen = true;
    let reportExit: (() => void) | undefined;
    const outputEnded = (): void => {
      outputIsOpen = false;
      session.remoteOutputEnded();
      reportExit?.();
    };
    const exited = (code: number | null, signal: NodeJS.Signals | null): void => {
      reportExit ??= () => session.remoteExited(code, signal);
      if (outputIsOpen) this.#exitTimer ??= setTimeout(reportExit, OUTPUT_GRACE_MS);
      else reportExit();
    };

    child.stdout.on('data', (chunk: Uint8Array | string) => {
      const bytes = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
      session.remoteOutput(bytes);
      if ((this.#bytesAhead += bytes.length) > MAX_BYTES_AHEAD) child.stdout.pause();
    });
    for (const event of ['end', 'close', 'error']) child.stdout.on(event, outputEnded);
    child.stdin.on('error', (error) => session.remoteInputFailed(messageOf(error)));
    child.on('exit', exited);
    child.on('error', (error) => {
      // `child_process` reports our own signal as an error, and then the exit.
      if (this.#controller.signal.aborted) return;
      session.remoteFailed(messageOf(error), (error as NodeJS.ErrnoException | undefined)?.code?.toString());
      exited(null, null);
    });
    if (typeof child.exitCode === 'number' || child.signalCode)
      exited(child.exitCode, child.signalCode ?? null);

    if (running.size === 0) process.on('exit', terminateAll);
    running.add(this);
  }

  perform(event: RemoteEvent, session: Session): void {
    const { stdin, stdout } = this.#child;
    switch (event.event) {
      case 'kill':
        this.stopping();
        return this.kill(event.signal);
      case 'taken':
        if ((this.#bytesAhead -= event.bytes) <= MAX_BYTES_AHEAD) stdout.resume();
        return;
      default:
        try {
          if (event.event === 'endInput') stdin.end();
          else if (stdin.write(event.text) === false) stdin.once('drain', () => session.remoteWritten());
          else session.remoteWritten();
        } catch (error) {
          session.remoteInputFailed(messageOf(error));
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

  stopping(): void {
    this.#signalTimer ??= setTimeout(() => this.#controller.abort(), SIGNAL_DELAY_MS);
  }

  kill(signal: NodeJS.Signals): void {
    try {
      this.#child?.kill(signal);
    } catch (error) {
      warn('CLAUDE_SDK_KILL_FAILED', `Could not send ${signal} to the spawned process: ${messageOf(error)}`);
    }
  }

  release(): void {
    running.delete(this);
    if (running.size === 0) process.off('exit', terminateAll);
    clearTimeout(this.#exitTimer);
    clearTimeout(this.#signalTimer);
    if (this.#signalTimer) this.#controller.abort();
    // A descendant that still holds the pipe would keep the host alive.
    this.#child.stdout.destroy?.();
  }
}
