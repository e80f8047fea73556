// A process that is already started answers sooner.
import { setTimeout as sleep } from 'node:timers/promises';
import { createPool, type Query, query } from 'claude-agent-native';

const prompt = 'Say hello in one word.';
const options = { tools: [] };

async function time(label: string, start: () => Query): Promise<void> {
  const began = performance.now();
  let waited: number | undefined;
  for await (const message of start()) {
    waited ??= Math.round(performance.now() - began);
    if (message.type === 'result' && message.subtype === 'success') {
      console.log(`${label}: ${message.result} (first message after ${waited} ms)`);
    }
  }
}

await time('cold', () => query({ prompt, options }));

await using pool = createPool({ size: 1, options });
// A server would be waiting for its first request.
await sleep(1000);
await time('warm', () => pool.query(prompt));
