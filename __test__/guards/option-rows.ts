// Slips that show in the options, and so are refused before anything is spawned.
import { createRequire } from 'node:module';
import * as sdk from 'claude-agent-native';
import { onTestFinished } from 'vitest';
import { collect } from '../support/agent.js';
import { commandHook } from '../support/project.js';
import { claiming, type Door, doors, prompt, type Row, steering } from './row.js';

const deny = async () => ({ decision: 'block' as const, reason: 'Not today' });
const fail = async () => Promise.reject(new Error('The policy server is down'));
const hooked = (matcher?: string, event = 'PreToolUse') => ({
  hooks: { [event]: [{ matcher, hooks: [deny] }] },
});
const inline = (matcher?: string, event = 'PreToolUse') => ({
  settings: { hooks: commandHook(event, 'exit 2', matcher) },
});
const denying = (...rules: string[]) => ({ permissions: { deny: rules } });
const reader = (more?: object) => ({ description: 'Reads', prompt: 'Read', tools: ['Read'], ...more });
const asReader = (more?: object) => ({ agent: 'reader', agents: { reader: reader(more) } });
const noBash = { disallowedTools: ['Bash'] };
const noSandbox = { env: { PATH: '/nonexistent' } };
const server = sdk.createSdkMcpServer({ name: 'app', tools: [] });
const loose: any = sdk;

const row = (options: object, outcome: Row['outcome'], name = JSON.stringify(options)): Row => ({
  name: name.replaceAll('"', ''),
  options,
  outcome,
});
const refused = (table: [options: object, error: string | RegExp][]) =>
  table.map(([options, error]) => row(options, { error }));
const through = (table: [name: string, door: Door, error: string][]) =>
  table.map(([name, door, error]): Row => ({ name, door, outcome: { error } }));

const matchers = refused([
  [hooked('bash'), /PreToolUse\[0\].matcher is "bash", .*: write Bash$/],
  [hooked('Bash('), 'not a valid regular expression'],
  [hooked('Bash(touch:*)'), "sees only the tool's name"],
  [hooked('Edit Bash'), 'write Edit|Bash'],
  [hooked('^(edit|bash)$'), 'write Edit'],
  [hooked('mcp__app'), 'write mcp__app__.*'],
  [hooked('bash', 'PermissionRequest'), 'write Bash'],
  [inline('bash'), 'options.settings.hooks.PreToolUse[0].matcher'],
  [asReader({ tools: undefined, ...inline('bash').settings }), 'reader.hooks.PreToolUse[0].matcher'],
]);

const rules = refused([
  [{ disallowedTools: ['bash'] }, /options.disallowedTools has the rule "bash", .*: write Bash$/],
  [{ disallowedTools: ['Bash(touch:*'] }, 'the rule "Bash(touch:*", whose brackets'],
  [{ disallowedTools: ['Write(x', 'Bash'] }, 'the rule "Write(x"'],
  [{ disallowedTools: ['Write, Bsah'] }, 'write Bash'],
  [{ disallowedTools: ['Bash:*'] }, /write Bash$/],
  [{ disallowedTools: ['Bash( touch:*)'] }, 'write Bash(touch:*)'],
  [{ disallowedTools: ['Write(ran)'] }, 'write Edit(ran)'],
  [{ disallowedTools: ['mcp__App'], mcpServers: { app: { command: 'true' } } }, 'write mcp__app'],
  [{ extraArgs: { 'disallowed-tools': 'bash' } }, 'write Bash'],
  [{ settings: denying('Read', 'bash') }, 'options.settings.permissions.deny[1]'],
  [{ settings: { permissions: { ask: ['Bash(touch:*'] } } }, 'options.settings.permissions.ask[0]'],
  [{ settings: { permissions: { deny: [['Bash']] } } }, 'deny[0] would not be in force'],
  [{ managedSettings: denying('BASH') }, 'options.managedSettings.permissions.deny[0]'],
  [{ extraArgs: { settings: JSON.stringify(denying('bash')) } }, 'write Bash'],
  [
    { settings: {}, extraArgs: { settings: JSON.stringify(denying('Bash')) } },
    'cannot be used with settings',
  ],
]);

const keys = refused([
  [{ settings: { allowedMcpServers: 'none' } }, 'allowedMcpServers would not be in force'],
  [{ disalowedTools: ['Bash'] }, 'options.disalowedTools is misspelt: write disallowedTools'],
  [{ disallowed_tools: ['Bash'] }, 'write disallowedTools'],
  [{ deniedTools: ['Bash'] }, 'write disallowedTools'],
  [{ abortSignal: AbortSignal.abort() }, 'write abortController'],
  [{ tool: ['Read'] }, 'write tools'],
  [denying('Bash'), 'write settings.permissions'],
  [hooked().hooks, 'write hooks.PreToolUse'],
  [hooked('Bash', 'PreToolUser'), 'options.hooks.PreToolUser is misspelt: write PreToolUse'],
  [inline('Bash', 'PreToolUser'), 'options.settings.hooks.PreToolUser is misspelt'],
  [{ settings: inline().settings.hooks }, 'write hooks.PreToolUse'],
  [
    { settings: { permission: { deny: ['Bash'] } } },
    'options.settings.permission is misspelt: write permissions',
  ],
  [{ settings: { permissions: { denied: ['Bash'] } } }, 'write deny'],
  [{ settings: noBash }, 'write permissions.deny'],
  [{ managedSettings: { permisions: { deny: ['Bash'] } } }, 'write permissions'],
  [{ managedSettings: inline().settings }, 'options.managedSettings.hooks would not be in force'],
  [{ sandbox: { enable: true } }, 'options.sandbox.enable is misspelt: write enabled'],
  [{ sandbox: { denyWrite: ['/'] } }, 'write filesystem.denyWrite'],
  [{ mcpServers: { a: { command: 'true', disabledTools: ['x'] } } }, 'a.disabledTools has no effect here'],
  [
    { mcpServers: { a: { command: 'true', tools: [{ name: 'x', permission_policy: 'always_deny' }] } } },
    'put mcp__a__TOOL in disallowedTools',
  ],
]);

const agents = refused([
  [{ ...asReader(), agent: 'Reader' }, "options.agent names no key of agents: write 'reader'"],
  [asReader({ memory: 'none' }), "options.agents.reader.memory must be 'user'"],
  [asReader({ effort: 'huge' }), 'reader.effort must be'],
  [asReader({ maxTurns: 0 }), 'reader.maxTurns must be'],
  [asReader({ description: '' }), 'reader.description must not be empty'],
  [asReader({ tools: undefined, allowedTools: ['Read'] }), 'reader.allowedTools has no effect: write tools'],
  [asReader({ tools: undefined, disallowedTools: ['bash'] }), 'reader.disallowedTools has the rule "bash"'],
  [asReader({ tools: ['Bash(ls:*)'] }), 'gives the agent all of Bash'],
  [asReader({ tools: undefined, canUseTool: deny }), 'reader.canUseTool has no effect here'],
]);

// Another CLI may take values that ours does not, so it is the judge.
const ownCli = {
  pathToClaudeCodeExecutable: createRequire(import.meta.url).resolve(
    `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude${process.platform === 'win32' ? '.exe' : ''}`,
  ),
};
const judgedByOwnCli: Row[] = [
  row(
    { ...ownCli, ...asReader({ memory: 'none' }) },
    { error: 'dropped this definition' },
    'a bad agent, on a CLI of its own',
  ),
  row(
    { ...ownCli, settings: { ...denying('Bash'), model: 5 } },
    { error: /not in force.*model/s },
    'bad settings, on a CLI of its own',
  ),
];

const switches = refused([
  [
    { ...hooked(), extraArgs: { bare: null } },
    'options.hooks.PreToolUse cannot be used with the flag --bare',
  ],
  [{ ...hooked(), executableArgs: ['--bare'] }, 'the flag --bare'],
  [{ ...hooked(), env: { CLAUDE_CODE_SIMPLE: 'true' } }, 'the variable CLAUDE_CODE_SIMPLE'],
  [{ ...hooked(), settings: { env: { CLAUDE_CODE_SIMPLE: 1 } } }, 'the variable CLAUDE_CODE_SIMPLE'],
  [{ ...inline(), extraArgs: { bare: null } }, 'options.settings.hooks.PreToolUse cannot be used'],
  [{ ...inline(), extraArgs: { 'safe-mode': null } }, 'the flag --safe-mode'],
  [{ ...inline(), env: { CLAUDE_CODE_SAFE_MODE: '1' } }, 'the variable CLAUDE_CODE_SAFE_MODE'],
]);

const sandboxes = refused([
  [{ ...noSandbox, sandbox: { enabled: true } }, /sandbox/i],
  [{ ...noSandbox, settings: { sandbox: { enabled: true } } }, /sandbox/i],
  [{ ...noSandbox, managedSettings: { sandbox: { enabled: true } } }, /sandbox/i],
]);

const otherDoors = through([
  ...Object.entries(doors).map(([name, door]): [string, Door, string] => [
    `a misspelt option, given to ${name}`,
    (options) => door({ ...options, disalowedTools: ['Bash'] } as any),
    'write disallowedTools',
  ]),
  ...['query', 'run', 'startup', 'prewarm', 'createPool'].map((name): [string, Door, string] => [
    `an option beside options, given to ${name}`,
    async (options) => loose[name]({ ...noBash, options, size: 1, prompt }),
    `${name}(): disallowedTools has no effect beside options`,
  ]),
  ['query({ opts })', (opts) => collect(loose.query({ prompt, opts })), 'write options'],
  ['query(params, extra)', (options) => collect(loose.query({ prompt, options }, noBash)), "can't apply"],
  ['new ClaudeSDKClient({ options })', (options) => doors.client({ options } as any), 'takes the options'],
  [
    'pool.query(prompt, extra)',
    (options) => {
      const pool = loose.createPool({ size: 1, options });
      onTestFinished(() => pool.close());
      return collect(pool.query(prompt, noBash));
    },
    "can't apply disallowedTools here: give them to createPool()",
  ],
  [
    'pool.run({ options })',
    (options) => loose.createPool({ size: 0, options }).run({ prompt, options: noBash }),
    "can't apply options",
  ],
  [
    'warm.query(prompt, extra)',
    async (options) => {
      const warm = await loose.startup({ options });
      onTestFinished(() => warm[Symbol.asyncDispose]());
      return collect(warm.query(prompt, noBash));
    },
    'give them to startup()',
  ],
  ['client.connect(extra)', (options) => new loose.ClaudeSDKClient(options).connect(noBash), "can't apply"],
  [
    'client.query(prompt, extra)',
    (options) => new loose.ClaudeSDKClient(options).query(prompt, noBash),
    "can't apply",
  ],
  ['a claim with disallowedTools', claiming(noBash), 'options.disallowedTools comes too late'],
  [
    'a claim with a bad rule',
    claiming({ settings: denying('bash') }),
    'options.settings.permissions.deny[0]',
  ],
  ['a claim with a bad agent', claiming({ agents: { reader: reader({ memory: 'none' }) } }), 'reader.memory'],
  ...(
    [
      [{ Permissions: { deny: ['Bash'] } }, 'settings.Permissions is misspelt: write permissions'],
      [denying('bash'), 'settings.permissions.deny[0]'],
      [{ env: { CLAUDE_CODE_SIMPLE: '1' } }, "would switch off the session's hooks"],
    ] as [object, string][]
  ).map(([settings, error]): [string, Door, string] => [
    `applyFlagSettings(${JSON.stringify(settings)})`,
    steering((query) => query.applyFlagSettings(settings)),
    error,
  ]),
  [
    'setMcpServers() with a misspelt policy',
    steering((query) => {
      const tools: any = [{ name: 'x', permission_polcy: 'always_deny' }];
      return query.setMcpServers({ app: { ...server, tools } });
    }),
    'servers.app.tools[0].permission_polcy is misspelt',
  ],
]);

const manyRules = Array.from({ length: 3000 }, (_, index) => `Bash(tool${index} ${'x'.repeat(85)}:*)`);

class Reader {
  description = 'Reads';
  prompt = 'Read';
  get tools() {
    return ['Read'];
  }
}

class Guarded {
  get disallowedTools() {
    return ['Bash'];
  }
}

const inForce: Row[] = [
  ...(['query', 'pool'] as const).map((name): Row => ({
    name: `the options of ${name} come from a getter`,
    door: (options) => doors[name](Object.assign(new Guarded(), options)),
    outcome: 'blocked',
  })),
  {
    ...row({ disallowedTools: ['Bash(description:Risky*)'] }, { blocked: 'denied' }),
    script: [{ tool: 'Bash', input: { command: 'touch ran', description: 'Risky' } }, 'Done'],
  },
  row({ disallowedTools: ['bash', 'FutureTool(x)', 'mcp__a__*', 'Write Bash'] }, 'blocked'),
  row({ ...hooked('FutureTool|mcp__a__b|Bash'), extraArgs: { 'safe-mode': null } }, { blocked: 'Not today' }),
  row(inline('^(Bash|Edit)$'), 'blocked'),
  row(asReader(), 'blocked'),
  row(
    { agent: 'reader', agents: { reader: new Reader() } },
    'blocked',
    "an agent's tools come from a getter",
  ),
  row({ hooks: { PreToolUse: [{ hooks: [fail] }] } }, 'blocked', 'a deciding hook blocks when it fails'),
  {
    name: 'applyFlagSettings() with a good rule, and a null',
    door: steering((query) => query.applyFlagSettings({ ...denying('Bash(touch:*)'), model: null })),
    outcome: { blocked: 'denied' },
  },
];
// Windows takes 32,767 characters in a command line.
if (process.platform !== 'win32') {
  inForce.push(
    row({ disallowedTools: [...manyRules, 'Bash(touch:*)'] }, { blocked: 'denied' }, '3,000 rules'),
  );
}

const fine: Row[] = [
  row(
    {
      appendSystemPrompt: 'Be brief',
      customSystemPrompt: 'Hello',
      maxTokens: 5,
      deniedTools: [],
      hooks: { ...hooked('bash', 'PostToolUse').hooks, ...hooked('x', 'FutureEvent').hooks },
      agents: { reader: reader({ color: 'red', tools: ['Read', 'Agent(Plan)'], onStart: deny }) },
      settings: {
        futureKey: 1,
        permissions: { allow: ['Bash:*'], futureKey: 1 },
        sandbox: { network: { later: 1 } },
      },
    },
    'runs',
    'keys and flaws that guard nothing',
  ),
  row({ ...hooked('Bash', 'PostToolUse'), extraArgs: { bare: null } }, 'runs'),
  row({ hooks: { PreToolUse: [{ hooks: [fail], onFailure: 'continue' }] } }, 'runs'),
  {
    ...row({ ...noSandbox, settings: { sandbox: { enabled: true, failIfUnavailable: false } } }, 'runs'),
    script: [{ tool: 'Bash', input: { command: 'echo > ran' } }, 'Done'],
  },
];

export const optionRows: Row[] = [
  matchers,
  rules,
  keys,
  agents,
  judgedByOwnCli,
  switches,
  sandboxes,
  otherDoors,
  inForce,
  fine,
].flat();
