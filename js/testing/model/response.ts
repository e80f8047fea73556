import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { STATUS_CODES, type ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MockRequest } from './request.js';
import type { MockApiError, MockPart } from './script.js';

/** How replies are streamed. */
export interface Pace {
  /** How many characters each delta carries. Defaults to 12, a few tokens. */
  deltaLength?: number;
  /** The pause before each delta. Defaults to 0. */
  deltaDelayMs?: number;
}

type Block = NonNullable<MockPart['block']>;

/** The API's published types. Any other 4xx is that of a 400, and any other 5xx that of a 500. */
export const errorTypes: Record<number, string> = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  409: 'conflict_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  500: 'api_error',
  504: 'timeout_error',
  529: 'overloaded_error',
};

const toolCallForm = [{ input: {} }, 'input_json_delta', 'partial_json'] as const;
/** The fields of a block that start empty, then the type and field of its deltas. The API sends other blocks whole. */
const streamedForms = new Map<string, readonly [empty: object, deltaType: string, field: string]>([
  ['thinking', [{ thinking: '', signature: '' }, 'thinking_delta', 'thinking']],
  ['text', [{ text: '' }, 'text_delta', 'text']],
  ['tool_use', toolCallForm],
  ['server_tool_use', toolCallForm],
  ['mcp_tool_use', toolCallForm],
]);

const longestTimerMs = 2 ** 31 - 1;

/** Writes one reply as the Messages API would: as server-sent events, or whole if the request asks for that. */
export class ReplyWriter {
  readonly #response: ServerResponse;
  readonly #request: MockRequest;
  readonly #options: Required<Pace>;
  readonly #id = newId('msg');
  readonly #blocks: Block[] = [];
  #scriptedUsage: [string, unknown][] = [];

  constructor(response: ServerResponse, request: MockRequest, options: Required<Pace>) {
    this.#response = response;
    this.#request = request;
    this.#options = options;
  }

  /** Rejects with an AbortError if the CLI hangs up first. */
  async play(parts: MockPart[]): Promise<void> {
    const streamed = this.#request.body.stream === true;
    // The first event already has the input's counts.
    this.#scriptedUsage = parts.flatMap((part) => Object.entries(part.usage ?? {}));
    for (const part of parts) {
      await this.#pause(part.delayMs ?? 0);
      for (const block of blocksOf(part)) {
        if (streamed) await this.#streamBlock(block);
        this.#blocks.push(block);
      }
      if (part.error) return sendError(this.#response, part.error);
    }

    const callsTools = this.#blocks.some((block) => block.type === 'tool_use');
    const ending = {
      stop_reason:
        parts.findLast((part) => part.stopReason)?.stopReason ?? (callsTools ? 'tool_use' : 'end_turn'),
      stop_details: parts.findLast((part) => part.stopDetails)?.stopDetails ?? null,
      stop_sequence: null,
    };
    const usage = this.#usage();
    if (!streamed) {
      const message = { ...this.#emptyMessage(), content: this.#blocks, ...ending, usage };
      return sendJson(this.#response, 200, message);
    }
    await this.#emit('message_delta', { delta: ending, usage });
    await this.#emit('message_stop', {});
    this.#response.end();
  }

  async #streamBlock(block: Block): Promise<void> {
    const index = this.#blocks.length;
    const [empty, deltaType, field = ''] = streamedForms.get(block.type) ?? [];
    const content = field === 'partial_json' ? JSON.stringify(block.input) : (block[field] as string);
    await this.#emit('content_block_start', { index, content_block: { ...block, ...empty } });
    for (const piece of pieces(content ?? '', this.#options.deltaLength)) {
      await this.#pause(this.#options.deltaDelayMs);
      await this.#emit('content_block_delta', { index, delta: { type: deltaType, [field]: piece } });
    }
    if (block.type === 'thinking') {
      const delta = { type: 'signature_delta', signature: block.signature };
      await this.#emit('content_block_delta', { index, delta });
    }
    await this.#emit('content_block_stop', { index });
  }

  async #emit(type: string, fields: object): Promise<void> {
    const { signal } = this.#request;
    signal.throwIfAborted();
    // The head goes out with the first event, so that an error before it is a plain HTTP error.
    if (!this.#response.headersSent) {
      this.#response.writeHead(200, { 'content-type': 'text/event-stream', 'request-id': newId('req') });
      this.#response.write(serverEvent('message_start', { message: this.#emptyMessage() }));
    }
    if (!this.#response.write(serverEvent(type, fields))) await once(this.#response, 'drain', { signal });
  }

  async #pause(ms: number): Promise<void> {
    if (ms > 0) await sleep(Math.min(ms, longestTimerMs), undefined, { signal: this.#request.signal });
  }

  #emptyMessage(): object {
    return {
      id: this.#id,
      type: 'message',
      role: 'assistant',
      model: this.#request.model,
      content: [],
      stop_reason: null,
      stop_sequence: null,
      usage: { ...this.#usage(), output_tokens: 1 },
    };
  }

  #usage(): object {
    return {
      input_tokens: countTokens(this.#request.text),
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      output_tokens: countTokens(this.#blocks),
      ...Object.fromEntries(this.#scriptedUsage.filter(([, value]) => value !== undefined)),
    };
  }
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json', 'request-id': newId('req') });
  response.end(JSON.stringify(body));
}

export function sendError(response: ServerResponse, { status, message, headers = {} }: MockApiError): void {
  const error = {
    type: errorTypes[status] ?? errorTypes[status < 500 ? 400 : 500],
    message: message ?? STATUS_CODES[status] ?? 'Overloaded',
  };
  if (response.headersSent) return void response.end(serverEvent('error', { error }));
  for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  sendJson(response, status, { type: 'error', error });
}

/** A rough count, so that usage and cost grow with the conversation. */
export function countTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}

function* blocksOf({ thinking, text, tool, input = {}, id, block }: MockPart): Generator<Block> {
  if (thinking !== undefined) yield { type: 'thinking', thinking, signature: 'c2NyaXB0ZWQ=' };
  if (text !== undefined) yield { type: 'text', text };
  if (tool !== undefined) yield { type: 'tool_use', id: id ?? newId('toolu'), name: tool, input };
  if (block !== undefined) yield block;
}

/** Cuts between code points, as the API does. */
function* pieces(text: string, length: number): Generator<string> {
  for (const [piece] of text.matchAll(new RegExp(`.{1,${length}}`, 'gsu'))) yield piece;
}

function serverEvent(type: string, fields: object): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

function newId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`;
}
