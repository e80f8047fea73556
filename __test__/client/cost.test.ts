import { createPool, ResultError, run } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { runFailingAgent, startModel } from '../support/agent.js';
import { clis } from '../support/processes.js';
import { tempProject } from '../support/project.js';
import { deferred } from '../support/prompts.js';
import { bash, delegate } from '../support/replies.js';

const usage = { input_tokens: 1000, output_tokens: 100, cache_read_input_tokens: 10 };
const say = (text: string) => ({ text, usage });
const tokensOf = (requests: number) => ({
  inputTokens: 1000 * requests,
  outputTokens: 100 * requests,
  cacheReadInputTokens: 10 * requests,
  cacheCreationInputTokens: 0,
});

test('a run costs its own turns and subagents, and not what it resumes', async () => {
  const background = { ...delegate('general-purpose', { run_in_background: true }), usage };
  const { env, requests } = await startModel({
    main: ({ prompt, text }) => (prompt === 'Two' && !text.includes('agentId') ? background : say('Done')),
    subagent: () => ({ delayMs: 300, ...say('Helped') }),
  });
  const options = { env, cwd: tempProject() };
  const first = await run({ prompt: 'One', options });
  expect(first).toMatchObject({ costUsd: first.result.total_cost_usd, usage: tokensOf(1) });
  expect(first.costUsd).toBeGreaterThan(0);

  const second = await run({ prompt: 'Two', options: { ...options, resume: first.result.session_id } });
  expect(second.usage).toEqual(tokensOf(requests.length - 1));
  expect(second.costUsd).toBeCloseTo(second.result.total_cost_usd - first.costUsd, 9);
});

test('a ResultError says what the failed run cost', async () => {
  const { env } = await startModel(({ prompt }) =>
    prompt === 'Loop' ? { ...bash('true'), usage } : say('Hi'),
  );
  const options = { env, cwd: tempProject(), allowedTools: ['Bash'] };
  const { costUsd, result } = await run({ prompt: 'One', options });
  const resumed = { ...options, resume: result.session_id };

  for (const limit of [{ maxTurns: 1 }, { maxBudgetUsd: costUsd / 2 }]) {
    const error = await run({ prompt: 'Loop', options: { ...resumed, ...limit } }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ResultError);
    expect(error).toMatchObject({ costUsd: expect.closeTo(costUsd, 9), usage: tokensOf(1) });
  }
  await expect(run({ prompt: 'No output', options, schema: z.string() })).rejects.toMatchObject({
    errorClass: 'missing_output',
    usage: tokensOf(2),
  });
  const { error } = await runFailingAgent({
    script: [{ ...bash('true'), usage }, { error: { status: 401 } }],
  });
  expect(error).toMatchObject({
    apiErrorStatus: 401,
    costUsd: expect.closeTo(costUsd, 9),
    usage: tokensOf(1),
  });
});

test('pool.run() gives typed answers, and its processes come to have the schema', async () => {
  const { env } = await startModel(({ tools, prompt }) =>
    tools.includes('StructuredOutput')
      ? { tool: 'StructuredOutput', input: { value: prompt.length } }
      : 'Plain',
  );
  const options = { env, cwd: tempProject() };
  await using pool = createPool({ size: 1, options });
  const schema = z.number();
  expect((await pool.run({ prompt: 'abc', schema })).output).toBe(3);

  await expect
    .poll(() => clis().map(({ command }) => command.includes('json-schema')), { timeout: 20_000 })
    .toEqual([true]);
  const [spare] = clis();
  expect((await pool.run({ prompt: 'abcd', schema })).output).toBe(4);
  expect(clis().map(({ pid }) => pid)).not.toContain(spare!.pid);
  expect(await pool.run({ prompt: 'No schema' })).toMatchObject({ text: 'Plain', output: undefined });
});

test('pool.run() keeps to its concurrency, goes on after a failure, and starts nothing once closed', async () => {
  const [asked, answer] = [deferred(), deferred()];
  const { env, requests } = await startModel(async ({ prompt }) => {
    if (prompt === 'fails') return { error: { status: 401 } };
    asked.resolve();
    return answer.promise.then(() => 'Done');
  });
  const pool = createPool({ size: 0, concurrency: 1, options: { env, cwd: tempProject() } });
  const runs = Promise.allSettled(['fails', 'runs', 'waits'].map((prompt) => pool.run({ prompt })));
  await asked.promise;
  await pool.close();
  answer.resolve();
  expect(await runs).toMatchObject([
    { reason: { apiErrorStatus: 401 } },
    { value: { text: 'Done' } },
    { reason: { message: 'The pool is closed' } },
  ]);
  expect(requests.map(({ prompt }) => prompt)).toEqual(['fails', 'runs']);
  expect(() => createPool({ size: 0, concurrency: 0 })).toThrow('concurrency must be');
});
