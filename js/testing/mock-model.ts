import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createEnvironment, type MockEnv } from './environment.js';
import { describeRequest, stockAnswer, type MockRequest } from './request.js';
import { countTokens, ReplyWriter, sendError, sendJson, type MockModelOptions } from './response.js';
import { Script, type MockScript } from './script.js';

/** A scripted model, listening on 127.0.0.1. */
export interface MockModel extends AsyncDisposable {
  /** Points the CLI at this model, with a dummy key and a home folder of its own. */
  readonly env: MockEnv;
  /** Every request so far, in order of arrival. */
  readonly requests: readonly MockRequest[];
  /** Stops the server and removes the home folder. Rejects with the first error that a reply function threw. */
  close(): Promise<void>;
}

/**
 * Starts a stand-in for the Messages API that plays `script`. The CLI, its tools and your hooks all run
 * for real against it, with no key and no network.
 *
 * @example
 * const model = await mockModel([{ tool: 'Bash', input: { command: 'ls' } }, 'All done.']);
 * for await (const message of query({ prompt: 'List the files', options: { env: model.env } })) console.log(message);
 * await model.close();
 */
export async function mockModel(script: MockScript, options: MockModelOptions = {}): Promise<MockModel> {
  const replies = new Script(script);
  const pace = checkOptions(options);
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
    const isStock = request.kind === 'side' && !replies.covers('side');
    const parts = isStock ? [{ text: stockAnswer(request) }] : await replies.replyTo(request);
    await new ReplyWriter(response, request, pace).play(parts);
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
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
    await rm(env.HOME, { recursive: true, force: true, maxRetries: 5 });
    // Taken out, so that a second call is harmless.
    const thrown = failures.splice(0);
    if (thrown.length > 0) throw thrown[0];
  }

  return { env, requests, close, [Symbol.asyncDispose]: close };
}

function checkOptions({ deltaLength = 12, deltaDelayMs = 0 }: MockModelOptions): Required<MockModelOptions> {
  if (!Number.isSafeInteger(deltaLength) || deltaLength < 1) {
    throw new TypeError('mockModel: deltaLength must be a whole number, 1 or more');
  }
  if (typeof deltaDelayMs !== 'number' || !(deltaDelayMs >= 0)) {
    throw new TypeError('mockModel: deltaDelayMs must be a number, 0 or more');
  }
  return { deltaLength, deltaDelayMs };
}
