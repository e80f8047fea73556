import { createReadStream, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import * as ours from 'claude-agent-native';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { tempProject } from '../support/project.js';
import { failure, official, parseLines, readFork, same, type Sdk } from './compare.js';
import { record } from './recording.js';

let cli: Awaited<ReturnType<typeof record>>;
let ids: Awaited<ReturnType<typeof cli.sessions>>;
const kinds = ['busy', 'compacted', 'branched', 'forked', 'emoji', 'tools', 'long'];

beforeAll(async () => {
  cli = await record();
  vi.stubEnv('CLAUDE_CONFIG_DIR', cli.model.env.CLAUDE_CONFIG_DIR);
  ids = await cli.sessions();
}, 240_000);
afterAll(() => cli.model.close());

function fileOf(id: string) {
  const projects = join(cli.model.env.CLAUDE_CONFIG_DIR, 'projects');
  return readdirSync(projects)
    .map((project) => join(projects, project, `${id}.jsonl`))
    .find(existsSync)!;
}

const entriesOf = (id: string) => parseLines(readFileSync(fileOf(id), 'utf8'));

async function forkOf(sdk: Sdk, id: string, options = {}) {
  const { sessionId } = await sdk.forkSession(id, options);
  const entries = readFork(fileOf(sessionId), fileOf(id));
  rmSync(fileOf(sessionId));
  return entries;
}

describe('the same answers as the official SDK', () => {
  test('listSessions', async () => {
    const listed = async (options) =>
      (await same((sdk) => sdk.listSessions(options))).map((row) => row.sessionId);
    const { busy, compacted, branched, forked, emoji, tools, long } = ids;
    expect(await listed({})).toEqual([long, tools, emoji, forked, branched, compacted, busy]);
    expect(await listed({ limit: 2, offset: 1 })).toEqual([tools, emoji]);
    expect(await listed({ dir: cli.dirs.repository })).toEqual([forked, branched, compacted, busy]);
    expect(await listed({ dir: cli.dirs.worktree })).toEqual([forked, branched, compacted, busy]);
    expect(await listed({ dir: cli.dirs.worktree, includeWorktrees: false })).toEqual([compacted]);
    expect(await listed({ dir: cli.dirs.emoji })).toEqual([tools, emoji]);
    expect(await listed({ dir: cli.dirs.long })).toEqual([long]);
    expect(await listed({ includeProgrammatic: false })).toEqual([]);
  });

  test.each(kinds)('getSessionInfo: %s', async (kind) => {
    const entries = await same(async (sdk) => Object.entries((await sdk.getSessionInfo(ids[kind]))!));
    expect(entries).toHaveLength(11);
    for (const dir of Object.values(cli.dirs))
      await same((sdk) => sdk.getSessionInfo(ids[kind], { dir }), dir);
  });

  test.each(kinds)('getSessionMessages: %s', async (kind) => {
    for (const options of [
      {},
      { includeSystemMessages: true },
      { limit: 3, offset: 1 },
      { limit: 1, offset: -2 },
    ]) {
      expect(await same((sdk) => sdk.getSessionMessages(ids[kind], options))).not.toEqual([]);
    }
  });

  test('the recording holds what these tests are about', async () => {
    const seen = async (id) => JSON.stringify(await ours.getSessionMessages(id));
    for (const mark of ['isQueuedCommand', 'non_execution_kind', '"parts"'])
      expect(await seen(ids.busy)).toContain(mark);
    for (const mark of ['isCompactSummary', 'isCompletedLocalCommand'])
      expect(await seen(ids.compacted)).toContain(mark);
    for (const mark of [
      'write_kind',
      'file_refusal',
      'remedy',
      'call_ended',
      'hook_framing',
      'input_changed',
    ])
      expect(await seen(ids.tools)).toContain(mark);
    expect(readFileSync(fileOf(ids.branched), 'utf8')).toContain('About abandoned');
    expect(await seen(ids.branched)).not.toContain('abandoned');
  });

  test('subagents', async () => {
    const agents = await same(async (sdk) => (await sdk.listSubagents(ids.busy)).sort());
    expect(agents).toHaveLength(3);
    const all = await Promise.all(agents.map((id) => same((sdk) => sdk.getSubagentMessages(ids.busy, id))));
    expect(all.filter(([first]) => first.parent_agent_id !== null)).toHaveLength(1);
    expect(
      await same((sdk) => sdk.getSubagentMessages(ids.busy, agents[0], { limit: 1, offset: 1 })),
    ).toHaveLength(1);
  });

  test('readUsageStats', async () => {
    for (const options of [undefined, { recent: true, excludeInternal: true }, { entrypoint: 'sdk-ts' }]) {
      expect(await same((sdk) => sdk.readUsageStats(options))).toMatchObject({ totalSessions: 7 });
    }
    expect(await same((sdk) => sdk.readUsageStats({ entrypoint: 'cli' }))).toMatchObject({
      totalSessions: 0,
    });
  });

  test.each(kinds)('forkSession: %s', async (kind) => {
    expect((await same((sdk) => forkOf(sdk, ids[kind]))).at(-1).customTitle).toMatch(/ \(fork\)$/);
  });

  test('forkSession up to each entry of a compacted session', async () => {
    for (const { uuid, type } of entriesOf(ids.compacted).filter((entry) => 'parentUuid' in entry)) {
      await same(
        (sdk) => forkOf(sdk, ids.compacted, { upToMessageId: uuid, title: ' Cut ' }),
        `${type} ${uuid}`,
      );
    }
    await same((sdk) => failure(sdk.forkSession(ids.compacted, { upToMessageId: ids.busy })));
  });

  test('copyTranscriptForFork', async () => {
    const before = (await ours.getSessionMessages(ids.busy))[2].uuid;
    const sessionId = ids.long;
    for (const options of [
      undefined,
      { sessionId },
      { before, sessionId },
      { before, sessionId, endAtCut: true },
    ]) {
      const { result } = await same(async (sdk) => {
        const destination = new PassThrough();
        const copy = text(destination);
        const result = await sdk.copyTranscriptForFork(
          createReadStream(fileOf(ids.busy)),
          destination,
          options,
        );
        return { result, entries: parseLines(await copy) };
      }, JSON.stringify(options));
      expect(result.wasCut).toBe(options?.before !== undefined);
    }
  });

  test('copySubagentsForFork', async () => {
    const files = await same(async (sdk) => {
      const forkFile = join(tempProject(), `${ids.long}.jsonl`);
      writeFileSync(forkFile, readFileSync(fileOf(ids.busy)));
      const created = {};
      await sdk.copySubagentsForFork({
        sourceFile: fileOf(ids.busy),
        forkFile,
        agentIds: [],
        createFile: async (folder, name, content) => {
          writeFileSync(join(folder, name), content);
          created[join(folder, name).replace(dirname(forkFile), '')] = content;
        },
        warn: expect.unreachable,
      });
      return created;
    });
    expect(Object.keys(files)).toHaveLength(6);
  });
});

describe('the CLI resumes', () => {
  const lastRequest = () => cli.model.requests.findLast((request) => request.kind === 'main')!.text;

  test('a fork, up to its cut', async () => {
    const messages = await ours.getSessionMessages(ids.busy);
    const cut = messages.findIndex(({ message }) => JSON.stringify(message).includes('be denied')) - 1;
    const { sessionId } = await ours.forkSession(ids.busy, { upToMessageId: messages[cut].uuid });
    expect(await cli.talk(['go on'], { resume: sessionId })).toBe(sessionId);
    expect(lastRequest()).toMatch(/hello\nthere.*in parallel.*Done\..*go on/s);
    expect(lastRequest()).not.toContain('be denied');
    expect(await same((sdk) => sdk.getSessionMessages(sessionId))).toHaveLength(cut + 3);
  });

  test('a renamed, tagged and archived fork of a compacted session', async () => {
    const { sessionId } = await ours.forkSession(ids.compacted);
    await ours.renameSession(sessionId, 'Renamed 🦀');
    await ours.tagSession(sessionId, 'kept');
    await ours.archiveSession(sessionId);
    expect(await same((sdk) => sdk.getSessionInfo(sessionId))).toMatchObject({ archived: true });
    await cli.talk(['go on'], { resume: sessionId, cwd: cli.dirs.worktree });
    expect(lastRequest()).toMatch(/A scripted conversation.*About after.*go on/s);
    const info = await same((sdk) => sdk.getSessionInfo(sessionId));
    expect(info).toMatchObject({ customTitle: 'Renamed 🦀', tag: 'kept', archived: false });
  });
});

test('a session whose only prompt starts with a tag is listed', async () => {
  const id = await cli.talk(['<task>do it</task>']);
  expect(await official.getSessionInfo(id)).toBeUndefined();
  expect(await ours.listSessions({ limit: 1 })).toMatchObject([
    { sessionId: id, summary: '<task>do it</task>' },
  ]);
});

test('a first prompt of 70 KB is found, and so is the cwd', async () => {
  const id = await cli.talk(['word '.repeat(14_000)]);
  const firstPrompt = `${'word '.repeat(40).trim()}…`;
  expect(await ours.getSessionInfo(id)).toMatchObject({
    firstPrompt,
    cwd: cli.dirs.repository,
    gitBranch: 'trunk',
  });
});
