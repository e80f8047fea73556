import { createHash } from 'node:crypto';
import { PostgresSessionStore } from 'claude-agent-native/stores';
import pg from 'pg';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startPostgres } from '../support/servers.js';
import { KEY, prompt } from '../support/stores.js';
import { describeDurableStore, newPrefix } from './durable-store.js';
import { checkFormat1, readFixture } from './format-1/check.js';

let config: pg.ClientConfig;
let pool: pg.Pool;

beforeAll(async () => {
  const server = await startPostgres();
  config = server.config;
  pool = new pg.Pool(config);
  // Its connections may still be closing when the server stops.
  pool.on('error', () => {});
  return async () => {
    await pool.end();
    await server.stop();
  };
});

describeDurableStore((prefix, intercept = (send) => send()) => {
  return new PostgresSessionStore(
    { query: (text, values) => intercept(() => pool.query(text, values)) },
    { prefix, leaseMs: 1500 },
  );
});

async function connect(options?: pg.ClientConfig) {
  const client = new pg.Client({ ...config, ...options });
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

const rowsOf = async (table: string) => (await pool.query(`SELECT * FROM ${table} ORDER BY 1`)).rows;

test('the layout is format 1, as documented, and a delete leaves none of it', async () => {
  const store = new PostgresSessionStore(await connect());
  const key = { projectKey: 'a:b', sessionId: 's' };
  const entry = '{"type":"custom-title","uuid":"u","customTitle":"t"}';
  await store.append(key, [JSON.parse(entry)]);
  await store.append({ ...key, subpath: 'x/é' }, [JSON.parse(entry)]);

  const fingerprint = createHash('sha256').update(entry).digest('hex').slice(0, 32);
  const common = {
    project_key: 'a%003ab',
    session_id: 's',
    length: '1',
    mtime: expect.stringMatching(/^\d{13}$/),
  };
  expect(await rowsOf('claude_sessions_format')).toEqual([{ version: 1 }]);
  expect(await rowsOf('claude_sessions_transcripts')).toEqual([
    { ...common, id: '1', subpath: '', summary: expect.stringContaining('"customTitle":"t"') },
    { ...common, id: '2', subpath: 'x/%00e9', summary: null },
  ]);
  expect(await rowsOf('claude_sessions_entries')).toEqual(
    ['1', '2'].map((transcript_id) => ({ transcript_id, position: '1', fingerprint, entry })),
  );
  await store.delete(key);
  expect([
    ...(await rowsOf('claude_sessions_transcripts')),
    ...(await rowsOf('claude_sessions_entries')),
  ]).toEqual([]);
});

test('another format is neither read nor written', async () => {
  const prefix = newPrefix();
  await new PostgresSessionStore(pool, { prefix }).load(KEY);
  await pool.query(`UPDATE ${prefix}_format SET version = 2`);
  const store = new PostgresSessionStore(pool, { prefix });
  for (const call of [
    () => store.load(KEY),
    () => store.append(KEY, [prompt('p')]),
    () => store.delete(KEY),
  ]) {
    await expect(call()).rejects.toThrow(`${prefix}_format holds session store format 2`);
  }
  expect(await rowsOf(`${prefix}_transcripts`)).toEqual([]);
});

test('an append that fails halfway leaves nothing', async () => {
  const prefix = newPrefix();
  const store = new PostgresSessionStore(pool, { prefix });
  await store.append(KEY, [prompt('first')]);
  const before = await rowsOf(`${prefix}_transcripts`);
  await pool.query(`ALTER TABLE ${prefix}_entries ADD CHECK (entry NOT LIKE '%refused%')`);
  await expect(store.append(KEY, [prompt('fine'), prompt('refused')])).rejects.toThrow('check constraint');
  expect(await store.load(KEY)).toHaveLength(1);
  expect(await rowsOf(`${prefix}_transcripts`)).toEqual(before);
});

test('a role that cannot create tables uses those that exist', async () => {
  const prefix = newPrefix();
  await new PostgresSessionStore(pool, { prefix }).load(KEY);
  await pool.query(`
    CREATE ROLE app LOGIN;
    GRANT SELECT, INSERT, UPDATE, DELETE ON ${prefix}_format, ${prefix}_transcripts, ${prefix}_entries TO app`);
  const store = new PostgresSessionStore(await connect({ user: 'app' }), { prefix });
  const batch = [prompt('p')];
  await store.append(KEY, batch, { lease: (await store.acquire(KEY))!.id });
  expect(await store.load(KEY)).toEqual(batch);
});

test('what the first release stored opens whole', async () => {
  await (await connect()).query(readFixture('postgres.sql'));
  await checkFormat1(new PostgresSessionStore(pool, { prefix: 'released' }));
});

test('a store keeps to the first schema of its search path, or to the one that it is given', async () => {
  const emitWarning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => emitWarning.mockRestore());
  await pool.query(`CREATE SCHEMA a; CREATE SCHEMA b; CREATE SCHEMA "it's "" c"`);
  const open = async (path: string, schema?: string) =>
    new PostgresSessionStore(await connect({ options: `-c search_path=${path}` }), { schema });
  const stores = [await open('a'), await open('b,a'), await open('a', `it's " c`)];
  const batches = stores.map((_, index) => [prompt(`${index}`)]);
  for (const [index, store] of stores.entries()) await store.append(KEY, batches[index]);
  expect(await Promise.all(stores.map((store) => store.load(KEY)))).toEqual(batches);
  expect(await (await open('b,a', 'a')).load(KEY)).toEqual(batches[0]);
  expect(emitWarning.mock.calls).toEqual([
    [expect.stringMatching('tables in a'), { code: 'CLAUDE_SDK_STORE_SCHEMA' }],
  ]);
});

test.each(['repeatable\\ read', 'serializable'])(
  'workers race safely at the isolation level %s',
  async (level) => {
    const prefix = newPrefix();
    const options = `-c default_transaction_isolation=${level}`;
    const clients = await Promise.all([1, 2, 3, 4].map(() => connect({ options })));
    const stores = clients.map((client) => new PostgresSessionStore(client, { prefix }));
    await Promise.all(
      stores.flatMap((store) => Array.from({ length: 10 }, () => store.append(KEY, [prompt('p')]))),
    );
    expect(await stores[0].load(KEY)).toHaveLength(40);
    expect((await Promise.all(stores.map((store) => store.acquire(KEY)))).filter(Boolean)).toHaveLength(1);
  },
);

test('refuses a wrong client or prefix', () => {
  expect(() => new PostgresSessionStore('postgres://' as never)).toThrow('takes a pg Pool or Client');
  expect(() => new PostgresSessionStore(pool, { prefix: 'a b' })).toThrow('prefix must be');
});
