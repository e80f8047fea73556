import type { BetaStopReason, BetaUsage } from '@anthropic-ai/sdk/resources/beta/messages';
import { stockAnswer, type MockRequest } from './request.js';

/** A failure of the Messages API. */
export interface MockApiError {
  /** The HTTP status, such as 401, 429, 500 or 529. */
  status: number;
  /** Defaults to the standard phrase for `status`. */
  message?: string;
  /** Headers of the response, such as `retry-after`. An error in mid-stream is too late for them. */
  headers?: Record<string, string>;
}

/** A piece of a reply. Its fields are played in the order in which they are declared here. */
export interface MockPart {
  /** Pauses for this long. `Infinity` waits until the CLI hangs up. */
  delayMs?: number;
  thinking?: string;
  text?: string;
  /** Calls the tool of this name. The CLI really runs it. */
  tool?: string;
  /** The input of `tool`. Defaults to `{}`. */
  input?: Record<string, unknown>;
  /** The id of the call of `tool`. Defaults to a new one. */
  id?: string;
  /** A content block of the Messages API, sent as it is: `redacted_thinking`, say, or `server_tool_use`. */
  block?: { type: string; [field: string]: unknown };
  /** Why the reply ends. Defaults to `tool_use` if it calls a tool, and otherwise to `end_turn`. */
  stopReason?: BetaStopReason;
  /** The API's `stop_details`, such as the category of a refusal. */
  stopDetails?: Record<string, unknown>;
  /** The reply's token counts, from which the CLI works out its cost. Those left out are estimated. */
  usage?: Partial<BetaUsage>;
  /** Fails the request: with an HTTP error, or with an error event once content has been sent. */
  error?: MockApiError;
}

/** One model response. A string is text. An array is played in order, so it can call tools in parallel. */
export type MockReply = string | MockPart | readonly (string | MockPart)[];

/** Computes a reply from the request. */
export type MockResponder = (request: MockRequest) => MockReply | Promise<MockReply>;

/** A list with one entry for each request, or one function that answers them all. */
export type MockReplies = readonly (MockReply | MockResponder)[] | MockResponder;

/** The replies of the main loop, or those of each kind of request. */
export type MockScript =
  | MockReplies
  | {
      main?: MockReplies;
      /** Shared by all subagents, in order of arrival. A function can tell parallel ones apart. */
      subagent?: MockReplies;
      /** Titles, compaction and the CLI's other errands. By default each gets a bland, valid answer. */
      side?: MockReplies;
    };

const kinds = ['main', 'subagent', 'side'] as const;

const stopReasons = Object.keys({
  end_turn: 0,
  tool_use: 0,
  max_tokens: 0,
  stop_sequence: 0,
  pause_turn: 0,
  refusal: 0,
  compaction: 0,
  server_timeout: 0,
  model_context_window_exceeded: 0,
  schema_enforcement_failed: 0,
} satisfies Record<BetaStopReason, 0>);

const fieldChecks: Record<keyof MockPart, [expected: string, accepts: (value: unknown) => boolean]> = {
  delayMs: ['a number, 0 or more', (value) => typeof value === 'number' && value >= 0],
  thinking: ['a string', isString],
  text: ['a string', isString],
  tool: ['a string', isString],
  input: ['an object', isRecord],
  id: ['a string', isString],
  block: ['an object with a type', (value) => isRecord(value) && isString(value.type)],
  stopReason: [`one of ${stopReasons.join(', ')}`, (value) => stopReasons.includes(value as string)],
  stopDetails: ['an object', isRecord],
  usage: ["an object with the API's names and whole numbers, such as { input_tokens: 100 }", isUsage],
  error: ['an object with a status from 400 to 599, and headers that are strings', isApiError],
};

/** Hands out a script's replies, one for each request. */
export class Script {
  readonly #replies: Partial<Record<MockRequest['kind'], MockReplies>>;
  readonly #asked = { main: 0, subagent: 0, side: 0 };
  readonly #lastError: Partial<Record<MockRequest['kind'], MockApiError>> = {};

  constructor(script: MockScript) {
    this.#replies = isReplies(script) ? { main: script } : script;
    if (!isRecord(this.#replies as unknown)) {
      throw new TypeError('mockModel: the script must be an array, a function or { main, subagent, side }');
    }
    for (const [kind, replies] of Object.entries(this.#replies)) checkReplies(kind, replies);
  }

  async replyTo(request: MockRequest): Promise<MockPart[]> {
    const { kind } = request;
    if (kind === 'side' && !this.#replies.side) return [{ text: stockAnswer(request) }];
    const replies = this.#replies[kind] ?? [];
    const index = this.#asked[kind]++;
    const step = typeof replies === 'function' ? replies : replies[index];
    if (step === undefined) {
      // The CLI answers some errors by asking again in another way. It should meet the same error.
      if (this.#lastError[kind]) return [{ error: this.#lastError[kind] }];
      const message = `mockModel: the script ran out: it has no reply for ${kind} request ${index + 1}`;
      // Only the main loop's errors reach the test: the CLI carries on after the others.
      if (kind !== 'main') throw new Error(message);
      return [{ error: { status: 500, message } }];
    }
    const parts = toParts(typeof step === 'function' ? await step(request) : step, `${kind}[${index}]`);
    this.#lastError[kind] = parts.find((part) => part.error)?.error;
    return parts;
  }

  /** The places of the replies that no request has reached, such as `main[2]`. */
  unused(): string[] {
    return kinds.flatMap((kind) => {
      const replies = this.#replies[kind];
      if (!Array.isArray(replies)) return [];
      return replies.map((_, index) => `${kind}[${index}]`).slice(this.#asked[kind]);
    });
  }
}

function checkReplies(kind: string, replies: MockReplies | undefined): void {
  if (!kinds.some((known) => known === kind)) {
    throw new TypeError(`mockModel: the script has an unknown key "${kind}"; it takes ${kinds.join(', ')}`);
  }
  if (replies === undefined || typeof replies === 'function') return;
  if (!isReplies(replies)) throw new TypeError(`mockModel: ${kind} must be an array or a function`);
  for (const [index, step] of replies.entries()) {
    if (typeof step !== 'function') toParts(step, `${kind}[${index}]`);
  }
}

export function toParts(reply: MockReply, place: string): MockPart[] {
  return [reply].flat().map((part) => (typeof part === 'string' ? { text: part } : checkPart(part, place)));
}

function checkPart(part: MockPart, place: string): MockPart {
  const refuse = (reason: string): never => {
    throw new TypeError(`mockModel: reply ${place} ${reason}`);
  };
  if (!isRecord(part as unknown)) refuse('must be a string, an object or an array of those');
  for (const [field, value] of Object.entries(part)) {
    if (!Object.hasOwn(fieldChecks, field)) {
      refuse(`has an unknown field "${field}"; it takes ${Object.keys(fieldChecks).join(', ')}`);
    }
    const [expected, accepts] = fieldChecks[field as keyof MockPart];
    if (value !== undefined && !accepts(value)) refuse(`has a bad "${field}"; it must be ${expected}`);
  }
  if (part.tool === undefined && (part.input ?? part.id) !== undefined)
    refuse('has "input" or "id" but no "tool"');
  return part;
}

function isReplies(value: unknown): value is MockReplies {
  return Array.isArray(value) || typeof value === 'function';
}

function isString(value: unknown): boolean {
  return typeof value === 'string';
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isApiError(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const { status, headers = {} } = value;
  const isFailure = typeof status === 'number' && Number.isInteger(status) && status >= 400 && status <= 599;
  return isFailure && isRecord(headers) && Object.values(headers).every(isString);
}

/** The API keeps adding fields, so only the likely slips are refused: `inputTokens`, and a count that isn't one. */
function isUsage(value: unknown): boolean {
  const fits = ([name, count]: [string, unknown]): boolean =>
    name.endsWith('_tokens')
      ? count == null || (Number.isSafeInteger(count) && (count as number) >= 0)
      : typeof count !== 'number';
  return isRecord(value) && Object.entries(value).every(fits);
}
