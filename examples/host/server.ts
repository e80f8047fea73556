// A chat backend. It keeps no state of its own: conversations, streams and approvals are the host's.
// It has one user. A real one must check, in route(), that the conversation belongs to whoever asks.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { ClaudeSDKError } from 'claude-agent-native';
import { type Conversation, type ConversationEvent, createHost } from 'claude-agent-native/host';

const page = await readFile(new URL('page.html', import.meta.url));

const host = await createHost({
  dir: '.chats', // or `redis: new Redis(url)`, and then run as many of these servers as you like
  options: () => ({ tools: ['Read', 'Glob', 'Grep', 'Bash'] }),
  needsApproval: (call) => call.name === 'Bash',
});

/** What the page is told. Whole messages would show it paths and the contents of files. */
function viewOf(event: ConversationEvent): object | undefined {
  if (event.type === 'approval')
    return { type: 'approval', callId: event.call.id, command: event.call.input.command };
  if (event.type === 'answer')
    return { type: 'answer', callId: event.callId, behavior: event.answer.behavior };
  if (event.type === 'turn_end') {
    if (event.error) console.error(event.error);
    return { type: 'end', status: event.status, costUsd: event.costUsd };
  }
  const { message } = event;
  if (!('parent_tool_use_id' in message) || message.parent_tool_use_id) return;
  if (message.type === 'user' && typeof message.message.content === 'string' && !message.isSynthetic) {
    return { type: 'prompt', text: message.message.content };
  }
  if (message.type === 'stream_event' && message.event.type === 'content_block_delta') {
    return message.event.delta.type === 'text_delta'
      ? { type: 'token', text: message.event.delta.text }
      : undefined;
  }
  const block = message.type === 'assistant' && !message.error ? message.message.content[0] : undefined;
  if (block?.type === 'text') return { type: 'text', text: block.text };
  if (block?.type === 'tool_use' && block.name !== 'Bash') return { type: 'tool', text: block.name };
}

/** A browser that loses the stream asks again by itself, with the last id that it saw. */
async function stream(
  chat: Conversation,
  after: string | undefined,
  response: ServerResponse,
): Promise<void> {
  const gone = new AbortController();
  response.on('close', () => gone.abort());
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  response.write('retry: 500\n\n');
  for await (const event of chat.events({ after, signal: gone.signal })) {
    const view = viewOf(event);
    if (!view) continue;
    // As JSON, the data has no line break that could start an event of its own.
    const data = JSON.stringify({ ...view, promptId: event.promptId });
    if (!response.write(`id: ${event.id}\ndata: ${data}\n\n`))
      await once(response, 'drain', gone).catch(() => {});
  }
}

const actions = new Map<string, (chat: Conversation, body: Record<string, string>) => Promise<unknown>>([
  ['/send', (chat, { text, id }) => chat.send(text, { id })],
  // The answer is made here: one from the page could grant rules or change the command.
  ['/approve', (chat, { callId }) => chat.answer(callId, { behavior: 'allow' })],
  ['/deny', (chat, { callId }) => chat.answer(callId, { behavior: 'deny', message: 'The user said no.' })],
  ['/stop', (chat) => chat.interrupt()],
  ['/wake', (chat) => chat.wake()],
  ['/delete', (chat) => chat.delete()],
]);

async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { headers, method } = request;
  const { pathname, searchParams } = new URL(request.url!, `http://${address}`);
  const chat = (): Conversation => host.conversation(searchParams.get('chat') ?? '');
  const action = method === 'POST' ? actions.get(pathname) : undefined;
  if (pathname === '/') {
    response
      .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'x-frame-options': 'DENY' })
      .write(page);
  } else if (headers.host !== address || headers['sec-fetch-site'] !== 'same-origin') {
    // A prompt costs money and an approval runs a command, so no other site may send one.
    response.writeHead(403);
  } else if (pathname === '/chats') {
    const chats = [];
    for await (const info of host.conversations()) chats.push(info);
    response.write(JSON.stringify(chats));
  } else if (pathname === '/events')
    await stream(chat(), headers['last-event-id'] as string | undefined, response);
  else if (action) await action(chat(), (await json(request)) as Record<string, string>);
  else response.writeHead(404);
}

const server = createServer((request, response) => {
  route(request, response)
    .catch((error: unknown) => {
      console.error(error);
      response.statusCode = error instanceof ClaudeSDKError ? 503 : 400;
    })
    .finally(() => response.end());
});
await once(server.listen(Number(process.env.PORT ?? 0), '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;
const address = `127.0.0.1:${port}`;
process.send?.(port);

await Promise.race(['SIGTERM', 'SIGINT', 'disconnect'].map((ending) => once(process, ending)));
await host.close();
process.exit();
