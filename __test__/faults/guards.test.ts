import { readdirSync } from 'node:fs';
import { createSdkMcpServer, tool, type Options } from 'claude-agent-native';
import { expect } from 'vitest';
import { z } from 'zod';
import { runAgent } from '../support/agent.js';
import { captureWarnings, outcome, test } from './support.js';

type Answers = Record<string, (signal: AbortSignal) => unknown>;

/** Has the real CLI try one command for each answer. Gives the names of those that ran. */
async function attempt(
  answers: Answers,
  guard: (answer: (input: any, signal: AbortSignal) => any) => Options,
) {
  const calls = Object.keys(answers).map((name) => ({ tool: 'Bash', input: { command: `touch ${name}` } }));
  const answer = (input: any, signal: AbortSignal) => answers[input.command.split(' ')[1]]!(signal);
  const { cwd, result } = await runAgent({ script: [calls, 'Done'], options: guard(answer) });
  expect(result).toMatchObject({ result: 'Done' });
  return readdirSync(cwd).toSorted();
}

const preToolUse = (matcher: object) => (answer: any) => ({
  allowedTools: ['Bash'],
  hooks: {
    PreToolUse: [
      { ...matcher, hooks: [(input: any, _: unknown, { signal }: any) => answer(input.tool_input, signal)] },
    ],
  },
});

function fail(): never {
  throw new Error('The policy server is down');
}

function cyclic(answer: object) {
  return Object.assign(answer, { self: answer });
}

test('a PreToolUse answer that plainly means deny denies, with a warning', async () => {
  const warnings = captureWarnings();
  const named = (fields: object) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });
  const answers = {
    unnamed: () => ({ hookSpecificOutput: { permissionDecision: 'deny' } }),
    misnamed: () => named({ hookEventName: 'preToolUse', permissionDecision: 'deny' }),
    behavior: () => ({ behavior: 'deny', message: 'No' }),
    flat: () => ({ permissionDecision: 'deny' }),
    decision: () => ({ decision: 'deny' }),
    capital: () => named({ permissionDecision: 'Deny' }),
    nullReason: () => named({ permissionDecision: 'deny', permissionDecisionReason: null }),
    errorReason: () => named({ permissionDecision: 'deny', permissionDecisionReason: new Error('No') }),
    cyclic: () => cyclic(named({ permissionDecision: 'deny' })),
    bigint: () => ({ ...named({ permissionDecision: 'deny' }), cost: 1n }),
    silent: () => ({}),
  };
  expect(await attempt(answers, preToolUse({}))).toEqual(['silent']);
  expect(warnings.join()).toContain('PreToolUse hook');
});

test('a hook that throws lets the tool run, with a warning, and one that times out blocks it', async () => {
  const warnings = captureWarnings();
  let timedOut!: AbortSignal;
  const answers: Answers = {
    throws: fail,
    rejects: async () => fail(),
    slow: (signal) => ((timedOut = signal), new Promise(() => {})),
  };
  expect(await attempt(answers, preToolUse({ timeout: 1 }))).toEqual(['rejects', 'throws']);
  expect(warnings.join()).toContain('The policy server is down');
  expect(timedOut.aborted).toBe(true);
});

test("with onFailure: 'block', a hook that throws blocks the tool", async () => {
  captureWarnings();
  expect(await attempt({ throws: fail, silent: () => ({}) }, preToolUse({ onFailure: 'block' }))).toEqual([
    'silent',
  ]);
});

test('a canUseTool that fails in any way blocks the tool', async () => {
  captureWarnings();
  const answers = {
    throws: fail,
    throwsNothing: () => Promise.reject(undefined),
    throwsUnprintable: () => Promise.reject(Object.create(null)),
    nothing: () => undefined,
    word: () => 'allow',
    cyclic: () => cyclic({ behavior: 'allow' }),
    allowed: () => ({ behavior: 'allow' }),
  };
  const ran = await attempt(answers, (answer) => ({
    canUseTool: (_, input, { signal }) => answer(input, signal),
  }));
  expect(ran).toEqual(['allowed']);
});

test('a tool whose schema has no JSON form is left out, with a warning', async () => {
  const warnings = captureWarnings();
  const handler = async () => ({ content: [] });
  const tools = [
    tool('good', 'Fine', { a: z.string() }, handler),
    tool('bad', 'Not', { a: z.bigint() }, handler),
  ];
  const options = { mcpServers: { app: createSdkMcpServer({ name: 'app', tools }) } };
  const { messages } = await runAgent({ script: ['Done'], options });
  const init: any = messages.find((message: any) => message.subtype === 'init');
  expect(init.tools.filter((name: string) => name.startsWith('mcp__'))).toEqual(['mcp__app__good']);
  expect(warnings.join()).toContain('bad');
});

test('a CLI that refuses the hooks does not get to run without them', async ({ fake }) => {
  const query = fake(
    async (cli) => {
      const { request_id } = await cli.read('initialize');
      await cli.send({
        type: 'control_response',
        response: { subtype: 'error', request_id, error: 'Bad hooks' },
      });
      await cli.read('user');
      await cli.result();
    },
    { hooks: { PreToolUse: [{ hooks: [async () => ({ decision: 'block' })] }] } },
  );
  expect(await outcome(query)).toMatchObject({ messages: [], error: { message: 'Bad hooks' } });
});
