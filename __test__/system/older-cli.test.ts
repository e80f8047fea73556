// The oldest CLI that the SDK takes, and one before it, which scripts/install-test-tools.sh installs.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createSdkMcpServer, type Options, run, tool } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { ofSubtype, runAgent, runFailingAgent, startModel } from '../support/agent.js';

const cliIn = (folder: string) => ({
  pathToClaudeCodeExecutable: resolve(
    `.tools/${folder}/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  ),
});
const bash = (command: string) => ({ tool: 'Bash', input: { command } });

test('the oldest runs the main job, and every guard holds', async () => {
  const ping = tool('ping', 'Answers', {}, async () => ({ content: [{ type: 'text', text: 'pong' }] }));
  const { messages, requests, result, cwd } = await runAgent({
    files: {
      'CLAUDE.md': 'Use tabs',
      '.claude/skills/hidden/SKILL.md': '---\ndescription: Hidden\n---\nText',
    },
    script: [
      ['allowed', 'hooked', 'ruled', 'refused'].map((file) => bash(`touch ${file}`)),
      [{ tool: 'Skill', input: { skill: 'hidden' } }, { tool: 'mcp__app__ping' }],
      'Done',
    ],
    options: {
      ...cliIn('oldest-cli'),
      skills: [],
      settings: { permissions: { deny: ['Bash(touch ruled)'] } },
      mcpServers: { app: createSdkMcpServer({ name: 'app', tools: [ping] }) },
      hooks: {
        PreToolUse: [
          {
            hooks: [
              async (input) => (JSON.stringify(input).includes('touch hooked') ? { decision: 'block' } : {}),
            ],
          },
        ],
      },
      canUseTool: async (_, input) =>
        input.command === 'touch refused'
          ? { behavior: 'deny', message: 'No' }
          : { behavior: 'allow', updatedInput: input },
    },
  });
  expect(ofSubtype(messages, 'init')[0].claude_code_version).toBe('2.1.327');
  expect(requests[0].text).toContain('Use tabs');
  expect(['allowed', 'hooked', 'ruled', 'refused'].filter((file) => existsSync(join(cwd, file)))).toEqual([
    'allowed',
  ]);
  expect(requests.at(-1)!.toolResults).toMatchObject([
    { isError: true },
    { text: expect.stringContaining('pong') },
  ]);
  expect(result).toMatchObject({ subtype: 'success', result: 'Done' });
});

test('the oldest says what a run cost, apart from what it resumes', async () => {
  const { env } = await startModel(() => ({ text: 'Hi', usage: { input_tokens: 1000, output_tokens: 100 } }));
  const options = { ...cliIn('oldest-cli'), env, cwd: env.HOME };
  const first = await run({ prompt: 'One', options });
  const second = await run({ prompt: 'Two', options: { ...options, resume: first.result.session_id } });
  expect(second).toMatchObject({ costUsd: first.result.total_cost_usd, usage: { inputTokens: 1000 } });
});

test.each<[string, Options]>([
  ['it exits on a flag', {}],
  // The app's key then needs no flag that it lacks.
  ['it starts', { settingsDelivery: 'argv' }],
])('an older one fails before the model is called, when %s', async (_, options) => {
  const { error, requests } = await runFailingAgent({
    script: ['Hello'],
    options: { ...cliIn('older-cli'), ...options },
  });
  expect((error as Error).message).toContain('2.1.327 or later');
  expect(requests).toEqual([]);
});
