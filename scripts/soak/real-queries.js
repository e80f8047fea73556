// Queries on the real CLI and a scripted model. All are in the middle of a command at the same time.
import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { query } from 'claude-agent-native';
import { mockModel } from 'claude-agent-native/testing';

const ENDINGS = ['finish', 'aborted', 'finish', 'process_killed_by_signal'];

async function outcomeOf(agent) {
  try {
    let last;
    for await (const message of agent) if (message.type === 'result') last = message.result;
    return last;
  } catch (error) {
    return error.errorClass;
  } finally {
    await agent.exited;
  }
}

async function start(index, cwd) {
  const command = `touch started-${index}; until [ -e go ]; do sleep 0.5; done`;
  const model = await mockModel([{ tool: 'Bash', input: { command, timeout: 600_000 } }, 'finish']);
  const abortController = new AbortController();
  const canUseTool = async () => ({ behavior: 'allow' });
  const agent = query({ prompt: 'Go', options: { env: model.env, cwd, abortController, canUseTool } });
  return { agent, abortController, outcome: outcomeOf(agent).finally(() => model.close()) };
}

export async function runRealQueries(count, cwd) {
  const runs = await Promise.all(Array.from({ length: count }, (_, index) => start(index, cwd)));
  const outcomes = runs.map(({ outcome }) => outcome);
  while (readdirSync(cwd).filter((name) => name.startsWith('started-')).length < count) {
    const early = await Promise.race([sleep(200, 'none'), ...outcomes]);
    assert.equal(early, 'none', 'A query ended before all had started their command');
  }

  const endings = runs.map((_, index) => ENDINGS[index % ENDINGS.length]);
  for (const [index, { agent, abortController }] of runs.entries()) {
    if (endings[index] === 'aborted') abortController.abort();
    if (endings[index] === 'process_killed_by_signal') process.kill(agent.pid, 'SIGKILL');
  }
  await Promise.all(outcomes.filter((_, index) => endings[index] !== 'finish'));
  writeFileSync(join(cwd, 'go'), '');
  assert.deepEqual(await Promise.all(outcomes), endings);
}
