// CLI 2.1.240, which scripts/install-test-tools.sh installs.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createSdkMcpServer, type Options, prewarm, tool } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { ofSubtype, runAgent, runFailingAgent, startModel } from '../support/agent.js';

const older = {
  pathToClaudeCodeExecutable: resolve(
    `.tools/older-cli/node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
  ),
};
const bash = (command: string) => ({ tool: 'Bash', input: { command } });

test('it runs the main job, and every guard holds', async () => {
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
      ...older,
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
  expect(ofSubtype(messages, 'init')[0].claude_code_version).toBe('2.1.240');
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

test.each<[Options, string]>([
  [{ hooks: { PreToolUse: [{ hooks: [async () => ({})], onFailure: 'block' }] } }, 'onFailure'],
  [{ verbatimPrompts: true }, 'options.verbatimPrompts'],
  [{ settings: {}, settingsDelivery: 'initialize' }, 'settingsDelivery'],
  [{ mcpServers: { server: { command: 'true' } } }, 'mcpServersDelivery'],
  [{ permissionPrompts: 'none' }, '--permission-prompts'],
])('%o fails before the model is called', async (options, cause) => {
  const { error, requests } = await runFailingAgent({ script: ['Hello'], options: { ...older, ...options } });
  expect((error as Error).message).toContain(cause);
  expect((error as Error).message).toMatch(/newer|too old/);
  expect(requests).toEqual([]);
});

test("with mcpServersDelivery: 'argv' it gets external servers", async () => {
  const options: Options = {
    ...older,
    mcpServers: { server: { command: 'true' } },
    mcpServersDelivery: 'argv',
  };
  const { messages } = await runAgent({ script: ['Hello'], options });
  expect(ofSubtype(messages, 'init')[0].mcp_servers).toMatchObject([{ name: 'server' }]);
});

test('prewarm() says that it needs a newer CLI', async () => {
  const { env } = await startModel([]);
  await expect(prewarm({ options: { ...older, env } })).rejects.toThrow('too old for prewarm()');
});
