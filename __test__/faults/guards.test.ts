import { readdirSync } from 'node:fs';
import { createSdkMcpServer, tool, type Options } from 'claude-agent-native';
import { expect } from 'vitest';
import { z } from 'zod';
import { runAgent } from '../support/agent.js';
import { captureWarnings, test } from './support.js';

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

test('a hook that fails causes a warning, and one that times out has its signal aborted', async () => {
  const warnings = captureWarnings();
  let timedOut!: AbortSignal;
  const answers: Answers = {
    throws: fail,
    malformed: () => ({ behavior: 'deny' }),
    slow: (signal) => ((timedOut = signal), new Promise(() => {})),
    silent: () => ({}),
  };
  expect(await attempt(answers, preToolUse({ timeout: 1 }))).toEqual(['silent']);
  expect(warnings.join()).toMatch(/threw.*The policy server is down/);
  expect(warnings.join()).toContain('malformed answer');
  expect(timedOut.aborted).toBe(true);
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
