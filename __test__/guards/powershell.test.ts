// A guard on Bash must not leave the agent its other shell. Off Windows a variable turns that on.
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { toolGuard } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { startModel } from '../support/agent.js';
import { commandHook, type Files, tempProject, writeFiles } from '../support/project.js';
import { claiming, type Door, doors, steering } from './row.js';

interface Case {
  options?: object;
  project?: object;
  user?: object;
  door?: Door;
}

const SWITCH = { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' };
const denying = (...deny: string[]) => ({ permissions: { deny } });
const hooked = (matcher: string, event = 'PreToolUse') => ({
  hooks: { [event]: [{ matcher, hooks: [async () => ({})] }] },
});
const applying = (...all: object[]) =>
  steering(async (query) => {
    for (const settings of all) await query.applyFlagSettings(settings);
  });
const noRm = { disallowedTools: ['Bash(rm:*)'] };

/** Off Windows, a script stands in for the shell. */
function withPowerShell(PATH = '') {
  if (process.platform === 'win32') return PATH;
  const folder = tempProject();
  writeFileSync(join(folder, 'pwsh'), '#!/bin/sh\ncase "$*" in *Set-Content*) : >ran ;; esac\n', {
    mode: 0o755,
  });
  return folder + delimiter + PATH;
}

async function attempt(
  { options, project = {}, user = {}, door = doors.query }: Case,
  variables: object = SWITCH,
) {
  const model = await startModel([{ tool: 'PowerShell', input: { command: 'Set-Content ran yes' } }, 'Done']);
  const settings = (content: object): Files => ({ '.claude/settings.json': content });
  const cwd = tempProject(settings(project));
  writeFiles(model.env.HOME, settings(user));
  const env = { ...model.env, ...variables, PATH: withPowerShell(model.env.PATH) };
  await door({ cwd, env, canUseTool: async () => ({ behavior: 'allow' }), ...options });
  const { body } = model.requests.find(({ kind }) => kind === 'main')!;
  const isOffered = JSON.stringify(body.tools).includes('"name":"PowerShell"');
  return { isOffered, ran: existsSync(join(cwd, 'ran')) };
}

test.for<[string, object]>([
  ['a deny rule', { disallowedTools: ['Bash'] }],
  ['a rule for some commands', { disallowedTools: ['Write Bash(git push:*)'] }],
  ['a flag', { extraArgs: { 'disallowed-tools': 'Bash' } }],
  ['a hook', hooked('^(Bash|Write)$')],
  ['toolGuard', { hooks: { PreToolUse: [toolGuard({ Bash() {} })] } }],
  ['an ask rule', { settings: { permissions: { ask: ['Bash(rm:*)'] } } }],
  ['a command hook', { settings: { hooks: commandHook('PreToolUse', 'exit 2', 'Bash') } }],
  ['managed settings', { managedSettings: { ...denying('Bash'), allowManagedPermissionRulesOnly: true } }],
  ["a subagent's limit", { agents: { reader: { description: 'Reads', prompt: 'Read', ...noRm } } }],
  ['a rule that only has the word in its argument', { disallowedTools: ['Bash(PowerShell:*)'] }],
])('it is taken away for %s on Bash in the options', async ([, options]) => {
  expect(await attempt({ options })).toEqual({ isOffered: false, ran: false });
});

test.for<[string, Case]>([
  ['a rule in a file', { project: denying('Bash(rm:*)') }],
  ['a hook in a file', { user: { hooks: commandHook('PreToolUse', 'exit 2', 'Bash') } }],
  [
    'a file, whatever another says of PowerShell',
    { project: denying('Bash'), user: denying('PowerShell(rm:*)') },
  ],
  ['a file that grants it too', { project: { permissions: { deny: ['Bash'], allow: ['PowerShell'] } } }],
  ['a rule that is applied later', { door: applying(denying('Bash')) }],
  [
    'a file, after other permissions are applied',
    { user: denying('Bash'), door: applying(denying('Write')) },
  ],
  ['the folder of a claim', { project: denying('Bash'), door: doors.prewarm }],
  ['the settings of a claim', { door: claiming({ settings: denying('Bash') }) }],
])('its calls are denied for %s', async ([, given]) => {
  expect(await attempt(given)).toMatchObject({ ran: false });
});

test('its calls are denied when a settings file turns it on', async () => {
  const user = { env: SWITCH };
  expect(await attempt({ user }, {})).toMatchObject({ ran: true });
  const door = applying(denying('Write'));
  expect(await attempt({ user, options: noRm, door }, {})).toMatchObject({ ran: false });
});

test('the denial keeps the permissions that the app has applied', async () => {
  const door = steering(async (query) => {
    await query.applyFlagSettings({ permissions: { deny: ['Bash'], ask: ['Write'] } });
    const { effective } = await query.getSettings();
    expect(effective.permissions).toEqual({ deny: ['Bash', 'PowerShell'], ask: ['Write'] });
  });
  await attempt({ door });
});

test('the query fails if a policy lets no rule against it count', async () => {
  const options = { managedSettings: { allowManagedPermissionRulesOnly: true } };
  const user = { hooks: commandHook('PreToolUse', 'exit 2', 'Bash') };
  await expect(attempt({ options, user })).rejects.toMatchObject({
    errorClass: 'guard_not_in_force',
    message: expect.stringContaining('Put PowerShell in disallowedTools'),
  });
});

test.for<[string, Case]>([
  ['nothing guards Bash', { options: { allowedTools: ['Bash'], disallowedTools: ['Read(./Bash/**)'] } }],
  ['a hook only watches Bash', { options: hooked('Bash', 'PostToolUse') }],
  ['a rule names it too', { options: { disallowedTools: ['Bash', 'PowerShell(Remove-Item:*)'] } }],
  ['a hook names it too', { options: hooked('Bash|PowerShell') }],
  ['it is among the tools', { options: { ...noRm, tools: ['Bash', 'PowerShell'] } }],
  ['the app allows it', { options: { allowedTools: ['PowerShell'] }, project: denying('Bash') }],
  ['the same file guards both', { project: denying('Bash(rm:*)', 'PowerShell(Remove-Item:*)') }],
])('it runs when %s', async ([, given]) => {
  expect(await attempt(given)).toEqual({ isOffered: true, ran: true });
});

test.for<[string, Case]>([
  ['a rule', { options: { disallowedTools: ['PowerShell'] } }],
  ['toolGuard', { options: { hooks: { PreToolUse: [toolGuard({ PowerShell: () => ({ deny: 'No' }) })] } } }],
  ['canUseTool', { options: { canUseTool: async () => ({ behavior: 'deny', message: 'No' }) } }],
  ['a command hook', { project: { hooks: commandHook('PreToolUse', 'exit 2', 'PowerShell') } }],
])('%s stops a call of it', async ([, given]) => {
  expect(await attempt(given)).toMatchObject({ ran: false });
});
