import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { getSessionInfo, listSessions, renameSession } from 'claude-agent-native';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempProject } from '../support/project.js';
import { official, same } from './compare.js';
import { configFolder, CWD, Transcript } from './transcript.js';

const text = (text) => ({ type: 'text', text });
const idsOf = (sessions) => sessions.map((session) => session.sessionId);
const listed = async (options?) => idsOf(await same((sdk) => sdk.listSessions(options)));
const FILLER = 'x'.repeat(70_000);

describe('a row is that of the official SDK', () => {
  const cases: [string, (session: Transcript) => unknown, object | undefined][] = [
    ['line breaks in the prompt', (s) => s.turn(' a\nb\r\tc\n'), { firstPrompt: 'a b\r\tc' }],
    ['a prompt of 200 units', (s) => s.turn('é'.repeat(200)), { firstPrompt: 'é'.repeat(200) }],
    ['a cut inside a pair', (s) => s.turn(`${'a'.repeat(199)}🦀`), { firstPrompt: `${'a'.repeat(199)}…` }],
    ['a lone surrogate', (s) => s.turn('a\ud83d b'), { firstPrompt: 'a\ud83d b' }],
    ['a shell command', (s) => s.turn('<bash-input> ls </bash-input>'), { firstPrompt: '! ls' }],
    [
      'context before the prompt',
      (s) => s.turn([text('<ide>x</ide>'), text('<3 you')]),
      { firstPrompt: '<3 you' },
    ],
    ['a capitalised tag', (s) => s.turn('<Div>'), { firstPrompt: '<Div>' }],
    ['a slash command alone', (s) => s.turn('<command-name>/init</command-name>'), { summary: '/init' }],
    [
      'a slash command first',
      (s) => s.turn('<command-name>/init</command-name>').turn('next'),
      { summary: 'next' },
    ],
    [
      'an interruption first',
      (s) => s.user('[Request interrupted by user]').turn('next'),
      { summary: 'next' },
    ],
    ['a meta entry first', (s) => s.user('hidden', { isMeta: true }).turn('next'), { summary: 'next' }],
    ['an image alone', (s) => s.turn([{ type: 'image' }]), { summary: 'Image', firstPrompt: undefined }],
    ['a document alone', (s) => s.turn([{ type: 'document' }]), { summary: 'Document' }],
    ['a summary entry', (s) => s.turn().note('summary', { summary: 'S' }), { summary: 'S' }],
    [
      'a last prompt',
      (s) => s.turn().note('last-prompt', { lastPrompt: 'L' }).note('summary', { summary: 'S' }),
      { summary: 'L' },
    ],
    [
      'both kinds of title',
      (s) => s.turn().note('custom-title', { customTitle: 'C' }).note('ai-title', { aiTitle: 'A' }),
      { summary: 'C', customTitle: 'C' },
    ],
    [
      'an emptied title',
      (s) => s.turn().note('ai-title', { aiTitle: 'A' }).note('custom-title', { customTitle: '' }),
      { customTitle: 'A' },
    ],
    [
      'a title at the start',
      (s) => s.note('custom-title', { customTitle: 'C' }).turn('q', FILLER).turn(),
      { summary: 'C' },
    ],
    ['a cleared tag', (s) => s.turn().note('tag', { tag: 'T' }).note('tag', { tag: '' }), { tag: undefined }],
    [
      'a change of branch',
      (s) => s.turn('q', FILLER).user('more', { gitBranch: 'next' }),
      { gitBranch: 'next' },
    ],
    ['a move', (s) => s.turn().note('relocated', { relocatedCwd: '/srv/new' }), { cwd: '/srv/new' }],
    ['a subagent', (s) => s.user('q', { isSidechain: true }), undefined],
    ['no prompt', (s) => s.assistant('a'), undefined],
  ];
  test.each(cases)('with %s', async (_, build, expected) => {
    const session = new Transcript();
    build(session);
    configFolder().save(session, { modified: 1_700_000_000.0006 });
    const info = await same((sdk) => sdk.getSessionInfo(session.id));
    expect(info).toEqual(
      expected && expect.objectContaining({ ...expected, lastModified: 1_700_000_000_001 }),
    );
    expect(await listSessions()).toEqual(info ? [info] : []);
  });
});

describe('listSessions', () => {
  test('pages by time and then id, past the files that are no sessions', async () => {
    const { save, fileOf } = configFolder();
    const sessions = Array.from({ length: 60 }, (_, index) => {
      const session = index % 3 ? new Transcript().turn() : new Transcript().assistant('nameless');
      const modified = 1000 + (index >> 2);
      return { ...save(session, { modified, dir: `/srv/${index % 9}` }), modified, isListed: index % 3 };
    });
    const { file } = save(new Transcript(), { content: '' });
    writeFileSync(fileOf('not-a-uuid'), new Transcript().turn().jsonl);
    writeFileSync(join(dirname(file), '../.DS_Store'), 'x');
    mkdirSync(fileOf(new Transcript().id));

    const all = sessions
      .filter((session) => session.isListed)
      .sort((a, b) => b.modified - a.modified || (a.id < b.id ? 1 : -1))
      .map((session) => session.id);
    expect(await listed()).toEqual(all);
    expect(await listed({ limit: 20, offset: 15 })).toEqual(all.slice(15, 35));
    expect(await listed({ limit: 0, offset: 38 })).toEqual(all.slice(38));
    expect(await listed({ limit: 1, offset: -5 })).toEqual(all.slice(0, 1));
    expect(await listed({ limit: Infinity, offset: 99 })).toEqual([]);
  });

  test('is empty without a config folder or a project', async () => {
    const { save } = configFolder();
    expect(await listed()).toEqual([]);
    save(new Transcript().turn());
    expect(await listed({ dir: '/srv/other' })).toEqual([]);
  });

  test('can leave out what programs started', async () => {
    const { save } = configFolder();
    for (const entrypoint of ['sdk-ts', 'sdk-py', 'sdk-cli']) save(new Transcript({ entrypoint }).turn());
    for (const sessionKind of ['daemon', 'daemon-worker']) save(new Transcript({ sessionKind }).turn());
    const { id } = save(new Transcript().turn());
    expect(await listed({ includeProgrammatic: false })).toEqual([id]);
  });

  test('finds a project by a link or a relative path, and tells it from one with the same key', async () => {
    const { save } = configFolder();
    const root = tempProject({ 'q-x/a': '', 'q_x/a': '' });
    const [dash, underscore] = ['q-x', 'q_x'].map((name) => join(root, name));
    const [{ id }] = [dash, underscore].map((dir) => save(new Transcript({ cwd: dir }).turn(), { dir }));
    symlinkSync(dash, join(root, 'link'), 'junction');
    for (const dir of [dash, `${dash}/`, join(root, 'link'), relative('.', dash)]) {
      expect(await listed({ dir }), dir).toEqual([id]);
    }
  });

  test('finds a long project under the hash of an older CLI', async () => {
    const { save } = configFolder();
    const dir = resolve('/srv', 'a'.repeat(250));
    const { id } = save(new Transcript({ cwd: dir }).turn(), { dir: `${dir.slice(0, 200)}-old` });
    save(new Transcript({ cwd: `${dir}b` }).turn(), { dir: `${dir.slice(0, 200)}-other` });
    expect(await listed({ dir })).toEqual([id]);
  });

  test('looks in the folder that CLAUDE_CODE_PROJECT_DIR_NAME names', async () => {
    const { id } = configFolder().save(new Transcript().turn(), { dir: 'named' });
    vi.stubEnv('CLAUDE_CODE_PROJECT_DIR_NAME', 'named');
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(idsOf(await listSessions({ dir: CWD }))).toEqual([id]);
  });
});

describe('where the official SDK errs', () => {
  test("createdAt is an entry's own timestamp, and not one that is nested in an earlier entry", async () => {
    const session = new Transcript().note('file-history-snapshot', { snapshot: { timestamp: new Date(0) } });
    const { id } = configFolder().save(session.user('q'));
    expect(await official.getSessionInfo(id)).toMatchObject({ createdAt: 0 });
    expect(await getSessionInfo(id)).toMatchObject({ createdAt: session.clock });
  });

  test("a tool's input is not taken for the session's own fields", async () => {
    const input = {
      gitBranch: 'wrong',
      customTitle: 'wrong',
      lastPrompt: 'wrong',
      type: 'tag',
      tag: 'wrong',
    };
    const { id } = configFolder().save(
      new Transcript().user('q').assistant({ type: 'tool_use', id: 't', input }),
    );
    expect(await getSessionInfo(id)).toMatchObject({ gitBranch: 'main', summary: 'q', tag: undefined });
  });

  test.each([
    [1000, 2000],
    [2000, 1000],
  ])('of two copies, changed at %i and %i, every call takes the newer', async (...times) => {
    const { save } = configFolder();
    const session = new Transcript().turn('time');
    for (const [index, modified] of times.entries()) {
      save(session, {
        content: session.jsonl.replace('"time"', `"${modified}"`),
        dir: `/srv/${index}`,
        modified,
      });
    }
    expect(await listSessions()).toMatchObject([{ summary: '2000' }]);
    expect(await getSessionInfo(session.id)).toMatchObject({ summary: '2000' });
    await renameSession(session.id, 'New');
    expect(await listSessions()).toMatchObject([{ summary: 'New', firstPrompt: '2000' }]);
  });

  test('a last line that is longer than what is read of the end still counts', async () => {
    const { id } = configFolder().save(new Transcript().turn().user(FILLER + FILLER, { gitBranch: 'next' }));
    expect(await getSessionInfo(id)).toMatchObject({ gitBranch: 'next' });
    await renameSession(id, FILLER);
    expect((await getSessionInfo(id))!.customTitle).toHaveLength(FILLER.length);
  });
});
