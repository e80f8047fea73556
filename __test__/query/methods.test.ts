import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as native from 'claude-agent-native';
import { expect, test } from 'vitest';
import { collect, ofType, onBothSdks, readTurn, type Sdk, startAgent } from '../support/agent.js';
import { withFrontMatter, writeFiles } from '../support/project.js';
import { promptStream, userMessage } from '../support/prompts.js';
import { HOST_MANAGED, masked } from '../support/same.js';
import { type Frame, outcomeOf, Wiretap } from '../support/wiretap.js';

type Call = [method: string, ...args: unknown[]];

const uuid = '11111111-1111-4111-8111-111111111111';

const callsFor = (sdk: Sdk): Call[] => [
  ['initializationResult'],
  ['supportedCommands'],
  ['supportedModels'],
  ['supportedAgents'],
  ['accountInfo'],
  ['interrupt'],
  ['interrupt', { cancelQueued: true }],
  ['setPermissionMode', 'plan'],
  ['setPermissionMode', 'bypassPermissions'],
  ['setMcpPermissionModeOverride', 'own', 'default'],
  ['setMcpPermissionModeOverride', 'nobody', null],
  ['setModel', 'claude-haiku-4-5'],
  ['setModel'],
  ['setMaxThinkingTokens', 2048],
  ['setMaxThinkingTokens', null, null],
  ['setMaxThinkingTokens', 0, 'omitted'],
  ['applyFlagSettings', { effortLevel: 'low', model: null }],
  ['applyFlagSettings', { permissions: { deny: 'Bash' } }],
  ['updateSettings', 'userSettings', { effortLevel: 'high' }],
  ['updateSettings', 'localSettings', { hooks: {} }],
  ['getSettings'],
  ['reinitialize'],
  ['mcpServerStatus'],
  ['getContextUsage', { detail: 'summary' }],
  ['getContextUsage'],
  ['usage_EXPERIMENTAL_MAY_CHANGE_DO_NOT_RELY_ON_THIS_API_YET', { skipBehaviors: true }],
  ['usage_EXPERIMENTAL_MAY_CHANGE_DO_NOT_RELY_ON_THIS_API_YET', { skipBehaviors: false }],
  ['readFile', 'a.txt'],
  ['readFile', 'a.txt', { maxBytes: 3, encoding: 'base64' }],
  ['readFile', 'missing.txt'],
  ['reloadPlugins'],
  ['reloadPlugins', { holdOnCacheImpact: false, addPlugins: [], refuseIfBusy: false }],
  [
    'reloadPlugins',
    { holdOnCacheImpact: true, addPlugins: [{ type: 'local', path: 'x' }], refuseIfBusy: true },
  ],
  ['reloadSkills'],
  ['reloadOutputStyles'],
  ['rewindFiles', uuid],
  ['rewindFiles', uuid, { dryRun: true }],
  ['seedReadState', 'a.txt', 1],
  ['toggleMcpServer', 'nobody', false],
  ['reconnectMcpServer', 'nobody'],
  ['readMcpResource', 'nobody', 'ui://page'],
  // The same name again, with no policy: the first policy and timeout must stay.
  ['setMcpServers', { own: sdk.createSdkMcpServer({ name: 'own', timeout: 9000 }) }],
  ['setMcpServers', { other: sdk.createSdkMcpServer({ name: 'x', timeout: 0 }) }],
  ['setMcpServers', {}],
  ['stopTask', 'nothing'],
  ['backgroundTasks'],
  ['backgroundTasks', 'toolu_none'],
  ['generateSessionTitle', 'Fix the cart', { persist: false }],
  ['renameSession', 'A name'],
  ['cancelAsyncMessage', uuid],
  ['mcpAuthenticate', 'own', 'http://127.0.0.1/back', { redirectUriOnly: true }],
  ['enableRemoteControl', true, 'desk', { keepSessionOnExit: true, reattachSessionId: 'earlier' }],
  ['request', { subtype: 'get_hooks_listing' }],
  ['request', { subtype: 'no_such_request' }],
];

/** These would have the CLI sign in or go online. */
const OFFLINE = ['mcp_authenticate', 'remote_control'];

/** Makes each call in turn, and notes what it sent and how it settled. */
async function observe(sdk: Sdk, calls: Call[], intercept: Wiretap['intercept']) {
  const tap = new Wiretap();
  const own = sdk.createSdkMcpServer({ name: 'own', timeout: 5000 });
  const agent = await startAgent({
    sdk,
    prompt: promptStream().prompt,
    script: [],
    files: { 'a.txt': 'Grüße' },
    options: {
      env: HOST_MANAGED,
      spawnClaudeCodeProcess: tap.spawn,
      hooks: { Stop: [{ hooks: [async () => ({})] }] },
      mcpServers: { own: { ...own, tools: [{ name: 'wipe', permission_policy: 'always_deny' }] } },
    },
  });
  await agent.query.initializationResult();
  tap.intercept = intercept;

  const seen = [];
  for (const [method, ...args] of calls) {
    const before = tap.requests.length;
    const outcome = await outcomeOf(() => (agent.query as any)[method](...args));
    const sent = tap.requests.slice(before).filter(({ subtype }) => subtype !== 'mcp_message');
    seen.push({ method, sent, ...outcome });
  }
  return masked(seen, agent) as typeof seen;
}

test('each method sends what the official one sends, and settles alike', async () => {
  const [actual, expected] = await onBothSdks((sdk) =>
    observe(sdk, callsFor(sdk), ({ subtype }) =>
      OFFLINE.includes(subtype) ? { response: { ok: 1 } } : undefined,
    ),
  );
  expect(expected.filter(({ sent }) => sent.length === 0)).toHaveLength(5);
  for (const [index, call] of expected.entries()) expect.soft(actual[index], call.method).toEqual(call);
});

test('that comparison leaves no method out', async () => {
  const { query } = await startAgent({ script: [], prompt: promptStream().prompt });
  const controls = Object.getPrototypeOf(Object.getPrototypeOf(query));
  const internal = ['constructor', 'ask'];
  expect(new Set([...callsFor(native).map(([method]) => method), ...internal])).toEqual(
    new Set(Object.getOwnPropertyNames(controls)),
  );
});

test('the answers of an older or newer CLI settle alike', async () => {
  const answers: Frame[] = [
    { response: {} },
    { response: { mode: 'future', still_queued: ['a'], cancelled: ['b'], backgrounded: false, more: 1 } },
    { subtype: 'error', error: 'Not in /home/ada', error_code: 'busy' },
  ];
  const methods = [
    'interrupt',
    'setPermissionMode',
    'backgroundTasks',
    'readFile',
    'reloadSkills',
    'setModel',
  ];
  const calls = methods.flatMap((method) => answers.map((): Call => [method]));
  const [actual, expected] = await onBothSdks((sdk) => {
    let asked = 0;
    return observe(sdk, calls, () => answers[asked++ % answers.length]);
  });
  expect(actual).toEqual(expected);
  expect(actual.at(-1)).toMatchObject({
    error: { errorCode: 'busy', telemetryMessage: 'Claude Code control request failed (set_model)' },
  });
});

test("request() resolves to the CLI's envelope, with the answer in it", async () => {
  const { query } = await startAgent({ script: [], prompt: promptStream().prompt });
  expect(await query.request({ subtype: 'mcp_status' })).toEqual({
    subtype: 'success',
    request_id: expect.any(String),
    response: { mcpServers: [] },
  });
});

test('the methods take effect in a conversation', async () => {
  const { query, cwd, requests } = await startAgent({
    prompt: promptStream().prompt,
    files: { 'a.txt': 'old' },
    script: [
      { tool: 'Edit', input: { file_path: 'a.txt', old_string: 'old', new_string: 'new' } },
      { tool: 'Bash', input: { command: 'echo hi' } },
      'Done',
    ],
  });
  const hasSkill = async () => (await query.supportedCommands()).some(({ name }) => name === 'late');
  expect(await hasSkill()).toBe(false);
  writeFiles(cwd, { '.claude/skills/late/SKILL.md': withFrontMatter('late', 'Came late', 'Body') });
  await query.reloadSkills();
  await expect.poll(hasSkill, { timeout: 30_000 }).toBe(true);

  await query.setModel('claude-haiku-4-5');
  await query.setPermissionMode('acceptEdits');
  await query.applyFlagSettings({ permissions: { deny: ['Bash(echo:*)'] } });
  await query.seedReadState(join(cwd, 'a.txt'), Math.floor(statSync(join(cwd, 'a.txt')).mtimeMs));
  const turn = readTurn(query);
  await query.streamInput(
    (async function* () {
      yield userMessage('Go');
      await turn;
      expect(await query.readFile('a.txt')).toMatchObject({ contents: 'new' });
    })(),
  );

  expect(ofType(await turn, 'result')).toMatchObject([{ permission_denials: [{ tool_name: 'Bash' }] }]);
  expect(requests.at(-1)).toMatchObject({ model: 'claude-haiku-4-5' });
  // The end of that stream was the end of the input.
  await collect(query);
  expect(await query.exited).toEqual({ exitCode: 0, signal: null });
});
