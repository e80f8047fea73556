// One of any number of BullMQ workers. Each job is a turn of a conversation, and any worker can take any turn.
import { Worker } from 'bullmq';
import { query } from 'claude-agent-native';
import { RedisSessionStore } from 'claude-agent-native/stores';
import { Redis } from 'ioredis';

/** Two turns of one conversation never run at once: the second waits, whichever worker has it. */
export type Turn = { prompt: string; sessionId?: string };
export type Answer = { text: string; sessionId: string; worker: string };

const { REDIS_URL, WORKER_NAME = `${process.pid}` } = process.env;
if (!REDIS_URL) throw new Error('Set REDIS_URL');

const connection = new Redis(REDIS_URL, { maxRetriesPerRequest: null });
const sessionStore = new RedisSessionStore(connection);

async function answer({ prompt, sessionId }: Turn): Promise<Answer> {
  let last: Answer | undefined;
  // Sessions are filed by working directory, so give all workers the same one.
  for await (const message of query({ prompt, options: { sessionStore, resume: sessionId } })) {
    if (message.type === 'result' && message.subtype === 'success') {
      last = { text: message.result, sessionId: message.session_id, worker: WORKER_NAME };
    }
  }
  if (!last) throw new Error('The turn ended without an answer');
  return last;
}

const worker = new Worker<Turn, Answer>('turns', (job) => answer(job.data), { connection, concurrency: 4 });

process.once('SIGTERM', async () => {
  await worker.close(); // lets running turns finish
  connection.disconnect();
});
