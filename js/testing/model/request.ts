import type { IncomingHttpHeaders } from 'node:http';
import type { BetaContentBlockParam, MessageCreateParams } from '@anthropic-ai/sdk/resources/beta/messages';

/** The outcome of a tool call, as the model is told it. */
export interface MockToolResult {
  /** The id of the call. */
  id: string;
  /** The tool's name. */
  tool: string;
  text: string;
  isError: boolean;
}

/** One request that reached the model. */
export interface MockRequest {
  /** Who asked: the agent's main loop, a subagent, or the CLI on an errand such as a title or compaction. */
  kind: 'main' | 'subagent' | 'side';
  /** Set for a subagent. */
  agentId?: string;
  /** How many replies this conversation already holds: 0 in its first request. */
  turn: number;
  model: string;
  /** The system prompt. */
  system: string;
  /** The names of the tools on offer. Tools that load on demand are missing until they are loaded. */
  tools: string[];
  /** The last text of the last user message that has any. Context that the CLI adds is left out. */
  prompt: string;
  /** The results of the previous reply's tool calls, in the order of the calls. */
  toolResults: MockToolResult[];
  /** All the text of the conversation: prompts, CLAUDE.md and other context, replies and tool results. */
  text: string;
  /** The body of the Messages API request, as sent. */
  body: MessageCreateParams;
  headers: IncomingHttpHeaders;
  /** Aborts if the CLI hangs up before the reply is complete. */
  signal: AbortSignal;
}

type Message = MessageCreateParams['messages'][number];
type Block<Type> = Extract<BetaContentBlockParam, { type: Type }>;
export type Content = string | readonly { type: string }[] | undefined;

/** How to know each of the CLI's errands, and an answer that satisfies it. */
const errands: { matches(body: MessageCreateParams, prompt: string): boolean; answer: string }[] = [
  {
    matches: (_, prompt) => prompt.startsWith('CRITICAL: Respond with TEXT ONLY'),
    answer: '<summary>A scripted conversation.</summary>',
  },
  { matches: (_, prompt) => prompt.startsWith('[SUGGESTION MODE'), answer: 'run the tests' },
  { matches: (body) => asksFor(body, 'title'), answer: '{"title":"Scripted session"}' },
  // A hook of type "prompt".
  { matches: (body) => asksFor(body, 'ok'), answer: '{"ok":true,"reason":"Scripted approval"}' },
  // The WebSearch and WebFetch tools each ask a model to do their reading.
  {
    matches: (body) => body.tools?.[0]?.type?.startsWith('web_search') ?? false,
    answer: 'Scripted search results.',
  },
  {
    matches: (_, prompt) => prompt.startsWith('\nWeb page content:'),
    answer: 'A scripted summary of the page.',
  },
  // The probe of a model that is being switched to.
  { matches: (body) => body.max_tokens === 1, answer: 'OK' },
];

export function describeRequest(
  body: MessageCreateParams,
  headers: IncomingHttpHeaders,
  signal: AbortSignal,
): MockRequest {
  const agentId = headers['x-claude-code-agent-id']?.toString();
  const prompt = lastPrompt(body.messages);
  const isErrand = errands.some((errand) => errand.matches(body, prompt));
  return {
    kind: isErrand ? 'side' : agentId ? 'subagent' : 'main',
    agentId,
    turn: body.messages.filter((message) => message.role === 'assistant').length,
    model: body.model,
    system: textOf(body.system),
    tools: toolNames(body),
    prompt,
    toolResults: latestCalls(body.messages).map(([{ id, name }, { content, is_error }]) => ({
      id,
      tool: name,
      text: withoutReminder(textOf(content)),
      isError: is_error ?? false,
    })),
    text: body.messages.map((message) => textOf(message.content)).join('\n'),
    body,
    headers,
    signal,
  };
}

/** What a side request is told when the script leaves those to us. */
export function stockAnswer({ body, prompt }: MockRequest): string {
  return errands.find((errand) => errand.matches(body, prompt))?.answer ?? 'OK';
}

function asksFor(body: MessageCreateParams, property: string): boolean {
  return !body.tools?.length && Object.hasOwn(body.output_config?.format?.schema.properties ?? {}, property);
}

function toolNames({ tools = [] }: MessageCreateParams): string[] {
  const names = tools.flatMap((tool) => ('name' in tool ? [tool.name] : []));
  return names.filter((name) => name !== 'DeferredToolPlaceholder');
}

function lastPrompt(messages: Message[]): string {
  const texts = messages
    .filter((message) => message.role === 'user')
    .flatMap((message) => blocksOf(message.content))
    .flatMap((block) => (block.type === 'text' ? [block.text] : []));
  return texts.findLast((text) => !text.startsWith('<system-reminder>')) ?? '';
}

/** The last reply's tool calls with their results, in the order of the calls: parallel ones finish in any order. */
export function latestCalls(messages: Message[]): [Block<'tool_use'>, Block<'tool_result'>][] {
  const lastReply = messages.findLastIndex((message) => message.role === 'assistant');
  const blocks = messages.slice(Math.max(lastReply, 0)).flatMap((message) => blocksOf(message.content));
  const results = blocks.filter((block) => block.type === 'tool_result');
  const calls = blocks.filter((block) => block.type === 'tool_use');
  return calls.flatMap((call) => {
    const result = results.find(({ tool_use_id }) => tool_use_id === call.id);
    return result ? [[call, result]] : [];
  });
}

/** For some models, the CLI appends context of its own to the last tool result. */
export function withoutReminder(text: string): string {
  return text.replace(/\n\n<system-reminder>.*<\/system-reminder>$/s, '');
}

export function blocksOf(content: Content): readonly BetaContentBlockParam[] {
  return typeof content === 'string'
    ? [{ type: 'text', text: content }]
    : ((content ?? []) as BetaContentBlockParam[]);
}

function textOf(content: Content): string {
  return blocksOf(content)
    .flatMap((block) => {
      if (block.type === 'text') return [block.text];
      return block.type === 'tool_result' ? [textOf(block.content)] : [];
    })
    .join('\n');
}
