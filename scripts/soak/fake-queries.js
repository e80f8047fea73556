// Queries on the fake CLI, each ended in a way of its own. Also the main module of the worker threads.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { query } from 'claude-agent-native';

const NOTES = 200;

/** What each ending does in mid-stream, and the `errorClass` that must come of it. */
const ENDINGS = {
  finish: {},
  crash: { errorClass: 'process_exited_nonzero' },
  abort: { act: (_, controller) => controller.abort(), errorClass: 'aborted' },
  close: { act: (agent) => agent.close() },
  return: { act: (agent) => agent.return() },
  kill: { act: (agent) => process.kill(agent.pid, 'SIGKILL'), errorClass: 'process_killed_by_signal' },
  stubborn: { act: (agent) => agent.close() },
  abortEarly: { errorClass: 'aborted' },
};

/** Park and Miller's generator, so that a seed gives the same jobs again. */
export function planJobs(count, seed) {
  const below = (limit) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const endings = ['finish', 'finish', ...Object.keys(ENDINGS)];
  return Array.from({ length: count }, () => ({
    ending: endings[below(endings.length)],
    at: below(NOTES),
    ownSpawner: below(5) === 0,
  }));
}

/** Throws unless the query ends as its job says. */
export async function runJob({ ending, at, ownSpawner }, cwd) {
  const abortController = new AbortController();
  const agent = query({
    prompt: 'Go',
    options: {
      pathToClaudeCodeExecutable: fileURLToPath(new URL('fake-cli.sh', import.meta.url)),
      env: { PATH: '/usr/bin:/bin', ENDING: ending, NOTES: String(NOTES) },
      cwd,
      abortController,
      canUseTool: async () => ({ behavior: 'allow' }),
      stderr() {},
      ...(ownSpawner
        ? { spawnClaudeCodeProcess: ({ command, args, env }) => spawn(command, args, { cwd, env }) }
        : { settings: { env: { NEEDS: 'a private file' } }, extraArgs: { 'sdk-url': 'ws://127.0.0.1:1' } }),
    },
  });
  if (ending === 'abortEarly') setTimeout(() => abortController.abort(), at % 10);

  let count = 0;
  let error;
  try {
    for await (const message of agent) {
      if (message.type === 'note') assert.equal(message.index, count);
      if (count++ === at) await ENDINGS[ending].act?.(agent, abortController);
    }
  } catch (thrown) {
    error = thrown;
  }
  await agent.exited;
  assert.equal(
    error && (error.errorClass ?? error.message),
    ENDINGS[ending].errorClass,
    `${ending}: ${error}`,
  );
  if (ending === 'finish') assert.equal(count, NOTES + 1);
}

if (!isMainThread) {
  const jobs = workerData.jobs.map((job) => runJob(job, workerData.cwd));
  await Promise.race(jobs);
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a worker's port has no origin
  parentPort.postMessage('in mid-run');
  await Promise.all(jobs);
}
