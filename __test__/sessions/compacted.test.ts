import { getSessionMessages, importSessionToStore, InMemorySessionStore, run } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { startModel } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { history } from './history.js';
import { configFolder } from './transcript.js';

/** What a chat page shows of a message. */
function shown({ message, isCompactSummary, isCompletedLocalCommand }: any): string[] {
  if (isCompactSummary) return ['(summary)'];
  const text = typeof message.content === 'string' ? message.content : message.content[0].text;
  return isCompletedLocalCommand ? [] : [text];
}

test('includeCompacted gives each turn of the branch once and in order, from disk and from a store', async () => {
  const tooLong = { error: { status: 400, message: 'prompt is too long: 2000000 tokens > 1000000 maximum' } };
  const { env } = await startModel(['1', '2', '3', tooLong, '4', 'dropped', '5']);
  const place = { dir: tempProject(), configDir: env.CLAUDE_CONFIG_DIR };
  let id = '';
  for (const prompt of ['one', 'two', '/compact', 'three', 'four']) {
    id = (await run({ prompt, options: { env, cwd: place.dir, resume: id || undefined } })).result.session_id;
  }
  const options = { env, cwd: place.dir, resume: id };
  const resumeSessionAt = (await getSessionMessages(id, place)).at(-1)!.uuid;
  await run({ prompt: 'rewound', options });
  await run({ prompt: 'five', options: { ...options, resumeSessionAt } });

  expect((await getSessionMessages(id, place)).flatMap(shown)).not.toContain('one');
  const all = await getSessionMessages(id, { ...place, includeCompacted: true });
  expect(all.flatMap(shown).join(' ')).toBe('one 1 two 2 (summary) three 3 four (summary) 4 five 5');
  expect(await getSessionMessages(id, { ...place, includeCompacted: true, offset: 1, limit: 2 })).toEqual(
    all.slice(1, 3),
  );

  const sessionStore = new InMemorySessionStore();
  await importSessionToStore(id, sessionStore, place);
  expect(await getSessionMessages(id, { dir: place.dir, sessionStore, includeCompacted: true })).toEqual(all);
});

test('in any history it reaches the first prompt, repeats nothing, and loses nothing', async () => {
  const { save } = configFolder();
  for (let seed = 1; seed <= 80; seed++) {
    const { id } = save(history(seed).session);
    const all = await getSessionMessages(id, { includeCompacted: true });
    const uuids = all.map(({ uuid }) => uuid);
    expect(shown(all[0]), `seed ${seed}`).toEqual(['start']);
    expect(new Set(uuids).size).toBe(uuids.length);
    expect(uuids).toEqual(expect.arrayContaining((await getSessionMessages(id)).map(({ uuid }) => uuid)));
  }
});
