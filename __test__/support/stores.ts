import { randomUUID } from 'node:crypto';
import { runSessionStoreConformance as runOfficialConformance } from '@anthropic-ai/claude-agent-sdk/testing';
import type { SessionStore, SessionStoreEntry } from 'claude-agent-native';
import { runSessionStoreConformance } from 'claude-agent-native/testing';
import { describe, expect, test } from 'vitest';

export type FullStore = Required<SessionStore>;

export const KEY = { projectKey: 'project', sessionId: '11111111-1111-4111-8111-111111111111' };

export function prompt(content: string, fields?: object): SessionStoreEntry {
  return {
    type: 'user',
    uuid: randomUUID(),
    parentUuid: null,
    message: { role: 'user', content },
    ...fields,
  };
}

export const title = (customTitle: string): SessionStoreEntry => ({ type: 'custom-title', customTitle });

/** What every store of ours does: both conformance suites, and more than they ask. */
export function describeStore(makeStore: () => FullStore) {
  describe('our conformance suite', () => runSessionStoreConformance(makeStore, { test }));
  describe('the official conformance suite', () => runOfficialConformance(makeStore, { test }));

  test('no two keys collide, and all are listed as they were given', async () => {
    const store = makeStore();
    const names = [
      '',
      't',
      't/1',
      '1',
      '1/s',
      's',
      't:1',
      't%003a1',
      '{t}',
      "'; --",
      '*',
      '\0',
      '\ud800',
      '\ud801',
    ];
    names.push('\ufffd', '🙂', 'é', 'e\u0301', 'T', '__proto__', 'subpaths', 's:entries');
    const keys = names.flatMap((name) => [
      { projectKey: name, sessionId: 'id' },
      { projectKey: 'p', sessionId: name },
      ...(name ? [{ projectKey: 'p', sessionId: 's', subpath: name }] : []),
    ]);
    keys.push({ projectKey: 't/1', sessionId: 's' }, { projectKey: 't', sessionId: '1/s' });
    keys.push({ projectKey: 't', sessionId: '1', subpath: 's' });

    await Promise.all(keys.map((key, index) => store.append(key, [{ type: 'x', index }])));
    expect(await Promise.all(keys.map((key) => store.load(key)))).toEqual(
      keys.map((_, index) => [{ type: 'x', index }]),
    );
    for (const rows of [await store.listSessions('p'), await store.listSessionSummaries('p')]) {
      expect(rows.map((row) => row.sessionId).sort()).toEqual(names.toSorted());
    }
    expect((await store.listSubkeys({ projectKey: 'p', sessionId: 's' })).sort()).toEqual(
      names.slice(1).sort(),
    );

    await store.delete({ projectKey: 't', sessionId: '1' });
    expect(await store.load({ projectKey: 't/1', sessionId: 's' })).not.toBeNull();
    expect(await store.load({ projectKey: 't', sessionId: '1/s' })).not.toBeNull();
  });

  test('any text survives, in entries and in summaries', async () => {
    const store = makeStore();
    const text = 'NUL \0 lone \ud83d \udc00 pair 🙂 \\u0000 "{a,b}" \u2028 NULL';
    const odd = JSON.parse('{"type":"x","z":1,"a":{"__proto__":[1e300,-0.5]},"\\u0000\\ud800":null}');
    const entries = [prompt(text), title(text), odd];
    await store.append(KEY, entries);
    expect(JSON.stringify(await store.load(KEY))).toBe(JSON.stringify(entries));
    expect(await store.listSessionSummaries(KEY.projectKey)).toMatchObject([{ data: { customTitle: text } }]);
  });

  test('shares no object with its callers', async () => {
    const store = makeStore();
    const entry = title('kept');
    await store.append(KEY, [entry]);
    entry.customTitle = 'changed';
    (await store.load(KEY))!.pop()!.customTitle = 'changed';
    (await store.listSessionSummaries(KEY.projectKey))[0].data.customTitle = 'changed';
    expect(await store.load(KEY)).toEqual([title('kept')]);
    expect(await store.listSessionSummaries(KEY.projectKey)).toMatchObject([
      { data: { customTitle: 'kept' } },
    ]);
  });

  test('writes take effect in the order of the calls, awaited or not', async () => {
    const store = makeStore();
    const entries = Array.from({ length: 30 }, (_, n) => prompt(`${n}`));
    const first = [store.append(KEY, [prompt('deleted')]), store.delete(KEY)];
    await Promise.all([...first, ...entries.map((entry) => store.append(KEY, [entry]))]);
    expect(await store.load(KEY)).toEqual(entries);
  });

  test('an empty or a refused append creates no session', async () => {
    const store = makeStore();
    await store.append(KEY, []);
    await expect(store.append(KEY, [prompt('a'), null as never])).rejects.toThrow(
      'entries[1] must be an object',
    );
    await expect(store.append({ ...KEY, subpath: '' }, [prompt('a')])).rejects.toThrow(
      'subpath must not be empty',
    );
    await expect(store.append({ sessionId: 's' } as never, [prompt('a')])).rejects.toThrow(
      'projectKey must be',
    );
    expect(await store.load(KEY)).toBeNull();
    expect(await store.listSessions(KEY.projectKey)).toEqual([]);
  });
}

/** A view of a store with the two required methods and these others. */
export function only(store: FullStore, ...methods: (keyof FullStore)[]): SessionStore {
  const names: (keyof FullStore)[] = ['append', 'load', ...methods];
  const forward = (name: keyof FullStore) => [
    name,
    (...args: unknown[]) => Reflect.apply(store[name], store, args),
  ];
  return Object.fromEntries(names.map(forward));
}

/** One turn in which a subagent runs. */
export const SUBAGENT_SCRIPT = {
  main: [
    { tool: 'Agent', input: { description: 'Count', prompt: 'Count the stock', run_in_background: false } },
    'Done.',
  ],
  subagent: ['There are 12.'],
};
