// Seeded histories of all that the CLI does to a transcript, in any order.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { copySubagentsForFork, copyTranscriptForFork, forkSession, readUsageStats } from 'claude-agent-native';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeFiles } from '../support/project.js';
import { parseLines, readFork, same, type Sdk } from './compare.js';
import { configFolder, Transcript } from './transcript.js';

const DAY = 86_400_000;
const seeds = Array.from({ length: Number(process.env.SEEDS ?? 60) }, (_, index) => index + 1);

function history(seed: number, start = Date.now() - DAY) {
  let state = Math.imul(seed, 2654435761);
  const below = (limit: number) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  const pick = <T>(items: T[]) => items[below(items.length)];
  const session = new Transcript();
  session.clock = start;
  const words = () => pick(['plain', 'two\nlines', '"quoted" \\', 'é🦀', 'x'.repeat(2000)]);
  const response = () => ({
    id: `msg_${seed}_${session.entries.length}`,
    model: pick(['opus', 'haiku', '<synthetic>']),
    usage: { input_tokens: below(9), output_tokens: below(99), cache_read_input_tokens: below(999), cache_creation_input_tokens: below(9) },
  });
  /** The ends of turns since the last compaction. */
  let answers: string[] = [];
  const answer = () => void answers.push(session.assistant(words(), response()).leaf!);

  function callTools() {
    const message = response();
    session.user(words());
    const calls = Array.from({ length: 1 + below(3) }, (_, index) => {
      const id = `toolu_${session.entries.length}_${index}`;
      return { id, parentUuid: session.assistant({ type: 'tool_use', id, name: 'Bash', input: {} }, message).leaf };
    });
    while (calls.length > 0) {
      const [{ id, parentUuid }] = calls.splice(below(calls.length), 1);
      session.user([{ type: 'tool_result', tool_use_id: id, content: words() }], { parentUuid });
    }
    if (below(2)) queuePrompt();
    answer();
  }

  function queuePrompt() {
    const extra = pick([{}, { commandMode: 'task-notification' }, { isMeta: true }, { source_uuid: crypto.randomUUID() }]);
    session.link('attachment', { attachment: { type: 'queued_command', prompt: words(), ...extra } });
  }

  function compact() {
    session.user(words());
    answer();
    const [uuids, anchorUuid] = [session.entries.slice(-2).map((entry) => entry.uuid), crypto.randomUUID()];
    const preservedSegment = { headUuid: uuids[0], anchorUuid, tailUuid: uuids[1] };
    const compactMetadata = pick([{}, { preservedSegment }, { preservedSegment, preservedMessages: { anchorUuid, uuids } }]);
    session.link('system', { subtype: 'compact_boundary', parentUuid: null, logicalParentUuid: session.leaf, compactMetadata });
    session.user('summary', { uuid: anchorUuid, isCompactSummary: true, isVisibleInTranscriptOnly: true });
    answers = [];
  }

  function runCommand() {
    session.user('<local-command-caveat>c</local-command-caveat>', { isMeta: true }).user('<command-name>/x</command-name>');
    session.user('<local-command-stdout>out</local-command-stdout>');
  }

  const steps = [
    callTools,
    callTools,
    compact,
    runCommand,
    queuePrompt,
    () => (session.user(words()), answer()),
    () => session.user(words(), { parentUuid: pick(answers) ?? session.leaf }),
    () => session.user(words(), { isMeta: true, origin: pick([undefined, { kind: 'peer' }]) }),
    () => session.user('[Request interrupted by user]'),
    () => session.link('attachment', { attachment: { type: 'todo' } }),
    () => session.link('system', { subtype: 'informational' }),
    () => session.link('progress'),
    () => session.note('custom-title', { customTitle: words() }),
    () => session.note('atis-latch', { atis: pick(['a', 'b']) }),
    () => session.note('tools-used', { tools: pick([['Bash'], ['Bash', 'Read']]) }),
    () => session.note('api-request-route', { provider: pick(['customEndpoint', 'bedrock']), credential: 'key' }),
    () => (session.clock += below(DAY / 2)),
  ];
  session.note('api-request-route', { provider: 'customEndpoint', credential: 'key' }).user('start');
  for (let count = below(25); count > 0; count--) pick(steps)();
  return { session, below, someUuid: () => pick(session.entries.filter((entry) => entry.uuid)).uuid };
}

async function copy(sdk: Pick<Sdk, 'copyTranscriptForFork'>, content: string, chunkSize: number, options?: object) {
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
  writeFiles(folder, { 'subagents/agent-a.jsonl': session.jsonl });
  await same((sdk) => sdk.getSessionInfo(id));
  for (const options of [{}, { includeSystemMessages: true }, { limit: below(6) - 1, offset: below(9) - 4 }]) {
    await same((sdk) => sdk.getSessionMessages(id, options), JSON.stringify(options));
  }
  // The official SDK loses what comes before a subagent's progress entry.
  if (!session.jsonl.includes('"progress"')) await same((sdk) => sdk.getSubagentMessages(id, 'a'), 'subagent');
  for (const options of [{}, { upToMessageId: someUuid() }]) {
    await same(async (sdk) => readFork(fileOf((await sdk.forkSession(id, options)).sessionId), file), JSON.stringify(options));
  }
  const [chunkSize, sessionId] = [100 + below(3000), crypto.randomUUID()];
  const options = { sessionId, before: below(2) ? someUuid() : undefined, withoutNames: !below(2), endAtCut: !below(3) };
  await same(async (sdk) => {
    const { copied, ...result } = await copy(sdk, session.jsonl, chunkSize, options);
    return { ...result, entries: parseLines(copied) };
  }, JSON.stringify(options));
});

test.each(['UTC', 'America/St_Johns', 'Pacific/Auckland'])('usage in %s is that of the official SDK', async (zone) => {
  const { save } = configFolder();
  vi.stubEnv('TZ', zone);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const seed of seeds.slice(0, 40)) {
    const { session } = history(seed, Date.now() - (seed < 15 ? seed + 1 : seed * 5) * DAY - seed * 2_000_000);
    const { folder } = save(session);
    if (seed % 4 === 0) writeFiles(folder, { 'subagents/agent-a.jsonl': history(-seed, session.clock).session.jsonl });
  }
  const stats = await same((sdk) => sdk.readUsageStats({ recent: true }));
  expect(stats.totalSessions).toBe(36);
});

test('a fork adds to the messages of the usage, but not to the tokens', async () => {
  const usage = (output_tokens) => ({ id: 'msg', model: 'opus', usage: { input_tokens: 2, output_tokens } });
  const { id } = configFolder().save(new Transcript().user('q').assistant('a', usage(1)).assistant('b', usage(50)));
  await forkSession(id);
  await same((sdk) => sdk.readUsageStats());
  expect(await readUsageStats()).toMatchObject({ totalMessages: 6, modelUsage: { opus: { inputTokens: 2, outputTokens: 50 } } });
});

test('a copy leaves behind what belongs to the source, as in the official SDK', async () => {
  configFolder();
  const session = new Transcript({ slug: 'old' }).turn();
  session.note('worktree-state', { worktreeSession: { worktreePath: '/srv/tree' } });
  session.note('bridge-session', { bridgeSessionId: 'remote', lastSequenceNum: 7 });
  const content = `garbage\n${session.jsonl}{"type":"torn`;
  const result = await same((sdk) => copy(sdk, content, 7, { plan: { from: 'old', to: 'new' } }));
  expect(result).toMatchObject({ leftWorktree: '/srv/tree', copied: expect.stringContaining('"slug":"new"') });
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
  expect(warnings).toEqual([expect.stringMatching(/agent-throws.*disk full/), expect.stringMatching(/agent-forgets.*ENOENT/)]);
  expect(await same((sdk) => sdk.listSubagents(fork.id))).toEqual(['works']);
});
