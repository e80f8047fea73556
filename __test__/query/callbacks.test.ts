import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { Options } from 'claude-agent-native';
import * as native from 'claude-agent-native';
import { expect, test } from 'vitest';
import { onBothSdks, readTurn, runAgent, type Sdk, startAgent } from '../support/agent.js';
import { deferred, promptStream } from '../support/prompts.js';
import { bash, toolResults } from '../support/replies.js';
import { type Frame, Wiretap } from '../support/wiretap.js';

const shown = { title: 'Title', display_name: 'Name', description: 'More', from_the_future: 1 };

/** Requests with every field, which no one run of the CLI sends. */
const calls: Record<string, Frame> = {
  can_use_tool: {
    tool_name: 'Bash',
    input: { command: 'ls' },
    tool_use_id: 'toolu_1',
    permission_suggestions: [{ type: 'setMode', mode: 'plan', destination: 'session' }],
    blocked_path: '/srv',
    decision_reason: 'Outside',
    decision_reason_type: 'rule',
    agent_id: 'agent',
    mcp_server: { name: 'shop', source: 'sdk' },
    matched_ask_rule: { source: 'userSettings', tool_name: 'Bash', rule_content: 'ls' },
    default_to_no: true,
    non_blocking: true,
    auto_mode_unchecked: true,
    suppress_always_allow_rule: true,
    requires_user_interaction: true,
    ...shown,
  },
  hook_callback: { callback_id: 'hook_0', input: { hook_event_name: 'Stop' }, tool_use_id: 'toolu_1' },
  elicitation: {
    mcp_server_name: 'shop',
    message: 'Which?',
    mode: 'url',
    url: 'http://127.0.0.1/form',
    elicitation_id: 'form',
    requested_schema: { type: 'object' },
    ...shown,
  },
  request_user_dialog: { dialog_kind: 'undeclared', payload: { a: 1 }, tool_use_id: 'toolu_1', ...shown },
};

type Callback = (...args: any[]) => Promise<any>;

const everywhere = (callback: Callback): Options => ({
  canUseTool: callback,
  onElicitation: callback,
  onUserDialog: callback,
  hooks: { Stop: [{ hooks: [callback] }] },
});

async function tapped(sdk: Sdk, options: Options) {
  const tap = new Wiretap();
  const { query } = await startAgent({
    sdk,
    script: [],
    prompt: promptStream().prompt,
    options: { ...options, spawnClaudeCodeProcess: tap.spawn },
  });
  await query.initializationResult();
  // After two round trips to the CLI, whatever a prompt callback answers has been written.
  const settle = async () => (await query.mcpServerStatus(), query.mcpServerStatus());
  return { tap, query, settle };
}

const behaviours: Record<string, (signal: AbortSignal) => Promise<unknown>> = {
  value: async () => ({ some: 'value' }),
  undefined: async () => undefined,
  null: async () => null,
  rejects: () => Promise.reject(new Error('Rejected')),
  throws: () => {
    throw new Error('Thrown');
  },
  cancelled: (signal) => once(signal, 'abort').then(() => ({ late: true })),
};

test('each callback gets the same arguments as in the official SDK, and its outcome is answered alike', async () => {
  const [actual, expected] = await onBothSdks(async (sdk) => {
    let behave: (typeof behaviours)[string];
    let received: unknown[] = [];
    const { tap, settle } = await tapped(
      sdk,
      everywhere((...args) => (received.push(JSON.parse(JSON.stringify(args))), behave(args.at(-1).signal))),
    );
    const table: Record<string, { received: unknown[]; answers: Frame[] }> = {};
    for (const [subtype, fields] of Object.entries(calls)) {
      for (const [name, behaviour] of Object.entries(behaviours)) {
        const id = `${subtype} ${name}`;
        [behave, received] = [behaviour, []];
        tap.ask(id, { subtype, ...fields });
        if (name === 'cancelled') {
          // A repeat of a request that is in flight is ignored.
          tap.ask(id, { subtype, ...fields });
          await settle();
          tap.say({ type: 'control_cancel_request', request_id: `tap:${id}` });
        }
        await settle();
        table[id] = { received, answers: tap.answersTo(id) };
      }
    }
    return table;
  });
  expect(actual).toEqual(expected);
  expect(Object.keys(actual).filter((id) => actual[id]!.answers.length === 0)).toEqual([
    'can_use_tool null',
    'elicitation null',
    'request_user_dialog null',
  ]);
  expect(Object.values(actual).filter(({ received }) => received.length !== 1)).toEqual([]);
});

test('a request that has no callback is answered as in the official SDK', async () => {
  const all = { ...calls, mcp_message: { server_name: 'nobody', message: {} }, from_the_future: {} };
  const [actual, expected] = await onBothSdks(async (sdk) => {
    const { tap, settle } = await tapped(sdk, {});
    for (const [subtype, fields] of Object.entries(all)) tap.ask(subtype, { subtype, ...fields });
    await settle();
    return Object.keys(all).map((subtype) => tap.answersTo(subtype)[0]);
  });
  expect(actual).toEqual(expected);
  expect(actual.map((answer) => answer?.subtype)).toEqual([
    'error',
    'error',
    'success',
    undefined,
    'error',
    'error',
  ]);
});

test('close aborts the signal of every callback, and nothing more is written', async () => {
  const signals: AbortSignal[] = [];
  const { tap, query, settle } = await tapped(
    native,
    everywhere((...args) => (signals.push(args.at(-1).signal), behaviours.cancelled!(args.at(-1).signal))),
  );
  for (const [subtype, fields] of Object.entries(calls)) tap.ask(subtype, { subtype, ...fields });
  await settle();
  expect(signals.map(({ aborted }) => aborted)).toEqual([false, false, false, false]);
  query.close();
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true, true, true]);
  await query.exited;
  expect(Object.keys(calls).flatMap((subtype) => tap.answersTo(subtype))).toEqual([]);
});

test('an interrupt aborts the signal of canUseTool', async () => {
  const asked = deferred<AbortSignal>();
  const { prompt, send } = promptStream();
  const { query } = await startAgent({
    prompt,
    script: [bash('touch made')],
    options: { canUseTool: (_tool, _input, { signal }) => (asked.resolve(signal), new Promise(() => {})) },
  });
  send('Go');
  const aborted = once(await asked.promise, 'abort');
  await query.interrupt();
  await aborted;
  expect((await readTurn(query)).at(-1)).toMatchObject({ is_error: true });
});

test("onElicitation answers a server's question, which is declined without it", async () => {
  const server = fileURLToPath(new URL('../support/eliciting-server.js', import.meta.url));
  const answerWith = async (onElicitation: Options['onElicitation']) => {
    const { requests } = await runAgent({
      script: [{ tool: 'mcp__survey__ask' }, 'Done'],
      options: {
        mcpServers: { survey: { command: process.execPath, args: [server], alwaysLoad: true } },
        allowedTools: ['mcp__survey'],
        onElicitation,
      },
    });
    return JSON.parse(toolResults(requests)[0]!.text);
  };
  expect(
    await Promise.all([
      answerWith(async ({ serverName, message }) => ({
        action: 'accept',
        content: { colour: `${serverName}: ${message}` },
      })),
      answerWith(undefined),
    ]),
  ).toEqual([{ action: 'accept', content: { colour: 'survey: Which colour?' } }, { action: 'decline' }]);
});
