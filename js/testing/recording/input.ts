// What matters in a request: the part that a recording keeps, and a replay compares.
import { createHash } from 'node:crypto';
import { blocksOf, latestCalls, withoutReminder, type Content, type MockRequest } from '../model/request.js';

/** What a request adds to its conversation. The rest was compared when it was new. */
export interface Input {
  turn: number;
  system?: string;
  /** CLAUDE.md files and rules. */
  instructions?: string;
  toolResults?: { tool: string; isError?: true; text: string }[];
  prompt?: string;
}

const REMINDER = '<system-reminder>';
const INSTRUCTIONS = /^<system-reminder>\nCodebase and user instructions.*?\n\n(.*)\n<\/system-reminder>/s;

/** Requests with the same key follow one another. */
export function conversationKey({ kind, agentId, headers }: MockRequest): string {
  return `${kind} ${headers['x-claude-code-session-id']} ${agentId}`;
}

/** `isFirst` is for a conversation's first request, which in a resumed one is not at turn 0. */
export function inputOf({ kind, turn, body, system }: MockRequest, isFirst: boolean): Input {
  const lastReply = body.messages.findLastIndex(({ role }) => role === 'assistant');
  const added = body.messages
    .slice(lastReply + 1)
    .flatMap(({ role, content }) => (role === 'user' ? blocksOf(content) : []));
  const texts = added.filter(({ type }) => type !== 'tool_result').map((block) => describe([block]));
  const toolResults = resultsOf(body);
  return {
    turn,
    // The first line holds the CLI's version and a digest.
    system:
      (isFirst && kind !== 'side' && system.replace(/^x-anthropic-billing-header:.*\n?/, '')) || undefined,
    instructions: texts.flatMap((text) => INSTRUCTIONS.exec(text)?.[1] ?? []).join('\n') || undefined,
    toolResults: toolResults.length > 0 ? toolResults : undefined,
    prompt: texts.filter((text) => !text.startsWith(REMINDER)).join('\n') || undefined,
  };
}

/** In the order of the calls. Identical calls can swap their results, so theirs are sorted. */
function resultsOf({ messages }: MockRequest['body']): NonNullable<Input['toolResults']> {
  const byCall = new Map<string, NonNullable<Input['toolResults']>>();
  for (const [{ name, input }, { content, is_error }] of latestCalls(messages)) {
    const key = JSON.stringify([name, input]);
    const result = { tool: name, isError: is_error || undefined, text: withoutReminder(describe(content)) };
    byCall.set(key, [...(byCall.get(key) ?? []), result]);
  }
  return [...byCall.values()].flatMap((same) => same.sort((a, b) => a.text.localeCompare(b.text, 'en')));
}

/** Text as it is, and a digest of each image or document. */
function describe(content: Content): string {
  const digest = (source: unknown): string =>
    createHash('sha256').update(JSON.stringify(source)).digest('hex').slice(0, 12);
  return blocksOf(content)
    .map((block) => {
      if (block.type === 'text') return block.text;
      return 'source' in block ? `[${block.type} ${digest(block.source)}]` : `[${block.type}]`;
    })
    .join('\n');
}

/** The form in which inputs are compared and shown. Line ends and spaces before them don't count. */
export function linesOf({ turn, system, instructions, toolResults = [], prompt }: Input): string[] {
  const sections: [string, string | undefined][] = [
    ['turn', String(turn)],
    ['system prompt', system],
    ['instructions', instructions],
    ...toolResults.map(({ tool, isError, text }): [string, string] => [
      `${tool} ${isError ? 'error' : 'result'}`,
      text,
    ]),
    ['prompt', prompt],
  ];
  return sections.flatMap(
    ([name, text]) => text?.split('\n').map((line) => `${name}: ${line}`.trimEnd()) ?? [],
  );
}
