// Passes requests on to a real API, and keeps what was said.
import type { ServerResponse } from 'node:http';
import { messageOf } from '../../common/warn.js';
import { dummyKey, type MockEnv } from '../model/environment.js';
import type { MockRequest } from '../model/request.js';
import type { Responder } from '../model/server.js';
import { writeRecording, type Conversation } from './file.js';
import { conversationKey, inputOf } from './input.js';
import { Placeholders } from './placeholders.js';
import { loadClient, outcomeOf, type Answer } from './upstream.js';

export interface MockRecordOptions {
  /** The API's base URL, such as `https://api.anthropic.com`. */
  upstream: string | URL;
  /** Sent in place of the dummy key in `env`, so neither the CLI nor its tools ever have it. */
  apiKey?: string;
}

interface Call {
  request: MockRequest;
  answer?: Answer;
}

/** These describe one connection, or an encoding that `fetch` undoes. */
const HOP_HEADER = /^(host|connection|keep-alive|content-length|(accept|content|transfer)-encoding)$/;
const KIND_ORDER = ['main', 'subagent', 'side'];

export class Recorder implements Responder {
  readonly #file: string | URL;
  readonly #url: URL;
  readonly #apiKey: string | undefined;
  readonly #placeholders = new Placeholders();
  readonly #conversations = new Map<string, [Call, ...Call[]]>();

  constructor(file: string | URL, options: MockRecordOptions) {
    if (!file || (typeof file !== 'string' && !(file instanceof URL))) {
      throw new TypeError('mockModel.record: file must be a path or a URL');
    }
    const upstream = String(options?.upstream);
    if (!/^https?:\/\/[^@]+$/.test(upstream) || !URL.canParse(upstream)) {
      throw new TypeError('mockModel.record: upstream must be an http or https URL, with no password in it');
    }
    this.#file = file;
    this.#url = new URL(`${upstream.replace(/\/$/, '')}/v1/messages?beta=true`);
    this.#apiKey = options.apiKey?.trim();
    this.#placeholders.addSecret(this.#apiKey ?? '');
    // Fail now, and not once the calls are paid for.
    loadClient();
  }

  async respond(request: MockRequest, response: ServerResponse, env: MockEnv): Promise<void> {
    this.#placeholders.learn(request, env);
    const call: Call = { request };
    const key = conversationKey(request);
    if (!this.#conversations.get(key)?.push(call)) this.#conversations.set(key, [call]);

    const { status, headers, body } = await this.#send(request);
    response.writeHead(status, Object.fromEntries([...headers].filter(([name]) => !HOP_HEADER.test(name))));
    const chunks: Uint8Array[] = [];
    // Part of a stream is part of a reply, where part of any other body is nothing.
    if (request.body.stream && status === 200) call.answer = { status, headers, chunks };
    for await (const chunk of body ?? []) {
      chunks.push(chunk);
      response.write(chunk);
    }
    call.answer = { status, headers, chunks };
    response.end();
  }

  async finish(): Promise<void> {
    // A test that failed before its first request must not wipe out the recording that it had.
    if (this.#conversations.size === 0) return;
    const conversations: Conversation[] = [];
    for (const calls of [...this.#conversations.values()].sort(([a], [b]) => compare(a.request, b.request))) {
      const exchanges: Conversation['exchanges'] = [];
      for (const [index, { request, answer }] of calls.entries()) {
        exchanges.push({
          request: this.#placeholders.conceal(inputOf(request, index === 0), request, 'input'),
          ...this.#placeholders.conceal(await outcomeOf(answer), request, 'reply'),
        });
      }
      conversations.push({ kind: calls[0].request.kind, exchanges });
    }
    await writeRecording(this.#file, conversations);
  }

  async #send(request: MockRequest): Promise<Response> {
    const headers = Object.fromEntries(
      Object.entries(request.headers).filter(([name]) => !HOP_HEADER.test(name)),
    );
    if (this.#apiKey && headers['x-api-key'] === dummyKey) headers['x-api-key'] = this.#apiKey;
    try {
      return await fetch(this.#url, {
        method: 'POST',
        headers: headers as Record<string, string>,
        body: JSON.stringify(request.body),
        signal: request.signal,
        // A redirect would take the key to another host.
        redirect: 'error',
      });
    } catch (error) {
      const reason = messageOf((error as Error).cause ?? error);
      throw new Error(`mockModel: cannot reach ${this.#url.origin}: ${reason}`, { cause: error });
    }
  }
}

/** An order that doesn't depend on which of two parallel conversations started first. */
function compare(a: MockRequest, b: MockRequest): number {
  return KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || a.prompt.localeCompare(b.prompt, 'en');
}
