// The HTTP side of a mock model, whatever gives its replies.
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createEnvironment, type MockEnv } from './environment.js';
import { describeRequest, type MockRequest } from './request.js';
import { countTokens, sendError, sendJson } from './response.js';

/** A scripted model, listening on 127.0.0.1. */
export interface MockModel extends AsyncDisposable {
  /** Points the CLI at this model, with a dummy key and a home folder of its own. */
  readonly env: MockEnv;
  /** Every request so far, in order of arrival. */
  readonly requests: readonly MockRequest[];
  /** Stops the server and removes the home folder. Rejects with the first thing that should fail the test. */
  close(): Promise<void>;
}

export interface Responder {
  /** What this throws fails the request, and then `close()`. */
  respond(request: MockRequest, response: ServerResponse, env: MockEnv): Promise<void>;
  /** Called once, after the last request, unless one has failed. */
  finish(): void | Promise<void>;
}

export async function serve(responder: Responder): Promise<MockModel> {
  const requests: MockRequest[] = [];
  const failures: unknown[] = [];

  async function answer(
    incoming: IncomingMessage,
    response: ServerResponse,
    signal: AbortSignal,
  ): Promise<void> {
    const route = `${incoming.method} ${incoming.url?.split('?')[0]}`;
    if (route === 'POST /v1/messages/count_tokens') {
      return sendJson(response, 200, { input_tokens: countTokens(await json(incoming)) });
    }
    if (route !== 'POST /v1/messages') {
      return sendError(response, { status: 404, message: `mockModel does not serve ${route}` });
    }
    const request = describeRequest((await json(incoming)) as MockRequest['body'], incoming.headers, signal);
    requests.push(request);
    await responder.respond(request, response, env);
  }

  const server = createServer((incoming, response) => {
    const hangUp = new AbortController();
    response.on('close', () => response.writableFinished || hangUp.abort());
    answer(incoming, response, hangUp.signal).catch((error: unknown) => {
      if (hangUp.signal.aborted || incoming.errored) return;
      failures.push(error);
      sendError(response, { status: 500, message: `mockModel could not reply: ${String(error)}` });
    });
  });
  // The CLI must never find that we closed an idle connection: it is told not to retry.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const env = await createEnvironment(`http://127.0.0.1:${port}`).catch((error: unknown) => {
    server.close();
    throw error;
  });

  async function close(): Promise<void> {
    if (!server.listening) return;
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
    await rm(env.HOME, { recursive: true, force: true, maxRetries: 5 });
    if (failures.length > 0) throw failures[0];
    await responder.finish();
  }

  return { env, requests, close, [Symbol.asyncDispose]: close };
}
