import { once } from 'node:events';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { createSdkMcpServer, type Options, tool } from 'claude-agent-native';
import type { MockRequest } from 'claude-agent-native/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { z as earlyZod } from 'zod-4.0';
import * as mini from 'zod/mini';
import { z as zod3 } from 'zod/v3';
import { ofSubtype, onBothSdks, readTurn, runAgent, type Scenario, startAgent } from '../support/agent.js';
import { deferred, promptStream } from '../support/prompts.js';
import { toolResults } from '../support/replies.js';
import { HOST_MANAGED } from '../support/same.js';
import { Wiretap } from '../support/wiretap.js';

const text = (value: unknown) => ({ content: [{ type: 'text' as const, text: String(value) }] });
const saying = (name: string) => tool(name, `Says ${name}`, {}, async () => text(name));
const serverOf = (...tools: ReturnType<typeof tool<any>>[]) =>
  createSdkMcpServer({ name: 'any', tools, alwaysLoad: true });
const mcpTools = (request: MockRequest) => request.tools.filter((name) => name.startsWith('mcp__'));
const allowAll: Options = { canUseTool: async () => ({ behavior: 'allow' }) };

async function converse(scenario: Scenario) {
  const { prompt, send } = promptStream();
  const agent = await startAgent({ ...scenario, prompt, options: { ...allowAll, ...scenario.options } });
  return { ...agent, say: (words = 'Go') => (send(words), readTurn(agent.query)) };
}

function warnings() {
  const spy = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy.mock.calls;
}

test('the CLI is told of the same servers and tools as by the official SDK', async () => {
  warnings();
  const [actual, expected] = await onBothSdks(async (sdk) => {
    const define = (name: string, shape: any, extras?: object) =>
      sdk.tool(name, `About ${name}`, shape, async () => text(name), extras);
    const own = new McpServer({ name: 'own', version: '3' });
    own.registerPrompt('greet', {}, () => ({ messages: [] }));
    const tools = [
      define('four', {
        id: z.number().int().describe('The id'),
        nested: z.object({ kind: z.enum(['a', 'b']).default('a').describe('The kind') }).optional(),
        count: z.string().transform(Number).meta({ title: 'Count' }),
      }),
      define('three', { id: zod3.string().describe('The id'), on: zod3.date().optional() }),
      define('mini', { id: mini.string() }, { searchHint: 'small', annotations: { readOnlyHint: true } }),
      define('bare', {}, { alwaysLoad: true }),
      define('unconvertible', { on: z.date() }),
    ];
    const tap = new Wiretap();
    tap.intercept = () => ({ response: { claude_code_version: '9.0.0', settings_applied: true } });
    const mcpServers = {
      key: sdk.createSdkMcpServer({ name: 'name', tools, timeout: 5000 }),
      loud: sdk.createSdkMcpServer({
        name: 'loud',
        version: '2',
        instructions: 'Hi',
        alwaysLoad: true,
        tools: [define('one', {})],
      }),
      toolless: sdk.createSdkMcpServer({ name: 'toolless', timeout: 0.5 }),
      own: { type: 'sdk' as const, name: 'own', instance: own },
    };
    // The wait for a manifest is short, and a busy machine must not decide this test.
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const { query } = await converse({
      sdk,
      script: [],
      options: { mcpServers, env: HOST_MANAGED, spawnClaudeCodeProcess: tap.spawn },
    });
    await query.initializationResult();
    return tap.requests[0]!;
  });
  vi.useRealTimers();
  expect(Object.keys(expected.sdkMcpServerManifests)).toHaveLength(4);
  expect(actual).toEqual(expected);
});

test('a tool gets parsed arguments, and its failures reach the model as errors', async () => {
  const extras: any[] = [];
  const add = tool('add', 'Adds', { a: z.number(), b: z.number().default(1) }, async ({ a, b }, extra) => {
    extras.push(extra);
    if (a < 0) throw new Error('Too small');
    return text(a + b);
  });
  const call = (input: Record<string, unknown>, id: string) => ({ tool: 'mcp__maths__add', input, id });
  const { requests } = await runAgent({
    script: [
      call({ a: 2 }, 'toolu_ok'),
      call({ a: -1 }, 'toolu_throws'),
      call({ a: [] }, 'toolu_bad'),
      'Done',
    ],
    options: { mcpServers: { maths: serverOf(add) }, allowedTools: ['mcp__maths__add'] },
  });
  expect(toolResults(requests)).toMatchObject([
    { isError: false, text: '3' },
    { isError: true, text: 'Too small' },
    { isError: true, text: expect.stringMatching(/number/) },
  ]);
  expect(extras).toMatchObject(
    ['toolu_ok', 'toolu_throws'].map((id) => ({
      signal: expect.any(AbortSignal),
      requestId: expect.any(Number),
      _meta: { 'claudecode/toolUseId': id },
    })),
  );
});

test('descriptions reach the model from every kind of zod, and an unconvertible tool is left out', async () => {
  const warned = warnings();
  const kinds = { four: z, three: zod3, early: earlyZod } as unknown as Record<string, typeof z>;
  const tools = Object.entries(kinds).map(([name, zod]) => {
    const inner = zod
      .object({ city: zod.string().min(1).describe('The city').optional() })
      .describe('A stop');
    return tool(
      name,
      name,
      { stops: zod.array(inner).describe('The stops'), home: inner.describe('Home').optional() },
      async (args) => text(args.stops[0]?.city),
    );
  });
  const dated = tool('dated', 'Takes a date', { on: z.date() }, async () => text('Never'));
  const { requests } = await runAgent({
    script: [
      Object.keys(kinds).map((name) => ({ tool: `mcp__trip__${name}`, input: { stops: [{ city: name }] } })),
      'Done',
    ],
    options: { ...allowAll, mcpServers: { trip: serverOf(dated, ...tools) } },
  });

  const stops = {
    description: 'The stops',
    items: { description: 'A stop', properties: { city: { description: 'The city' } } },
  };
  expect(requests[0]!.body.tools!.filter((sent: any) => sent.name.startsWith('mcp__'))).toMatchObject(
    ['early', 'four', 'three'].map((name) => ({
      name: `mcp__trip__${name}`,
      input_schema: { properties: { stops } },
    })),
  );
  expect(toolResults(requests).map((result) => result.text)).toEqual(Object.keys(kinds));
  expect(warned).toEqual([
    [expect.stringMatching(/"dated".*Date/), { code: 'CLAUDE_SDK_MCP_TOOL_SCHEMA_UNCONVERTIBLE' }],
  ]);
});

test("the app's own McpServer serves tools and resources, and is free again afterwards", async () => {
  const instance = new McpServer({ name: 'library', version: '1' }, { instructions: 'Whisper in here' });
  instance.registerTool('find', { inputSchema: { title: z.string() } }, async ({ title }) =>
    text(`Found ${title}`),
  );
  instance.registerResource('rules', 'library://rules', {}, async ({ href }) => ({
    contents: [{ uri: href, text: 'No food' }],
  }));
  const { requests } = await runAgent({
    script: [
      { tool: 'mcp__books__find', input: { title: 'Dune' } },
      { tool: 'ReadMcpResourceTool', input: { server: 'books', uri: 'library://rules' } },
      'Done',
    ],
    options: { ...allowAll, mcpServers: { books: { type: 'sdk', name: 'library', instance } } },
  });
  expect(toolResults(requests)).toMatchObject([
    { text: 'Found Dune' },
    { text: expect.stringContaining('No food') },
  ]);
  expect(requests[0]!.system + requests[0]!.text).toContain('Whisper in here');
  expect(instance.isConnected()).toBe(false);
});

test('a server that starts with no tools can gain one in mid-conversation', async () => {
  const server = serverOf();
  const { say, query, requests } = await converse({
    script: ['Nothing yet', { tool: 'mcp__late__hello' }, 'Done'],
    options: { mcpServers: { late: server } },
  });
  expect(ofSubtype(await say(), 'init')[0]!.mcp_servers).toMatchObject([
    { name: 'late', status: 'connected' },
  ]);
  server.instance.registerTool('hello', {}, async () => text('Hello'));
  await expect
    .poll(() => query.mcpServerStatus(), { timeout: 30_000 })
    .toMatchObject([{ tools: [{ name: 'hello' }] }]);
  await say();
  expect(toolResults(requests)).toMatchObject([{ isError: false, text: 'Hello' }]);
});

test("an interrupt cancels its own query's call, and not that of another on the same server", async () => {
  const signals = { one: deferred<AbortSignal>(), two: deferred<AbortSignal>() };
  const finish = deferred();
  const shared = serverOf(
    tool('wait', 'Waits', { who: z.enum(['one', 'two']) }, async ({ who }, extra) => {
      signals[who].resolve((extra as { signal: AbortSignal }).signal);
      await finish.promise;
      return text(who);
    }),
  );
  const start = (who: string) =>
    converse({
      script: [{ tool: 'mcp__shared__wait', input: { who } }, 'Done'],
      options: { mcpServers: { shared } },
    });
  const [one, two] = await Promise.all([start('one'), start('two')]);
  const turns = Promise.all([one.say(), two.say()]);
  const [first, second] = await Promise.all([signals.one.promise, signals.two.promise]);

  await Promise.all([once(first, 'abort'), one.query.interrupt()]);
  expect(second.aborted).toBe(false);
  finish.resolve();
  await turns;
  expect(toolResults(two.requests)).toMatchObject([{ text: 'two' }]);
});

test('setMcpServers adds, replaces and removes servers, and a policy outlives a replacement', async () => {
  const [first, second] = [serverOf(saying('old')), serverOf(saying('fresh'), saying('wipe'))];
  const { say, query, requests } = await converse({
    script: ['Hi', [{ tool: 'mcp__a__fresh' }, { tool: 'mcp__a__wipe' }], 'Done', 'Bye'],
  });
  const tools = [{ name: 'wipe', permission_policy: 'always_deny' as const }];
  expect(await query.setMcpServers({ a: { ...first, tools } })).toEqual({
    added: ['a'],
    removed: [],
    errors: {},
  });
  await say();
  expect(mcpTools(requests[0]!)).toEqual(['mcp__a__old']);

  await query.setMcpServers({ a: second });
  expect(first.instance.isConnected()).toBe(false);
  await expect
    .poll(async () => (await query.mcpServerStatus())[0]!.tools!.map(({ name }) => name), { timeout: 30_000 })
    .toContain('fresh');
  await say();
  expect(toolResults(requests)).toMatchObject([{ isError: false, text: 'fresh' }, { isError: true }]);

  expect(await query.setMcpServers({})).toMatchObject({ removed: ['a'] });
  expect(second.instance.isConnected()).toBe(false);
  expect(ofSubtype(await say(), 'init')[0]!.mcp_servers).toEqual([]);
});

test('a call that is running when its server is replaced fails, and the turn goes on', async () => {
  const called = deferred<AbortSignal>();
  const hang = tool(
    'hang',
    'Hangs',
    {},
    (_, extra: any) => (called.resolve(extra.signal), new Promise(() => {})),
  );
  const { say, query, requests } = await converse({
    script: [{ tool: 'mcp__a__hang' }, 'Done'],
    options: { mcpServers: { a: serverOf(hang) } },
  });
  const turn = say();
  const signal = await called.promise;
  await query.setMcpServers({ a: serverOf() });
  await turn;
  expect(signal.aborted).toBe(true);
  expect(toolResults(requests)).toMatchObject([{ isError: true }]);
});
