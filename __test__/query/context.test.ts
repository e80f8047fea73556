import { AsyncLocalStorage } from 'node:async_hooks';
import { fileURLToPath } from 'node:url';
import { type Context, context, createContextKey, propagation, ROOT_CONTEXT } from '@opentelemetry/api';
import { createSdkMcpServer, type Options, prewarm, query, startup, tool } from 'claude-agent-native';
import { expect, onTestFinished, test } from 'vitest';
import { collect, runAgent, startModel } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { userMessage } from '../support/prompts.js';
import { bash, toolResults } from '../support/replies.js';
import { Wiretap } from '../support/wiretap.js';

test('every callback runs in the async context of the call that sent its prompt', async () => {
  const storage = new AsyncLocalStorage<string>();
  const survey = fileURLToPath(new URL('../support/eliciting-server.js', import.meta.url));
  const replies = [{ tool: 'mcp__shared__who' }, { tool: 'mcp__survey__ask' }, 'Done'];
  const { env } = await startModel(({ turn }) => replies[turn]!);
  const cwd = tempProject();

  const seen = new Set<string>();
  const note = (what: string) => void seen.add(`${what} in ${storage.getStore()}`);
  // Made in a context of its own, and shared by all three queries.
  const who = tool('who', 'Notes the context', {}, async () => (note('tool'), { content: [] }));
  const shared = storage.run('server', () => createSdkMcpServer({ name: 'shared', tools: [who] }));
  const optionsOf = (name: string): Options => ({
    env,
    cwd,
    mcpServers: { shared, survey: { command: process.execPath, args: [survey], alwaysLoad: true } },
    canUseTool: async () => (note(`${name} canUseTool`), { behavior: 'allow' }),
    hooks: {
      // The CLI reports this failure on stderr.
      Stop: [{ hooks: [async () => (note(`${name} hook`), Promise.reject(new Error('For stderr')))] }],
    },
    onElicitation: async () => (note(`${name} onElicitation`), { action: 'cancel' }),
    stderr: () => note(`${name} stderr`),
  });
  async function* promptOf(name: string) {
    note(`${name} prompt`);
    yield userMessage('Go');
  }

  await using warm = await storage.run('earlier', () => startup({ options: optionsOf('warm') }));
  await using spare = await storage.run('earlier', () => prewarm({ options: optionsOf('spare') }));
  const queries = [
    storage.run('cold', () => query({ prompt: promptOf('cold'), options: optionsOf('cold') })),
    storage.run('warm', () => warm.query(promptOf('warm'))),
    storage.run('spare', () => spare.claim({ prompt: promptOf('spare'), options: { cwd } })),
  ];
  await storage.run('reader', () => Promise.all(queries.map(collect)));

  const expected = ['cold', 'warm', 'spare'].flatMap((name) => [
    `tool in ${name}`,
    ...['prompt', 'canUseTool', 'hook', 'onElicitation', 'stderr'].map(
      (what) => `${name} ${what} in ${name}`,
    ),
  ]);
  expect([...seen].sort()).toEqual(expected.sort());
});

test('so does onUserDialog, with a custom spawner', async () => {
  const storage = new AsyncLocalStorage<string>();
  const tap = new Wiretap();
  const ask = async () => {
    tap.ask('dialog', { subtype: 'request_user_dialog', dialog_kind: 'any', payload: {} });
    await tap.until(() => tap.answersTo('dialog')[0]);
    return 'Done';
  };
  await storage.run('caller', () =>
    runAgent({
      script: [() => storage.run('model', ask)],
      options: {
        spawnClaudeCodeProcess: tap.spawn,
        onUserDialog: async () => ({ behavior: 'completed', result: storage.getStore() }),
      },
    }),
  );
  expect(tap.answersTo('dialog')).toMatchObject([{ response: { result: 'caller' } }]);
});

test('the OpenTelemetry context reaches the CLI, and is active in callbacks', async () => {
  const storage = new AsyncLocalStorage<Context>();
  const key = createContextKey('traceparent');
  context.setGlobalContextManager({
    active: () => storage.getStore() ?? ROOT_CONTEXT,
    with: (active, run) => storage.run(active, run as () => never),
    disable: () => storage.disable(),
  } as Parameters<typeof context.setGlobalContextManager>[0]);
  propagation.setGlobalPropagator({
    inject(active, carrier, setter) {
      setter.set(carrier, 'traceparent', active.getValue(key) as string);
      setter.set(carrier, 'baggage', 'from=propagator');
    },
    extract: (active) => active,
    fields: () => ['traceparent', 'baggage'],
  });
  onTestFinished(() => (context.disable(), propagation.disable()));

  const traceparent = `00-${'ab'.repeat(16)}-${'cd'.repeat(8)}-01`;
  let inCallback: unknown;
  const { requests } = await context.with(ROOT_CONTEXT.setValue(key, traceparent), () =>
    runAgent({
      script: [bash('printenv TRACEPARENT BAGGAGE'), 'Done'],
      options: {
        env: { BAGGAGE: 'from=options' },
        canUseTool: async () => ((inCallback = context.active().getValue(key)), { behavior: 'allow' }),
      },
    }),
  );
  expect(toolResults(requests)).toMatchObject([{ text: `${traceparent}\nfrom=options` }]);
  expect(inCallback).toBe(traceparent);
});
