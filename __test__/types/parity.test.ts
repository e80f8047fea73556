import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as official from '@anthropic-ai/claude-agent-sdk';
import * as officialCore from '@anthropic-ai/claude-agent-sdk/core';
import * as officialTesting from '@anthropic-ai/claude-agent-sdk/testing';
import * as ours from 'claude-agent-native';
import * as ourCore from 'claude-agent-native/core';
import * as ourTesting from 'claude-agent-native/testing';
import { describe, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../support/declarations.js';
import { INTENDED, UNDECLARED_VALUES } from './intended.js';
import { findDifferences, report } from './parity.js';

/** Replaces the first `from` inside the declaration of one type. */
function editType(text, name, from, to) {
  const start = text.indexOf(`type ${name} =`);
  const at = text.indexOf(from, start);
  expect(Math.min(start, at), `${name} has ${from}`).toBeGreaterThan(-1);
  return text.slice(0, at) + to + text.slice(at + from.length);
}

test('the CLI is pinned to the release that we compare with', () => {
  const { optionalDependencies, devDependencies } = createRequire(import.meta.url)(
    'claude-agent-native/package.json',
  );
  const pins = Object.entries({ ...optionalDependencies, ...devDependencies })
    .filter(([name]) => name.startsWith('@anthropic-ai/claude-agent-sdk'))
    .map(([, version]) => version);
  const installed = readFileSync(
    join(PACKAGE_ROOT, 'node_modules/@anthropic-ai/claude-agent-sdk/package.json'),
    'utf8',
  );
  expect(new Set(pins)).toEqual(new Set([JSON.parse(installed).version]));
});

describe('declarations', () => {
  test('differ from the official ones only as intended', () => {
    expect(report(findDifferences())).toEqual([]);
  });

  test('the report names each kind of slip', () => {
    const slips = [
      ['ManagedPluginLock', '; marketplace?: string', ''],
      ['SDKControlRequestInner', '; dry_run?: boolean', ''],
      ['TerminalReason', "| 'max_turns'", "| 'max_turn'"],
      ['SlashCommand', 'aliases?: Array<string>', 'aliases?: Array<any>'],
      ['AgentInfo', 'model?: string', 'model?: Undeclared'],
      ['SessionCronSummary', 'recurring:', 'recurring?:'],
      ['CwdChangedHookInput', 'old_cwd: string', 'old_cwd: string; older_cwd?: string'],
    ];
    const edit = (text) =>
      slips
        .reduce((edited, [name, from, to]) => editType(edited, name, from, to), text)
        .replace('export type ConfigScope', 'type ConfigScope');
    const lines = report(findDifferences({ 'index.d.ts': edit }));

    expect(lines.filter((line) => !line.includes('unassignable'))).toEqual([
      'changed AgentInfo.model: string | undefined, but ours is any',
      'changed SessionCronSummary.recurring: required, but ours is optional',
      'changed SlashCommand.aliases[]: string, but ours is any',
      "error in index.d.ts: Cannot find name 'Undeclared'.",
      'extra CwdChangedHookInput.older_cwd',
      "extra SDKResultError.terminal_reason | 'max_turn'",
      "extra TerminalReason | 'max_turn'",
      'missing ConfigScope',
      'missing SDKControlRequest.request{subtype: rewind_files}.dry_run: optional boolean | undefined',
      "missing SDKResultError.terminal_reason | 'max_turns'",
      'missing SDKSystemMessage.plugin_errors[].managed_lock.marketplace: optional string | undefined',
      "missing TerminalReason | 'max_turns'",
    ]);
    expect(lines).toContain('ours unassignable SessionCronSummary');
    expect(lines).toContain('official unassignable TerminalReason');
  });
});

describe.each([
  ['', official, ours],
  ['/core', officialCore, ourCore],
  ['/testing', officialTesting, ourTesting],
])('values of claude-agent-native%s', (entry, theirs, mine) => {
  const isOutOfScope = (name) => UNDECLARED_VALUES.includes(name) || INTENDED.includes(`missing ${name}`);

  test('every function is there, and every constant is equal', () => {
    const expected = Object.entries(theirs)
      .filter(([name]) => !isOutOfScope(name))
      .map(([name, value]) => [name, typeof value === 'function' ? expect.any(Function) : value]);
    expect(Object.fromEntries(expected.map(([name]) => [name, mine[name]]))).toEqual(
      Object.fromEntries(expected),
    );
  });

  test('nothing is exported by accident', () => {
    const isIntended = (name) =>
      [name, `${entry} ${name}`].some((path) => INTENDED.includes(`extra ${path}`));
    expect(
      Object.keys(mine).filter((name) => !(name in theirs || name in official || isIntended(name))),
    ).toEqual([]);
  });

  test('require gives the same values as import', () => {
    const required = createRequire(import.meta.url)(`claude-agent-native${entry}`);
    expect(Object.keys(required).sort()).toEqual(Object.keys(mine).sort());
    for (const [name, value] of Object.entries(mine)) expect(required[name], name).toBe(value);
  });
});
