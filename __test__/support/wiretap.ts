import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { PassThrough, Writable } from 'node:stream';
import type { SpawnedProcess, SpawnOptions } from 'claude-agent-native';

export type Frame = Record<string, any>;

/** Calls `onLine` for each line of the text that it is fed. */
function lineReader(onLine: (line: string) => void) {
  let rest = '';
  return (chunk: unknown) => {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop()!;
    for (const line of lines) onLine(line);
  };
}

/** Listens in between an SDK and the real CLI. It can also say what the CLI can't be made to say. */
export class Wiretap {
  /** All that the SDK wrote, but for the questions by which ours confirms its guards. */
  readonly sent: Frame[] = [];
  /** Gives the fields of an answer to keep a request from the CLI, or `undefined` to let it through. */
  intercept: (request: Frame) => Frame | undefined = () => undefined;
  readonly #stdout = new PassThrough();
  readonly #writes = new EventEmitter();

  /** For `spawnClaudeCodeProcess`. */
  readonly spawn = ({ command, args, cwd, env }: SpawnOptions): SpawnedProcess => {
    const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
    const toCli = lineReader((line) => this.#passes(JSON.parse(line)) && child.stdin.write(`${line}\n`));
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8');
    child.stdout.on('end', () => this.#stdout.end());
    child.stdout.on(
      'data',
      lineReader((line) => this.#stdout.write(`${line}\n`)),
    );
    const stdin = new Writable({
      write: (chunk, _encoding, done) => (toCli(chunk), done()),
      final: (done) => (child.stdin.end(), done()),
    });
    const tapped = { stdin, stdout: this.#stdout };
    return new Proxy(child, {
      get: (_, key) => {
        const value = Reflect.get(key in tapped ? tapped : child, key);
        return typeof value === 'function' ? value.bind(child) : value;
      },
    });
  };

  /** The bodies of the SDK's control requests. */
  get requests(): Frame[] {
    return this.sent.flatMap((frame) => (frame.type === 'control_request' ? [frame.request] : []));
  }

  say(frame: Frame) {
    this.#stdout.write(`${JSON.stringify(frame)}\n`);
  }

  /** Sends the SDK a request. Its answer does not reach the CLI. */
  ask(id: string, request: Frame) {
    this.say({ type: 'control_request', request_id: `tap:${id}`, request });
  }

  answersTo(id: string): Frame[] {
    return this.sent.flatMap(({ response }) => (response?.request_id === `tap:${id}` ? [response] : []));
  }

  async until(condition: () => unknown) {
    while (!condition()) await once(this.#writes, 'frame');
  }

  #passes(frame: Frame) {
    if (!['settings', 'sandbox'].includes(frame.request_id)) this.sent.push(frame);
    this.#writes.emit('frame');
    const answer = frame.type === 'control_request' && this.intercept(frame.request);
    if (!answer) return !frame.response?.request_id.startsWith('tap:');
    const response = { subtype: 'success', request_id: frame.request_id, ...answer };
    this.say({ type: 'control_response', response });
    return false;
  }
}

/** How a promise settles, in a form that can be compared between the SDKs. */
export function outcomeOf(action: () => unknown) {
  return (async () => action())().then(
    (value) => ({ value }),
    (error) => ({ error: { ...error, name: undefined, message: error.message } }),
  );
}
