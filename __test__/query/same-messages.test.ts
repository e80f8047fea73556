import { Readable } from 'node:stream';
import type { SDKMessage } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { onBothSdks, runAgent, type Scenario, type Sdk, startAgent } from '../support/agent.js';
import { userMessage } from '../support/prompts.js';
import { bash, delegate, read, write } from '../support/replies.js';
import { masked } from '../support/same.js';
import { Wiretap } from '../support/wiretap.js';

const text = 'Grüße, 世界 🎉 \u2028 "quoted" \\ \t';

const scenarios: Record<string, (sdk: Sdk) => Scenario> = {
  'thinking, text and file tools, streamed': () => ({
    files: { 'a.txt': text, 'CLAUDE.md': 'Be brief.' },
    script: [
      { thinking: text, text, ...read('a.txt') },
      { tool: 'Edit', input: { file_path: 'a.txt', old_string: '世界', new_string: 'Welt' } },
      write('b.json', '{"__proto__":1,"2":-0}'),
      bash('cat a.txt; exit 2'),
      text,
    ],
    options: { includePartialMessages: true, allowedTools: ['Edit', 'Write', 'Bash'] },
  }),
  'hooks, permissions and an in-process tool': ({ tool, createSdkMcpServer }) => {
    const double = tool(
      'double',
      'Doubles a number',
      { n: z.number().describe('Any number') },
      async ({ n }) => ({
        content: [{ type: 'text', text: String(n * 2) }],
      }),
    );
    return {
      script: [{ tool: 'mcp__maths__double', input: { n: 21 } }, bash('touch x'), write('y', ''), 'Done'],
      options: {
        mcpServers: { maths: createSdkMcpServer({ name: 'maths', tools: [double], alwaysLoad: true }) },
        canUseTool: async (name) =>
          name === 'Bash' ? { behavior: 'deny', message: 'No' } : { behavior: 'allow' },
        hooks: {
          PreToolUse: [
            { matcher: 'Write', hooks: [async () => ({ decision: 'block', reason: 'Read only' })] },
          ],
        },
      },
    };
  },
  'a subagent and structured output, from a streamed prompt': () => ({
    prompt: (async function* () {
      yield userMessage(text);
    })(),
    script: {
      main: [delegate('helper'), { tool: 'StructuredOutput', input: { answer: 42 } }],
      subagent: [bash('echo 42'), 'It is 42'],
    },
    options: {
      agents: { helper: { description: 'Helps', prompt: 'You help.' } },
      outputFormat: {
        type: 'json_schema',
        schema: { type: 'object', properties: { answer: { type: 'number' } } },
      },
    },
  }),
  'an API error': () => ({ script: [{ error: { status: 401 } }] }),
  'the turn limit': () => ({ script: () => bash('echo again'), options: { maxTurns: 1 } }),
};

/** What a run yields, throws and asks of the model, with its ids, times and temporary paths masked. */
async function observe(sdk: Sdk, scenario: Scenario) {
  const { query, model, cwd, requests } = await startAgent({ ...scenario, sdk });
  const messages: SDKMessage[] = [];
  let error: object | undefined;
  try {
    for await (const message of query) messages.push(message);
  } catch (thrown) {
    const { message, errorClass, telemetryMessage } = thrown as Record<string, unknown>;
    error = { message, errorClass, telemetryMessage };
  }

  const sent = requests.map(({ body }) => ({ ...body, metadata: undefined }));
  return masked({ messages, error, sent }, { model, cwd });
}

test.for(Object.keys(scenarios))('both SDKs yield the same: %s', async (name) => {
  const [actual, expected] = await onBothSdks((sdk) => observe(sdk, scenarios[name]!(sdk)));
  expect(expected.messages.at(-1)).toMatchObject({ type: 'result' });
  expect(actual).toEqual(expected);
});

test('unknown messages and fields pass through untouched, in both directions', async () => {
  const unknown = [
    { type: 'hologram', depth: [1, { of: null }], text },
    { type: 'system', subtype: 'weather', sunny: true },
    { type: 'assistant', message: { content: [{ type: 'scent', notes: [] }] }, mood: 'calm' },
  ];
  const prompt = { type: 'user', message: { role: 'user', content: 'Go' }, colour: { of: 'magic' } };
  const tap = new Wiretap();
  const { messages } = await runAgent({
    prompt: Readable.from([prompt]),
    script: [() => (unknown.forEach((message) => tap.say(message)), 'Done')],
    options: { spawnClaudeCodeProcess: tap.spawn },
  });
  expect(messages).toEqual(expect.arrayContaining(unknown));
  expect(tap.sent).toContainEqual(prompt);
});
