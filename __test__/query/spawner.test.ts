import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import type { SpawnOptions } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { onBothSdks, runAgent, runFailingAgent, startAgent } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { deferred } from '../support/prompts.js';
import { bash, toolResults } from '../support/replies.js';

const start = ({ command, args, ...options }: SpawnOptions) =>
  spawn(command, args, { ...options, stdio: ['pipe', 'pipe', 'ignore'] });

test("the real CLI runs in the app's own process, with callbacks and large messages", async () => {
  const long = 'Grüße 🎉 '.repeat(30_000);
  let child!: ChildProcess;
  const { requests, result, query, cwd } = await runAgent({
    prompt: long,
    script: [bash('touch made; echo "$PWD $ADDED"'), 'Done'],
    options: {
      canUseTool: async () => ({ behavior: 'allow' }),
      spawnClaudeCodeProcess: (options) =>
        (child = start({ ...options, env: { ...options.env, ADDED: 'here' } })),
    },
  });
  expect(requests[0]!.prompt).toBe(long);
  expect(toolResults(requests)).toMatchObject([{ text: `${cwd} here` }]);
  expect(result).toMatchObject({ result: 'Done' });
  expect([query.pid, await query.exited]).toEqual([child.pid, { exitCode: 0, signal: null }]);
});

test('return resolves once that process is gone, and its signal has fired', async () => {
  const asked = deferred();
  let child!: ChildProcess;
  let signal!: AbortSignal;
  const { query } = await startAgent({
    script: [() => (asked.resolve(), { delayMs: Infinity })],
    options: { spawnClaudeCodeProcess: (options) => ((signal = options.signal), (child = start(options))) },
  });
  await asked.promise;
  expect(signal.aborted).toBe(false);
  await query.return();
  expect(child.exitCode ?? child.signalCode).not.toBeNull();
  expect(signal.aborted).toBe(true);
});

test('what the spawner throws leaves query() as it is', async () => {
  const error = new Error('No containers left');
  const spawnClaudeCodeProcess = () => {
    throw error;
  };
  await expect(startAgent({ script: [], options: { spawnClaudeCodeProcess } })).rejects.toBe(error);
});

test('a launch that fails has the fields that the official error has', async () => {
  const folder = tempProject({ plain: '' });
  const failures = [
    { pathToClaudeCodeExecutable: join(folder, 'missing') },
    { pathToClaudeCodeExecutable: join(folder, 'plain') },
    { pathToClaudeCodeExecutable: join(folder, 'missing'), spawnClaudeCodeProcess: start },
    { pathToClaudeCodeExecutable: join(folder, 'plain'), spawnClaudeCodeProcess: start },
    { extraArgs: { 'no-such-flag': null } },
  ];
  for (const options of failures) {
    const [actual, expected] = await onBothSdks(async (sdk) => ({
      ...((await runFailingAgent({ sdk, script: [], options })).error as object),
    }));
    expect(expected).toHaveProperty('telemetryMessage');
    expect(actual).toMatchObject(expected);
  }
});
