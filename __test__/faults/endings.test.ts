import { setTimeout as sleep } from 'node:timers/promises';
import { CLIJSONDecodeError, ProcessError } from 'claude-agent-native';
import { describe, expect, vi } from 'vitest';
import { isRunning } from '../support/processes.js';
import { promptStream, userMessage } from '../support/prompts.js';
import { nextMessage, outcome, ownSpawner, test } from './support.js';

// These mostly wait out grace periods.
vi.setConfig({ maxConcurrency: 12 });

const spawners = [
  ['our spawn', {}],
  ["the app's spawner", { spawnClaudeCodeProcess: ownSpawner }],
] as const;

describe.concurrent.for(spawners)('with %s, a CLI that', ([, spawner]) => {
  test('sends its result and ignores the end of input is ended, with no error', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.result({ pid: process.pid });
      await cli.hang();
    }, spawner);
    const { messages, error } = await outcome(query);
    expect({ messages, error }).toMatchObject({ messages: [{ type: 'result' }], error: undefined });
    expect(isRunning(messages[0].pid)).toBe(false);
  });

  test.for(['', 'Welcome!\n'])('prints just %j fails at startupTimeoutMs', async (data, { fake }) => {
    const script = (cli: any, text: string) => cli.write(text).then(cli.hang);
    const query = fake(script, { ...spawner, data, startupTimeoutMs: 3000 });
    const initialization = query.initializationResult().catch((error) => error);
    const { error } = await outcome(query);
    expect(error.message).toMatch(/sent no message in 3000 ms.*startupTimeoutMs/);
    expect(await initialization).toMatchObject({ errorClass: 'startup_timeout' });
    expect(await query.exited).toMatchObject({ signal: 'SIGTERM' });
  });

  test('exits 1 while its child holds stdout is drained, and then throws', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.note({ pid: cli.sleeper({ stdio: 'inherit' }) });
      return 1;
    }, spawner);
    const { messages, error } = await outcome(query);
    expect(error).toMatchObject({ exitCode: 1 });
    // Only Linux can take over a tree that the app started.
    const survives = 'spawnClaudeCodeProcess' in spawner && process.platform !== 'linux';
    expect(isRunning(messages[0].pid)).toBe(survives);
    if (survives) process.kill(messages[0].pid, 'SIGKILL');
  });

  test('closes stdout and stays throws, and is ended', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.note({ pid: process.pid });
      await cli.sleep(50);
      cli.fs.closeSync(1);
      await cli.hang();
    }, spawner);
    const { messages, error } = await outcome(query);
    expect(error.message).toContain('closed its output');
    await query.exited;
    expect(isRunning(messages[0].pid)).toBe(false);
  });

  test('closes stdin and stays throws a write error', async ({ fake }) => {
    const { prompt, send } = promptStream();
    const query = fake(
      async (cli) => {
        // Read by hand, since Node keeps a stream's descriptor open.
        for (let text = ''; !text.includes('get_settings'); await cli.sleep(10)) {
          const buffer = Buffer.alloc(4096);
          text += buffer.toString('utf8', 0, cli.fs.readSync(0, buffer));
        }
        cli.fs.closeSync(0);
        await cli.answer({ request_id: '1' }, { claude_code_version: '9.0.0' });
        await cli.answer({ request_id: 'settings' });
        await cli.note();
        await cli.hang();
      },
      { ...spawner, prompt },
    );
    await query.next();
    send('Anyone there?');
    expect((await outcome(query)).error.message).toContain('Failed to write to process stdin');
  });

  test('dies under a large prompt is reported by its exit, not by EPIPE', async ({ fake }) => {
    const { error } = await outcome(fake(() => 3, { ...spawner, prompt: 'x'.repeat(4 << 20) }));
    expect(error.message).toBe('Claude Code process exited with code 3');
  });

  test('exits 0 in mid-line throws, even after a result', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.result();
      await cli.write('{"type":"assis');
    }, spawner);
    const { messages, error } = await outcome(query);
    expect(messages).toHaveLength(1);
    expect(error).toBeInstanceOf(CLIJSONDecodeError);
  });

  test('exits 0 with a prompt unanswered throws', async ({ fake }) => {
    const { error } = await outcome(fake(async (cli) => void (await cli.begin()), spawner));
    expect(error).toBeInstanceOf(ProcessError);
    expect(error.message).toContain('before it answered the prompt');
  });

  test('fills stderr and fails is quoted', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.write(`${'early '.repeat(200_000)}No licence`, process.stderr);
      return 1;
    }, spawner);
    expect((await outcome(query)).error.message).toMatch(/code 1\. stderr: .* No licence$/);
  });

  test('is killed names the signal, to the loop and to pending and later requests', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.read('set_model');
      process.kill(process.pid, 'SIGKILL');
    }, spawner);
    await query.initializationResult();
    const killed = { errorClass: 'process_killed_by_signal', signal: 'SIGKILL' };
    await expect(query.setModel('other')).rejects.toMatchObject(killed);
    const { error } = await outcome(query);
    expect(error).toMatchObject(killed);
    expect(error.message).toContain('process terminated by signal SIGKILL');
    await expect(query.interrupt()).rejects.toThrow('Query closed before response received');
  });
});

describe.concurrent('an exit with code 0', () => {
  test('is an error if a later prompt is unanswered', async ({ fake }) => {
    const { prompt, send } = promptStream();
    const query = fake(
      async (cli) => {
        await cli.begin();
        await cli.result();
        await cli.read('user');
      },
      { prompt },
    );
    send('First');
    await query.next();
    send('Second');
    expect((await outcome(query)).error).toMatchObject({ errorClass: 'process_exited_early' });
  });

  test('is an error before the CLI has said anything', async ({ fake }) => {
    const { error } = await outcome(fake(() => 0, { prompt: promptStream().prompt }));
    expect(error).toMatchObject({ errorClass: 'process_exited_early' });
  });

  test('is an error in the middle of a turn that the CLI began itself', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.result();
      await cli.send({ type: 'system', subtype: 'session_state_changed', state: 'running' });
      await cli.send({ type: 'assistant', message: { content: [] }, parent_tool_use_id: null });
    });
    expect((await outcome(query)).error).toMatchObject({ errorClass: 'process_exited_early' });
  });

  test('is fine when the prompt was empty', async ({ fake }) => {
    const script = async (cli: any) => void (await cli.begin());
    const query = fake(script, { prompt: (async function* () {})() });
    expect(await outcome(query)).toEqual({ messages: [], error: undefined });
    expect(await query.exited).toMatchObject({ exitCode: 0 });
  });
});

describe.concurrent('background work', () => {
  test('holds the input open only up to the ceiling', async ({ fake }) => {
    const query = fake(
      async (cli) => {
        await cli.begin();
        await cli.send({ type: 'system', subtype: 'task_started', task_id: 'endless' });
        await cli.result();
        await cli.eof();
      },
      {
        canUseTool: async () => ({ behavior: 'allow' }),
        env: { CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS: '200' },
      },
    );
    expect((await outcome(query)).error).toBeUndefined();
    expect(await query.exited).toMatchObject({ exitCode: 0 });
  });
});

describe.concurrent('idleTimeoutMs', () => {
  // Long enough for a fake to answer on a busy machine.
  const idleTimeoutMs = 4000;
  const longer = () => sleep(idleTimeoutMs * 1.1);

  test('ends a CLI that goes silent, whatever its heartbeats and our requests', async ({ fake }) => {
    const query = fake(
      async (cli) => {
        await cli.begin();
        await cli.note();
        for (;;) await cli.sleep(100).then(() => cli.send({ type: 'keep_alive' }));
      },
      { idleTimeoutMs },
    );
    await query.next();
    const pestering = setInterval(() => query.setModel('other').catch(() => {}), 100);
    const { error } = await outcome(query).finally(() => clearInterval(pestering));
    expect(error).toMatchObject({ errorClass: 'idle_timeout' });
    expect(error.message).toContain('idleTimeoutMs');
    await query.exited;
    expect(isRunning(query.pid)).toBe(false);
  });

  test('ends a CLI that leaves a request unanswered between turns', async ({ fake }) => {
    const script = (cli: any) => cli.handshake().then(cli.hang);
    const query = fake(script, { idleTimeoutMs, prompt: promptStream().prompt });
    await query.initializationResult();
    await expect(query.setModel('other')).rejects.toMatchObject({ errorClass: 'idle_timeout' });
  });

  test("counts neither the app's callbacks nor the wait for its next prompt", async ({ fake }) => {
    async function* prompt() {
      await longer();
      yield userMessage('Go');
    }
    const query = fake(
      async (cli) => {
        await cli.begin();
        await cli.result({ result: (await cli.askPermission()).response.behavior });
      },
      { idleTimeoutMs, prompt: prompt(), canUseTool: async () => (await longer(), { behavior: 'allow' }) },
    );
    expect(await outcome(query)).toMatchObject({ messages: [{ result: 'allow' }], error: undefined });
  });

  test('starts again with each message', async ({ fake }) => {
    const query = fake(
      async (cli) => {
        await cli.begin();
        for (let step = 0; step < 50; step++) await cli.sleep(100).then(cli.note);
        await cli.result();
      },
      { idleTimeoutMs },
    );
    expect((await outcome(query)).error).toBeUndefined();
  });
});

describe.concurrent('pid and exited', () => {
  test("are the CLI's own, and need no iteration", async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.result({ pid: process.pid });
      return 5;
    });
    const { pid } = query;
    expect(await query.exited).toMatchObject({ exitCode: 5 });
    expect((await nextMessage(query)).pid).toBe(pid);
  });

  test('are empty, and never reject, when the spawn fails', async ({ fake }) => {
    const query = fake(() => {}, { pathToClaudeCodeExecutable: '/no/such/claude' });
    expect(query.pid).toBeUndefined();
    expect(await query.exited).toEqual({ exitCode: null, signal: null });
  });
});
