import * as sdk from 'claude-agent-native';
import { foldSessionSummary } from 'claude-agent-native';
import { expect, test, vi } from 'vitest';
import { textsOf, Transcript } from '../sessions/transcript.js';
import { describeStore, type FullStore, KEY, prompt, title } from '../support/stores.js';

/** Wraps each request that a store sends to its server. */
export type Intercept = <Reply>(send: () => Promise<Reply>) => Promise<Reply>;

/** Opens a store object on the data that `prefix` names, as another process would. */
type Open = (prefix: string, intercept?: Intercept) => FullStore;

let prefixes = 0;
export const newPrefix = () => `test_${++prefixes}`;

const AGENT = { ...KEY, subpath: 'subagents/agent-a' };
const summaryOf = async (store: FullStore) => (await store.listSessionSummaries(KEY.projectKey))[0].data;

/** What the Redis and the PostgreSQL store both promise. */
export function describeDurableStore(open: Open) {
  describeStore(() => open(newPrefix()));

  test.each([
    ['with and without uuids', () => [title('a'), prompt('p'), title('a'), title('a')]],
    ['without any uuid', () => [title('a'), title('a')]],
  ])('a batch %s is stored once, whichever answer is lost', async (_, makeBatch) => {
    for (let lost = 1, failed = true; failed; lost++) {
      let requests = 0;
      const store = open(newPrefix(), async (send) => {
        const reply = await send();
        if (++requests === lost) throw new Error('connection lost');
        return reply;
      });
      const batch = makeBatch();
      failed = await store.append(KEY, batch).then(
        () => false,
        (error) => error.message === 'connection lost',
      );
      requests = Infinity;
      await store.append(KEY, batch);
      expect(await store.load(KEY)).toEqual(batch);
      if (!failed) expect(lost).toBeGreaterThan(2);
    }
  });

  test('a client that sends every request twice changes nothing', async () => {
    const store = open(newPrefix(), (send) => send().then(send));
    const batches = [[title('a')], [prompt('p'), title('b')], [{ type: 'mode' }]];
    for (const key of [KEY, AGENT]) {
      for (const batch of batches) await store.append(key, batch);
      expect(await store.load(key)).toEqual(batches.flat());
    }
  });

  test('honest repeats are kept', async () => {
    const store = open(newPrefix());
    const edited = prompt('draft');
    const batches = [[title('a')], [title('a')], [title('b')], [title('a'), edited, title('a')]];
    batches.push([title('a'), prompt('next'), title('a')], [{ ...edited, message: 'final' }]);
    for (const batch of batches) await store.append(KEY, batch);
    expect(await store.load(KEY)).toEqual(batches.flat());
  });

  test('a replay from another process adds only what is new, and rolls no title back', async () => {
    const prefix = newPrefix();
    const batch = [{ type: 'mode' }, prompt('p'), title('old')];
    await open(prefix).append(KEY, batch);
    await open(prefix).append(KEY, [title('new')]);
    const later = prompt('later');
    await open(prefix).append(KEY, structuredClone([...batch, later]));
    expect(await open(prefix).load(KEY)).toEqual([...batch, title('new'), later]);
    expect(await summaryOf(open(prefix))).toMatchObject({ customTitle: 'new' });
  });

  test('a deleted session can be written again', async () => {
    const store = open(newPrefix());
    const batch = [prompt('p')];
    for (const key of [AGENT, KEY]) {
      await store.append(key, batch);
      await store.delete(key);
      await store.append(key, batch);
      expect(await store.load(key)).toEqual(batch);
    }
  });

  test('racing writers interleave whole batches, and the summary is the fold of the outcome', async () => {
    const prefix = newPrefix();
    const shared = [prompt('sent by all'), { type: 'mode' }];
    const writers = Array.from({ length: 8 }, (_, writer) =>
      Array.from({ length: 8 }, (_, n) => [
        prompt(`${writer}.${n}`, { writer }),
        n % 2 ? title(`${writer}.${n}`) : { type: 'tag', tag: `${writer}.${n}` },
      ]),
    );
    await Promise.all(
      writers.map(async (batches) => {
        const store = open(prefix);
        for (const batch of [structuredClone(shared), ...batches]) await store.append(KEY, batch);
      }),
    );

    const entries = (await open(prefix).load(KEY))!;
    const [first, ...pairs] = entries.flatMap((_, at) => (at % 2 ? [] : [entries.slice(at, at + 2)]));
    expect(first).toEqual(shared);
    expect(pairs).toHaveLength(64);
    expect(writers.map((_, writer) => pairs.filter(([entry]) => entry.writer === writer))).toEqual(writers);
    expect(await summaryOf(open(prefix))).toEqual(foldSessionSummary(undefined, KEY, entries).data);
  });

  test("another process's write between any two requests is not lost from the summary", async () => {
    for (let after = 1; after <= 2; after++) {
      const prefix = newPrefix();
      let requests = Infinity;
      const store = open(prefix, async (send) => {
        const reply = await send();
        if (++requests === after) await open(prefix).append(KEY, [{ type: 'tag', tag: 'theirs' }]);
        return reply;
      });
      await store.append(KEY, [prompt('p')]);
      requests = 0;
      await store.append(KEY, [title('ours')]);
      expect(await summaryOf(store)).toMatchObject({ tag: 'theirs', customTitle: 'ours' });
    }
  });

  test('a lease that is taken over between any two requests of an append keeps that append out', async () => {
    for (const earlier of [[], [prompt('earlier')]]) {
      const prefix = newPrefix();
      await open(prefix).append(KEY, earlier);
      const takeOver = vi.fn();
      const store = open(prefix, (send) => send().finally(takeOver));
      const lease = (await store.acquire(KEY))!;
      takeOver.mockImplementationOnce(() => lease.release().then(() => open(prefix).acquire(KEY)));
      await expect(store.append(KEY, [prompt('late')], { lease: lease.id })).rejects.toThrow('has ended');
      expect((await store.load(KEY)) ?? []).toEqual(earlier);
    }
  });

  /** About 3 MB, which takes several pages. */
  async function longSession(store: FullStore) {
    const session = new Transcript();
    for (let n = 0; n < 300; n++) session.turn(`question ${n}`, 'é'.repeat(5000));
    await store.append({ projectKey: '-srv-app', sessionId: session.id }, session.entries);
    return {
      id: session.id,
      texts: textsOf(session.entries),
      options: { sessionStore: store, dir: '/srv/app' },
    };
  }

  test('a long session is read in pages, and its fork appears whole or not at all', async () => {
    const afterRequest = vi.fn();
    const prefix = newPrefix();
    const { id, texts, options } = await longSession(open(prefix, (send) => send().finally(afterRequest)));
    const other = { ...options, sessionStore: open(prefix) };
    const lengths = new Set<number>();
    afterRequest.mockImplementation(async () => {
      for (const { sessionId } of await sdk.listSessions(other)) {
        if (sessionId !== id) lengths.add((await sdk.getSessionMessages(sessionId, other)).length);
      }
    });
    const { sessionId } = await sdk.forkSession(id, options);
    expect([...lengths]).toEqual([600]);
    expect(textsOf(await sdk.getSessionMessages(sessionId, other))).toEqual(texts);
    expect(await sdk.listSessions(other)).toContainEqual(await sdk.getSessionInfo(sessionId, other));
    expect(await other.sessionStore.listSubkeys({ projectKey: '-srv-app', sessionId })).toEqual([]);

    afterRequest.mockImplementation(() => sdk.deleteSession(id, other));
    await expect(sdk.getSessionMessages(id, options)).rejects.toThrow('deleted while it was being read');
  });

  test('a store that overrides load and append sees every entry', async () => {
    const plain = open(newPrefix());
    const sealed = Object.assign(Object.create(plain), {
      append: (key: any, entries: object[]) =>
        plain.append(
          key,
          entries.map((entry) => ({ type: 'sealed', entry })),
        ),
      load: async (key: any) => (await plain.load(key))?.map(({ entry }) => entry),
    });
    const { id, texts, options } = await longSession(sealed);
    const { sessionId } = await sdk.forkSession(id, options);
    expect(textsOf(await sdk.getSessionMessages(sessionId, options))).toEqual(texts);
  });

  test('takes a batch of 10,000 entries, and an entry of 8 MB', async () => {
    const store = open(newPrefix());
    const batch = [
      ...Array.from({ length: 10_000 }, (_, n) => prompt(`${n}`)),
      prompt('"é'.repeat(2_000_000)),
    ];
    await store.append(KEY, batch);
    expect(JSON.stringify(await store.load(KEY)) === JSON.stringify(batch)).toBe(true);
  });
}
