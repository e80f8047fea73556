// A host for tests to kill. It runs the calls that its parent sends.
import { createHost } from 'claude-agent-native/host';
import { Redis } from 'ioredis';

const { storage, options, settings } = JSON.parse(process.argv[2]);
const { url, ...rest } = storage;
const host = await createHost({
  ...rest,
  redis: url && new Redis(url).on('error', () => {}),
  options: () => options,
  needsApproval: (call) => JSON.stringify(call.input).includes('approved'),
  ...settings,
});

/** The events that come within a moment. */
async function readSome(chat, after) {
  const events = [];
  for await (const event of chat.events({ after, signal: AbortSignal.timeout(150) })) events.push(event);
  return events;
}

process.on('message', ({ name, id, method, args }) => {
  const chat = host.conversation(id);
  (method === 'events' ? readSome(chat, ...args) : chat[method](...args)).then(
    (value) => process.send({ name, value }),
    (error) => process.send({ name, error: error.message }),
  );
});
process.on('disconnect', () => process.exit());
process.send({ name: 'ready' });
