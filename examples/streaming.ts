// Prints the answer as it is written.
import { query } from 'claude-agent-native';

let deltas = 0;

for await (const message of query({
  prompt: 'In two sentences: why keep prices in whole cents?',
  options: { includePartialMessages: true },
})) {
  if (message.type !== 'stream_event') continue;
  const { event } = message;
  if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') {
    process.stdout.write(event.delta.text);
    deltas += 1;
  }
}

console.log(`\n(${deltas} deltas)`);
