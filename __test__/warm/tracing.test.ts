import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { context, propagation, trace } from '@opentelemetry/api';
import { NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { ClaudeSDKClient, createPool, prewarm, startup } from 'claude-agent-native';
import { createHost } from 'claude-agent-native/host';
import type { MockScript } from 'claude-agent-native/testing';
import { expect, onTestFinished, test } from 'vitest';
import { collect, startModel } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { deferred } from '../support/prompts.js';
import { bash, toolResults } from '../support/replies.js';

new NodeTracerProvider().register();

/** A CLI's options that export to a receiver of the test's, and a way to make the spans that its turns should join. */
async function setUp(script: MockScript = () => 'Hi') {
  const spans: { name: string; traceId: string; parentSpanId?: string; startTimeUnixNano: string }[] = [];
  const receiver = createServer(async (request, response) => {
    const { resourceSpans = [] } = (await json(request)) as any;
    spans.push(...resourceSpans.flatMap((it: any) => it.scopeSpans).flatMap((it: any) => it.spans));
    response.end('{}');
  });
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void receiver.close().closeAllConnections());
  const model = await startModel(script);
  const env = {
    ...model.env,
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    CLAUDE_CODE_ENHANCED_TELEMETRY_BETA: '1',
    OTEL_TRACES_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`,
  };
  const names = new Map<string, string>();
  const within = <T>(name: string, work: () => T) =>
    trace.getTracer('test').startActiveSpan(name, { root: true }, (span) => {
      names.set(`${span.spanContext().traceId}/${span.spanContext().spanId}`, name);
      return work();
    });
  /** The parent of each turn, in order of time. */
  const parents = () =>
    spans
      .filter(({ name }) => name === 'claude_code.interaction')
      .sort((a, b) => Number(a.startTimeUnixNano) - Number(b.startTimeUnixNano))
      .map(({ traceId, parentSpanId }) => (parentSpanId ? names.get(`${traceId}/${parentSpanId}`) : 'none'));
  const options = { env, cwd: tempProject(), allowedTools: ['Bash'] };
  return {
    options,
    requests: model.requests,
    within,
    turns: () => expect.poll(parents, { timeout: 20_000 }),
  };
}

test("a pool's turns are in their callers' traces, and not in that of whoever made the pool", async () => {
  const { options, within, turns } = await setUp();
  await using pool = within('start', () => createPool({ size: 2, concurrency: 1, options }));
  await collect(pool.query('Outside any span'));
  await Promise.all(['a', 'b'].map((name) => within(name, () => pool.run({ prompt: name }))));
  await turns().toEqual(['none', 'a', 'b']);
});

test('so are those of startup() and prewarm()', async () => {
  const { options, within, turns } = await setUp();
  const [warm, spare] = await within('start', () =>
    Promise.all([startup({ options }), prewarm({ options })]),
  );
  await collect(within('a', () => warm.query('Go')));
  await collect(within('b', () => spare.claim({ prompt: 'Go', options: { cwd: options.cwd } })));
  await turns().toEqual(['a', 'b']);
});

test("a client's queued prompts keep their callers' traces and baggage, and the app's own env survives", async () => {
  const asked = deferred();
  const { options, requests, within, turns } = await setUp(async ({ toolResults }) => {
    await asked.promise;
    return toolResults.length > 0 ? 'Done' : bash('echo "[$BAGGAGE]"');
  });
  const client = new ClaudeSDKClient(options);
  onTestFinished(() => client.disconnect());
  await within('start', () => client.connect());
  await client.applyFlagSettings({ env: { MINE: 'kept' } });
  const tenant = propagation.setBaggage(
    context.active(),
    propagation.createBaggage({ tenant: { value: 'a' } }),
  );
  await context.with(tenant, () => within('a', () => client.query('One')));
  await within('b', () => client.query('Two'));
  await client.query('Three');
  asked.resolve();
  for (let turn = 0; turn < 3; turn++) await collect(client.receiveResponse());

  expect(toolResults(requests).map(({ text }) => text)).toEqual(['[tenant=a]', '[]', '[]']);
  expect(await client.getSettings()).toMatchObject({ effective: { env: { MINE: 'kept' } } });
  await client.disconnect();
  await turns().toEqual(['a', 'b', 'none']);
});

test("a host's turns are in the traces of their send()", async () => {
  const asked = deferred();
  const { options, within, turns } = await setUp(() => asked.promise.then(() => 'Hi'));
  const host = await within('start', () => createHost({ dir: tempProject(), options: async () => options }));
  onTestFinished(() => host.close({ graceMs: 0 }));
  const chat = host.conversation('chat');
  await chat.send('One');
  await within('a', () => chat.send('Two'));
  await within('b', () => chat.send('Three'));
  asked.resolve();
  let ended = 0;
  for await (const { type } of chat.events()) if (type === 'turn_end' && ++ended === 3) break;
  await host.close();
  await turns().toEqual(['none', 'a', 'b']);
});
