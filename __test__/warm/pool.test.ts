import { AsyncLocalStorage } from 'node:async_hooks';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createPool, type Options } from 'claude-agent-native';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect, ofType, startModel } from '../support/agent.js';
import { fakeCli } from '../support/fake-cli.js';
import { clis as cliProcesses, isRunning } from '../support/processes.js';
import { tempProject } from '../support/project.js';

const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

function startPool(size: number, options: Options) {
  const pool = createPool({ size, options });
  onTestFinished(() => pool.close());
  return pool;
}

async function realPool(size: number, options?: Options) {
  const { env, requests } = await startModel(({ prompt }) => `Re: ${prompt}`);
  return { pool: startPool(size, { env, cwd: tempProject(), ...options }), requests };
}

const clis = () => cliProcesses().map(({ pid }) => pid);
const untilThereAre = (count: number) => eventually(() => (expect(clis()).toHaveLength(count), clis()));

function captureWarnings() {
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return () => spy.mock.calls.map(([message]) => `${message}`);
}

test('uses each waiting process once, starts cold when it is empty, and refills', async () => {
  const { pool, requests } = await realPool(2);
  const waiting = await untilThereAre(2);
  const queries = ['A', 'B', 'C'].map((prompt) => pool.query(prompt));
  expect(queries.map(({ pid }) => waiting.includes(pid!))).toEqual([true, true, false]);

  const results = ofType((await Promise.all(queries.map(collect))).flat(), 'result');
  expect(results).toMatchObject([{ result: 'Re: A' }, { result: 'Re: B' }, { result: 'Re: C' }]);
  expect(new Set(results.map((result) => result.session_id)).size).toBe(3);
  expect(requests.map(({ turn }) => turn)).toEqual([0, 0, 0]);
  expect(queries.map(({ pid }) => isRunning(pid))).toEqual([false, false, false]);
  await untilThereAre(2);
});

test('replaces a process that dies, and close() leaves a running query alone', async () => {
  const warnings = captureWarnings();
  const { pool } = await realPool(2);
  const [victim] = await untilThereAre(2);
  process.kill(victim!, 'SIGKILL');
  await eventually(() => expect(clis().filter((pid) => pid !== victim)).toHaveLength(2));
  expect(warnings()).toEqual([expect.stringContaining(process.platform === 'win32' ? 'code 1' : 'SIGKILL')]);

  const running = pool.query('A');
  await pool.close();
  expect(clis().filter((pid) => pid !== running.pid)).toEqual([]);
  expect(() => pool.query('B')).toThrow('The pool is closed');
  expect((await collect(running)).at(-1)).toMatchObject({ result: 'Re: A' });
});

test('backs off from a CLI that keeps failing, and a query gets the cause', async () => {
  const warnings = captureWarnings();
  const pool = startPool(
    1,
    fakeCli(() => 7),
  );
  await eventually(() => expect(warnings().length).toBeGreaterThanOrEqual(3));
  expect(warnings().join('\n')).toMatch(/in 250 ms.*code 7\n.* in 500 ms.*\n.* in 1000 ms/);
  await expect(collect(pool.query('A'))).rejects.toThrow('exited with code 7');
});

test('callbacks run in the async context of pool.query()', async () => {
  const storage = new AsyncLocalStorage();
  const seen: unknown[] = [];
  const hooks = { UserPromptSubmit: [{ hooks: [async () => (seen.push(storage.getStore()), {})] }] };
  const { pool } = await storage.run('warm-up', () => realPool(1, { hooks }));
  for (const name of ['A', 'B']) {
    await untilThereAre(1);
    await collect(storage.run(name, () => pool.query(name)));
  }
  expect(seen).toEqual(['A', 'B']);
});

test.for(['its own spawn', "the app's spawn"])('an idle pool lets Node exit, with %s', async (kind) => {
  const { env } = await startModel(['Hello']);
  const program = `
    const spawner = ({ command, args, ...rest }) => require('node:child_process').spawn(command, args, rest);
    const options = { env: ${JSON.stringify(env)}, cwd: ${JSON.stringify(tempProject())} };
    if (${kind !== 'its own spawn'}) options.spawnClaudeCodeProcess = spawner;
    const pool = require('claude-agent-native').createPool({ size: 2, options });
    (async () => { for await (const message of pool.query('Hi')) if (message.result) console.log(message.result); })();`;
  const running = promisify(execFile)(process.execPath, ['-e', program], { env: { PATH: process.env.PATH } });
  onTestFinished(() => void running.child.kill());
  expect((await running).stdout).toBe('Hello\n');
});

test('wrong arguments throw at once', () => {
  const options = fakeCli(() => 1);
  expect(() => createPool({ size: 1.5, options })).toThrow('size must be');
  expect(() => createPool({ size: 1, options: { ...options, tools: 'Read' as any } })).toThrow(
    'options.tools',
  );
  expect(() => createPool({ size: 1, options: { ...options, resume: 'id' } })).toThrow(
    "can't share one session",
  );
});
