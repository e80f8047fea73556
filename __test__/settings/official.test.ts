// The official SDK has the CLI's rules for settings built in, so it can judge far more cases than a CLI could.
import * as official from '@anthropic-ai/claude-agent-sdk';
import { filterEscalatingDefaultMode, matchDeniedModels } from 'claude-agent-native';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/project.js';
import { KEYS, only } from './samples.js';
import { machine, PATHS } from './setup.js';

const SEED = Number(process.env.SETTINGS_SEED ?? 1);
const ROUNDS = Number(process.env.SETTINGS_ROUNDS ?? 400);
const STRAYS = [null, -1.5, 'x y', true, false, [5], [{}], { a: 5 }];

function picker(seed) {
  return (items) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((seed / 2 ** 32) * items.length)];
  };
}

/** An empty object means the same as none, and the two SDKs don't leave the same ones behind. */
function meaning(value) {
  if (Array.isArray(value)) return [...value];
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, member]) => [key, meaning(member)]);
  const kept = entries.filter(([, member]) => member !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** Gives a function that expects both SDKs to find the same settings in the same sources. */
function comparer() {
  const { root, ours, theirs } = machine();
  return async ({ user = {}, project = {}, local = {}, ...options }) => {
    writeFiles(root, { [PATHS.user]: user, [PATHS.project]: project, [PATHS.local]: local });
    const [mine, expected] = await Promise.all([ours(options), theirs(options)]);
    const sources = JSON.stringify({ user, project, local, ...options });
    expect.soft(meaning(mine.effective), sources).toEqual(meaning(expected.effective));
    return { mine, expected };
  };
}

describe('resolveSettings', () => {
  test('gives the same whole result, with errors added', async () => {
    const compare = comparer();
    const files = {
      user: { model: 'a', env: { A: 1, B: null, C: [1, [2]], D: 1e21 }, attribution: false, mine: [1, {}] },
      project: { model: 'b', allowManagedHooksOnly: true, permissions: { allow: ['Read'] }, mine: [1, {}] },
      local: { permissions: { allow: ['Read', 'Edit'], defaultMode: 'manual' }, additionalMarketplaces: {} },
    };
    const managedSettings = { permissions: { deny: ['Bash'], allow: ['Glob'] }, model: 'c' };
    for (const options of [
      {},
      { settingSources: ['local', 'user', 'unknown'] },
      { settingSources: [], managedSettings },
      { managedSettings, serverManagedSettings: { model: 'd' } },
      { managedSettings, serverManagedSettings: { parentSettingsBehavior: 'merge' } },
      { managedSettings, managedSettingsOverride: { allowManagedPermissionRulesOnly: true } },
      {
        managedSettingsOverride: {
          cleanupPeriodDays: 9,
          enabledPlugins: { a: true, b: false },
          policyHelper: { path: '/helper' },
        },
      },
    ]) {
      const { mine, expected } = await compare({ ...files, ...options });
      expect(mine).toEqual({ ...expected, errors: expect.any(Array) });
    }
  });

  test.each(['project', 'managedSettings', 'serverManagedSettings'])(
    'treats each key alike in %s',
    async (source) => {
      const compare = comparer();
      expect(KEYS.length).toBeGreaterThan(250);
      for (const { path, values } of KEYS) await compare({ [source]: only(path, values[0]) });
    },
  );

  test('merges seeded sources alike, valid or not', async () => {
    const compare = comparer();
    const pick = picker(SEED);
    for (let round = 0; round < ROUNDS; round++) {
      const { path, values } = pick(KEYS);
      // For an invalid `awsPairs` in managed settings the CLI makes up placeholders, and we don't.
      const strays = ['credentials', 'awsPairs'].includes(path.at(-1)) ? values : STRAYS;
      const source = () => ({ canary: round, ...only(path, pick(pick([values, values, strays]))) });
      const server = () => ({ ...source(), parentSettingsBehavior: 'merge' });
      await compare(
        pick([
          () => ({ user: source(), project: source() }),
          () => ({ project: source(), local: source() }),
          () => ({ user: source(), managedSettings: source() }),
          () => ({ local: source(), managedSettingsOverride: source() }),
          () => ({ serverManagedSettings: server(), managedSettings: source() }),
        ])(),
      );
    }
  });

  test('keeps the same permission rules', async () => {
    const tools = [
      'Bash',
      'bash',
      'Read',
      'Grep',
      'WebFetch',
      'WebSearch',
      'a_b',
      'B*',
      '*',
      'mcp__a',
      'mcp__*',
      'mcp__a__*',
      '',
    ];
    const endings = [
      '',
      '()',
      '(*)',
      '(:*)',
      '(a:*)',
      '(a?)',
      '(domain:a.test)',
      '(',
      ')',
      '(a)b',
      '(a\\)',
      '(a(b))',
      '\\(a',
    ];
    const rules = tools.flatMap((tool) => endings.map((ending) => tool + ending));
    const { mine } = await comparer()({ user: { permissions: { allow: rules, deny: rules, ask: rules } } });
    expect(mine.effective.permissions.deny.length).toBeGreaterThan(40);
    expect(mine.errors.length).toBeGreaterThan(200);
  });

  test('ignores a file for the same broken or misplaced hooks', async () => {
    const compare = comparer();
    const handler = { type: 'command', command: 'true' };
    const groups = [{ hooks: [handler] }];
    const lists = [5, null, [], [5], [handler], groups, groups[0], [{ hooks: [handler, { type: 'x' }] }]];
    for (const event of ['PreToolUse', 'Stop', 'Unknown']) {
      for (const list of lists) {
        const hooks = { [event]: list };
        for (const settings of [{ hooks }, hooks, { Hooks: hooks }, { hooks: { hooks } }, { env: hooks }]) {
          await compare({ user: { canary: 1, ...settings }, serverManagedSettings: { hooks } });
        }
      }
    }
  });
});

test('filterEscalatingDefaultMode drops the same modes', async () => {
  const compare = comparer();
  for (const source of ['user', 'project', 'local', 'serverManagedSettings']) {
    for (const defaultMode of ['acceptEdits', 'auto', 'bypassPermissions', 'plan', undefined]) {
      const { mine, expected } = await compare({
        user: { permissions: { defaultMode: 'dontAsk' } },
        local: { permissions: { allow: ['Read'] } },
        [source]: { permissions: { defaultMode } },
      });
      expect(filterEscalatingDefaultMode(mine)).toEqual(official.filterEscalatingDefaultMode(expected));
    }
  }
});

describe('matchDeniedModels', () => {
  test('blocks the same seeded names, and warns as often', async () => {
    const pick = picker(SEED);
    const name = () =>
      pick([
        '',
        '',
        '',
        'claude-',
        'claude-',
        'claude-',
        'us.anthropic.claude-',
        'gateway/claude-',
        'my-',
        ' Claude-',
      ]) +
      pick([
        'opus',
        'opus-5',
        'opus-5-0',
        'opus-5-5',
        'opus-5-50',
        'opus-5.5',
        '3-5-sonnet',
        'sonnet-3-5',
        'new-1',
        'best',
        '',
      ]) +
      pick(['', '', '', '', '-20260101', '@20260101', '-fast', '-latest', '-v1:0', '-beta', '-beta-2', 'x']) +
      pick(['', '', '', '[1m]']);
    const models = Array.from({ length: 200 }, name);
    let blocked = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const entry = name();
      const outcome = async (match) => {
        const { denied, warnings } = await match(models, [entry]);
        return { denied: models.filter((_, i) => denied[i]), warnings: warnings.length };
      };
      const mine = await outcome(matchDeniedModels);
      expect.soft(mine, entry).toEqual(await outcome(official.matchDeniedModels));
      blocked += mine.denied.length;
    }
    expect(blocked).toBeGreaterThan(ROUNDS);
  });

  test.each([
    [5, ['opus']],
    [['opus', 5n, null, '\ud800'], ['opus']],
    [['opus'], 'opus'],
    [['opus'], undefined],
    [['opus'], [5, 'opus']],
  ])('never throws: case %#', async (models, entries) => {
    const { denied, warnings } = await official.matchDeniedModels(models, entries);
    expect(await matchDeniedModels(models, entries)).toEqual({
      denied,
      warnings: warnings.map(() => expect.any(String)),
    });
  });
});
