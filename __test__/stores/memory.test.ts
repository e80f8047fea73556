import * as official from '@anthropic-ai/claude-agent-sdk';
import { foldSessionSummary, InMemorySessionStore, type SessionStore } from 'claude-agent-native';
import { runSessionStoreConformance } from 'claude-agent-native/testing';
import { describe, expect, test } from 'vitest';
import { describeStore, type FullStore, KEY, prompt, title } from '../support/stores.js';

describe('InMemorySessionStore', () => {
  describeStore(() => new InMemorySessionStore());

  test('has helpers for tests', async () => {
    const store = new InMemorySessionStore();
    for (const key of [KEY, { ...KEY, subpath: 'a' }, { ...KEY, projectKey: 'b' }])
      await store.append(key, [title('t')]);
    expect([store.size, store.getEntries(KEY)]).toEqual([2, [title('t')]]);
    store.clear();
    expect([store.size, store.getEntries(KEY)]).toEqual([0, []]);
  });
});

test('foldSessionSummary carries on from an official summary, and the other way round', () => {
  const batches = [
    [{ type: 'queue-operation', timestamp: '2025-01-01T00:00:00.000Z' }],
    [prompt('<command-name>/model</command-name>', { cwd: '/a', gitBranch: 'main' })],
    [prompt('Fix the\nbuild', { cwd: '/b' }), title('one'), { type: 'tag', tag: 'x' }],
    [prompt('later', { gitBranch: 'fix' }), { type: 'last-prompt', lastPrompt: 'later' }],
    [
      { type: 'ai-title', aiTitle: 'ai' },
      { type: 'summary', summary: 's' },
      { type: 'tag', tag: '' },
      title('two'),
    ],
  ];
  let previous: ReturnType<typeof foldSessionSummary> | undefined;
  for (const [index, batch] of batches.entries()) {
    const options = index % 2 ? { mtime: index } : undefined;
    const untouched = structuredClone(previous);
    const ours = foldSessionSummary(previous, KEY, batch, options);
    expect(previous).toEqual(untouched);
    previous = official.foldSessionSummary(previous, KEY, batch, options);
    expect(ours).toEqual(previous);
  }
});

describe('runSessionStoreConformance', () => {
  async function failuresOf(makeStore: () => SessionStore) {
    const runs: Promise<string[]>[] = [];
    const test = (name: string, run: () => Promise<void>) =>
      runs.push(
        run().then(
          () => [],
          () => [name],
        ),
      );
    runSessionStoreConformance(makeStore, { test });
    expect(runs).toHaveLength(18);
    return (await Promise.all(runs)).flat();
  }

  test('passes the official store, and one with only the required methods', async () => {
    expect(await failuresOf(() => new official.InMemorySessionStore())).toEqual([]);
    const minimal = (store = new InMemorySessionStore()): SessionStore => ({
      append: (key, entries) => store.append(key, entries),
      load: (key) => store.load(key),
    });
    expect(await failuresOf(minimal)).toEqual([]);
  });

  const faults: Record<string, (sound: FullStore) => Partial<SessionStore>> = {
    'load returns what was appended': (sound) => ({
      append: (key, entries) =>
        sound.append(
          key,
          entries.filter((entry) => entry.uuid),
        ),
    }),
    'load returns null': (sound) => ({ load: async (key) => (await sound.load(key)) ?? [] }),
    'keep the order': (sound) => ({ load: async (key) => (await sound.load(key))?.reverse() ?? null }),
    'a subpath is kept apart': (sound) => ({
      append: (key, entries) => sound.append({ ...key, subpath: undefined }, entries),
    }),
    'the time of their last write': (sound) => ({
      listSessions: async (project) =>
        (await sound.listSessions(project)).map((row) => ({ ...row, mtime: 2e12 })),
    }),
    'the fold of each': (sound) => ({
      listSessionSummaries: async (project) =>
        (await sound.listSessionSummaries(project)).map((row) => ({ ...row, data: {} })),
    }),
    'delete removes a session': () => ({ delete: async () => {} }),
    'deleting a subpath': (sound) => ({ delete: (key) => sound.delete({ ...key, subpath: undefined }) }),
    'one lease on a session': (sound) => ({
      acquire: (key) => sound.acquire({ ...key, sessionId: crypto.randomUUID() }),
    }),
    'has been replaced': (sound) => ({ append: (key, entries) => sound.append(key, entries) }),
    'runs out': (sound) => ({
      acquire: async (key) => sound.acquire(key).then((lease) => lease && { ...lease, ttlMs: 10 }),
    }),
    'listSubkeys is empty': (sound) => ({
      listSubkeys: async (key) => ['', ...(await sound.listSubkeys(key))],
    }),
  };

  test.each(Object.keys(faults))('fails a store that breaks "%s"', async (name) => {
    const faulty = (sound = new InMemorySessionStore()) =>
      Object.assign(Object.create(sound), faults[name](sound));
    expect(await failuresOf(faulty)).toContainEqual(expect.stringContaining(name));
  });
});
