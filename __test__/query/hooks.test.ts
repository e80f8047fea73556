import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HookCallback, HookInput, HookJSONOutput } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { runAgent } from '../support/agent.js';
import { commandHook } from '../support/project.js';
import { bash, delegate, read, toolResults } from '../support/replies.js';

const deny = (reason: string): HookJSONOutput => ({
  hookSpecificOutput: {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: reason,
  },
});

const commandOf = (input: HookInput) =>
  input.hook_event_name === 'PreToolUse' ? (input.tool_input as { command: string }).command : '';

/** Project settings whose hook appends each Bash call to calls.jsonl. */
const loggingSettings = {
  '.claude/settings.json': { hooks: commandHook('PreToolUse', '{ cat; echo; } >> calls.jsonl', 'Bash') },
};

const loggedCalls = (cwd: string): HookInput[] =>
  readFileSync(join(cwd, 'calls.jsonl'), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test('a callback runs beside a filesystem hook, and its deny reaches the model with the reason', async () => {
  const seen: [command: string, toolUseId: string | undefined][] = [];
  const guard: HookCallback = async (input, toolUseId) => {
    seen.push([commandOf(input), toolUseId]);
    return commandOf(input).includes('rm -rf') ? deny('Nothing is deleted here') : {};
  };
  const { cwd, requests, result } = await runAgent({
    files: { ...loggingSettings, 'data/keep.txt': 'Keep' },
    script: [
      { ...bash('rm -rf data'), id: 'toolu_1' },
      { ...bash('touch made'), id: 'toolu_2' },
      read('data/keep.txt'),
      'Done',
    ],
    options: {
      settingSources: ['project'],
      allowedTools: ['Bash'],
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] },
    },
  });

  expect(seen).toEqual([
    ['rm -rf data', 'toolu_1'],
    ['touch made', 'toolu_2'],
  ]);
  expect(loggedCalls(cwd).map(commandOf)).toEqual(['rm -rf data', 'touch made']);
  expect(toolResults(requests)).toMatchObject([
    { isError: true, text: expect.stringContaining('Nothing is deleted here') },
    { isError: false },
    { isError: false, text: expect.stringContaining('Keep') },
  ]);
  expect(existsSync(join(cwd, 'made'))).toBe(true);
  expect(result.permission_denials).toMatchObject([{ tool_use_id: 'toolu_1' }]);
});

test('a filesystem hook denies what a callback allows', async () => {
  const { cwd, requests } = await runAgent({
    files: {
      '.claude/settings.json': { hooks: commandHook('PreToolUse', 'echo Frozen for release >&2; exit 2') },
    },
    script: [bash('touch made'), 'Done'],
    options: {
      hooks: {
        PreToolUse: [
          {
            hooks: [
              async () => ({
                hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' },
              }),
            ],
          },
        ],
      },
    },
  });
  expect(toolResults(requests)).toMatchObject([
    { isError: true, text: expect.stringContaining('Frozen for release') },
  ]);
  expect(existsSync(join(cwd, 'made'))).toBe(false);
});

test('both kinds of hook fire inside a subagent, and say which', async () => {
  const inputs: HookInput[] = [];
  const guard: HookCallback = async (input) => (
    inputs.push(input),
    input.agent_id ? deny('Not from a subagent') : {}
  );
  const { cwd, requests } = await runAgent({
    files: loggingSettings,
    script: {
      main: [delegate('helper'), bash('touch by-main'), 'Done'],
      subagent: [bash('touch by-helper'), 'Blocked'],
    },
    options: {
      agents: { helper: { description: 'Helps', prompt: 'You help.' } },
      allowedTools: ['Bash'],
      hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [guard] }] },
    },
  });

  const subagent = requests.filter((request) => request.kind === 'subagent');
  const callers = [
    [subagent[0]!.agentId, 'helper'],
    [undefined, undefined],
  ];
  expect(inputs.map((input) => [input.agent_id, input.agent_type])).toEqual(callers);
  expect(loggedCalls(cwd).map((input) => [input.agent_id, input.agent_type])).toEqual(callers);
  expect(toolResults(subagent)).toMatchObject([
    { isError: true, text: expect.stringContaining('Not from a subagent') },
  ]);
  expect(['by-main', 'by-helper'].map((file) => existsSync(join(cwd, file)))).toEqual([true, false]);
});

test('hooks rewrite input, add context and keep the agent going', async () => {
  const answering = (output: HookJSONOutput) => [{ hooks: [async () => output] }];
  const { cwd, requests, result } = await runAgent({
    script: [bash('touch asked'), 'Done?', 'Done.'],
    options: {
      hooks: {
        UserPromptSubmit: answering({
          hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext: 'It is Tuesday' },
        }),
        PreToolUse: answering({
          hookSpecificOutput: {
            hookEventName: 'PreToolUse',
            permissionDecision: 'allow',
            updatedInput: { command: 'touch rewritten' },
          },
        }),
        PostToolUse: answering({
          hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: 'Lint is clean' },
        }),
        Stop: [
          {
            hooks: [
              async (input) =>
                input.hook_event_name === 'Stop' && !input.stop_hook_active
                  ? { decision: 'block', reason: 'Check once more' }
                  : {},
            ],
          },
        ],
      },
    },
  });
  expect(requests[0]!.text).toContain('It is Tuesday');
  expect(requests[1]!.text).toContain('Lint is clean');
  expect(requests[2]!.text).toContain('Check once more');
  expect(['asked', 'rewritten'].map((file) => existsSync(join(cwd, file)))).toEqual([false, true]);
  expect(result).toMatchObject({ result: 'Done.' });
});

test("a hook that times out, or throws with onFailure 'block', blocks the tool", async () => {
  let cancelled = false;
  const hang: HookCallback = async (_input, _id, { signal }) => {
    await once(signal, 'abort');
    cancelled = true;
    return {};
  };
  const { cwd, requests } = await runAgent({
    files: { 'secret.txt': 'The secret' },
    script: [bash('touch made'), read('secret.txt'), 'Done'],
    options: {
      allowedTools: ['Bash'],
      hooks: {
        PreToolUse: [
          { matcher: 'Bash', timeout: 1, hooks: [hang] },
          {
            matcher: 'Read',
            onFailure: 'block',
            hooks: [() => Promise.reject(new Error('Policy server is down'))],
          },
        ],
      },
    },
  });
  expect(cancelled).toBe(true);
  expect(toolResults(requests)).toMatchObject([{ isError: true }, { isError: true }]);
  expect(existsSync(join(cwd, 'made'))).toBe(false);
  expect(requests.at(-1)!.text).not.toContain('The secret');
});
