// A chat page on a conversation host. The part to copy is host/server.ts, with host/page.html.
// This file only runs that server, and kills it on request, to show what survives a crash.
import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

let port = process.env.PORT ?? '0';

async function start(): Promise<ChildProcess> {
  const server = fork(new URL('host/server.ts', import.meta.url), { env: { ...process.env, PORT: port } });
  const failed = once(server, 'exit').then(() => Promise.reject(new Error('The server did not start')));
  [port] = await Promise.race([once(server, 'message'), failed]);
  return server;
}

async function stop(server: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (server.kill(signal)) await once(server, 'exit');
}

let server = await start();
console.log(`Open http://127.0.0.1:${port}/`);
console.log('Press Enter here to kill the server and start it again, or Ctrl-D to stop.');

for await (const _line of createInterface({ input: process.stdin })) {
  await stop(server, 'SIGKILL');
  server = await start();
  console.log('Killed, and started again.');
}
await stop(server, 'SIGTERM');
