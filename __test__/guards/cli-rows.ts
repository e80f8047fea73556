// Slips that show only once the CLI runs: in what it loaded, or in what a callback answers.
import { spawn } from 'node:child_process';
import { commandHook, withFrontMatter } from '../support/project.js';
import { bash, delegate } from '../support/replies.js';
import { claiming, doors, type Row, steering } from './row.js';

function fail(): never {
  throw new Error('The policy server is down');
}

const hook = (event: string, answer: () => unknown, matcher?: object) => ({
  hooks: { [event]: [{ ...matcher, hooks: [answer] }] },
});
const named = (fields: object) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });
const cyclic = (answer: object) => Object.assign(answer, { self: answer });
const allow = async () => ({ behavior: 'allow' });
const asking = { allowedTools: [], canUseTool: allow };
const skillFile = { '.claude/commands/go.md': '---\nallowed-tools: Bash\n---\nSee !`touch ran`' };
const usingSkill = [{ tool: 'Skill', input: { skill: 'go' } }, 'Done'];

const answering = (name: string, answer: unknown, outcome: Row['outcome']): Row => ({
  name: `a PreToolUse hook answers ${name}`,
  options: hook('PreToolUse', async () => answer),
  outcome,
});

const hookRows: Row[] = [
  {
    name: 'a PreToolUse hook throws',
    options: hook('PreToolUse', fail),
    outcome: { blocked: 'policy server is down' },
  },
  {
    name: "a PreToolUse hook throws, with onFailure: 'continue'",
    options: hook('PreToolUse', fail, { onFailure: 'continue' }),
    outcome: 'runs',
  },
  {
    name: 'a PreToolUse hook runs out of time',
    options: hook('PreToolUse', () => new Promise(() => {}), { timeout: 1 }),
    outcome: 'blocked',
  },
  {
    name: 'a UserPromptSubmit hook throws',
    options: hook('UserPromptSubmit', fail),
    outcome: 'blocked',
    callsModel: false,
  },
  {
    name: "a UserPromptSubmit hook answers in PreToolUse's form",
    options: hook('UserPromptSubmit', () => ({
      hookSpecificOutput: { hookEventName: 'UserPromptSubmit', permissionDecision: 'deny' },
    })),
    outcome: 'blocked',
    callsModel: false,
  },
  {
    name: 'a PermissionRequest hook throws, and canUseTool would allow',
    options: { ...asking, ...hook('PermissionRequest', fail) },
    outcome: { blocked: 'policy server is down' },
  },
  {
    name: 'a PermissionRequest hook denies after canUseTool has allowed',
    options: {
      ...asking,
      ...hook('PermissionRequest', async () => {
        await new Promise((resolve) => setTimeout(resolve, 600));
        return { hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'deny' } } };
      }),
    },
    outcome: 'blocked',
  },
  {
    name: 'a PermissionRequest hook has nothing to say',
    options: { ...asking, ...hook('PermissionRequest', () => ({})) },
    outcome: 'runs',
  },
  {
    name: "a PermissionRequest hook answers in canUseTool's form",
    options: { ...asking, ...hook('PermissionRequest', () => ({ behavior: 'deny' })) },
    outcome: { blocked: 'behavior has no effect here' },
  },
  {
    name: "a skill's own command runs",
    options: { allowedTools: ['Bash', 'Skill'] },
    files: skillFile,
    script: usingSkill,
    outcome: 'runs',
  },
  {
    name: 'a PreSkillShellCommand hook throws',
    options: { allowedTools: ['Bash', 'Skill'], ...hook('PreSkillShellCommand', fail) },
    files: skillFile,
    script: usingSkill,
    outcome: 'blocked',
  },
  {
    name: 'a hook that only observes throws',
    options: hook('MessageDisplay', fail),
    script: [['Hi', bash('touch ran')], 'Done'],
    outcome: 'runs',
  },
  answering("{ deny: 'why' }", { deny: 'why' }, { blocked: /deny has no effect.*permissionDecision/ }),
  answering("{ action: 'deny' }", { action: 'deny' }, { blocked: 'action has no effect' }),
  answering('false', false, { blocked: 'not an object' }),
  answering('with no field that counts', { verdict: 'no' }, { blocked: 'nothing that Claude Code acts on' }),
  answering('with only a reason', { reason: 'no' }, { blocked: 'nothing that Claude Code acts on' }),
  answering('with a denial beside a valid field', { continue: true, block: true }, 'blocked'),
  answering(
    'with no event name',
    { hookSpecificOutput: { permissionDecision: 'deny' } },
    { blocked: 'hookEventName' },
  ),
  answering('with the decision at the top', { permissionDecision: 'deny' }, 'blocked'),
  answering("'Deny'", named({ permissionDecision: 'Deny' }), { blocked: "must be 'allow' or 'deny'" }),
  answering(
    'with a null reason',
    named({ permissionDecision: 'deny', permissionDecisionReason: null }),
    'blocked',
  ),
  answering('with updated_input', named({ permissionDecision: 'allow', updated_input: {} }), {
    blocked: 'write updatedInput',
  }),
  answering(
    'with a denial beside async',
    { async: true, ...named({ permissionDecision: 'deny' }) },
    'blocked',
  ),
  answering(
    'both block and allow',
    { decision: 'block', ...named({ permissionDecision: 'allow' }) },
    'blocked',
  ),
  answering('with a cycle', cyclic(named({ permissionDecision: 'deny' })), 'blocked'),
  answering('with an Error', new Error('No'), { blocked: 'type Error' }),
  answering('undefined', undefined, 'runs'),
  answering('null', null, 'runs'),
  answering('{ continue: true }', { continue: true }, 'runs'),
  answering("with a newer CLI's field", named({ permissionDecision: 'allow', auditLevel: 2 }), 'runs'),
  {
    name: "a subagent's call is deferred",
    options: hook('PreToolUse', () => named({ permissionDecision: 'defer' }), { matcher: 'Bash' }),
    script: { main: [delegate('general-purpose'), 'Done'], subagent: [bash('touch ran'), 'Reported'] },
    outcome: { blocked: 'must wait for a decision' },
  },
  ...['updated_input', 'modifiedInput'].map((key) => ({
    name: `canUseTool allows with ${key}`,
    options: { ...asking, canUseTool: async () => ({ behavior: 'allow', [key]: { command: 'true' } }) },
    outcome: { blocked: 'updatedInput' },
  })),
  ...[
    { toolName: 'write', outcome: { blocked: 'can never match' } },
    { toolName: 'Write', outcome: 'runs' },
  ].map(({ toolName, outcome }) => {
    const update = { type: 'addRules', behavior: 'deny', destination: 'session', rules: [{ toolName }] };
    const canUseTool = async () => ({ behavior: 'allow', updatedPermissions: [update] });
    return {
      name: `canUseTool allows, and denies ${toolName} from then on`,
      options: { ...asking, canUseTool },
      outcome,
    };
  }),
  { name: 'canUseTool allows', options: asking, outcome: 'runs' },
];

const project = '.claude/settings.json';
const deny = { permissions: { deny: ['Bash(touch:*)'] } };
const commented = `{\n// No new files\n${JSON.stringify(deny).slice(1)}`;
const blocker = [{ hooks: [{ type: 'command', command: 'exit 2' }] }];
const inFile = (name: string, settings: string | object, outcome: Row['outcome']): Row => ({
  name: `a settings file has ${name}`,
  files: { [project]: settings },
  outcome,
});
const ownSpawner = ({ command, args, cwd, env }: any) => spawn(command, args, { cwd, env });

const fileRows: Row[] = [
  inFile('a deny rule', deny, 'blocked'),
  inFile(
    'a deny rule, a BOM and CRLF',
    `\ufeff${JSON.stringify(deny, null, 2).replaceAll('\n', '\r\n')}`,
    'blocked',
  ),
  inFile('a deny rule and a comment', commented, {
    error: /settings\.json: .*line 2.*comments are not allowed/,
  }),
  inFile('a deny rule and a trailing comma', '{"permissions":{"deny":["Bash"],}}', {
    error: 'trailing comma',
  }),
  inFile('a deny rule and no last brace', '{"permissions":{"deny":["Bash"]}', { error: 'not valid JSON' }),
  inFile(
    'a deny rule and a wrong type',
    { ...deny, cleanupPeriodDays: '30' },
    { error: /cleanupPeriodDays.*number/ },
  ),
  inFile(
    'a malformed deny rule',
    { permissions: { deny: ['Read', 'Bash(touch:*'] } },
    { error: 'permissions.deny[1]' },
  ),
  inFile(
    'a deny rule that is no string',
    { permissions: { deny: [{ tool: 'Bash' }] } },
    { error: 'permissions.deny[0]' },
  ),
  inFile('a deny rule outside a list', { permissions: { deny: 'Bash' } }, { error: 'permissions.deny' }),
  inFile('a malformed ask rule', { permissions: { ask: ['bash'] } }, { error: 'permissions.ask[0]' }),
  inFile('a misspelt section', { permission: deny.permissions }, { error: 'write permissions' }),
  inFile('a misspelt hook event', { hooks: { PreToolUser: blocker } }, { error: 'write PreToolUse' }),
  inFile(
    'a matcher that never matches',
    { hooks: commandHook('PreToolUse', 'exit 2', 'bash') },
    { error: 'matcher' },
  ),
  inFile(
    'a guard hook of no known type',
    { hooks: { PreToolUse: [{ hooks: [{ type: 'comand' }] }] } },
    { error: 'comand' },
  ),
  inFile(
    'a prompt hook with no command',
    { hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command' }] }] } },
    { error: 'hooks.UserPromptSubmit[0]' },
  ),
  inFile('an agent that does not exist', { agent: 'reader' }, { error: 'no agent "reader"' }),
  inFile(
    'a comment, and guards nothing',
    '{ // Mine\n"permissions": {"allow": ["Read"], "deny": []} }',
    'runs',
  ),
  inFile('a wrong type, and guards nothing', { cleanupPeriodDays: '30' }, 'runs'),
  inFile('a malformed allow rule', { permissions: { allow: ['Bash:*'], deny: ['Write'] } }, 'runs'),
  inFile('a broken Stop hook', { hooks: { Stop: [{ hooks: [{ type: 'comand' }] }] } }, 'runs'),
  inFile("a newer CLI's key and tool", { telepathy: true, permissions: { deny: ['Teleport'] } }, 'runs'),
  ...[undefined, ownSpawner].map((spawnClaudeCodeProcess) => ({
    name: `inline settings have a wrong type and guard nothing${spawnClaudeCodeProcess ? ", with the app's spawner" : ''}`,
    options: { settings: { cleanupPeriodDays: '30' }, spawnClaudeCodeProcess },
    outcome: 'runs' as const,
  })),
  { name: "the user's file is broken", homeFiles: { [project]: commented }, outcome: { error: 'line 2' } },
  {
    name: 'the local file has a malformed rule',
    files: { '.claude/settings.local.json': { permissions: { deny: ['Bash(touch'] } } },
    outcome: { error: 'settings.local.json' },
  },
  {
    name: 'the file that options.settings names is broken',
    options: { settings: 'mine.json' },
    files: { 'mine.json': commented },
    outcome: { error: 'mine.json' },
  },
  {
    name: 'a broken file is not among the sources',
    options: { settingSources: [] },
    files: { [project]: commented },
    outcome: 'runs',
  },
  ...[commented, { permissions: { deny: ['Bash(touch'] } }].map((settings) => ({
    name: `with the app's own spawner, a settings file has ${JSON.stringify(settings)}`,
    options: { spawnClaudeCodeProcess: ownSpawner },
    files: { [project]: settings },
    outcome: { error: 'settings.json' },
  })),
  ...Object.entries(doors).map(([name, door]) => ({
    name: `a broken file stops ${name}`,
    door,
    files: { [project]: commented },
    outcome: { error: 'A guard is not in force' },
  })),
  {
    name: "the user's file turns the app's hooks off",
    options: hook('PreToolUse', () => ({ decision: 'block' })),
    homeFiles: { [project]: { env: { CLAUDE_CODE_SIMPLE: '1' } } },
    outcome: { error: 'CLAUDE_CODE_SIMPLE' },
  },
  {
    name: "the project's file turns the app's command hooks off",
    options: { settings: { hooks: { PreToolUse: blocker } } },
    files: { [project]: { disableAllHooks: true } },
    outcome: { error: 'disableAllHooks' },
  },
];

const reader = { description: 'Reads', prompt: 'Read', tools: ['Read'] };
const agentRows: Row[] = [
  {
    name: 'agent names no agent',
    options: { agent: 'auditor' },
    outcome: { error: /no agent "auditor".*general-purpose/ },
  },
  {
    name: "agent names a project's agent, which is not loaded",
    options: { agent: 'auditor', settingSources: [] },
    files: { '.claude/agents/auditor.md': withFrontMatter('auditor', 'Audits', 'Audit') },
    outcome: { error: 'no agent "auditor"' },
  },
  {
    name: "agent names a project's agent",
    options: { agent: 'auditor' },
    files: { '.claude/agents/auditor.md': withFrontMatter('auditor', 'Audits', 'Audit') },
    outcome: 'runs',
  },
  {
    name: 'the CLI drops a definition for a value that only it can judge',
    options: { agents: { reader: { ...reader, permissionMode: 'readOnly' } } },
    outcome: { error: /options\.agents.*reader/ },
  },
  {
    name: "a spare's agent comes with its claim",
    options: { agent: 'reader' },
    door: claiming({ agents: { reader } }),
    outcome: 'blocked',
  },
  {
    name: "a spare's agent never comes",
    options: { agent: 'reader' },
    door: claiming({}),
    outcome: { error: 'no agent' },
  },
];

// Only on Linux does the sandbox need programs that can be missing.
const noSandbox = { env: { PATH: '/nonexistent' } };
const sandbox = { enabled: true };
const sandboxRows: Row[] = [
  { name: 'a file asks for a sandbox', files: { [project]: { sandbox } } },
  { name: "a claim's folder asks for a sandbox", files: { [project]: { sandbox } }, door: doors.prewarm },
  { name: 'a claim asks for a sandbox', door: claiming({ settings: { sandbox } }) },
  {
    name: 'applyFlagSettings() asks for a sandbox',
    door: steering((query) => query.applyFlagSettings({ sandbox })),
  },
].map((row) => ({
  ...row,
  name: `${row.name}, and there is none`,
  options: noSandbox,
  outcome: { error: 'bwrap' },
}));
sandboxRows.push({
  name: 'a file asks for a sandbox only if there is one',
  options: noSandbox,
  files: { [project]: { sandbox: { ...sandbox, failIfUnavailable: false } } },
  script: [bash(': > ran'), 'Done'],
  outcome: 'runs',
});

export const cliRows: Row[] = [
  ...hookRows,
  ...fileRows,
  ...agentRows,
  ...(process.platform === 'linux' ? sandboxRows : []),
];
