import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { SessionKey, SessionLease, SessionStore, SessionStoreEntry } from '../../index.js';
import { foldSessionSummary } from '../index.js';

export type SessionStoreConformanceOptions = {
  /** The `test` function of Vitest, Jest, node:test or bun:test. */
  test: (name: string, run: () => Promise<void>) => unknown;
};

type Check = (store: SessionStore) => Promise<void>;

const MAIN = { projectKey: 'shop', sessionId: 'aaaaaaaa-0000-4000-8000-000000000001' };
const SIBLING = { ...MAIN, sessionId: 'bbbbbbbb-0000-4000-8000-000000000002' };
const ABROAD = { ...MAIN, projectKey: 'shop-admin' };
const AGENT_A = { ...MAIN, subpath: 'subagents/agent-a' };
const AGENT_B = { ...MAIN, subpath: 'subagents/agent-b' };

/**
 * Registers 18 tests of the `SessionStore` contract with your test runner.
 * A test of an optional method passes if the store does not have that method.
 *
 * @param makeStore Gives an empty store; called once for each test.
 */
export function runSessionStoreConformance(
  makeStore: () => SessionStore | Promise<SessionStore>,
  { test }: SessionStoreConformanceOptions,
): void {
  for (const [name, check] of Object.entries(checks)) test(name, async () => check(await makeStore()));
}

const checks: Record<string, Check> = {
  async 'load returns what was appended'(store) {
    const entries = (): SessionStoreEntry[] => [
      {
        type: 'user',
        uuid: SIBLING.sessionId,
        message: { content: [{ text: 'a "b"\n\\ é 🙂' }] },
        parent: null,
      },
      { type: 'assistant', uuid: MAIN.sessionId, cost: 0.25, done: true, tools: [] },
      { type: 'mode', mode: 'plan' },
    ];
    await store.append(MAIN, entries());
    await assertHolds(store, MAIN, entries());
  },

  async 'load returns null for a key that was never written'(store) {
    assert.equal(await store.load(MAIN), null);
    await fill(store, MAIN);
    assert.equal(await store.load(SIBLING), null);
    assert.equal(await store.load(AGENT_A), null);
  },

  async 'entries keep the order of the appends'(store) {
    // Neither the uuids nor the timestamps sort that way.
    const entries = [3, 1, 4, 2].map((n) => ({
      type: 'user',
      uuid: `0000000${n}-0000-4000-8000-000000000000`,
      timestamp: `2025-01-0${n}T00:00:00.000Z`,
    }));
    for (const batch of [entries.slice(0, 1), entries.slice(1, 3), entries.slice(3)])
      await store.append(MAIN, batch);
    await assertHolds(store, MAIN, entries);
  },

  async 'an empty append adds nothing'(store) {
    await store.append(MAIN, []);
    await assertHolds(store, MAIN, []);
    const entries = await fill(store, MAIN);
    await store.append(MAIN, []);
    await assertHolds(store, MAIN, entries);
  },

  async 'a subpath is kept apart from the main transcript'(store) {
    await assertKeptApart(store, [MAIN, AGENT_A, AGENT_B]);
  },

  async 'projects and sessions are kept apart'(store) {
    await assertKeptApart(store, [MAIN, ABROAD, SIBLING]);
  },

  async 'listSessions gives the sessions of one project, with the time of their last write'(store) {
    if (!store.listSessions) return;
    for (const key of [MAIN, SIBLING, ABROAD]) await fill(store, key);
    assert.deepEqual(await idsIn(store, MAIN.projectKey), [MAIN.sessionId, SIBLING.sessionId]);
    assert.deepEqual(await idsIn(store, ABROAD.projectKey), [ABROAD.sessionId]);
    assert.deepEqual(await idsIn(store, 'unused'), []);

    const before = await mtimeOf(store, MAIN);
    assert.ok(
      Number.isInteger(before) && before > 1e12,
      `mtime must be whole epoch milliseconds, not ${before}`,
    );
    // Some backends count whole seconds.
    for (const pause of [20, 1100]) {
      await sleep(pause);
      await fill(store, MAIN);
      if ((await mtimeOf(store, MAIN)) > before) return;
    }
    assert.fail('mtime must advance with an append');
  },

  async 'listSessions counts main transcripts only'(store) {
    if (!store.listSessions) return;
    for (const key of [MAIN, AGENT_A, { ...SIBLING, subpath: AGENT_A.subpath }]) await fill(store, key);
    assert.deepEqual(await idsIn(store, MAIN.projectKey), [MAIN.sessionId]);
  },

  async 'listSessionSummaries gives the fold of each main transcript'(store) {
    if (!store.listSessionSummaries) return;
    const title = (customTitle: string, day: number): SessionStoreEntry[] => [
      { type: 'custom-title', customTitle, timestamp: `2025-01-0${day}T00:00:00.000Z` },
    ];
    await store.append(MAIN, title('old', 1));
    await store.append(MAIN, title('new', 2));
    await store.append(AGENT_A, title('of a subagent', 3));
    await store.append(ABROAD, title('of another project', 4));

    const summaries = await store.listSessionSummaries(MAIN.projectKey);
    const { sessionId, data } = foldSessionSummary(undefined, MAIN, [...title('old', 1), ...title('new', 2)]);
    assert.deepEqual(plain(summaries.map((each) => [each.sessionId, each.data])), plain([[sessionId, data]]));
    assert.deepEqual(plain(await store.listSessionSummaries('unused')), []);
    if (store.listSessions) {
      assert.ok(
        summaries[0]!.mtime >= (await mtimeOf(store, MAIN)),
        'a summary must be as new as its session',
      );
    }
    if (store.delete) {
      await store.delete(MAIN);
      assert.deepEqual(plain(await store.listSessionSummaries(MAIN.projectKey)), []);
    }
  },

  async 'delete removes a session, and accepts an unknown one'(store) {
    if (!store.delete) return;
    await store.delete(SIBLING);
    await fill(store, MAIN);
    await store.delete(MAIN);
    assert.equal(await store.load(MAIN), null);
  },

  async 'deleting a session removes its subpaths and nothing else'(store) {
    if (!store.delete) return;
    for (const key of [MAIN, AGENT_A, AGENT_B]) await fill(store, key);
    const sibling = await fill(store, SIBLING);
    const abroad = await fill(store, ABROAD);
    await store.delete(MAIN);
    for (const key of [MAIN, AGENT_A, AGENT_B]) assert.equal(await store.load(key), null);
    await assertHolds(store, SIBLING, sibling);
    await assertHolds(store, ABROAD, abroad);
    if (store.listSubkeys) assert.deepEqual(await subpathsOf(store, MAIN), []);
    if (store.listSessions) assert.deepEqual(await idsIn(store, MAIN.projectKey), [SIBLING.sessionId]);
  },

  async 'deleting a subpath leaves the rest of the session'(store) {
    if (!store.delete) return;
    const main = await fill(store, MAIN);
    await fill(store, AGENT_A);
    const other = await fill(store, AGENT_B);
    await store.delete(AGENT_A);
    assert.equal(await store.load(AGENT_A), null);
    await assertHolds(store, MAIN, main);
    await assertHolds(store, AGENT_B, other);
    if (store.listSubkeys) assert.deepEqual(await subpathsOf(store, MAIN), [AGENT_B.subpath]);
  },

  async 'listSubkeys gives the subpaths of one session'(store) {
    if (!store.listSubkeys) return;
    for (const key of [MAIN, AGENT_A, AGENT_B, { ...SIBLING, subpath: 'subagents/agent-c' }])
      await fill(store, key);
    assert.deepEqual(await subpathsOf(store, MAIN), [AGENT_A.subpath, AGENT_B.subpath]);
  },

  async 'listSubkeys is empty for a session without subpaths'(store) {
    if (!store.listSubkeys) return;
    await fill(store, MAIN);
    assert.deepEqual(await subpathsOf(store, MAIN), []);
    assert.deepEqual(await subpathsOf(store, SIBLING), []);
  },

  async 'acquire grants one lease on a session at a time'(store) {
    if (!store.acquire) return;
    const granted = (await Promise.all([1, 2, 3].map(() => store.acquire!(MAIN)))).filter(Boolean);
    assert.equal(granted.length, 1);
    for (const key of [SIBLING, ABROAD]) await (await leaseOn(store, key)).release();
    assert.equal(await granted[0]!.renew(), true);
    assert.equal(await store.acquire(MAIN), null);
    await granted[0]!.release();
    await (await leaseOn(store, MAIN)).release();
  },

  async 'a lease is no transcript, and does not keep out appends that name none'(store) {
    if (!store.acquire) return;
    const lease = await leaseOn(store, MAIN);
    assert.equal(await store.load(MAIN), null);
    if (store.listSessions) assert.deepEqual(await idsIn(store, MAIN.projectKey), []);
    await assertHolds(store, MAIN, await fill(store, MAIN));
    await lease.release();
  },

  async 'a lease that has been replaced can neither write nor disturb the next'(store) {
    if (!store.acquire) return;
    const earlier = await leaseOn(store, MAIN);
    const first = await fill(store, MAIN, earlier);
    await earlier.release();
    await assertFenced(store, earlier, first);
  },

  async 'a lease that is not renewed runs out, if its ttlMs is 2,000 or less'(store) {
    if (!store.acquire) return;
    const earlier = await leaseOn(store, MAIN);
    if (earlier.ttlMs > 2000) return earlier.release();
    await sleep(earlier.ttlMs + 100);
    // Nobody has taken its place yet, so it is still good.
    await assertFenced(store, earlier, await fill(store, MAIN, earlier));
  },
};

async function leaseOn(store: SessionStore, key: SessionKey): Promise<SessionLease> {
  const lease = await store.acquire!(key);
  assert.ok(lease, 'a session that nobody holds must be granted');
  return lease;
}

/** Takes the session from `earlier`, which had stored `first`. */
async function assertFenced(
  store: SessionStore,
  earlier: SessionLease,
  first: SessionStoreEntry[],
): Promise<void> {
  const later = await leaseOn(store, MAIN);
  for (const key of [MAIN, AGENT_A]) await assert.rejects(fill(store, key, earlier));
  assert.equal(await earlier.renew(), false);
  await earlier.release();
  await assertHolds(store, MAIN, [...first, ...(await fill(store, MAIN, later))]);
  await assertHolds(store, AGENT_A, []);
  await later.release();
}

/** Appends an entry that is like no other. */
async function fill(
  store: SessionStore,
  key: SessionKey,
  lease?: SessionLease,
): Promise<SessionStoreEntry[]> {
  const uuid = randomUUID();
  await store.append(key, [{ type: 'user', uuid }], lease && { lease: lease.id });
  return [{ type: 'user', uuid }];
}

async function assertHolds(
  store: SessionStore,
  key: SessionKey,
  entries: SessionStoreEntry[],
): Promise<void> {
  assert.deepEqual(plain((await store.load(key)) ?? []), plain(entries));
}

async function assertKeptApart(store: SessionStore, keys: SessionKey[]): Promise<void> {
  const written = new Map<SessionKey, SessionStoreEntry[]>();
  for (const key of keys) written.set(key, await fill(store, key));
  for (const [key, entries] of written) await assertHolds(store, key, entries);
}

async function idsIn(store: SessionStore, projectKey: string): Promise<string[]> {
  return Array.from(await store.listSessions!(projectKey), (row) => row.sessionId).sort();
}

async function mtimeOf(store: SessionStore, key: SessionKey): Promise<number> {
  const rows = await store.listSessions!(key.projectKey);
  return rows.find((row) => row.sessionId === key.sessionId)?.mtime ?? Number.NaN;
}

async function subpathsOf(store: SessionStore, key: SessionKey): Promise<string[]> {
  return [...(await store.listSubkeys!(key))].sort();
}

/** Strict equality compares prototypes, which differ between Jest's realm and a driver's. */
function plain<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
