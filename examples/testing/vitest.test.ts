// Tests an agent with Vitest and no API key: the model is scripted, and all else is real.
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Options, query } from 'claude-agent-native';
import { mockModel } from 'claude-agent-native/testing';
import { expect, onTestFinished, test } from 'vitest';

// The agent under test. All it needs is to let its caller set `env` and `cwd`.
async function takeNote(text: string, options: Options): Promise<string> {
  let answer = '';
  for await (const message of query({
    prompt: `Save this note: ${text}`,
    options: { ...options, allowedTools: ['Edit(notes/**)'] },
  })) {
    if (message.type === 'result' && message.subtype === 'success') answer = message.result;
  }
  return answer;
}

test('the agent can write to notes/ and nowhere else', { timeout: 60_000 }, async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'notes-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  await using model = await mockModel([
    { tool: 'Write', input: { file_path: 'todo.md', content: 'Buy tea' } },
    { tool: 'Write', input: { file_path: 'notes/todo.md', content: 'Buy tea' } },
    'Saved.',
  ]);

  expect(await takeNote('Buy tea', { env: model.env, cwd })).toBe('Saved.');

  expect(model.requests[0].prompt).toBe('Save this note: Buy tea');
  expect(model.requests[1].toolResults).toMatchObject([{ tool: 'Write', isError: true }]);
  expect(await readFile(join(cwd, 'notes/todo.md'), 'utf8')).toBe('Buy tea');
});
