import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import {
  copySubagentsForFork,
  copyTranscriptForFork,
  forkSession,
  readUsageStats,
} from 'claude-agent-native';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeFiles } from '../support/project.js';
import { parseLines, readFork, same, type Sdk } from './compare.js';
import { DAY, history } from './history.js';
import { configFolder, Transcript } from './transcript.js';

const seeds = Array.from({ length: Number(process.env.SEEDS ?? 80) }, (_, index) => index + 1);

/** In a subagent's transcript, the official SDK loses all that comes before one of these. */
const withoutNotices = (jsonl: string) =>
  jsonl.replace(/"type":"(progress|system)"/g, '"type":"attachment","attachment":{"type":"todo"}');

async function copy(
  sdk: Pick<Sdk, 'copyTranscriptForFork'>,
  content: string,
  chunkSize: number,
  options?: object,
) {
  const [bytes, destination] = [Buffer.from(content), new PassThrough()];
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const copied = text(destination);
  return { ...(await sdk.copyTranscriptForFork(chunks(), destination, options)), copied: await copied };
}

test.each(seeds)('history %i reads and forks as in the official SDK', async (seed) => {
  const { save, fileOf } = configFolder();
  const { session, below, someUuid } = history(seed);
  const { id, file, folder } = save(session);
  writeFiles(folder, { 'subagents/agent-a.jsonl': withoutNotices(session.jsonl) });
  await same((sdk) => sdk.getSessionInfo(id));
  for (const options of [
    {},
    { includeSystemMessages: true },
    { limit: below(6) - 1, offset: below(9) - 4 },
  ]) {
    await same((sdk) => sdk.getSessionMessages(id, options), JSON.stringify(options));
  }
  await same((sdk) => sdk.getSubagentMessages(id, 'a'), 'subagent');
  for (const options of [{}, { upToMessageId: someUuid() }]) {
    await same(
      async (sdk) => readFork(fileOf((await sdk.forkSession(id, options)).sessionId), file),
      JSON.stringify(options),
    );
  }
  const [chunkSize, sessionId] = [100 + below(3000), crypto.randomUUID()];
  const options = {
    sessionId,
    before: below(2) ? someUuid() : undefined,
    withoutNames: !below(2),
    endAtCut: !below(3),
  };
  await same(async (sdk) => {
    const { copied, ...result } = await copy(sdk, session.jsonl, chunkSize, options);
    return { ...result, entries: parseLines(copied) };
  }, JSON.stringify(options));
});

test('a page of any numbers, even those that JSON lacks, is that of the official SDK', async () => {
  const { id } = configFolder().save(new Transcript().turn().turn().turn());
  for (const limit of [undefined, 2, 2.5, NaN, Infinity, -Infinity]) {
    for (const offset of [undefined, 1, -3, NaN, Infinity]) {
      await same((sdk) => sdk.getSessionMessages(id, { limit, offset }), `${limit} from ${offset}`);
    }
  }
});

test.each(['UTC', 'America/St_Johns', 'Pacific/Auckland'])(
  'usage in %s is that of the official SDK',
  async (zone) => {
    const { save } = configFolder();
    vi.stubEnv('TZ', zone);
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const seed of seeds.slice(0, 40)) {
      const { session } = history(
        seed,
        Date.now() - (seed < 15 ? seed + 1 : seed * 5) * DAY - seed * 2_000_000,
      );
      const { folder } = save(session);
      if (seed % 4 === 0)
        writeFiles(folder, { 'subagents/agent-a.jsonl': history(-seed, session.clock).session.jsonl });
    }
    const stats = await same((sdk) => sdk.readUsageStats({ recent: true }));
    expect(stats.totalSessions).toBe(36);
  },
);

test('a fork adds to the messages of the usage, but not to the tokens', async () => {
  // At noon. Just after midnight the official SDK would move tokens to the day of the fork, where we leave them.
  const hours = new Date().getUTCHours() - 12;
  vi.stubEnv('TZ', `Etc/GMT${hours < 0 ? hours : `+${hours}`}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const usage = (output_tokens) => ({ id: 'msg', model: 'opus', usage: { input_tokens: 2, output_tokens } });
  const { id } = configFolder().save(
    new Transcript().user('q').assistant('a', usage(1)).assistant('b', usage(50)),
  );
  await forkSession(id);
  await same((sdk) => sdk.readUsageStats());
  expect(await readUsageStats()).toMatchObject({
    totalMessages: 6,
    modelUsage: { opus: { inputTokens: 2, outputTokens: 50 } },
  });
});

test('a copy leaves behind what belongs to the source, as in the official SDK', async () => {
  configFolder();
  const session = new Transcript({ slug: 'old' }).turn();
  session.note('worktree-state', { worktreeSession: { worktreePath: '/srv/tree' } });
  session.note('bridge-session', { bridgeSessionId: 'remote', lastSequenceNum: 7 });
  const content = `garbage\n${session.jsonl}{"type":"torn`;
  const result = await same((sdk) => copy(sdk, content, 7, { plan: { from: 'old', to: 'new' } }));
  expect(result).toMatchObject({
    leftWorktree: '/srv/tree',
    copied: expect.stringContaining('"slug":"new"'),
  });
});

test('a copy fails with its source or its destination', async () => {
  const broken = new Error('broken');
  async function* source(fails: boolean) {
    yield Buffer.from(new Transcript().turn().jsonl);
    if (fails) throw broken;
  }
  const destination = new PassThrough();
  await expect(copyTranscriptForFork(source(true), destination)).rejects.toBe(broken);
  expect(destination.destroyed).toBe(true);
  const refusing = new PassThrough({ write: (_chunk, _encoding, done) => done(broken) });
  await expect(copyTranscriptForFork(source(false), refusing)).rejects.toBe(broken);
});

test('a subagent that cannot be copied is reported, and the rest are copied', async () => {
  const { save } = configFolder();
  const [source, fork] = [save(new Transcript().turn()), save(new Transcript().turn())];
  const agentIds = ['throws', 'forgets', 'works'];
  writeFiles(source.folder, Object.fromEntries(agentIds.map((id) => [`subagents/agent-${id}.jsonl`, id])));
  const warnings: string[] = [];
  await copySubagentsForFork({
    sourceFile: source.file,
    forkFile: fork.file,
    agentIds,
    async createFile(folder, name, content) {
      if (content === 'throws') throw new Error('disk full');
      if (content === 'works') writeFileSync(join(folder, name), content);
    },
    warn: (message) => warnings.push(message),
  });
  expect(warnings).toEqual([
    expect.stringMatching(/agent-throws.*disk full/),
    expect.stringMatching(/agent-forgets.*ENOENT/),
  ]);
  expect(await same((sdk) => sdk.listSubagents(fork.id))).toEqual(['works']);
});
