// A stored session that is longer than any string that JavaScript can make.
import { statSync } from 'node:fs';
import { getSessionInfo, getSessionMessages, query } from 'claude-agent-native';
import { expect, test, vi } from 'vitest';
import { textsOf, Transcript } from '../sessions/transcript.js';
import { tempProject } from '../support/project.js';

test('a stored session of 520 MiB is read and resumed', { timeout: 300_000 }, async () => {
  const [session, answer] = [new Transcript(), 'x'.repeat(1 << 20)];
  for (let turn = 0; turn < 520; turn++) session.turn(`question ${turn}`, answer);
  const sessionStore = { append: vi.fn(), load: async () => session.entries };
  const page = await getSessionMessages(session.id, { sessionStore, offset: 1038, limit: 1 });
  expect(textsOf(page)).toEqual(['question 519']);
  expect(await getSessionInfo(session.id, { sessionStore })).toMatchObject({ summary: 'question 0' });

  const spawnClaudeCodeProcess = ({ args }: { args: string[] }) => {
    const path = args.find((arg) => arg.startsWith('--resume='))!.slice('--resume='.length);
    throw new Error(`The CLI would get ${statSync(path).size >> 20} MiB`);
  };
  const options = { sessionStore, resume: session.id, env: { HOME: tempProject() }, spawnClaudeCodeProcess };
  await expect(query({ prompt: 'Go', options }).next()).rejects.toThrow('would get 520 MiB');
});
