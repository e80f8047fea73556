// Streams an agent's answer to a web page, as server-sent events.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createPool, type SDKMessage } from 'claude-agent-native';

const page = await readFile(new URL('sse-server/page.html', import.meta.url));
await using pool = createPool({
  size: 2,
  options: { tools: ['Read', 'Glob', 'Grep'], includePartialMessages: true, verbatimPrompts: true },
});

/** The page gets text and tool names. Whole messages would show it paths and the contents of files. */
function eventFor(message: SDKMessage): [name: string, data: string] | undefined {
  if (message.type !== 'stream_event' || message.parent_tool_use_id) return;
  const { event } = message;
  if (event.type === 'content_block_delta' && event.delta.type === 'text_delta')
    return ['text', event.delta.text];
  if (event.type === 'content_block_start' && event.content_block.type === 'tool_use') {
    return ['tool', event.content_block.name];
  }
}

async function answer(prompt: string, response: ServerResponse): Promise<void> {
  // As JSON, the data has no line break that could start an event of its own.
  const send = (name: string, data: string): boolean =>
    response.write(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  try {
    const query = pool.query(prompt);
    response.on('close', () => query.close());
    for await (const message of query) {
      const event = eventFor(message);
      if (event) send(...event);
    }
    send('end', 'Done');
  } catch (error) {
    console.error(error);
    send('end', 'Failed');
  }
  response.end();
}

function route(request: IncomingMessage, response: ServerResponse): void {
  const [path, search] = request.url!.split('?');
  const prompt = new URLSearchParams(search).get('prompt');
  // A question costs money and reads files, so no other site may ask one.
  const isOurs = request.headers.host === host && request.headers['sec-fetch-site'] === 'same-origin';
  if (path === '/') response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  else if (path !== '/answer' || !prompt) response.writeHead(404).end();
  else if (!isOurs) response.writeHead(403).end();
  else void answer(prompt, response);
}

const server = createServer(route).listen(Number(process.env.PORT ?? 0), '127.0.0.1');
await once(server, 'listening');
const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
console.log(`Open http://${host}/ and press Ctrl-D here to stop.`);

await once(process.stdin.resume(), 'end');
server.close();
server.closeAllConnections();
