// One of the processes that run turns. It says when a turn was reported as a success, and how it ended.
const { createRequire } = require('node:module');

const { packageFile, redis, postgres, leaseMs } = JSON.parse(process.argv[2]);
const { query, recoverUnsavedEntries } = createRequire(packageFile)('claude-agent-native');
const { PostgresSessionStore, RedisSessionStore } = createRequire(packageFile)('claude-agent-native/stores');

const client = redis ? new (require('ioredis').Redis)(redis) : new (require('pg').Pool)(postgres);
client.on('error', () => {});
const sessionStore = new (redis ? RedisSessionStore : PostgresSessionStore)(client, { leaseMs });

async function turn({ prompt, options }) {
  for await (const message of query({ prompt, options: { ...options, sessionStore } })) {
    if (message.subtype === 'success' && !message.is_error)
      process.send({ acknowledged: message.session_id });
  }
}

process.on('message', (job) =>
  (job.unsavedPath ? recoverUnsavedEntries(job.unsavedPath, sessionStore) : turn(job)).then(
    () => process.send({ ended: 'well' }),
    ({ errorClass, message, unsavedPath }) => process.send({ ended: errorClass ?? message, unsavedPath }),
  ),
);
process.on('disconnect', () => process.exit());
