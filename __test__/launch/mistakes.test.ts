// What a mistake in the options gives: an error or a warning that names it, and never silence.
import { runInNewContext } from 'node:vm';
import * as sdk from 'claude-agent-native';
import { expect, test, vi } from 'vitest';
import { capture, recordWarnings } from './capture.js';
import { store, values } from './samples.js';

const callback = async () => ({});
const cycle: any = {};
cycle.items = [cycle];
const inProcess = sdk.createSdkMcpServer({ name: 'app' });
const withServers = (mcpServers: unknown) => ({
  agents: { a: { description: 'd', prompt: 'p', mcpServers } },
});

function thrownBy(options: any): Error {
  const spawnClaudeCodeProcess = vi.fn();
  try {
    sdk.query({ prompt: 'Go', options: { env: {}, spawnClaudeCodeProcess, ...options } });
  } catch (error) {
    expect(spawnClaudeCodeProcess).not.toHaveBeenCalled();
    return error as Error;
  }
  throw new Error('The options were accepted');
}

async function warningsOf(options: object) {
  const warnings = recordWarnings();
  await capture(sdk, { env: {}, ...options });
  await new Promise(setImmediate);
  return warnings.map(({ code, message }) => `${code}: ${message}`);
}

test.each([
  [
    { additionalDirectories: '/srv/x' },
    'options.additionalDirectories must be an array of strings, not a string',
  ],
  [{ tools: 'Read' }, "options.tools must be an array of strings or { type: 'preset'"],
  [
    { disallowedTools: new Set(['Bash']) },
    'options.disallowedTools must be an array of strings, not an instance of Set',
  ],
  [{ disallowedTools: [['Bash']] }, 'options.disallowedTools[0] must be a string, not an array'],
  [{ maxTurns: NaN }, 'options.maxTurns must be a number, 0 or more, not NaN'],
  [{ maxTurns: -1 }, 'not -1'],
  [{ maxBudgetUsd: '5' }, 'options.maxBudgetUsd must be a number'],
  [{ maxBudgetUsd: 0 }, 'options.maxBudgetUsd must be above 0'],
  [{ maxMessageBytes: 0 }, 'options.maxMessageBytes must be 1 or more'],
  [{ persistSession: 'false' }, 'options.persistSession must be a boolean'],
  [{ model: 'a\0b' }, "options.model can't hold a NUL"],
  [{ env: { KEY: {} } }, 'options.env.KEY must be a string'],
  [{ abortController: new AbortController().signal }, 'options.abortController.signal is missing'],
  [{ sessionStore: { load: callback } }, 'options.sessionStore.append is missing'],
  [{ skills: 'pdf' }, "options.skills must be an array of strings or 'all', not 'pdf'"],
  [{ skills: ['a),Bash('] }, 'Invalid skill name "a),Bash(" in options.skills'],
  [{ hooks: { PreToolUse: [callback] } }, 'options.hooks.PreToolUse[0] must be an object, not a function'],
  [{ hooks: { Stop: [{ hooks: callback }] } }, 'options.hooks.Stop[0].hooks must be an array of functions'],
  [{ hooks: { Stop: [{ hooks: [], matcher: /x/ }] } }, 'matcher must be a string, not an instance of RegExp'],
  [{ hooks: { Stop: [{ hooks: [], onFailure: 'deny' }] } }, "must be 'continue' or 'block', not 'deny'"],
  [
    { agents: { 'a-b': { description: '', prompt: '', tools: 'Read' } } },
    'options.agents["a-b"].tools must be',
  ],
  [{ mcpServers: new Map() }, 'options.mcpServers must be an object, not an instance of Map'],
  [{ mcpServers: { a: { type: 'HTTP', url: 'u' } } }, "not { type: 'HTTP' }"],
  [
    { mcpServers: { a: { url: 'u' } } },
    "a has a url, but its type is missing: add type: 'http' or type: 'sse'",
  ],
  [{ mcpServers: { a: { command: 'c', args: 'x' } } }, 'a.args must be an array of strings'],
  [{ mcpServers: { a: { command: 'c', always_load: true } } }, 'write alwaysLoad'],
  [withServers([{ app: inProcess }]), 'a.mcpServers[0].app is an in-process server'],
  [withServers([inProcess]), 'put it in options.mcpServers'],
  [{ outputFormat: { type: 'json_schema', schema: cycle } }, 'schema.items[0] refers back to an object'],
  [{ settings: '{"permissions": }' }, 'Invalid JSON in options.settings'],
  [{ settings: { permissions: { deny: 'Bash' } } }, 'options.settings.permissions.deny is not valid'],
  [{ settings: '{"permissions":{"deny":["Bash"]},"model":5}' }, 'options.settings.model is not valid'],
  [{ sandbox: { enabled: 'true' } }, 'options.sandbox.enabled is not valid'],
  [
    { sandbox: { filesystem: { deny_read: ['/'] } } },
    'options.sandbox.filesystem.deny_read is misspelt: write denyRead',
  ],
  [{ managedSettings: { Permissions: {} } }, 'options.managedSettings.Permissions is misspelt'],
  [{ disallowed_tools: ['Bash'] }, 'options.disallowed_tools is misspelt: write disallowedTools'],
  [{ 'max-turns': 1 }, 'write maxTurns'],
  [{ hooks: { preToolUse: [] } }, 'options.hooks.preToolUse is misspelt: write PreToolUse'],
  [{ hooks: { Stop: [{ hooks: [], on_failure: 'block' }] } }, 'write onFailure'],
  [{ agents: { a: { description: '', prompt: '', disallowed_tools: [] } } }, 'write disallowedTools'],
])('%o is a TypeError', (options, message) => {
  const error = thrownBy(options);
  expect(error).toBeInstanceOf(TypeError);
  expect(error.message).toContain(message);
});

test('no option goes unchecked', () => {
  for (const name of [
    ...Object.keys(values),
    'idleTimeoutMs',
    'startupTimeoutMs',
    'maxMessageBytes',
    'hideCredentials',
  ]) {
    expect(thrownBy({ [name]: Symbol() }).message).toMatch(
      new RegExp(`^options.${name} must be .*, not a symbol$`),
    );
  }
});

test.each([
  [{ canUseTool: callback, permissionPromptToolName: 'tool' }],
  [{ model: 'a', fallbackModel: 'a' }],
  [{ sessionStore: store, persistSession: false }],
  [{ sessionStore: store, enableFileCheckpointing: true }],
  [{ sandbox: {}, settings: '/settings.json' }],
])('the error for %o names both options', (options) => {
  for (const name of Object.keys(options)) expect(thrownBy(options).message).toContain(name);
});

test("a getter's own error comes out as it is", () => {
  const error = new RangeError('mine');
  const agents = Object.defineProperty({}, 'a', { enumerable: true, get: () => vi.fn().mockThrow(error)() });
  expect(thrownBy({ agents })).toBe(error);
});

test('an unknown name gets one warning, and its value is not looked at', async () => {
  const options = { staleKey: cycle, hooks: { FutureEvent: [] }, unset: undefined, max_turns: undefined };
  expect(await warningsOf(options)).toEqual([
    expect.stringMatching(/^CLAUDE_SDK_UNKNOWN_OPTION: options.staleKey /),
    expect.stringMatching(/^CLAUDE_SDK_UNKNOWN_OPTION: options.hooks.FutureEvent /),
  ]);
  expect(await warningsOf(options)).toEqual([]);
});

test.each([
  [{ settings: { model: 5 } }, /^CLAUDE_SDK_SETTING_IGNORED: options.settings.model .* all the inline/],
  [{ settings: { disallowedTools: [] } }, /^CLAUDE_SDK_UNKNOWN_OPTION: options.settings.disallowedTools /],
  [
    { sandbox: { network: { blocked: [] } } },
    /^CLAUDE_SDK_SETTING_IGNORED: options.sandbox.network.blocked /,
  ],
  [{ maxTurns: 0 }, /^CLAUDE_SDK_MAX_TURNS_ZERO: .*no limit/],
  [
    { canUseTool: callback, allowedTools: ['Read', 'Bash(ls)'] },
    /^CLAUDE_SDK_CAN_USE_TOOL_SHADOWED: .* Read, since/,
  ],
  [
    { settings: {}, extraArgs: { settings: '{}' } },
    /^CLAUDE_SDK_SETTING_IGNORED: options.extraArgs.settings/,
  ],
  [{ settings: { permissions: { allow: ['Bash:*'] } } }, /allow\[0\] is ignored: .*: Bash, not Bash:\*$/],
  [
    { hooks: { PostToolUse: [{ matcher: 'bash', hooks: [] }] } },
    /^CLAUDE_SDK_SETTING_IGNORED: .*write Bash$/,
  ],
])('%o gets a warning', async (options, warning) => {
  expect(await warningsOf(options)).toEqual([expect.stringMatching(warning)]);
});

test('options may be inherited, null, or from another realm', async () => {
  class Guarded {
    env = Object.assign(Object.create({ INHERITED: 'yes' }), { PORT: 80 });
    model = null;
    agents = runInNewContext('({ a: { description: "d", prompt: "p", tools: ["Read"], model: null } })');
    get disallowedTools() {
      return ['Write'];
    }
  }
  const { args, env, initialize } = await capture(sdk, new Guarded());
  expect(args.slice(5)).toEqual(['--disallowedTools=Write']);
  expect(env).toMatchObject({ INHERITED: 'yes', PORT: '80' });
  expect(initialize.agents).toEqual({ a: { description: 'd', prompt: 'p', tools: ['Read'] } });
});
