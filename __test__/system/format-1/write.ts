// Wrote the fixtures in this folder: `tsx write.ts FOLDER`, where FOLDER holds a build of commit f80f9b6.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { startPostgres, startRedis } from '../../support/servers.js';

const released = createRequire(resolve(process.argv[2], 'package.json'));
const sdk = released('claude-agent-native');
const { PostgresSessionStore, RedisSessionStore } = released('claude-agent-native/stores');
const save = (name: string, text: string) => writeFileSync(new URL(name, import.meta.url), text);

const [redisServer, postgres] = await Promise.all([startRedis(), startPostgres()]);
const [redis, pool] = [new Redis(redisServer.url), new pg.Pool(postgres.config)];
const options = { prefix: 'released' };
const stores = [new RedisSessionStore(redis, options), new PostgresSessionStore(pool, options)];

const agent = { tool: 'Agent', input: { description: 'Count', prompt: 'Count', run_in_background: false } };
const model = await released('claude-agent-native/testing').mockModel({
  main: [agent, 'Answer one.', 'Answer two.', 'Answer three: é 🙂 \0.'],
  subagent: ['There are 12.'],
});
let isDown = false;
const sessionStore = {
  load: (key: object) => stores[0].load(key),
  async append(key: object, entries: any[]) {
    if (isDown) throw new Error('down');
    // The CLI's own long texts are left out. Only the links between entries matter here.
    const short = entries.map((entry) =>
      entry.attachment ? { ...entry, rendered: undefined, attachment: { type: 'left_out' } } : entry,
    );
    const text = JSON.stringify(short)
      .replaceAll(model.env.HOME, '/srv/shop')
      .replace(/\[Subagent hand-back.*?"/g, 'There are 12."');
    for (const store of stores) await store.append(key, JSON.parse(text));
  },
};
const project = { CLAUDE_CODE_PROJECT_DIR_NAME: 'shop' };
Object.assign(process.env, project);
const sessionId = 'aaaaaaaa-0000-4000-8000-000000000001';
const client = new sdk.ClaudeSDKClient({
  cwd: model.env.HOME,
  env: { ...model.env, ...project },
  sessionId,
  sessionStore,
});
await client.connect();
for (const prompt of ['One', 'Two', 'Three']) {
  // That release drops the batch, which leaves a gap.
  isDown = prompt === 'Two';
  await client.query(prompt);
  for await (const _ of client.receiveResponse());
}
await client.disconnect();
await sdk.renameSession(sessionId, 'Stock', { sessionStore });
await sdk.tagSession(sessionId, 'audit', { sessionStore });

const commands = [];
for (const key of (await redis.keys('*')).sort()) {
  const dump = {
    string: async () => ['set', key, await redis.get(key)],
    list: async () => ['rpush', key, ...(await redis.lrange(key, 0, -1))],
    set: async () => ['sadd', key, ...(await redis.smembers(key))],
    hash: async () => ['hset', key, ...Object.entries(await redis.hgetall(key)).flat()],
    zset: async () => ['zadd', key, ...(await redis.zrange(key, 0, '-1', 'WITHSCORES')).flat().reverse()],
  };
  commands.push(await dump[(await redis.type(key)) as keyof typeof dump]());
}
save('redis.json', `${JSON.stringify(commands, null, 2)}\n`);
const { host, port, user, database } = postgres.config;
const sql = execFileSync('pg_dump', ['-h', host, '-p', `${port}`, '-U', user, '-O', '--inserts', database]);
save('postgres.sql', String(sql).replace(/^(--.*|\\.*|SET .*|)\n/gm, ''));

redis.disconnect();
await Promise.all([pool.end(), model.close()]);
await Promise.all([redisServer.stop(), postgres.stop()]);
