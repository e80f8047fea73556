// One long session in Redis. Both SDKs get our RedisSessionStore, since the official one comes with none.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  createReadStream,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { cachePath, peakRssMb, timed, watchStalls } from '../harness/meter.js';
import { LONG_PROJECT as dir, writeLongSession } from '../sessions/corpus.js';

const ENTRIES = 50_000;
const projectKey = dir.replaceAll('/', '-');

/** Runs `work` on a server that starts from the snapshot in `folder`. */
async function withRedis(folder, work) {
  const [{ Redis }, { RedisSessionStore }] = await Promise.all([
    import('ioredis'),
    import('claude-agent-native/stores'),
  ]);
  const args = ['--port', '0', '--unixsocket', 'socket', '--save', '', '--rdbcompression', 'no'];
  const server = spawn('redis-server', args, { cwd: folder });
  await once(server, 'spawn');
  for await (const output of server.stdout.iterator({ destroyOnReturn: false })) {
    if (/ready to accept/i.test(output)) break;
  }
  const redis = new Redis(join(folder, 'socket'));
  try {
    await redis.ping();
    return await work(new RedisSessionStore(redis), redis);
  } finally {
    redis.disconnect();
    server.kill('SIGKILL');
  }
}

async function prepare() {
  const folder = cachePath('redis');
  const stamp = join(folder, 'complete');
  if (!existsSync(stamp)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    const sessionId = writeLongSession(folder, ENTRIES * 5000);
    await withRedis(folder, async (store, redis) => {
      const entries = [];
      const file = join(folder, 'projects', projectKey, `${sessionId}.jsonl`);
      for await (const line of createInterface(createReadStream(file))) {
        // The CLI keeps these off the store.
        if (entries.length < ENTRIES && !line.startsWith('{"type":"api-request'))
          entries.push(JSON.parse(line));
      }
      if (entries.length < ENTRIES) throw new Error(`The session has only ${entries.length} entries`);
      while (entries.length > 0) await store.append({ projectKey, sessionId }, entries.splice(0, 500));
      await redis.save();
    });
    rmSync(join(folder, 'projects'), { recursive: true });
    writeFileSync(stamp, sessionId);
  }
  return { folder, id: readFileSync(stamp, 'utf8') };
}

/** All that comes before the CLI's spawn. Gives the size of the transcript that the CLI would get. */
async function resume(sdk, id, sessionStore) {
  let size;
  const spawnClaudeCodeProcess = ({ args, env }) => {
    const path = args.find((arg) => arg.endsWith('.jsonl'))?.slice('--resume='.length);
    size = statSync(path ?? join(env.CLAUDE_CONFIG_DIR, 'projects', projectKey, `${id}.jsonl`)).size;
    throw new Error('Far enough');
  };
  const options = { cwd: dir, resume: id, sessionStore, spawnClaudeCodeProcess };
  await sdk
    .query({ prompt: 'Go on', options })
    .next()
    .catch((error) => size ?? Promise.reject(error));
  return size;
}

const calls = [
  { name: 'resume', title: 'resume, up to the spawn', call: resume },
  {
    name: 'read',
    title: 'getSessionMessages, limit: 50',
    call: (sdk, id, sessionStore) => sdk.getSessionMessages(id, { sessionStore, dir, limit: 50 }),
    check: (messages) => messages.map(({ uuid }) => uuid),
  },
  {
    name: 'fork',
    title: 'forkSession',
    call: (sdk, id, sessionStore) => sdk.forkSession(id, { sessionStore, dir }),
    check: async ({ sessionId }, store) => (await store.load({ projectKey, sessionId })).length,
  },
];

export const workloads = calls.map(({ name, title, call, check = (result) => result }) => ({
  name: `redis-${name}`,
  title: `${title}, ${ENTRIES.toLocaleString('en-US')} entries in Redis`,
  prepare,
  rounds: 3,
  metrics: [
    { key: 'stallMs', label: 'longest stall, ms', ceiling: 50 },
    { key: 'rssMb', label: 'peak RSS, MB', floor: name === 'fork' ? 4 : undefined },
    { key: 'wallMs', label: 'time, ms' },
  ],
  measure: ({ sdk, input }) =>
    withRedis(input.folder, async (store) => {
      const longestStall = watchStalls();
      const { result, wallMs } = await timed(() => call(sdk, input.id, store));
      return { wallMs, stallMs: longestStall(), rssMb: peakRssMb(), check: await check(result, store) };
    }),
}));
