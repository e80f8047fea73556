import { chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Options } from 'claude-agent-native';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ofType, runAgent, startModel, sdk } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { bash, toolResults } from '../support/replies.js';

test('the prompt, model, tools, system prompt, cwd and env arrive as given', async () => {
  vi.stubEnv('HOST_ONLY', 'leaked');
  onTestFinished(() => void vi.unstubAllEnvs());
  const prompt = '--help "quoted" \\ Привет 你好 🎉\u2028next\nline';
  const { requests, cwd, result, messages } = await runAgent({
    prompt,
    script: [bash('echo "$PWD|$GIVEN|$HOST_ONLY"'), prompt],
    options: {
      model: 'claude-haiku-4-5',
      tools: ['Bash', 'Grep'],
      allowedTools: ['Bash'],
      systemPrompt: 'You are a lighthouse keeper.',
      env: { GIVEN: 'é x' },
    },
  });
  expect(requests[0]).toMatchObject({ prompt, model: 'claude-haiku-4-5', tools: ['Bash', 'Grep'] });
  expect(requests[0]!.system).toMatch(/You are a lighthouse keeper\.$/);
  expect(toolResults(requests)).toMatchObject([{ text: `${cwd}|é x|` }]);
  expect(result).toMatchObject({ subtype: 'success', is_error: false, result: prompt, num_turns: 2 });
  expect(messages.map(({ type }) => type)).toEqual(['system', 'assistant', 'user', 'assistant', 'result']);
});

test("Claude Code's own system prompt comes only with the preset", async () => {
  const systemOf = async (options: Options) =>
    (await runAgent({ script: ['Hi'], options })).requests[0]!.system;
  const bare = await systemOf({});
  const preset = await systemOf({
    systemPrompt: { type: 'preset', preset: 'claude_code', append: 'Answer in verse.' },
  });
  expect(bare.length).toBeLessThan(500);
  expect(preset.length).toBeGreaterThan(2000);
  expect(preset).toContain('Answer in verse.');
});

test('includePartialMessages yields the deltas of thinking, text and tool input', async () => {
  const reply = {
    thinking: 'Let me think about this one',
    text: 'Grüße aus Köln 🎉, and then some',
    ...bash('echo streamed'),
  };
  const { messages } = await runAgent({ script: [reply, 'Done'], options: { includePartialMessages: true } });
  const deltas = ofType(messages, 'stream_event').flatMap(({ event }) =>
    event.type === 'content_block_delta' ? [event.delta] : [],
  );
  const joined = (field: string) =>
    deltas.map((delta) => (delta as unknown as Record<string, string>)[field] ?? '').join('');
  expect(deltas.length).toBeGreaterThan(6);
  expect(joined('thinking')).toBe(reply.thinking);
  expect(joined('text')).toBe(`${reply.text}Done`);
  expect(JSON.parse(joined('partial_json'))).toEqual(reply.input);
});

test('pathToClaudeCodeExecutable is what runs, and stderr hears it', async () => {
  const cli = createRequire(import.meta.url).resolve(
    `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`,
  );
  const wrapper = join(
    tempProject({ claude: `#!/bin/sh\necho 'Wrapped ✓' >&2\nexec '${cli}' "$@"\n` }),
    'claude',
  );
  chmodSync(wrapper, 0o755);
  let stderr = '';
  const { result, requests } = await runAgent({
    script: ['Hi'],
    options: { pathToClaudeCodeExecutable: wrapper, stderr: (chunk) => (stderr += chunk), tools: [] },
  });
  expect(stderr).toContain('Wrapped ✓');
  expect(result).toMatchObject({ result: 'Hi' });
  expect(requests).toMatchObject([{ kind: 'main', tools: [] }]);
});

test('an option of the wrong type is a TypeError before anything is spawned', async () => {
  const { env } = await startModel([]);
  const spawnClaudeCodeProcess = vi.fn();
  const options = { env, cwd: env.HOME, spawnClaudeCodeProcess, allowedTools: 'Bash' as never };
  expect(() => sdk.query({ prompt: 'Go', options })).toThrow(
    expect.objectContaining({ name: 'TypeError', message: expect.stringContaining('allowedTools') }),
  );
  expect(spawnClaudeCodeProcess).not.toHaveBeenCalled();
});
