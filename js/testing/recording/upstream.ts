// Turns what the upstream answered into the parts of a scripted reply.
import type { BetaContentBlock, BetaMessage } from '@anthropic-ai/sdk/resources/beta/messages';
import { errorTypes } from '../model/response.js';
import type { MockApiError, MockPart } from '../model/script.js';
import type { Exchange } from './file.js';

export interface Answer {
  status: number;
  headers: Headers;
  /** As much of the body as came before the CLI hung up. */
  chunks: Uint8Array[];
}

type Outcome = Omit<Exchange, 'request'>;
type ErrorBody = { error?: { type?: string; message?: string } } | undefined;

/** The only headers that change what the CLI does next. */
const RETRY_HEADERS = ['retry-after', 'retry-after-ms', 'x-should-retry'];

/** Anthropic's client knows how each kind of block is streamed. It is a peer, so only a recorder loads it. */
export function loadClient(): typeof import('@anthropic-ai/sdk/lib/BetaMessageStream') &
  typeof import('@anthropic-ai/sdk/streaming') {
  return { ...require('@anthropic-ai/sdk/lib/BetaMessageStream'), ...require('@anthropic-ai/sdk/streaming') };
}

export async function outcomeOf(answer: Answer | undefined): Promise<Outcome> {
  if (!answer) return { reply: [], interrupted: true };
  const body = Buffer.concat(answer.chunks).toString();
  if (answer.status >= 400) return { reply: [{ error: errorOf(answer, body) }] };
  if (answer.headers.get('content-type')?.startsWith('text/event-stream')) return readEvents(body);
  return { reply: partsOf(JSON.parse(body)) };
}

async function readEvents(body: string): Promise<Outcome> {
  const { BetaMessageStream, Stream } = loadClient();
  const events = Stream.fromSSEResponse(new Response(body), new AbortController());
  const stream = BetaMessageStream.fromReadableStream(events.toReadableStream());
  let content: BetaContentBlock[] = [];
  stream.on('streamEvent', (_, message) => (content = message.content));
  try {
    return { reply: partsOf(await stream.finalMessage()) };
  } catch (thrown) {
    const { error } = (thrown as { error?: ErrorBody }).error ?? {};
    const reply = content.map(partOf);
    if (!error) return { reply, interrupted: true };
    const [status = 500] = Object.entries(errorTypes).find(([, type]) => type === error.type) ?? [];
    return { reply: [...reply, { error: { status: Number(status), message: error.message } }] };
  }
}

function errorOf({ status, headers }: Answer, body: string): MockApiError {
  const kept = [...headers].filter(([name]) => RETRY_HEADERS.includes(name));
  // A gateway may answer with a page.
  const isJson = headers.get('content-type')?.includes('json');
  const message = isJson ? (JSON.parse(body) as ErrorBody)?.error?.message : undefined;
  return { status, message, headers: kept.length > 0 ? Object.fromEntries(kept) : undefined };
}

function partsOf({ content, stop_reason, stop_details, usage }: BetaMessage): MockPart[] {
  const isUsual = stop_reason === (content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn');
  const ending = isUsual
    ? {}
    : { stopReason: stop_reason ?? undefined, stopDetails: stop_details ?? undefined };
  const counts = Object.entries(usage).filter(([name, value]) => value || /^(in|out)put_tokens$/.test(name));
  return [...content.map(partOf), { ...(ending as MockPart), usage: Object.fromEntries(counts) }];
}

/** Ids of calls and signatures are left out: they differ each time, and a replay makes its own. */
function partOf(block: BetaContentBlock): MockPart {
  if (block.type === 'text' && !block.citations?.length) return { text: block.text };
  if (block.type === 'thinking') return { thinking: block.thinking };
  if (block.type === 'tool_use') return { tool: block.name, input: block.input as Record<string, unknown> };
  return { block: { ...block } };
}
