// Both SDKs must ask the same of the CLI: command, arguments, environment, `initialize` and prompt.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import * as official from '@anthropic-ai/claude-agent-sdk';
import * as native from 'claude-agent-native';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { tempProject } from '../support/project.js';
import { capture, recordWarnings } from './capture.js';
import { combinations, sandboxParts, values } from './samples.js';

let warnings: ReturnType<typeof recordWarnings>;
beforeEach(() => {
  warnings = recordWarnings();
  // `resume` and `continue` look for their session in the config folder.
  vi.stubEnv('HOME', tempProject());
  return () => void vi.unstubAllEnvs();
});

/** The order of flags means nothing, except among repeats of one. JSON is compared as data. */
function byFlag(args: string[]) {
  const start = args.indexOf('--output-format');
  const flags: Record<string, unknown[]> = { '': args.slice(0, start) };
  let current: unknown[] = [];
  for (const argument of args.slice(start)) {
    if (argument.startsWith('--')) current = flags[argument.split('=')[0]] ??= [];
    current.push(argument.trim().startsWith('{"') ? JSON.parse(argument) : argument);
  }
  return flags;
}

async function asked(sdk: object, options: object, mode?: string): Promise<any> {
  warnings.length = 0;
  try {
    const { args, end: _, ...rest } = await capture(sdk, { env: {}, ...options }, mode);
    await new Promise(setImmediate);
    const shadowed = warnings.some(({ code }) => code === 'CLAUDE_SDK_CAN_USE_TOOL_SHADOWED');
    // Only we have a hook of our own, which tells Monitor from Bash.
    const matchers = rest.initialize?.hooks?.PreToolUse;
    if (matchers?.[0]?.hookCallbackIds[0] === 'monitor') matchers.shift();
    // On Windows, only we take PowerShell away when Bash is guarded.
    const common = args
      .filter((it) => it !== '--disallowedTools=PowerShell')
      .map((it) => it.replace(/,PowerShell$/, ''));
    return { ...rest, flags: byFlag(process.platform === 'win32' ? common : args), shadowed };
  } catch {
    // Lets its warnings arrive before the next launch.
    await new Promise(setImmediate);
    return 'refused';
  }
}

async function expectSame(given: object, mode?: string) {
  // By default, only the official SDK puts settings on the command line.
  const options = { settingsDelivery: 'argv', ...given };
  const expected = await asked(official, options, mode);
  // Only we let a system prompt take effect on a resume.
  const { resume, continue: continues, systemPrompt } = given as native.Options;
  if (expected !== 'refused' && (resume || continues) && systemPrompt !== undefined)
    expected.initialize.systemPromptSnapshot ??= false;
  // On Windows, only we keep the project's folder out of the search for programs whatever `env` holds.
  if (expected !== 'refused' && process.platform === 'win32')
    expected.env.NoDefaultCurrentDirectoryInExePath ??= '1';
  expect(await asked(native, options, mode), JSON.stringify(options)).toEqual(expected);
  return expected;
}

function seeded(seed: number) {
  const below = (limit: number) => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  /** About one entry in `rarity`, each with one of its values. */
  return (choices: Record<string, unknown[]>, rarity: number) =>
    Object.entries(choices)
      .filter(([, samples]) => samples.length > 0 && below(rarity) === 0)
      .map(([name, samples]) => [name, samples[below(samples.length)]] as const);
}

test('every official option has samples', () => {
  const folder = dirname(createRequire(import.meta.url).resolve('@anthropic-ai/claude-agent-sdk'));
  const [declaration] = readFileSync(join(folder, 'sdk.d.ts'), 'utf8').match(
    /^export declare type Options = .*?^};/ms,
  )!;
  const names = Array.from(declaration.matchAll(/^ {4}(\w+)\?:/gm), ([, name]) => name);
  expect(Object.keys(values).toSorted()).toEqual(names.toSorted());
});

test.each(Object.entries(values))('%s', async (name, samples) => {
  const results = [await expectSame({ [name]: undefined, env: {} })];
  for (const value of samples) results.push(await expectSame({ [name]: value }));
  expect(results.filter((result) => result === 'refused')).toHaveLength(
    name === 'supportedDialogKinds' ? 1 : 0,
  );
});

test('options that bear on each other', async () => {
  for (const options of combinations) await expectSame(options);
});

test('seeded mixtures of options', async () => {
  const pick = seeded(1);
  // A store makes the launch wait for a lookup, which has tests of its own.
  const { sessionStore: _, ...choices } = values;
  let launched = 0;
  for (let round = 0; round < 150; round++) {
    if ((await expectSame(Object.fromEntries(pick(choices, 4)))) !== 'refused') launched++;
  }
  expect(launched).toBeGreaterThan(100);
});

test('seeded merges of the sandbox into the settings', async () => {
  const pick = seeded(2);
  const block = () => {
    const sandbox: any = {};
    for (const [path, value] of pick(sandboxParts, 3)) {
      const [first, second] = path.split('.');
      sandbox[first] = second ? { ...sandbox[first], [second]: value } : value;
    }
    return sandbox;
  };
  for (let round = 0; round < 200; round++) {
    // Only we fail by default where the settings alone turn on a sandbox that is unavailable.
    const settings = { sandbox: { ...block(), failIfUnavailable: round % 2 === 0 } };
    expect(await expectSame({ settings, sandbox: block() })).not.toBe('refused');
  }
});

test('the inherited environment', async () => {
  expect((await expectSame({ env: undefined })).env.PATH).toBe(process.env.PATH);
});

test('startup() and prewarm()', async () => {
  const options = { cwd: '/parked', model: 'm', env: { CLAUDE_CONFIG_DIR: tempProject() } };
  expect((await expectSame(options, 'startup')).env.CLAUDE_CODE_SDK_READS_STARTUP_MARKS).toBe('1');
  expect((await expectSame(options, 'prewarm')).flags).toHaveProperty('--await-claim');
  for (const session of [{ resume: 'id' }, { continue: true }, { forkSession: true }]) {
    expect(await expectSame({ ...options, ...session }, 'prewarm')).toBe('refused');
  }
});

describe('deliberate differences', () => {
  const both = async (options: object) => [await asked(official, options), await asked(native, options)];

  test('settings go in the request', async () => {
    const settings = { env: { KEY: 'secret' } };
    const [theirs, ours] = await both({ settings });
    expect(theirs.flags['--settings']).toEqual(['--settings', settings]);
    expect([ours.flags['--settings'], ours.initialize.settings]).toEqual([undefined, settings]);
  });

  test('a schema too long for an argument goes in the request alone', async () => {
    const schema = { description: 'x'.repeat(300_000) };
    const [theirs, ours] = await both({ outputFormat: { type: 'json_schema', schema } });
    expect(theirs.flags).toHaveProperty('--json-schema');
    expect(ours.flags).not.toHaveProperty('--json-schema');
    expect(ours.initialize).toEqual(theirs.initialize);
  });

  test('a deciding hook blocks when it fails, and one that observes does not', async () => {
    const matchers = [{ hooks: [async () => ({})] }];
    const launches = await both({ hooks: { PreToolUse: matchers, PostToolUse: matchers } });
    const choices = launches.map(({ initialize }) =>
      Object.values<any>(initialize.hooks).map(([it]) => it.onFailure),
    );
    expect(choices).toEqual([
      [undefined, undefined],
      ['block', undefined],
    ]);
  });

  test('an undefined extra argument is left out', async () => {
    const [theirs, ours] = await both({ extraArgs: { name: undefined } });
    expect([theirs.flags['--name'], ours.flags['--name']]).toEqual([['--name', 'undefined'], undefined]);
  });

  test.each([
    { tools: 'Read' },
    { maxTurns: NaN },
    { disallowed_tools: ['Bash'] },
    { settings: '{broken}' },
    { settings: {}, extraArgs: { 'sdk-url': 'u' } },
  ])('%o is refused', async (options) => {
    expect((await both(options)).map((result) => result === 'refused')).toEqual([false, true]);
  });
});
