// Each turn lands in the trace of the call that gave its prompt, though one process serves them all.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { trace } from '@opentelemetry/api';
import { NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { ClaudeSDKClient } from 'claude-agent-native';

type Export = { resourceSpans?: { scopeSpans: { spans: { name: string; traceId: string }[] }[] }[] };

// A stand-in for your collector.
const requests = new Map<string, string>();
await using collector = createServer(async (request, response) => {
  const { resourceSpans = [] } = (await json(request)) as Export;
  for (const { name, traceId } of resourceSpans.flatMap((it) => it.scopeSpans).flatMap((it) => it.spans)) {
    console.log(`${name} is in the trace of ${requests.get(traceId)}`);
  }
  response.end('{}');
});
await once(collector.listen(0, '127.0.0.1'), 'listening');

new NodeTracerProvider().register();
await using client = new ClaudeSDKClient({
  env: {
    ...process.env,
    CLAUDE_CODE_ENABLE_TELEMETRY: '1',
    CLAUDE_CODE_ENHANCED_TELEMETRY_BETA: '1',
    OTEL_TRACES_EXPORTER: 'otlp',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
  },
});
await client.connect();

for (const name of ['request 1', 'request 2']) {
  await trace.getTracer('shop').startActiveSpan(name, async (span) => {
    requests.set(span.spanContext().traceId, name);
    await client.query('Say hello in one word.');
    for await (const message of client.receiveResponse()) if (message.type === 'result') span.end();
  });
}
