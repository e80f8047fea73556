// Opens a host and says when it has served a first read. Then it looks at every conversation, and waits to be killed.
import { createHost } from 'claude-agent-native/host';

const host = await createHost({ dir: process.argv[2] });
await host.conversation('conversation-1').pending();
process.send('open');

for await (const { id } of host.conversations()) await host.conversation(id).pending();
globalThis.gc();
process.send('idle');
process.on('disconnect', () => host.close());
