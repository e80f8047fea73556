import { execFile } from 'node:child_process';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import * as sdk from 'claude-agent-native';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempProject, writeFiles } from '../support/project.js';
import { parseLines, readFork } from './compare.js';
import { configFolder, CWD, textsOf, Transcript } from './transcript.js';

const isWindows = process.platform === 'win32';

/** About 4 MB, which is read in several parts. */
function longSession() {
  const session = new Transcript();
  for (let turn = 0; turn < 200; turn++) session.turn(`question ${turn}`, 'answer '.repeat(3000));
  return session;
}

test.each<[string, (session: Transcript) => string | Buffer]>([
  ['one JSON array', ({ entries }) => JSON.stringify(entries)],
  ['one JSON array', ({ entries }) => `\ufeff${JSON.stringify(entries, null, 2)}\r\n`],
  ['one JSON array', ({ lines }) => `[\n${lines.join(',\n')}\n]`],
  ['end in CR alone', ({ lines }) => `${lines.join('\r')}\r`],
  ['UTF-16', ({ jsonl }) => Buffer.from(`\ufeff${jsonl}`, 'utf16le')],
])('a file that is no transcript is refused with the cause: %s', async (cause, contentOf) => {
  const session = new Transcript().turn();
  const { id, file } = configFolder().save(session, { content: contentOf(session) });
  const store = new sdk.InMemorySessionStore();
  for (const call of [
    () => sdk.getSessionMessages(id),
    () => sdk.getSessionInfo(id),
    () => sdk.forkSession(id),
    () => sdk.renameSession(id, 'title'),
    () => sdk.importSessionToStore(id, store),
  ]) {
    await expect(call()).rejects.toThrow(new RegExp(`${id}.*${cause}`));
  }
  await sdk.deleteSession(id);
  expect(readdirSync(dirname(file))).toEqual([]);
});

test('a title and a tag are found wherever they lie in a long transcript', async () => {
  const filler = 'x'.repeat(100_000);
  const session = new Transcript().note('custom-title', { customTitle: 'old' }).turn('q', filler);
  session.note('custom-title', { customTitle: 'new' }).note('tag', { tag: 'T' }).turn('q', filler).turn();
  configFolder().save(session);
  expect(await sdk.listSessions()).toMatchObject([{ summary: 'new', tag: 'T' }]);
});

describe('a damaged file reads as a clean one', () => {
  const around = (junk: string) => (lines: string[]) => `${junk}\n${lines.join(`\n${junk}\n`)}\n${junk}`;
  const damages: Record<string, (lines: string[]) => string> = {
    'a byte order mark': (lines) => `\ufeff${lines.join('\n')}\n`,
    CRLF: (lines) => `${lines.join('\r\n')}\r\n`,
    'no final line break': (lines) => lines.join('\n'),
    'NUL bytes before lines': (lines) => lines.map((line) => `\0\0\0${line}\n`).join(''),
    'blank lines': around(' \t'),
    'JSON that is no object': around('null\n42\n[]\n"text"'),
    'objects that are no entries': around('{}\n{"type":"user"}\n{"type":5,"uuid":[],"message":null}'),
    garbage: around('}{ \u00ff"'),
    'deep nesting': (lines) => lines.join(`\n{"type":"user","message":${'['.repeat(200_000)}\n`),
    'a torn copy of each line': (lines) => lines.map((line) => `${line}\n${line.slice(0, -1)}\n`).join(''),
    'a torn title': around('{"type":"custom-title","customTitle":"torn"'),
  };
  test.each(Object.entries(damages))('with %s', async (_, damage) => {
    const session = new Transcript().turn('first').turn('second').note('tag', { tag: 'T' });
    const read = async (content: string) => {
      const { save, fileOf } = configFolder();
      const { id, file, folder } = save(session, { content });
      writeFiles(folder, {
        'subagents/agent-a.jsonl': content,
        'subagents/agent-a.meta.json': damage(['{"toolUseId":"t"}']),
      });
      return {
        info: { ...(await sdk.getSessionInfo(id)), fileSize: 0, lastModified: 0 },
        messages: await sdk.getSessionMessages(id),
        subagent: textsOf(await sdk.getSubagentMessages(id, 'a')),
        usage: await sdk.readUsageStats(),
        fork: readFork(fileOf((await sdk.forkSession(id)).sessionId), file),
      };
    };
    const clean = await read(session.jsonl);
    expect(textsOf(clean.messages)).toEqual(['first', 'answer', 'second', 'answer']);
    expect(await read(damage(session.lines))).toEqual(clean);
  });

  test.each([
    ['torn', [1], (line) => line.slice(0, -30)],
    ['overwritten', [1], (line) => '#'.repeat(line.length)],
    ['torn at the start of a branch', [4], (line) => line.slice(0, -30)],
    ['torn twice in a row', [4, 5], (line) => line.slice(0, -30)],
    ['torn in two places', [0, 5], (line) => line.slice(0, -30)],
  ])('but for a message that is %s', async (_, damaged, damage) => {
    const session = new Transcript().turn('0', '1');
    const parentUuid = session.leaf;
    session.turn('abandoned', 'abandoned').user('4', { parentUuid }).assistant('5').turn('6', '7');
    const lines = session.lines.map((line, index) => (damaged.includes(index) ? damage(line) : line));
    const { id } = configFolder().save(session, { content: lines.join('\n') });
    const expected = [0, 1, 4, 5, 6, 7].filter((index) => !damaged.includes(index)).map(String);
    expect(textsOf(await sdk.getSessionMessages(id))).toEqual(expected);
    expect(textsOf(await sdk.getSessionMessages((await sdk.forkSession(id)).sessionId))).toEqual(expected);
  });

  test('with bytes that are not UTF-8', async () => {
    const session = new Transcript().turn('caf\u00e9');
    const { id } = configFolder().save(session, { content: Buffer.from(session.jsonl, 'latin1') });
    expect(textsOf(await sdk.getSessionMessages(id))).toEqual(['caf\ufffd', 'answer']);
    expect(await sdk.getSessionInfo(id)).toMatchObject({ summary: 'caf\ufffd' });
  });

  test('with links that form a cycle', async () => {
    const session = new Transcript().turn('first');
    session.entries[0].parentUuid = session.leaf;
    const { id } = configFolder().save(session.user('second'));
    expect(textsOf(await sdk.getSessionMessages(id))).toEqual(['first', 'answer', 'second']);
  });
});

describe('a fork appears whole or not at all', () => {
  test('to a reader who watches the folder', async () => {
    const { save, fileOf } = configFolder();
    const { id, file } = save(longSession());
    const sizes = new Set<number>();
    const forking = sdk.forkSession(id);
    // Never yielding, this loop sees every state that lasts longer than one of its rounds.
    for (const deadline = Date.now() + 30_000; sizes.size === 0 && Date.now() < deadline;) {
      const forks = readdirSync(dirname(file)).filter(
        (name) => name.endsWith('.jsonl') && !name.startsWith(id),
      );
      for (const name of forks) sizes.add(readFileSync(join(dirname(file), name)).length);
    }
    expect([...sizes]).toEqual([readFileSync(fileOf((await forking).sessionId)).length]);
  });

  test.skipIf(isWindows)('when writing fails half way', async () => {
    const { configDir, save } = configFolder();
    const { id, file } = save(longSession());
    const program = `require('claude-agent-native').forkSession(process.argv[1]).catch((error) => console.log(error.message))`;
    const limited = ['-c', 'ulimit -f 1000; exec "$@"', 'sh', process.execPath, '-e', program, id];
    const { stdout } = await promisify(execFile)('/bin/sh', limited, {
      env: { CLAUDE_CONFIG_DIR: configDir },
    });
    expect(stdout).toMatch(/^Could not write .*\.jsonl: File too large/);
    expect(readdirSync(dirname(file))).toEqual([`${id}.jsonl`]);
  });
});

describe('nothing leads out of the config folder', () => {
  function setUp() {
    const config = configFolder();
    const secret = new Transcript().turn('secret');
    const outside = dirname(config.configDir);
    const files = {
      [`${secret.id}.jsonl`]: secret.jsonl,
      'agent-a.jsonl': secret.jsonl,
      'subagents/agent-a.jsonl': secret.jsonl,
    };
    writeFiles(outside, files);
    const before = readdirSync(outside).concat('config').sort();
    const expectUntouched = () => {
      expect(readdirSync(outside).sort()).toEqual(before);
      for (const name in files) expect(readFileSync(join(outside, name), 'utf8')).toBe(secret.jsonl);
    };
    return { ...config, ...config.save(new Transcript().turn()), secret, outside, expectUntouched };
  }

  async function expectUnknown(id: string, options = {}) {
    expect(await sdk.getSessionInfo(id, options)).toBeUndefined();
    expect(await sdk.getSessionMessages(id, options)).toEqual([]);
    expect(await sdk.listSubagents(id, options)).toEqual([]);
    for (const edit of [sdk.archiveSession, sdk.forkSession, sdk.deleteSession]) {
      await expect(edit(id, options)).rejects.toThrow(/Invalid sessionId|not found/);
    }
    await expect(sdk.renameSession(id, 'T', options)).rejects.toThrow(/Invalid sessionId|not found/);
  }

  test('not a session id, a project or its name', async () => {
    const { id, secret, outside, expectUntouched } = setUp();
    for (const path of [
      `../../../${secret.id}`,
      join(outside, secret.id),
      `${id}/../../../../${secret.id}`,
      `${id}\0`,
      '..',
    ]) {
      await expectUnknown(path);
    }
    await expectUnknown(secret.id, { dir: '../..' });
    vi.stubEnv('CLAUDE_CODE_PROJECT_DIR_NAME', '../..');
    onTestFinished(() => void vi.unstubAllEnvs());
    await expectUnknown(secret.id, { dir: CWD });
    expectUntouched();
  });

  test('not an agent id', async () => {
    const { id, file, folder, secret, expectUntouched } = setUp();
    mkdirSync(join(folder, 'subagents/agent-x'), { recursive: true });
    const agentId = 'x/../../../../../../agent-a';
    expect(readFileSync(join(folder, `subagents/agent-${agentId}.jsonl`), 'utf8')).toBe(secret.jsonl);
    expect(await sdk.getSubagentMessages(id, agentId)).toEqual([]);

    const forkFile = join(
      tempProject({ 'fork.jsonl': new Transcript().user('q', { toolUseResult: { agentId } }).jsonl }),
      'fork.jsonl',
    );
    const [createFile, warn] = [vi.fn(), vi.fn()];
    await sdk.copySubagentsForFork({ sourceFile: file, forkFile, agentIds: [agentId], createFile, warn });
    expect(createFile).not.toHaveBeenCalled();
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(agentId));
    expectUntouched();
  });

  test.skipIf(isWindows)('not a symbolic link', async () => {
    const { id, folder, fileOf, save, secret, outside, expectUntouched } = setUp();
    symlinkSync(join(outside, `${secret.id}.jsonl`), fileOf(secret.id));
    await expectUnknown(secret.id);
    expect(await sdk.listSessions()).toMatchObject([{ sessionId: id }]);

    symlinkSync(outside, folder);
    expect(await sdk.listSubagents(id)).toEqual([]);
    await expect(sdk.archiveSession(id)).rejects.toThrow('Could not create the folder');
    await sdk.deleteSession(id);

    const other = save(new Transcript().turn());
    mkdirSync(join(other.folder, 'subagents'), { recursive: true });
    symlinkSync(outside, join(other.folder, 'subagents/linked'));
    for (const name of ['subagents/agent-b.jsonl', 'archived.json']) {
      symlinkSync(join(outside, 'agent-a.jsonl'), join(other.folder, name));
    }
    expect(await sdk.listSubagents(other.id)).toEqual([]);
    await sdk.archiveSession(other.id);
    await sdk.deleteSession(other.id);
    expectUntouched();
  });
});

describe('while another writer is at work', () => {
  test('appends show as whole messages, in order', async () => {
    const { save, fileOf } = configFolder();
    const session = longSession();
    const { id, file } = save(session);
    const start = session.jsonl.length;
    for (let turn = 0; turn < 100; turn++) session.turn(`later ${turn}`, 'more '.repeat(500));
    const [jsonl, all] = [session.jsonl, session.entries.map((entry) => entry.message)];

    let written = start;
    const writing = (async () => {
      // Pieces that end in mid-line, as a reader can find them.
      for (; written < jsonl.length; await setImmediate())
        appendFileSync(file, jsonl.slice(written, (written += 701)));
    })();
    do {
      const atLeast = jsonl.slice(0, written).split('\n').length - 1;
      const [messages, fork, info] = await Promise.all([
        sdk.getSessionMessages(id),
        sdk.forkSession(id),
        sdk.getSessionInfo(id),
      ]);
      const forked = parseLines(readFileSync(fileOf(fork.sessionId), 'utf8')).filter(
        (entry) => entry.message,
      );
      for (const found of [messages, forked]) {
        expect(found.length).toBeGreaterThanOrEqual(atLeast);
        expect(found.map((entry) => entry.message)).toEqual(all.slice(0, found.length));
      }
      expect(info).toMatchObject({ summary: 'question 0', gitBranch: 'main' });
    } while (written < jsonl.length);
    await writing;
    expect(await sdk.getSessionMessages(id)).toHaveLength(all.length);
  });

  test('a truncation gives whole messages or a clear error', async () => {
    const { save } = configFolder();
    const session = longSession();
    const all = session.entries.map((entry) => entry.message);
    for (const turns of [0, 1, 10, 100, 1000, 10_000]) {
      const { id, file } = save(session);
      const reading = sdk.getSessionMessages(id).catch((error: Error) => error);
      for (let turn = 0; turn < turns; turn++) await setImmediate();
      truncateSync(file, 1_000_000);
      const outcome = await reading;
      if (outcome instanceof Error) expect(outcome.message).toContain('rewritten while it was being read');
      else expect(all).toEqual(expect.arrayContaining(outcome.map((entry) => entry.message)));
    }
  });

  test('renames at once are all kept, each on its own line', async () => {
    const { id, file } = configFolder().save(new Transcript().turn());
    const titles = Array.from({ length: 40 }, (_, index) => String(index).repeat(5000));
    await Promise.all(titles.map((title) => sdk.renameSession(id, title)));
    const kept = parseLines(readFileSync(file, 'utf8')).flatMap((entry) => entry.customTitle ?? []);
    expect(kept.sort()).toEqual(titles.sort());
  });
});

test.runIf(process.platform === 'linux')('no file is left open', async () => {
  const { id } = configFolder().save(new Transcript().turn());
  await sdk.getSessionMessages(id);
  const before = readdirSync('/proc/self/fd').length;
  for (let round = 0; round < 50; round++) await sdk.getSessionMessages(id);
  expect(readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(before);
});

test("a notice in a subagent's transcript hides nothing before it", async () => {
  const { id, folder } = configFolder().save(new Transcript().turn());
  const agent = new Transcript().user('task').link('system').link('progress').assistant('report');
  writeFiles(folder, { 'subagents/agent-a.jsonl': agent.jsonl });
  expect(textsOf(await sdk.getSubagentMessages(id, 'a'))).toEqual(['task', 'report']);
});

test('a fork keeps a lone surrogate', async () => {
  const { id } = configFolder().save(new Transcript().user('cut \ud83d'));
  const { sessionId } = await sdk.forkSession(id);
  expect(textsOf(await sdk.getSessionMessages(sessionId))).toEqual(['cut \ud83d']);
});
