// A chat in the terminal. Type "interrupt" at any time, "new" for a fresh conversation, or "exit".
import { createInterface } from 'node:readline';
import { ClaudeSDKClient } from 'claude-agent-native';

await using client = new ClaudeSDKClient({ includePartialMessages: true, tools: ['Read', 'Glob', 'Grep'] });
await client.connect();
console.log('Ask something, or type: interrupt, new, exit');

let turns = 0;

async function answer(prompt: string): Promise<void> {
  await client.query(prompt);
  process.stdout.write(`[Turn ${++turns}] Claude: `);
  for await (const message of client.receiveResponse()) {
    if (message.type === 'stream_event') {
      const { event } = message;
      if (event.type === 'content_block_delta' && event.delta.type === 'text_delta') {
        process.stdout.write(event.delta.text);
      }
    } else if (message.type === 'result') {
      const reason = message.terminal_reason ?? message.subtype;
      console.log(!message.is_error ? '' : reason.startsWith('aborted') ? ' (interrupted)' : ` (${reason})`);
    }
  }
}

async function startOver(): Promise<void> {
  await client.connect();
  turns = 0;
  console.log('Started a new conversation.');
}

// Other lines wait their turn in this chain, which leaves the loop free to read an "interrupt".
let work = Promise.resolve();
for await (const line of createInterface({ input: process.stdin })) {
  const command = line.trim().toLowerCase();
  if (command === 'exit') break;
  if (command === 'interrupt') await client.interrupt();
  else if (command === 'new') work = work.then(startOver);
  else if (command !== '') work = work.then(() => answer(line));
}
await work;
process.stdin.destroy();
console.log(`Goodbye. Turns in this conversation: ${turns}`);
