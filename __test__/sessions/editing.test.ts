import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as ours from 'claude-agent-native';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/project.js';
import { failure, official, readFork, same, type Sdk } from './compare.js';
import { configFolder, CWD, textsOf, Transcript } from './transcript.js';

const edits: Record<string, (sdk: Sdk, id: any, options?: any) => Promise<unknown>> = {
  rename: (sdk, id, options) => sdk.renameSession(id, 'Title', options),
  tag: (sdk, id, options) => sdk.tagSession(id, 'tag', options),
  archive: (sdk, id, options) => sdk.archiveSession(id, options),
  unarchive: (sdk, id, options) => sdk.unarchiveSession(id, options),
  fork: (sdk, id, options) => sdk.forkSession(id, options),
  delete: (sdk, id, options) => sdk.deleteSession(id, options),
};

describe('labels', () => {
  test.each([
    ['renameSession', ' a "b"\n\\ \ud83d 🦀\ufeff', { customTitle: 'a "b"\n\\ \ud83d 🦀' }],
    ['tagSession', ' Ａ\u200bb\u202e\ue000 ', { tag: 'Ab' }],
    ['tagSession', null, { tag: undefined }],
  ])('%s(%j) appends what the official SDK does', async (name, label, expected) => {
    const { save } = configFolder();
    const session = new Transcript().turn().note('tag', { tag: 'old' });
    await same(async (sdk) => {
      const { file } = save(session);
      expect(await sdk[name](session.id, label)).toBeUndefined();
      return readFileSync(file, 'utf8');
    });
    expect(await ours.getSessionInfo(session.id)).toMatchObject(expected);
  });

  test('a blank one is refused', async () => {
    const { id } = configFolder().save(new Transcript().turn());
    await same((sdk) => failure(sdk.renameSession(id, ' \n')));
    await same((sdk) => failure(sdk.tagSession(id, '\u200b ')));
  });

  test.each([
    ['an unterminated', 1, ['question', 'answer']],
    ['a torn', 20, ['question']],
  ])('a rename after %s last line loses nothing', async (_, missing, texts) => {
    const session = new Transcript().turn();
    const { id, file } = configFolder().save(session, { content: session.jsonl.slice(0, -missing) });
    await ours.renameSession(id, 'Title');
    expect(textsOf(await same((sdk) => sdk.getSessionMessages(id)))).toEqual(texts);
    expect(JSON.parse(readFileSync(file, 'utf8').split('\n')[2])).toMatchObject({ customTitle: 'Title' });
  });
});

test('each SDK reads the archive marks of the other', async () => {
  const { save } = configFolder();
  for (const writer of [ours, official]) {
    const session = new Transcript().turn();
    const { id, file } = save(session);
    const archived = async () => (await same((sdk) => sdk.getSessionInfo(id)))!.archived;
    expect(await archived()).toBeUndefined();
    await writer.unarchiveSession(id);
    expect(await archived()).toBe(false);
    await writer.archiveSession(id);
    expect(await archived()).toBe(true);
    expect(readFileSync(file, 'utf8')).toBe(session.jsonl);
    session.clock = Date.now();
    save(session.assistant('no prompt'));
    expect(await archived()).toBe(true);
    save(session.user('a prompt'));
    expect(await archived()).toBe(false);
  }
});

test('deleteSession leaves the files that the official SDK does', async () => {
  const { configDir, save } = configFolder();
  const [session, other] = [new Transcript().turn(), new Transcript().turn()];
  await same(async (sdk) => {
    rmSync(configDir, { recursive: true, force: true });
    const [{ file, folder }, kept] = [save(session, { dir: '/Users/Ada' }), save(other)];
    writeFiles(folder, { 'subagents/agent-a.jsonl': other.jsonl });
    await sdk.deleteSession(session.id);
    expect([file, folder, kept.file].map(existsSync)).toEqual([false, false, true]);
    return readdirSync(configDir, { recursive: true }).sort();
  });
  await same((sdk) => failure(sdk.deleteSession(session.id)));
});

test('of several deletions at once, each succeeds or finds no session', async () => {
  const { save } = configFolder();
  for (let round = 0; round < 50; round++) {
    const session = new Transcript().turn();
    const { file } = save(session);
    const remove = () =>
      ours
        .deleteSession(session.id)
        .catch((error) => expect(error).toHaveProperty('code', 'SESSION_NOT_FOUND'));
    await Promise.all([remove(), remove(), remove(), remove()]);
    expect(existsSync(file)).toBe(false);
  }
});

describe('forkSession', () => {
  const cases: [string, (session: Transcript) => unknown][] = [
    ['a title', (s) => s.turn().note('custom-title', { customTitle: 'T (fork)' }).note('tag', { tag: 't' })],
    ['a made-up title', (s) => s.turn().note('ai-title', { aiTitle: 'A' })],
    ['no name', (s) => s.assistant('a')],
    [
      'progress entries',
      (s) => s.user('q').link('progress').link('progress').assistant('a').link('progress'),
    ],
    ['a sidechain', (s) => s.turn().user('aside', { isSidechain: true })],
    [
      'fields of its process',
      (s) => s.user('q', { slug: 's', agentName: 'a', sessionKind: 'k', teamName: 't' }),
    ],
    ['a move', (s) => s.turn().note('relocated', { relocatedCwd: '/srv/new' })],
    ['replaced content', (s) => s.turn().note('content-replacement', { replacements: [{ toolUseId: 't' }] })],
    ['suppressed history', (s) => s.turn().note('history-suppression', { cause: 'other' })],
  ];
  test.each(cases)('of a session with %s is that of the official SDK', async (_, build) => {
    const { save, fileOf } = configFolder();
    const session = new Transcript();
    build(session);
    const { id, file } = save(session);
    await same(async (sdk) => readFork(fileOf((await sdk.forkSession(id)).sessionId), file));
    expect(readFileSync(file, 'utf8')).toBe(session.jsonl);
  });

  test('refuses a session without messages', async () => {
    const { id } = configFolder().save(new Transcript().note('custom-title', { customTitle: 'T' }));
    await same((sdk) => failure(sdk.forkSession(id)));
  });
});

test.skipIf(process.platform === 'win32')('only the owner can read what is created', async () => {
  const { save, fileOf } = configFolder();
  const { id, folder } = save(new Transcript().turn());
  const fork = await ours.forkSession(id);
  await ours.archiveSession(id);
  const paths = [fileOf(fork.sessionId), folder, join(folder, 'archived.json')];
  expect(paths.map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700, 0o600]);
});

describe.each(Object.entries(edits))('%s', (_, edit) => {
  test('refuses a bad id or a missing session in the words of the official SDK', async () => {
    const { save } = configFolder();
    const { id } = save(new Transcript().turn());
    for (const bad of ['nope', '', undefined]) await same((sdk) => failure(edit(sdk, bad)));
    for (const [missing, options] of [[randomUUID()], [id, { dir: resolve('/srv/other') }]]) {
      await same(async (sdk) => (await failure(edit(sdk, missing, options))).message);
      await expect(edit(ours, missing, options)).rejects.toMatchObject({ code: 'SESSION_NOT_FOUND' });
    }
  });

  test('keeps to configDir', async () => {
    const session = new Transcript().turn();
    const [tenant, host] = [configFolder(), configFolder()];
    const snapshot = ({ configDir, fileOf }) => [
      readdirSync(configDir, { recursive: true }),
      existsSync(fileOf(session.id)) && readFileSync(fileOf(session.id), 'utf8'),
    ];
    for (const folder of [tenant, host]) folder.save(session);
    const before = snapshot(host);
    await edit(ours, session.id, { configDir: tenant.configDir, dir: CWD });
    expect(snapshot(host)).toEqual(before);
    expect(snapshot(tenant)).not.toEqual(before);
  });
});

test('the readers keep to configDir', async () => {
  const { configDir, save } = configFolder();
  const { id, folder } = save(new Transcript().turn());
  writeFiles(folder, { 'subagents/deep/agent-a.jsonl': new Transcript().turn().jsonl });
  configFolder();
  const counts = async (options) => [
    (await ours.listSessions(options)).length,
    (await ours.getSessionInfo(id, options)) ? 1 : 0,
    (await ours.getSessionMessages(id, options)).length,
    (await ours.listSubagents(id, options)).length,
    (await ours.getSubagentMessages(id, 'a', options)).length,
    (await ours.readUsageStats(options)).totalSessions,
  ];
  expect(await counts({ configDir })).toEqual([1, 1, 2, 1, 2, 1]);
  expect(await counts(undefined)).toEqual([0, 0, 0, 0, 0, 0]);
});

test('a wrong argument is named', async () => {
  const { id } = configFolder().save(new Transcript().turn());
  const sdk = ours as any;
  for (const [call, message] of [
    [() => sdk.listSessions('/srv/app'), 'options must be an object, not string'],
    [() => sdk.listSessions({ dir: 5 }), 'dir must be a string, not number'],
    [() => sdk.listSessions({ configDir: '' }), 'configDir must not be empty'],
    [() => sdk.getSessionMessages(id, { limit: '5' }), 'limit must be a number, not string'],
    [() => sdk.renameSession(id, null), 'title must be a string, not null'],
    [() => sdk.tagSession(id), 'tag must be a string, not undefined'],
  ] as const) {
    await expect(call()).rejects.toThrow(new TypeError(message));
  }
  await expect(sdk.archiveSession(id, { sessionStore: {} })).rejects.toThrow(
    'not supported with sessionStore',
  );
});

test('a file that cannot be written is named', async () => {
  const { id, folder } = configFolder().save(new Transcript().turn());
  writeFileSync(folder, 'in the way');
  await expect(ours.archiveSession(id)).rejects.toThrow(`Could not create the folder ${folder}`);
});
