import { createHash } from 'node:crypto';
import { type RedisClient, RedisSessionStore } from 'claude-agent-native/stores';
import { Cluster, Redis } from 'ioredis';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { freePort, startRedis } from '../support/servers.js';
import { KEY, prompt, title } from '../support/stores.js';
import { describeDurableStore, newPrefix } from './durable-store.js';
import { checkFormat1, readFixture } from './format-1/check.js';

const AGENT = { ...KEY, subpath: 'subagents/agent-a' };
let redis: Redis;

beforeAll(async () => {
  const server = await startRedis();
  redis = new Redis(server.url);
  return async () => {
    redis.disconnect();
    await server.stop();
  };
});

describeDurableStore((prefix, intercept = (send) => send()) => {
  return new RedisSessionStore(
    { call: (name, args) => intercept(() => redis.call(name, args)) },
    { prefix, leaseMs: 1500 },
  );
});

/** Uses every command and script once. */
async function exercise(client: RedisClient) {
  const store = new RedisSessionStore(client, { prefix: newPrefix() });
  const batch = [prompt('p'), title('t')];
  const lease = (await store.acquire(KEY))!;
  for (const key of [KEY, AGENT, { ...KEY, subpath: 'other' }])
    await store.append(key, batch, { lease: lease.id });
  expect([await store.acquire(KEY), await lease.renew(), await lease.release()]).toEqual([
    null,
    true,
    undefined,
  ]);
  expect(await store.load(KEY)).toEqual(batch);
  const [listed] = await store.listSessions(KEY.projectKey);
  expect(listed).toEqual({ sessionId: KEY.sessionId, mtime: expect.closeTo(Date.now(), -6) });
  expect(await store.listSessionSummaries(KEY.projectKey)).toMatchObject([listed]);
  await store.delete({ ...KEY, subpath: 'other' });
  expect(await store.listSubkeys(KEY)).toEqual([AGENT.subpath]);
  await store.delete(KEY);
  expect(await store.load(AGENT)).toBeNull();
}

test('the layout is format 1, as documented, and a delete leaves none of it', async () => {
  const store = new RedisSessionStore(redis);
  const key = { projectKey: 'a:b', sessionId: 's' };
  const line = '{"type":"custom-title","uuid":"u","customTitle":"t"}';
  await store.append(key, [JSON.parse(line)]);
  await store.append({ ...key, subpath: 'x/é' }, [JSON.parse(line)]);

  const root = 'claude-sessions:{project:a%003ab}';
  const fingerprint = createHash('sha256').update(line).digest('hex').slice(0, 32);
  expect(await redis.keys('claude-sessions:*')).toHaveLength(8);
  expect(await redis.get('claude-sessions:format')).toBe('1');
  expect(await redis.zscore(`${root}:sessions`, 's')).toMatch(/^\d{13}$/);
  expect(JSON.parse((await redis.hget(`${root}:summaries`, 's'))!)).toMatchObject({ customTitle: 't' });
  expect(await redis.smembers(`${root}:session:s:subpaths`)).toEqual(['x/%00e9']);
  for (const suffix of ['', ':x/%00e9']) {
    expect(await redis.lrange(`${root}:session:s:entries${suffix}`, 0, -1)).toEqual([line]);
    expect(await redis.smembers(`${root}:session:s:fingerprints${suffix}`)).toEqual([fingerprint]);
  }
  await store.delete(key);
  expect(await redis.keys('claude-sessions:*')).toEqual(['claude-sessions:format']);
});

test('another format is neither read nor written', async () => {
  const prefix = newPrefix();
  await redis.set(`${prefix}:format`, '2');
  const store = new RedisSessionStore(redis, { prefix });
  for (const call of [
    () => store.load(KEY),
    () => store.append(KEY, [prompt('p')]),
    () => store.delete(KEY),
  ]) {
    await expect(call()).rejects.toThrow(`${prefix}:format holds session store format 2`);
  }
  expect(await redis.keys(`${prefix}:*`)).toEqual([`${prefix}:format`]);
});

test('a subagent that appears during a delete goes too', async () => {
  const prefix = newPrefix();
  const other = new RedisSessionStore(redis, { prefix });
  const intrude = vi.fn().mockImplementationOnce(() => other.append(AGENT, [prompt('late')]));
  const call: RedisClient['call'] = async (name, args) => {
    const reply = await redis.call(name, args);
    if (String(args[0]).includes('SMEMBERS')) await intrude();
    return reply;
  };
  await other.append(KEY, [prompt('p')]);
  await new RedisSessionStore({ call }, { prefix }).delete(KEY);
  expect(intrude).toHaveBeenCalledTimes(2);
  expect(await redis.keys(`${prefix}:*`)).toEqual([`${prefix}:format`]);
});

test.each([
  { keyPrefix: 'app:' },
  { protocol: 2 as const },
  { stringNumbers: true },
  { enableAutoPipelining: true },
])('works on a client with %o', async (options) => {
  const client = redis.duplicate(options);
  onTestFinished(() => client.disconnect());
  await exercise(client);
});

test('works on a cluster, and never reads a replica that lags', async () => {
  async function startNode() {
    const bus = `${await freePort()}`;
    const cluster = ['--cluster-enabled', 'yes', '--cluster-port', bus, '--cluster-announce-ip', '127.0.0.1'];
    const { host, port, stop } = await startRedis(...cluster, '--repl-diskless-sync-delay', '0');
    onTestFinished(stop);
    const node = new Redis({ host, port });
    onTestFinished(() => node.disconnect());
    return { node, host, port, bus };
  }
  const eventually = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 30_000, interval: 200 });
  const [primary, replica] = [await startNode(), await startNode()];
  await primary.node.call('cluster', 'addslotsrange', 0, 16383);
  await replica.node.call('cluster', 'meet', primary.host, primary.port, primary.bus);
  const id = await primary.node.cluster('MYID');
  await eventually(() => replica.node.cluster('REPLICATE', id)).toBe('OK');
  for (const { node } of [primary, replica])
    await eventually(() => node.cluster('INFO')).toContain('state:ok');
  // A replica is announced only once it has copied something.
  await primary.node.set('warm', 'up');
  await eventually(async () => (await primary.node.cluster('SLOTS'))[0]).toHaveLength(4);

  const cluster = new Cluster([{ host: primary.host, port: primary.port }], { scaleReads: 'slave' });
  onTestFinished(() => cluster.disconnect());
  await replica.node.config('SET', 'masterauth', 'wrong');
  await replica.node.call('client', 'kill', 'type', 'master');
  await cluster.set('fresh', 'yes');
  expect(await cluster.get('fresh')).toBeNull();
  await exercise(cluster);
});

test('what the first release stored opens whole', async () => {
  for (const [command, ...args] of JSON.parse(readFixture('redis.json'))) await redis.call(command, args);
  await checkFormat1(new RedisSessionStore(redis, { prefix: 'released' }));
});

test('refuses a wrong client or prefix', () => {
  expect(() => new RedisSessionStore('redis://' as never)).toThrow('takes an ioredis client');
  expect(() => new RedisSessionStore(Redis as never)).toThrow('takes an ioredis client');
  expect(() => new RedisSessionStore(redis, { prefix: '{a}' })).toThrow('without braces');
});
