// Every conversation is saved. List them, read one, and pick it up again.
import { getSessionMessages, listSessions, query, renameSession } from 'claude-agent-native';

async function ask(prompt: string, resume?: string): Promise<string> {
  let sessionId = '';
  for await (const message of query({ prompt, options: { resume } })) {
    if (message.type === 'result' && message.subtype === 'success') {
      console.log(`> ${prompt}\n${message.result}`);
      sessionId = message.session_id;
    }
  }
  return sessionId;
}

const dir = process.cwd();
const sessionId = await ask('For this chat only: our shop is called Kettle & Co.');
await renameSession(sessionId, 'Naming the shop', { dir });
await ask('What is our shop called?', sessionId);

for (const session of await listSessions({ dir })) {
  const messages = await getSessionMessages(session.sessionId, { dir });
  console.log(`Saved: "${session.summary}", ${messages.length} messages`);
}

// A compaction sums up the earlier turns for the model. A chat page still wants them.
await ask('/compact', sessionId);
for (const includeCompacted of [false, true]) {
  const [first] = await getSessionMessages(sessionId, { dir, includeCompacted });
  console.log(
    `includeCompacted: ${includeCompacted} starts with`,
    JSON.stringify(first?.message).slice(0, 100),
  );
}
