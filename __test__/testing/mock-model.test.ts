import { existsSync } from 'node:fs';
import Anthropic from '@anthropic-ai/sdk';
import { run } from 'claude-agent-native';
import { type MockModel, mockModel } from 'claude-agent-native/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  ofSubtype,
  ofType,
  readTurn,
  runAgent,
  runFailingAgent,
  startAgent,
  startModel,
} from '../support/agent.js';
import { deferred, promptStream } from '../support/prompts.js';
import { delegate } from '../support/replies.js';

// Anthropic's own API client is the judge of whether we speak the API.
const clientOf = ({ env }: MockModel) =>
  new Anthropic({
    baseURL: env.ANTHROPIC_BASE_URL,
    apiKey: env.ANTHROPIC_API_KEY,
    authToken: null,
    maxRetries: 0,
  }).messages;
const ask = (content = 'Hello') => ({
  model: 'm',
  max_tokens: 100,
  messages: [{ role: 'user' as const, content }],
});

describe('as an API', () => {
  const reply = [
    { thinking: 'Two things to do', text: 'Grüße 🎉🎉🎉\nand more' },
    { tool: 'Read', input: { file_path: '/a' }, id: 'toolu_a' },
    { tool: 'Ping' },
  ];
  const content = [
    { type: 'thinking', thinking: 'Two things to do', signature: expect.stringMatching(/./) },
    { type: 'text', text: 'Grüße 🎉🎉🎉\nand more' },
    { type: 'tool_use', id: 'toolu_a', name: 'Read', input: { file_path: '/a' } },
    { type: 'tool_use', id: expect.stringMatching(/^toolu_/), name: 'Ping', input: {} },
  ];

  test('a streamed reply and a whole one hold the same blocks', async () => {
    const client = clientOf(await startModel([reply, reply, 'Bye']));
    expect(await client.stream(ask()).finalMessage()).toMatchObject({ content, stop_reason: 'tool_use' });
    expect(await client.create(ask())).toMatchObject({ content, stop_reason: 'tool_use' });
    expect(await client.create(ask())).toMatchObject({ content: [{ text: 'Bye' }], stop_reason: 'end_turn' });
  });

  test('deltas are small and never split a character', async () => {
    const deltas: string[] = [];
    const client = clientOf(await startModel(['a🎉🎉b\nc🎉'], { deltaLength: 2 }));
    await client
      .stream(ask())
      .on('text', (delta) => deltas.push(delta))
      .done();
    expect(deltas).toEqual(['a🎉', '🎉b', '\nc', '🎉']);
  });

  test('a reply can be computed from the request', async () => {
    const client = clientOf(await startModel(async ({ prompt }) => prompt.toUpperCase()));
    expect(await client.create(ask('one'))).toMatchObject({ content: [{ text: 'ONE' }] });
    expect(await client.create(ask('two'))).toMatchObject({ content: [{ text: 'TWO' }] });
  });

  test('a delay holds back what follows it, until the client hangs up', async () => {
    const model = await startModel([['Wait', { delayMs: Infinity }, 'Never']]);
    const stream = clientOf(model).stream(ask());
    const texts: string[] = [];
    stream.on('text', (text) => texts.push(text)).on('abort', () => {});
    await stream.emitted('contentBlock');
    const { signal } = model.requests[0]!;
    const hungUp = deferred();
    signal.addEventListener('abort', () => hungUp.resolve());
    expect(signal.aborted).toBe(false);
    stream.abort();
    await hungUp.promise;
    expect(texts).toEqual(['Wait']);
  });

  test('an error is an HTTP error before content, and an event after it', async () => {
    const client = clientOf(
      await startModel([
        { error: { status: 429, message: 'Slow down' } },
        ['Half', { error: { status: 529 } }],
      ]),
    );
    await expect(client.stream(ask()).done()).rejects.toMatchObject({
      status: 429,
      error: { error: { type: 'rate_limit_error', message: 'Slow down' } },
    });
    const stream = client.stream(ask());
    const text = stream.emitted('text');
    await expect(stream.done()).rejects.toThrow('overloaded_error');
    expect(await text).toContain('Half');
  });

  test('an error that ends the script is repeated', async () => {
    const client = clientOf(await startModel([{ error: { status: 400, message: 'Bad' } }]));
    await expect(client.create(ask())).rejects.toThrow('Bad');
    await expect(client.create(ask())).rejects.toThrow('Bad');
  });

  test('usage, stop reasons and raw blocks are the same streamed and whole', async () => {
    const blocks = [
      { type: 'redacted_thinking', data: 'opaque' },
      { type: 'server_tool_use', id: 'srvtoolu_a', name: 'web_search', input: { query: 'teapots' } },
      { type: 'web_search_tool_result', tool_use_id: 'srvtoolu_a', content: [] },
    ];
    const usage = { input_tokens: 7, output_tokens: 9, cache_read_input_tokens: 11 };
    const client = clientOf(
      await startModel(() => [...blocks.map((block) => ({ block })), { usage, stopReason: 'pause_turn' }]),
    );
    const expected = { content: blocks, usage, stop_reason: 'pause_turn' };
    expect(await client.stream(ask()).finalMessage()).toMatchObject(expected);
    expect(await client.create(ask())).toMatchObject(expected);
  });

  test.each([
    [409, 'conflict_error'],
    [422, 'invalid_request_error'],
    [503, 'api_error'],
    [504, 'timeout_error'],
  ])('status %i has the type %s', async (status, type) => {
    const client = clientOf(await startModel([{ error: { status } }]));
    await expect(client.create(ask())).rejects.toMatchObject({ status, error: { error: { type } } });
  });

  test('counting tokens uses no reply', async () => {
    const model = await startModel(['First']);
    expect((await clientOf(model).countTokens(ask())).input_tokens).toBeGreaterThan(0);
    expect(await clientOf(model).create(ask())).toMatchObject({ content: [{ text: 'First' }] });
    expect(model.requests).toHaveLength(1);
  });
});

describe('set-up and close', () => {
  test('the environment holds nothing of the host but its PATH', async () => {
    vi.stubEnv('ANTHROPIC_AUTH_TOKEN', 'host-secret');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { env } = await startModel([]);
    const shared = Object.keys(env).filter(
      (name) => env[name] === process.env[name] && !name.startsWith('CLAUDE_CODE_'),
    );
    expect(shared).toEqual(
      process.platform === 'win32' ? ['PATH', 'PATHEXT', 'SystemRoot', 'ComSpec'] : ['PATH'],
    );
    expect(env.ANTHROPIC_BASE_URL).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  test('close ends open requests, removes the home folder, and can be repeated', async () => {
    const asked = deferred();
    const model = await mockModel(() => (asked.resolve(), { delayMs: Infinity }));
    const pending = clientOf(model)
      .create(ask())
      .catch((error) => error);
    await asked.promise;
    expect(existsSync(model.env.CLAUDE_CONFIG_DIR)).toBe(true);
    await model.close();
    expect(await pending).toBeInstanceOf(Anthropic.APIConnectionError);
    expect(existsSync(model.env.HOME)).toBe(false);
    await model.close();
  });

  test('what a reply function throws fails the request, and then close', async () => {
    const failure = new Error('Unexpected prompt');
    const model = await mockModel(() => Promise.reject(failure));
    await expect(clientOf(model).create(ask())).rejects.toThrow('Unexpected prompt');
    await expect(model.close()).rejects.toBe(failure);
  });

  test('failOnUnused names the replies that nothing asked for', async () => {
    const model = await mockModel({ main: ['One', 'Two'], subagent: ['Three'] }, { failOnUnused: true });
    await clientOf(model).create(ask());
    await expect(model.close()).rejects.toThrow('no request came for main[1], subagent[0]');
    await clientOf(await startModel(['Used'], { failOnUnused: true })).create(ask());
  });

  test.each([
    ['Hello', 'must be an array, a function or'],
    [{ subagents: [] }, 'unknown key "subagents"'],
    [{ main: 'Hello' }, 'main must be an array or a function'],
    [['ok', 42], 'reply main[1] must be a string'],
    [[{ toolUse: 'Bash' }], 'unknown field "toolUse"'],
    [[{ tool: 'Bash', input: 'ls' }], 'bad "input"'],
    [[{ input: {} }], 'no "tool"'],
    [[{ error: { status: 200 } }], 'bad "error"'],
    [[{ error: { status: 429, headers: { 'retry-after': 1 } } }], 'bad "error"'],
    [[{ stopReason: 'length' }], 'one of end_turn'],
    [[{ usage: { inputTokens: 1 } }], 'bad "usage"'],
    [[{ block: {} }], 'bad "block"'],
    [[{ delayMs: NaN }], 'bad "delayMs"'],
  ])('the script %j is refused', async (script, reason) => {
    const error = await mockModel(script as never).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TypeError);
    expect(error.message).toContain(reason);
  });

  test('bad options are refused', async () => {
    await expect(mockModel([], { deltaLength: 0 })).rejects.toThrow('deltaLength');
    await expect(mockModel([], { deltaDelayMs: -1 })).rejects.toThrow('deltaDelayMs');
  });
});

describe('under the real CLI', () => {
  test('main, subagent and side requests each get their own replies', async () => {
    const { requests, result } = await runAgent({
      prompt: 'Look around',
      script: {
        main: [
          [
            { tool: 'Agent', input: { description: 'Help', prompt: 'Count', run_in_background: false } },
            { tool: 'Bash', input: { command: 'echo parallel' } },
          ],
          ({ toolResults }) => `Bash said ${toolResults[1]!.text}`,
        ],
        subagent: ['Three'],
      },
      options: {
        settings: { hooks: { Stop: [{ hooks: [{ type: 'prompt', prompt: 'Is the work done?' }] }] } },
      },
    });
    expect(requests).toMatchObject([
      { kind: 'main', turn: 0, prompt: 'Look around', toolResults: [], agentId: undefined },
      { kind: 'subagent', turn: 0, prompt: 'Count', agentId: expect.any(String) },
      {
        kind: 'main',
        turn: 1,
        toolResults: [
          { tool: 'Agent', text: expect.stringContaining('Three'), isError: false },
          { tool: 'Bash', text: 'parallel', isError: false },
        ],
      },
      { kind: 'side' },
    ]);
    expect(result).toMatchObject({ result: 'Bash said parallel' });
  });

  test("the CLI's errands get valid answers, and use no reply of the main loop", async () => {
    const { prompt, send } = promptStream();
    const { query, requests } = await startAgent({
      prompt,
      script: [{ tool: 'WebSearch', input: { query: 'teapots' } }, 'Found some'],
      options: { allowedTools: ['WebSearch'] },
    });
    send('Search');
    expect((await readTurn(query)).at(-1)).toMatchObject({ result: 'Found some' });
    expect(await query.generateSessionTitle('A search for teapots')).toBe('Scripted session');
    expect(requests.map(({ kind }) => kind)).toEqual(['main', 'side', 'main', 'side']);
  });

  test('a side request can be scripted', async () => {
    const { requests } = await runAgent({
      script: {
        main: [{ tool: 'WebSearch', input: { query: 'teapots' } }, 'Done'],
        side: ['Teapots are brown'],
      },
      options: { allowedTools: ['WebSearch'] },
    });
    expect(requests.at(-1)!.toolResults[0]!.text).toContain('Teapots are brown');
  });

  test('scripted usage is what the result counts', async () => {
    const usage = { input_tokens: 1000, output_tokens: 200, cache_read_input_tokens: 30 };
    const { result } = await runAgent({ script: [{ text: 'Hi', usage }] });
    expect(result.usage).toMatchObject(usage);
  });

  test('the CLI goes on after max_tokens, and fails on a refusal', async () => {
    const { result } = await runAgent({ script: [{ text: 'Cut sh', stopReason: 'max_tokens' }, 'ort'] });
    expect(result).toMatchObject({ result: 'ort' });
    const { messages } = await runFailingAgent({ script: () => ({ stopReason: 'refusal' }) });
    expect(ofType(messages, 'result')).toMatchObject([{ is_error: true, stop_reason: 'refusal' }]);
  });

  test('the CLI obeys retry-after', async () => {
    const { messages, result } = await runAgent({
      script: [{ error: { status: 429, headers: { 'retry-after': '1' } } }, 'Through'],
      options: { env: { CLAUDE_CODE_MAX_RETRIES: '1' } },
    });
    // On its own, it would wait about half as long.
    expect(ofSubtype(messages, 'api_retry')[0]!.retry_delay_ms).toBeGreaterThanOrEqual(1000);
    expect(result).toMatchObject({ result: 'Through' });
  });

  test("a subagent's script that runs out fails close, though the run succeeds", async () => {
    const model = await mockModel({ main: [delegate('general-purpose'), 'Done'], subagent: [] });
    const { text } = await run({ prompt: 'Go', options: { env: model.env, cwd: model.env.HOME } });
    await expect(model.close()).rejects.toThrow('it has no reply for subagent request 1');
    expect(text).toBe('Done');
  });

  test('a script that runs out ends the query with an error that says so', async () => {
    const { error, messages } = await runFailingAgent({
      script: [{ tool: 'Bash', input: { command: 'echo hi' } }],
    });
    expect(String(error)).toContain('the script ran out: it has no reply for main request 2');
    expect(ofType(messages, 'result')).toMatchObject([{ is_error: true }]);
  });
});
