import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveSettings } from 'claude-agent-native';
import { describe, expect, test } from 'vitest';
import { tempProject } from '../support/project.js';
import { machine, PATHS } from './setup.js';

const SETTINGS = { language: 'français', permissions: { deny: ['Bash'] } };
const TEXT = JSON.stringify(SETTINGS, null, 2);
const MIB = 1024 * 1024;

async function resolveProject(content) {
  const { root, ours } = machine({ [PATHS.project]: '' });
  const path = join(root, PATHS.project);
  writeFileSync(path, content.constructor === Object ? JSON.stringify(content) : content);
  return { path, ...(await ours()) };
}

describe('files as people save them', () => {
  test.each([
    ['a BOM', `\uFEFF${TEXT}`],
    ['CRLF and blank lines', `\r\n${TEXT.replaceAll('\n', '\r\n\r\n')}\r\n`],
    ['UTF-16, as PowerShell writes it', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['a repeated key', TEXT.replace('{', '{"language": 5,')],
    ['2 MiB', TEXT + ' '.repeat(2 * MIB - Buffer.byteLength(TEXT))],
  ])('one with %s is read', async (_, content) => {
    const { effective, errors } = await resolveProject(content);
    expect({ effective, errors }).toEqual({ effective: SETTINGS, errors: [] });
  });

  test.each([
    ['a comment', TEXT.replace('{', '{\n  // mine'), /line 2 column 3 \(comments are not allowed\)/],
    ['a trailing comma', TEXT.replace(']', '],'), /line 7 column 3 \(remove the trailing comma\)/],
    ['no end', TEXT.slice(0, -2), /not valid JSON: EOF/],
    ['a list', '[]', /expected an object, but found a list/],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16(), /save it as UTF-8/],
    ['over 2 MiB', TEXT + ' '.repeat(2 * MIB), /larger than 2 MiB/],
    ['endless nesting', `{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}`, /100 levels/],
  ])('one with %s is ignored, and the error says why', async (_, content, reason) => {
    const { path, effective, errors } = await resolveProject(content);
    expect(effective).toEqual({});
    expect(errors).toEqual([
      { source: 'project', path, reason: expect.stringMatching(reason), effect: 'source_ignored' },
    ]);
  });

  test('an empty one is no error', async () => {
    expect(await resolveProject('\n')).toMatchObject({ sources: [], errors: [] });
  });

  test('odd JSON that the CLI takes costs no rules, and reaches no prototype', async () => {
    const odd = '{"__proto__": {"polluted": 1}, "half": "\\ud800", "huge": 1e999,';
    const { effective } = await resolveProject(TEXT.replace('{', odd));
    expect(effective).toStrictEqual({ ...SETTINGS, half: '\uFFFD', huge: null });
  });

  test.skipIf(process.platform === 'win32')('a folder or a pipe in place of one is reported', async () => {
    const { root, ours } = machine();
    mkdirSync(join(root, PATHS.project), { recursive: true });
    execFileSync('mkfifo', [join(root, PATHS.local)]);
    expect((await ours()).errors.map(({ reason }) => reason)).toEqual(
      Array(2).fill('it is not a regular file'),
    );
  });
});

describe('errors', () => {
  const briefly = ({ errors }) => errors.map(({ effect, key, reason }) => `${effect} ${key}: ${reason}`);

  test('name every value for which a file is ignored, without quoting it', async () => {
    const resolved = await resolveProject({
      permissions: { deny: ['Bash'], defaultMode: 'yolo' },
      cleanupPeriodDays: 'sk-secret',
      hooks: { PreToolUse: [{ hooks: [{ type: 'command' }, { type: 'script' }] }] },
    });
    expect(resolved.effective).toEqual({});
    expect(briefly(resolved)).toEqual([
      'source_ignored hooks.PreToolUse[0].hooks[0].command: it is missing',
      'source_ignored hooks.PreToolUse[0].hooks[1].type: expected "command" or "prompt" or "agent" or "http" or "mcp_tool"',
      'source_ignored permissions.defaultMode: expected "acceptEdits" or "auto" or "bypassPermissions" or "default" or "dontAsk" or "plan"',
      'source_ignored cleanupPeriodDays: expected a whole number, 1 or more, but found a string',
    ]);
  });

  test('name the values that are dropped alone', async () => {
    const resolved = await resolveProject({
      permissions: { deny: ['Read', 'bash', 'WebFetch(example.com)'] },
      hooks: { preToolUse: [] },
      deniedModels: ['opus'],
    });
    expect(resolved.effective).toEqual({ permissions: { deny: ['Read'] } });
    expect(briefly(resolved)).toEqual([
      'value_ignored hooks.preToolUse: there is no such event',
      "value_ignored permissions.deny[1]: a tool's name starts with a capital letter",
      'value_ignored permissions.deny[2]: WebFetch takes a host, as in WebFetch(domain:example.com)',
      'value_ignored deniedModels: it counts only in managed settings',
    ]);
  });

  test('say what becomes of managed settings', async () => {
    const { ours } = machine();
    const managedSettings = { model: 'opus', availableModels: 'opus' };
    expect(briefly(await ours({ managedSettings }))).toEqual([
      'value_replaced availableModels: expected a list, but found a string',
      'value_ignored model: the managedSettings option takes only restrictions',
    ]);
    const displaced = await ours({ managedSettings: SETTINGS, serverManagedSettings: { model: 'opus' } });
    expect(displaced.errors).toMatchObject([{ policyOrigin: 'parent', effect: 'source_ignored' }]);
  });
});

describe('options', () => {
  test('configDir stands in for the environment', async () => {
    const { ours } = machine({ [PATHS.user]: { model: 'host' } });
    const configDir = tempProject({ 'settings.json': { model: 'tenant' } });
    expect((await ours()).effective.model).toBe('host');
    expect((await ours({ configDir })).effective.model).toBe('tenant');
  });

  test.each([
    ['/a/path', /options must be an object/],
    [{ cwd: 5 }, /cwd must be a string/],
    [{ configDir: '' }, /configDir must not be empty/],
    [{ settingSources: 'user' }, /settingSources must be an array/],
  ])('%j is refused', async (options, message) => {
    machine();
    await expect(resolveSettings(options)).rejects.toThrow(message);
  });
});
