import { spawn, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { type Options } from 'claude-agent-native';
import { describe, expect } from 'vitest';
import { isRunning } from '../support/processes.js';
import { nextMessage, outcome, ownSpawner, test } from './support.js';

type Spawner = NonNullable<Options['spawnClaudeCodeProcess']>;

const working = async (cli: any) => {
  await cli.begin();
  await cli.note();
  await cli.hang();
};

/** A process that exists only as streams, such as one in a remote sandbox. */
function streamsOnly() {
  const signals: string[] = [];
  const streams = { stdin: new PassThrough(), stdout: new PassThrough(), killed: false, exitCode: null };
  const child = Object.assign(new EventEmitter(), streams, {
    kill: (signal: string) => signals.push(signal) > 0,
  });
  return { child, signals, spawnClaudeCodeProcess: (() => child) as Spawner };
}

async function takePrompt({ stdin, stdout }: ReturnType<typeof streamsOnly>['child']) {
  for (const request_id of ['1', 'settings']) {
    const response = { subtype: 'success', request_id, response: { claude_code_version: '9.0.0' } };
    stdout.write(`${JSON.stringify({ type: 'control_response', response })}\n`);
  }
  while (!String(stdin.read()).includes('"type":"user"')) await once(stdin, 'readable');
}

describe.concurrent("the app's spawner", () => {
  test('may return a process that never reports its exit', async ({ fake }) => {
    const { child, signals, spawnClaudeCodeProcess } = streamsOnly();
    const query = fake(working, { spawnClaudeCodeProcess });
    await takePrompt(child);
    await query.return();
    expect(signals).toEqual(['SIGTERM', 'SIGKILL']);
    expect(String(child.stdin.read())).toContain('"subtype":"interrupt"');
    expect(await query.exited).toEqual({ exitCode: null, signal: null });
  });

  test('may report the exit before the last of the output', async ({ fake }) => {
    const { child, spawnClaudeCodeProcess } = streamsOnly();
    const query = fake(working, { spawnClaudeCodeProcess });
    await takePrompt(child);
    child.emit('exit', 0, null);
    for (let count = 0; count < 10; count++)
      child.stdout.write(`{"type":"note","text":"${'x'.repeat(1 << 20)}"}\n`);
    child.stdout.end('{"type":"result"}\n');
    const { messages, error } = await outcome(query);
    expect({ count: messages.length, error }).toEqual({ count: 11, error: undefined });
  });

  test('has its own error thrown by query()', ({ fake }) => {
    const error = new Error('No capacity');
    const spawnClaudeCodeProcess = () => {
      throw error;
    };
    expect(() => fake(working, { spawnClaudeCodeProcess })).toThrow(error);
  });

  test('fails the query when its program is missing', async ({ fake }) => {
    const { error } = await outcome(
      fake(working, { spawnClaudeCodeProcess: () => spawn('/no/such/ssh', { env: {} }) }),
    );
    expect(error).toMatchObject({
      errorClass: 'executable_not_found',
      message: expect.stringContaining('/no/such/ssh ENOENT'),
    });
  });

  test('gets a TypeError, and leaves nothing running, if it returns no pipes', async ({ fake }) => {
    let child!: ChildProcess;
    for (const spawner of [
      () => undefined,
      async () => streamsOnly().child,
      () => ({ ...streamsOnly().child, stdout: new ReadableStream() }),
      () => spawn('/no/such/ssh', { stdio: 'ignore', env: {} }),
      () =>
        (child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], {
          stdio: 'ignore',
          env: {},
        })),
    ]) {
      expect(() => fake(working, { spawnClaudeCodeProcess: spawner as any })).toThrow(TypeError);
    }
    expect(await once(child, 'exit')).toEqual([null, 'SIGTERM']);
  });

  test('may abort the query that it is starting', async ({ fake }) => {
    const abortController = new AbortController();
    const spawnClaudeCodeProcess: Spawner = (options) => (abortController.abort(), ownSpawner!(options));
    const query = fake(working, { abortController, spawnClaudeCodeProcess });
    expect((await outcome(query)).error).toMatchObject({ name: 'AbortError' });
  });

  test('may hand our signal to child_process', async ({ fake }) => {
    let given!: AbortSignal;
    const spawnClaudeCodeProcess: Spawner = ({ command, args, env, signal }) =>
      spawn(command, args, { env, signal: (given = signal), killSignal: 'SIGKILL' });
    const query = fake(
      async (cli) => {
        cli.ignoreSigterm();
        await cli.begin();
        await cli.note();
        await cli.hang();
      },
      { spawnClaudeCodeProcess },
    );
    await query.next();
    query.close();
    expect(given.aborted).toBe(false);
    expect(await outcome(query)).toEqual({ messages: [], error: undefined });
    expect([given.aborted, isRunning(query.pid)]).toEqual([true, false]);
  });

  test('keeps what its relay leaves running', async ({ fake }) => {
    const spawnClaudeCodeProcess: Spawner = ({ command, args, env }) =>
      spawn('env', [command, ...args], { env });
    const query = fake(
      async (cli) => {
        await cli.begin();
        await cli.result({ pid: cli.shell('exec sleep 60', { stdio: 'inherit' }) });
      },
      { spawnClaudeCodeProcess },
    );
    const { pid } = await nextMessage(query);
    expect((await outcome(query)).error).toBeUndefined();
    expect(isRunning(pid)).toBe(true);
    process.kill(pid, 'SIGKILL');
  });
});
