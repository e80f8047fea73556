import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { collect, ofType, readTurn, runFailingAgent, sdk, startAgent, startModel } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { promptStream } from '../support/prompts.js';
import { read, write } from '../support/replies.js';

test('continue, fork and resume each give the model the right history', async () => {
  // The model answers with every word of the form `word-x` that it can see.
  const { env } = await startModel(({ text }) => [...new Set(text.match(/(?<=word-)\w/g))].join(''));
  const cwd = tempProject();
  const ask = async (prompt: string, options: Options) => {
    const messages = await collect(sdk.query({ prompt, options: { ...options, env, cwd } }));
    const [result] = ofType(messages, 'result');
    return { ...result!, lastReply: ofType(messages, 'assistant').at(-1)!.uuid };
  };

  const id = randomUUID();
  const first = await ask('word-a', { sessionId: id });
  expect(first).toMatchObject({ result: 'a', session_id: id });
  expect(await ask('word-b', { continue: true })).toMatchObject({ result: 'ab', session_id: id });

  const fork = await ask('word-c', { resume: id, forkSession: true, resumeSessionAt: first.lastReply });
  expect(fork).toMatchObject({ result: 'ac', session_id: expect.not.stringMatching(id) });
  expect(await ask('word-d', { resume: id })).toMatchObject({ result: 'abd', session_id: id });
});

test('a system prompt takes effect on a resume, unless it asks for the snapshot', async () => {
  const { env } = await startModel(({ system }) => system.match(/rule-\w+/g)!.join());
  const cwd = tempProject();
  const ask = async (options: Options) => {
    const messages = await collect(sdk.query({ prompt: 'Go', options: { ...options, env, cwd } }));
    return ofType(messages, 'result')[0];
  };
  const resume = (await ask({ systemPrompt: 'rule-first' })).session_id;
  const cases: [Options, string][] = [
    [{ resume, systemPrompt: 'rule-new' }, 'rule-new'],
    [
      { continue: true, systemPrompt: { type: 'preset', preset: 'claude_code', append: 'rule-added' } },
      'rule-added',
    ],
    [{ resume, systemPrompt: { type: 'custom', prompt: 'rule-new', snapshot: true } }, 'rule-first'],
    [{ resume }, 'rule-first'],
  ];
  for (const [options, result] of cases) expect(await ask(options)).toMatchObject({ result });
});

test('resuming a session that does not exist is an error that names it', async () => {
  const resume = randomUUID();
  const { error, requests } = await runFailingAgent({ script: [], options: { resume } });
  expect(String(error)).toContain(resume);
  expect(requests).toEqual([]);
});

test('rewindFiles puts files back as they were at a user message', async () => {
  const { prompt, send } = promptStream();
  const { query, cwd } = await startAgent({
    prompt,
    files: { 'a.txt': 'zero' },
    script: [
      read('a.txt'),
      write('a.txt', 'one'),
      'Done',
      [write('a.txt', 'two'), write('b.txt', 'new')],
      'Done',
    ],
    options: { enableFileCheckpointing: true, permissionMode: 'acceptEdits' },
  });
  const disk = () =>
    Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), 'utf8')]));
  const [first, second] = [randomUUID(), randomUUID()];
  for (const uuid of [first, second]) {
    send('Edit', { uuid });
    await readTurn(query);
  }

  const preview = await query.rewindFiles(second, { dryRun: true });
  expect(preview.filesChanged?.sort()).toEqual([join(cwd, 'a.txt'), join(cwd, 'b.txt')]);
  expect(disk()).toEqual({ 'a.txt': 'two', 'b.txt': 'new' });

  await query.rewindFiles(second);
  expect(disk()).toEqual({ 'a.txt': 'one' });
  await query.rewindFiles(first);
  expect(disk()).toEqual({ 'a.txt': 'zero' });
  await expect(query.rewindFiles(randomUUID())).rejects.toMatchObject({
    errorClass: 'control_request_failed',
  });
});
