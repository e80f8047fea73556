import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type ClaimOptions, type Options, prewarm, startup } from 'claude-agent-native';
import type { MockScript } from 'claude-agent-native/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect, ofType, onBothSdks, type Sdk, startModel } from '../support/agent.js';
import { tempProject, withFrontMatter } from '../support/project.js';
import { bash, toolResults } from '../support/replies.js';
import { HOST_MANAGED, masked } from '../support/same.js';
import { outcomeOf, Wiretap } from '../support/wiretap.js';

const files = {
  'CLAUDE.md': 'Mind the gap',
  '.claude/agents/local.md': withFrontMatter('local', 'Local', 'Hi'),
};

async function parked(script: MockScript, options?: Options, start = prewarm) {
  const model = await startModel(script);
  const spare = await start({ options: { ...options, env: { ...model.env, ...options?.env } } });
  onTestFinished(() => (spare.close(), spare.exited));
  return { spare, model, cwd: tempProject(files) };
}

test('startup() gets ready without the model, and then sends what the official one sends', async () => {
  const [actual, expected] = await onBothSdks(async (sdk) => {
    const [model, cwd, tap] = [await startModel(['Hi']), tempProject(), new Wiretap()];
    await using warm = await sdk.startup({
      options: { env: { ...model.env, ...HOST_MANAGED }, cwd, spawnClaudeCodeProcess: tap.spawn },
    });
    expect(model.requests).toEqual([]);
    const query = warm.query('Go');
    expect(() => warm.query('Again')).toThrow('can only be called once');
    // The query has taken the process, so this does nothing.
    warm.close();
    const messages = await collect(query);
    return masked({ sent: tap.sent, messages }, { model, cwd });
  });
  expect(actual.messages.at(-1)).toMatchObject({ result: 'Hi' });
  expect(actual).toEqual(expected);
});

test('startup() rejects when the time is up, with the official fields', async () => {
  const [actual, expected] = await onBothSdks(async (sdk) => {
    const { env } = await startModel([]);
    return outcomeOf(() => sdk.startup({ options: { env, cwd: env.HOME }, initializeTimeoutMs: 1 }));
  });
  const { message, ...fields } = (expected as { error: Error }).error;
  expect(actual).toMatchObject({ error: { ...fields, errorClass: 'initialize_timeout' } });
  expect(message).toContain((actual as { error: Error }).error.message);
});

test('a warm query that is closed takes no prompt', async () => {
  const { env } = await startModel([]);
  const warm = await startup({ options: { env, cwd: env.HOME } });
  await warm[Symbol.asyncDispose]();
  expect(() => warm.query('Go')).toThrow('after close()');
});

const everything = {
  model: 'claude-haiku-4-5',
  permissionMode: 'acceptEdits',
  maxThinkingTokens: null,
  additionalDirectories: ['..'],
  env: { CLAUDE_CODE_HOST_SESSION_ID: 'host' },
  appendSystemPrompt: 'Rhyme.',
  title: 'Claimed',
  agents: { helper: { description: 'Helps', prompt: 'You help.' } },
  settings: { effortLevel: 'low', permissions: { deny: ['Write'] } },
} satisfies Partial<ClaimOptions>;

async function observeClaim(sdk: Sdk, options: Partial<ClaimOptions>) {
  const tap = new Wiretap();
  const mcpServers = { own: sdk.createSdkMcpServer({ name: 'own' }) };
  const { spare, model, cwd } = await parked(
    ['Hi'],
    { env: HOST_MANAGED, mcpServers, spawnClaudeCodeProcess: tap.spawn },
    sdk.prewarm,
  );
  const query = spare.claim({ prompt: 'Go', options: { ...options, cwd: join(cwd, options.cwd ?? '') } });
  const claimed = await spare.claimed.catch(({ message, claim, telemetryMessage }) => ({
    // What follows the CLI's reason is advice, in each SDK's own words.
    reason: message.split(/ — | \(the /)[0],
    claim,
    telemetryMessage,
  }));
  const agents = (await query.supportedAgents()).map(({ name }) => name);
  await outcomeOf(() => collect(query));
  await spare.exited;
  const asked = model.requests
    .filter(({ kind }) => kind === 'main')
    .map(({ body }) => ({ ...body, metadata: null }));
  return masked({ sent: tap.sent, claimed, agents, asked }, { model, cwd });
}

test.for<[string, Partial<ClaimOptions>, reason: string | undefined, runs: boolean]>([
  ['everything', everything, undefined, true],
  ['a missing folder', { cwd: 'missing' }, 'cwd_not_found', false],
  ['a forbidden mode', { ...everything, permissionMode: 'bypassPermissions' }, 'permission_mode_not', false],
  [
    'bad early settings',
    { settings: { allowedMcpServers: ['all' as never] } },
    'settings_not_applied',
    false,
  ],
  [
    'bad late settings',
    { settings: { permissions: { deny: 'Bash' as never } } },
    'settings_not_applied',
    false,
  ],
  ['a bad thinking budget', { maxThinkingTokens: 1.5 }, 'option_not_applied', true],
])('a claim with %s goes as in the official SDK', async ([, options, reason, runs]) => {
  const [actual, expected] = await onBothSdks((sdk) => observeClaim(sdk, options));
  // Ours sends nothing past a refusal.
  expect(actual).toEqual(runs ? expected : { ...expected, sent: expected.sent.slice(0, actual.sent.length) });
  expect(actual.claimed.reason?.slice(0, reason?.length)).toBe(reason);
  expect(actual.asked).toHaveLength(runs ? 1 : 0);
});

test('a wrong claim throws and sends nothing, so the spare can still be claimed', async () => {
  const { spare, model, cwd } = await parked([bash('touch made'), 'Done'], { allowedTools: ['Bash'] });
  const wrong: [object, RegExp][] = [
    [{ cwd: undefined }, /options\.cwd/],
    [{ cwd: '' }, /options\.cwd/],
    [{ additionalDirectories: '/srv' }, /options\.additionalDirectories must be an array/],
    [{ permission_mode: 'plan' }, /write permissionMode/],
    [{ Settings: {} }, /write settings/],
    [{ settings: 'settings.json' }, /options\.settings must be an object/],
    [{ settings: { permissions: { Deny: ['Bash'] } } }, /settings\.permissions\.Deny is misspelt/],
    [{ maxThinkingTokens: NaN }, /options\.maxThinkingTokens/],
    [{ agents: { a: { description: '', prompt: '', disallowed_tools: [] } } }, /write disallowedTools/],
    [{ settings: { disableAllHooks: true } }, /hook settings \(disableAllHooks\)/],
  ];
  for (const [options, message] of wrong) {
    expect(() => spare.claim({ prompt: 'Go', options: { cwd, ...options } })).toThrow(message);
  }

  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const settings = { permissions: { deny: ['Bash(touch:*)'] }, hooks: undefined };
  const options = { cwd, settings, title: null as never, includeHookEvents: true };
  const messages = await collect(spare.claim({ prompt: 'Go', options }));
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/includeHookEvents.*prewarm/), expect.anything()]]);
  expect(await spare.claimed).toMatchObject({ cwd, sessionId: ofType(messages, 'result')[0]!.session_id });
  expect(model.requests[0]!.text).toContain('Mind the gap');
  expect(toolResults(model.requests)).toMatchObject([{ isError: true }]);
  expect(() => spare.claim({ prompt: 'Go', options: { cwd } })).toThrow('can only be called once');
});

test('the loop of a claim whose prompt was never sent throws the reason', async () => {
  const { spare, cwd } = await parked([]);
  const query = spare.claim({
    prompt: 'Go',
    options: { cwd: join(cwd, 'missing'), settings: { fastMode: false } },
  });
  await expect(collect(query)).rejects.toThrow(/^cwd_not_found/);
});

test.for(['closed', 'exited'])('a spare that has %s says so, and leaves no folder', async (fate) => {
  const tap = new Wiretap();
  let child!: ReturnType<Wiretap['spawn']>;
  const { spare, model, cwd } = await parked([], {
    spawnClaudeCodeProcess: (options) => (child = tap.spawn(options)),
  });
  const folders = () => readdirSync(join(model.env.CLAUDE_CONFIG_DIR, 'spares'));
  expect(folders()).toHaveLength(1);
  if (fate === 'closed') spare.close();
  else child.kill('SIGKILL');
  await spare.exited;
  await expect(spare.claimed).rejects.toThrow(new RegExp(`^spare_${fate}: `));
  expect(() => spare.claim({ prompt: 'Go', options: { cwd } })).toThrow('the spare was closed or has exited');
  await expect.poll(folders).toEqual([]);
});
