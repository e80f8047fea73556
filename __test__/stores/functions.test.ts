// The session functions on a store, and importSessionToStore.
import { randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import * as official from '@anthropic-ai/claude-agent-sdk';
import * as ours from 'claude-agent-native';
import { InMemorySessionStore, type SessionStore, type SessionStoreEntry } from 'claude-agent-native';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { officialSdk, runAgent } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { KEY, only, prompt, SUBAGENT_SCRIPT, title } from '../support/stores.js';

const dir = resolve('/srv/shop');
const key = { projectKey: dir.replace(/[^a-z]/gi, '-'), sessionId: KEY.sessionId };
const { sessionId } = key;

test('a real session is imported, read, labelled, forked and deleted as by the official SDK', async () => {
  const { model, cwd, result } = await runAgent({ script: SUBAGENT_SCRIPT, sdk: await officialSdk() });
  vi.stubEnv('CLAUDE_CONFIG_DIR', model.env.CLAUDE_CONFIG_DIR);
  onTestFinished(() => void vi.unstubAllEnvs());
  const id = result.session_id;

  async function observe(sdk: typeof ours) {
    const sessionStore = new InMemorySessionStore();
    const append = vi.spyOn(sessionStore, 'append');
    const options = { sessionStore, dir: cwd };
    await sdk.importSessionToStore(id, sessionStore, { dir: cwd, batchSize: 7 });
    const imported = [...append.mock.calls];
    const agents = await sdk.listSubagents(id, options);
    await sdk.renameSession(id, ' Named ', options);
    await sdk.tagSession(id, 'tagged', options);
    const fork = await sdk.forkSession(id, options);
    const seen = {
      imported,
      agents,
      messages: await sdk.getSessionMessages(id, options),
      page: await sdk.getSessionMessages(id, { ...options, offset: 1, limit: 2 }),
      ofAgent: await sdk.getSubagentMessages(id, agents[0], options),
      forked: (await sdk.getSessionMessages(fork.sessionId, options)).map(({ message }) => message),
      listed: (await sdk.listSessions(options)).map(({ summary, tag, firstPrompt, cwd, gitBranch }) => {
        return { summary, tag, firstPrompt, cwd, gitBranch };
      }),
      info: { ...(await sdk.getSessionInfo(id, options)), lastModified: 0, fileSize: undefined },
    };
    await sdk.deleteSession(id, options);
    return { ...seen, left: sessionStore.size };
  }

  const seen = await observe(ours);
  expect(seen).toEqual(await observe(official as unknown as typeof ours));
  expect(seen.listed.map((row) => row.summary)).toEqual(['Named (fork)', 'Named']);
  expect([seen.messages.length, seen.ofAgent.length, seen.left]).toEqual([4, 2, 1]);
});

describe('importSessionToStore', () => {
  async function batchesOf(content: string, options?: object, others?: Record<string, string>) {
    const folder = `projects/${key.projectKey}/${sessionId}`;
    const files = Object.entries(others ?? {}).map(([name, text]) => [join(folder, name), text]);
    const configDir = tempProject({ [`${folder}.jsonl`]: content, ...Object.fromEntries(files) });
    const append = vi.fn();
    await ours.importSessionToStore(sessionId, { append, load: vi.fn() }, { dir, configDir, ...options });
    return append.mock.calls;
  }

  test('a damaged line costs only itself', async () => {
    const content = '\ufeff{"type":"a"}\r\n\r\nnull\n42\n[]\n{"type":"to\n{"type":"b\\ud800"}\n{"type":"c"}';
    expect(await batchesOf(content)).toEqual([[key, [{ type: 'a' }, { type: 'b\ud800' }, { type: 'c' }]]]);
  });

  test('a batch ends at batchSize, or at 1 MiB', async () => {
    const sizes = async (line: object, count: number, batchSize?: number) =>
      (await batchesOf(`${JSON.stringify(line)}\n`.repeat(count), { batchSize })).map(
        (call) => call[1].length,
      );
    expect(await sizes({}, 5, 2)).toEqual([2, 2, 1]);
    expect(await sizes({}, 501, 0)).toEqual([500, 1]);
    expect(await sizes({ text: 'x'.repeat(400 << 10) }, 4)).toEqual([3, 1]);
  });

  test('takes nested subagents, unless told not to', async () => {
    const others = {
      'subagents/x/agent-a.jsonl': '{"type":"b"}',
      'subagents/x/agent-a.meta.json': '{"n":1}',
    };
    const agent = { ...key, subpath: 'subagents/x/agent-a' };
    expect((await batchesOf('{}', {}, others)).slice(1)).toEqual([
      [agent, [{ type: 'b' }]],
      [agent, [{ type: 'agent_metadata', n: 1 }]],
    ]);
    expect(await batchesOf('{}', { includeSubagents: false }, others)).toHaveLength(1);
  });

  test('names what is wrong', async () => {
    const [store, configDir] = [new InMemorySessionStore(), tempProject()];
    await expect(ours.importSessionToStore('../x', store, { configDir })).rejects.toThrow(
      'Invalid sessionId',
    );
    await expect(ours.importSessionToStore(sessionId, store, { configDir })).rejects.toThrow('not found');
    await expect(ours.importSessionToStore(sessionId, {} as never)).rejects.toThrow('must be a SessionStore');
  });
});

describe('listing a store', () => {
  async function filled(...sessions: SessionStoreEntry[][]) {
    const store = new InMemorySessionStore();
    for (const entries of sessions) await store.append({ ...key, sessionId: randomUUID() }, entries);
    return store;
  }
  const summariesIn = async (sessionStore: SessionStore, page?: object) =>
    (await ours.listSessions({ sessionStore, dir, ...page })).map((row) => row.summary);

  test('gives the same rows with and without summaries, and loads only what a page needs', async () => {
    const image = prompt('', { message: { role: 'user', content: [{ type: 'image' }] } });
    const store = await filled(
      [prompt('a')],
      [image],
      [prompt('hidden', { isSidechain: true })],
      [title('d')],
    );
    const load = vi.spyOn(store, 'load');
    expect(await summariesIn(store)).toEqual(['d', 'Image', 'a']);
    expect(await summariesIn(only(store, 'listSessionSummaries'))).toEqual(['d', 'Image', 'a']);
    expect(load).not.toHaveBeenCalled();
    expect(await summariesIn(only(store, 'listSessions'), { offset: 1, limit: 1 })).toEqual(['Image']);
    expect(load).toHaveBeenCalledTimes(3);
    await expect(summariesIn(only(store))).rejects.toThrow('listSessions is not implemented');
  });

  test('loads a session whose summary is stale, and keeps the row of one that cannot be loaded', async () => {
    const store = await filled([prompt('a')], [prompt('b')]);
    const stale = await store.listSessionSummaries(key.projectKey);
    for (const row of stale) await store.append({ ...key, sessionId: row.sessionId }, [title('new')]);
    vi.spyOn(store, 'listSessionSummaries').mockResolvedValue(stale);
    vi.spyOn(store, 'load').mockRejectedValueOnce(new Error('down'));
    expect(await summariesIn(store)).toEqual(['', 'new']);
  });

  test('getSessionInfo gives the time of the last write, and no file size', async () => {
    const sessionStore = new InMemorySessionStore();
    await sessionStore.append(key, [prompt('a', { timestamp: '2020-01-01T00:00:00.000Z' })]);
    vi.spyOn(sessionStore, 'listSessions').mockResolvedValue([{ sessionId, mtime: 5 }]);
    const info = await ours.getSessionInfo(sessionId, { sessionStore, dir });
    expect([info?.lastModified, info?.fileSize]).toEqual([5, undefined]);
    expect(await ours.getSessionInfo(sessionId, { sessionStore: only(sessionStore), dir })).toMatchObject({
      lastModified: Date.UTC(2020, 0),
    });
  });
});

test('an unknown session reads as empty, and cannot be forked or labelled', async () => {
  const options = { sessionStore: new InMemorySessionStore(), dir };
  for (const id of [sessionId, 'no id']) {
    expect(await ours.getSessionInfo(id, options)).toBeUndefined();
    expect(await ours.getSessionMessages(id, options)).toEqual([]);
    expect(await ours.listSubagents(id, options)).toEqual([]);
    expect(await ours.getSubagentMessages(id, 'a', options)).toEqual([]);
  }
  await expect(ours.forkSession(sessionId, options)).rejects.toThrow(`Session ${sessionId} not found`);
  await expect(ours.renameSession('no id', 't', options)).rejects.toThrow('Invalid sessionId');
  for (const label of [ours.renameSession, ours.tagSession])
    await expect(label(sessionId, 't', options)).rejects.toMatchObject({ code: 'SESSION_NOT_FOUND' });
  expect(options.sessionStore.size).toBe(0);
});

test('a store that cannot delete does not report that it did', async () => {
  const sessionStore = only(new InMemorySessionStore());
  await sessionStore.append(key, [prompt('a')]);
  await expect(ours.deleteSession(sessionId, { sessionStore, dir })).rejects.toThrow(
    'sessionStore.delete is not implemented',
  );
});
