// A conversation begins on one BullMQ worker, which is then killed, and goes on on another. They share only Redis.
// The part to copy is queue-workers/worker.ts. Set REDIS_URL, or have redis-server installed for a throwaway one.
import { type ChildProcess, fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Queue, QueueEvents } from 'bullmq';
import { Redis } from 'ioredis';
import type { Answer, Turn } from './queue-workers/worker.js';

const scratch = await mkdtemp(join(tmpdir(), 'queue-workers-'));
const children: ChildProcess[] = [];

async function startRedis(): Promise<string> {
  const socket = join(scratch, 'redis.sock');
  const server = spawn('redis-server', ['--port', '0', '--unixsocket', socket, '--save', ''], {
    cwd: scratch,
  });
  await once(server, 'spawn');
  children.push(server);
  for await (const output of server.stdout.iterator({ destroyOnReturn: false })) {
    if (/ready to accept/i.test(output)) return socket;
  }
  throw new Error('redis-server did not start');
}

function startWorker(name: string, redisUrl: string): ChildProcess {
  // A config folder of its own, as on another machine. It holds no login, so a live run needs ANTHROPIC_API_KEY.
  const env = {
    ...process.env,
    REDIS_URL: redisUrl,
    WORKER_NAME: name,
    CLAUDE_CONFIG_DIR: join(scratch, name),
  };
  const worker = fork(new URL('queue-workers/worker.ts', import.meta.url), { env });
  children.push(worker);
  return worker;
}

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

async function converse(redisUrl: string): Promise<void> {
  const connection = new Redis(redisUrl, { maxRetriesPerRequest: null });
  const queue = new Queue<Turn, Answer>('turns', { connection });
  const events = new QueueEvents('turns', { connection });

  async function ask(turn: Turn): Promise<Answer> {
    console.log(`You: ${turn.prompt}`);
    const job = await queue.add('turn', turn);
    const answer = await job.waitUntilFinished(events, 120_000);
    console.log(`Worker ${answer.worker}: ${answer.text}`);
    return answer;
  }

  try {
    await events.waitUntilReady();
    const first = startWorker('A', redisUrl);
    const { sessionId } = await ask({ prompt: 'My order number is 4711. Please remember it.' });

    await kill(first);
    console.log(`Worker A ended by ${first.signalCode}`);

    startWorker('B', redisUrl);
    await ask({ prompt: 'What is my order number?', sessionId });
  } finally {
    await Promise.all([queue.close(), events.close()]);
    connection.disconnect();
  }
}

try {
  await converse(process.env.REDIS_URL ?? (await startRedis()));
} finally {
  for (const child of children.reverse()) await kill(child);
  await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
}
