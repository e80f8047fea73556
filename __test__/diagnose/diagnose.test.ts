import { execFile } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSdkMcpServer, diagnose, type Options } from 'claude-agent-native';
import { describe, expect, test } from 'vitest';
import { startModel } from '../support/agent.js';
import {
  commandHook,
  type Files,
  gitInit,
  tempProject,
  withFrontMatter,
  writeFiles,
} from '../support/project.js';

interface Case {
  files?: Files;
  homeFiles?: Files;
  options?: Options;
  startMcpServers?: boolean;
  prepare?(root: string): Options | void;
}

/** Diagnoses a new project with no key. Paths come back relative to it, or to `~`. */
async function examine({ files, homeFiles = {}, options, startMcpServers, prepare }: Case) {
  const model = await startModel([]);
  writeFiles(model.env.HOME, homeFiles);
  const root = tempProject(files);
  const env = { ...model.env, ANTHROPIC_API_KEY: undefined, ...options?.env };
  const found = await diagnose({ cwd: root, ...options, ...prepare?.(root), env }, { startMcpServers });
  expect(model.requests).toEqual([]);
  const short = (text: string) =>
    text
      .replaceAll(root + sep, '')
      .replaceAll(model.env.HOME, '~')
      .replaceAll(sep, '/');
  const text = JSON.stringify(found, (_, value) => (typeof value === 'string' ? short(value) : value));
  const { loaded, problems } = JSON.parse(text) as typeof found;
  const lines = problems.map(({ path, reason, fatal }) => `${fatal ? 'FATAL ' : ''}${path}: ${reason}`);
  return { loaded, problems, lines: lines.sort(), text, root };
}

const skill = (name: string) => withFrontMatter(name, `Does ${name}`, 'Body');
const matching = (...patterns: (string | RegExp)[]) =>
  patterns.map((it) => (typeof it === 'string' ? expect.stringContaining(it) : expect.stringMatching(it)));
const custom = <T extends { source: string }>(items: T[]) =>
  items.filter(({ source }) => source !== 'built-in');

const sound = {
  files: {
    'CLAUDE.md': 'Read @docs/style.md and ask @alice about @types/node or `@gone.md`',
    'docs/style.md': 'Be brief',
    'CLAUDE.local.md': 'Mine',
    '.claude/rules/api.md': '---\npaths: ["api/**"]\n---\nVersion it',
    '.claude/skills/ship/SKILL.md': `\uFEFF${skill('ship').replaceAll('\n', '\r\n')}`,
    '.claude/skills/ship/examples/SKILL.md': 'A file of that skill',
    '.claude/skills/manual/SKILL.md': '---\ndescription: Manual\ndisable-model-invocation: true\n---\nBody',
    '.claude/commands/git/tidy.md': 'Tidy up',
    '.claude/agents/critic.md': skill('critic'),
    '.claude/settings.json': {
      apiKeyHelper: 'touch ran-helper',
      hooks: {
        ...commandHook('SessionStart', 'touch ran-start'),
        ...commandHook('SessionEnd', 'touch ran-end'),
        ...commandHook('InstructionsLoaded', 'touch ran-loaded'),
      },
    },
    '.mcp.json': { mcpServers: { files: { command: 'touch', args: ['ran-server'] } } },
  },
  homeFiles: { '.claude/CLAUDE.md': 'Hello', '.claude/settings.json': { cleanupPeriodDays: 9 } },
};

test('a sound project has no problems, all of it is listed with its origin, and none of it runs', async () => {
  let calls = 0;
  const { loaded, problems, root } = await examine({
    ...sound,
    options: {
      agents: { helper: { description: 'Helps', prompt: 'Help' } },
      hooks: { InstructionsLoaded: [{ hooks: [async () => (calls++, {})] }] },
      mcpServers: { own: { command: 'touch', args: ['ran-own'] } },
      continue: true,
    },
  });
  expect(problems).toEqual([]);
  expect(readdirSync(root).filter((name) => name.startsWith('ran-'))).toEqual([]);
  expect(calls).toBe(0);
  const settings = { source: 'project', path: '.claude/settings.json' };
  expect({ ...loaded, skills: custom(loaded.skills), agents: custom(loaded.agents) }).toEqual({
    settings: [{ source: 'user', path: '~/.claude/settings.json' }, settings],
    instructions: [
      { source: 'user', path: '~/.claude/CLAUDE.md' },
      { source: 'project', path: 'CLAUDE.md' },
      { source: 'project', path: 'docs/style.md' },
      { source: 'local', path: 'CLAUDE.local.md' },
      { source: 'project', path: '.claude/rules/api.md', onDemand: true },
    ],
    skills: [
      { name: 'ship', source: 'project', path: '.claude/skills/ship/SKILL.md' },
      { name: 'git:tidy', source: 'project', path: '.claude/commands/git/tidy.md' },
      { name: 'manual', source: 'project', path: '.claude/skills/manual/SKILL.md', onDemand: true },
    ],
    agents: [
      { name: 'critic', source: 'project', path: '.claude/agents/critic.md' },
      { name: 'helper', source: 'options' },
    ],
    hooks: [
      { event: 'SessionStart', type: 'command', ...settings },
      { event: 'SessionEnd', type: 'command', ...settings },
      { event: 'InstructionsLoaded', type: 'command', ...settings },
      { event: 'InstructionsLoaded', type: 'callback', source: 'options' },
    ],
    mcpServers: [
      { name: 'files', status: 'not-started', source: 'project', path: '.mcp.json' },
      { name: 'own', status: 'not-started', source: 'options' },
    ],
    sandbox: false,
    cliVersion: expect.stringMatching(/^2\./),
  });
});

test('what settingSources leaves out is named', async () => {
  const { loaded, lines } = await examine({
    ...sound,
    options: { settingSources: ['user'] },
    startMcpServers: true,
  });
  expect(loaded.instructions).toEqual([{ source: 'user', path: '~/.claude/CLAUDE.md' }]);
  expect(loaded.mcpServers).toEqual([]);
  const files = Object.keys(sound.files).filter((path) => !/docs|examples/.test(path));
  expect(lines).toEqual(
    files
      .map((path) => `${path}: settingSources leaves out '${/local/.test(path) ? 'local' : 'project'}'`)
      .sort(),
  );
});

describe('skills and agents', () => {
  test('misplaced, misnamed, broken and shadowed ones are explained', async () => {
    const { lines, problems } = await examine({
      files: {
        '.claude/agents/mute.md': '---\nname: mute\n---\nBody',
        '.claude/skill/singular/SKILL.md': skill('singular'),
        '.claude/skills/blank/SKILL.md': `\n${skill('blank')}`,
        '.claude/skills/group/deep/SKILL.md': skill('deep'),
        '.claude/skills/loose.md': skill('loose'),
        '.claude/skills/lower/skill.md': skill('lower'),
        '.claude/skills/twin/SKILL.md': skill('twin'),
        '.claude/skills/unclosed/SKILL.md': '---\ndescription: Open\nBody',
        '.claude/skills/yaml/SKILL.md': '---\nname: [x\n  description: "y\n---\nBody',
        'skills/outside/SKILL.md': skill('outside'),
        'shared/linked/SKILL.md': skill('linked'),
      },
      homeFiles: { '.claude/skills/twin/SKILL.md': skill('twin') },
      prepare: (root) => symlinkSync(join(root, 'shared/linked'), join(root, '.claude/skills/linked')),
    });
    expect(lines).toEqual(
      matching(
        /mute.md: Missing required "description"/,
        /singular.*read only from/,
        /blank.*not at the top/,
        /deep.*read only from/,
        /loose.*read only from/,
        // Elsewhere a file's name has no case, so it loads.
        ...(process.platform === 'linux' ? [/lower.*must be SKILL.md/] : []),
        'twin/SKILL.md: ~/.claude/skills/twin/SKILL.md has the same name',
        /unclosed.*not closed/,
        /yaml.*front matter is ignored: YAML/,
        /outside.*read only from/,
      ),
    );
    expect(problems.map(({ fix }) => fix)).toContain('Move it to .claude/skills/loose/SKILL.md');
  });

  test.each<[Options, string[]]>([
    [{ skills: ['a', 'c'] }, ['b/SKILL.md: options.skills leaves it out', 'no skill named "c"']],
    [
      { tools: ['Read'] },
      ['a/SKILL.md: The agent has no Skill tool', 'b/SKILL.md: The agent has no Skill tool'],
    ],
    [{ settings: { skillOverrides: { a: 'off' } } }, ['a/SKILL.md: The setting skillOverrides']],
  ])('%j leaves some out', async (options, expected) => {
    const files = { '.claude/skills/a/SKILL.md': skill('a'), '.claude/skills/b/SKILL.md': skill('b') };
    expect((await examine({ files, options })).lines).toEqual(matching(...expected));
  });
});

test('instructions and settings that are not read are explained', async () => {
  const { lines } = await examine({
    files: {
      '.claude/settings.json': { cleanupPeriodDays: 9 },
      'above.md': 'Above',
      'app/.claude/rules/cursor.mdc': 'Rule',
      'app/CLAUDE.md': 'See @docs/gone.md and @../above.md and @here.md.',
      'app/here.md': 'Here',
      'app/claude.local.md': 'Mine',
    },
    prepare: (root) => (gitInit(root), { cwd: join(root, 'app') }),
  });
  expect(lines).toEqual(
    matching(
      '.claude/settings.json: Project settings are not read from folders above',
      'cursor.mdc: Only .md files',
      '@../above.md is not imported, since it lies outside cwd',
      '@docs/gone.md names no file',
      'claude.local.md: The name must be CLAUDE.local.md',
    ),
  );
});

test('dropped settings are named, and are fatal only if they guard something', async () => {
  const { lines, loaded, text } = await examine({
    files: {
      'CLAUDE.md': 'Still listed',
      '.claude/settings.json':
        '{ "env": { "TOKEN": "hunter2-secret" }, "permissions": { "deny": ["Bash"] }, }',
      '.claude/settings.local.json': { permissions: { allow: ['Bash(x'] }, mcpServers: {}, outputstyle: 'x' },
    },
    homeFiles: { '.claude/settings.json': { cleanupPeriodDays: '30' } },
  });
  expect(lines).toEqual(
    matching(
      /^.claude\/settings.local.json: .*permissions.allow/,
      /^.claude\/settings.local.json: mcpServers is not a setting/,
      /^.claude\/settings.local.json: outputstyle is misspelt: write outputStyle/,
      /^FATAL .claude\/settings.json: .*line 1/,
      /^~\/.claude\/settings.json: .*cleanupPeriodDays/,
    ),
  );
  expect(loaded.instructions).toHaveLength(1);
  expect(text).not.toContain('hunter2');
});

test("a plugin's parts are listed and not run, and a missing one is named", async () => {
  const { lines, loaded, root } = await examine({
    files: {
      'kit/.claude-plugin/plugin.json': { name: 'kit' },
      'kit/skills/ship/SKILL.md': skill('ship'),
      'kit/hooks/hooks.json': { hooks: commandHook('SessionStart', 'touch ran') },
      'kit/.mcp.json': { mcpServers: { files: { command: 'touch', args: ['ran'] } } },
    },
    options: {
      plugins: ['kit', 'gone'].map((path) => ({ type: 'local', path })),
      hooks: { Stop: null as never },
    },
  });
  expect(lines).toEqual(['options.plugins: There is no plugin at gone']);
  expect(custom(loaded.skills)).toMatchObject([{ name: 'kit:ship', source: 'plugin' }]);
  expect(loaded.hooks).toMatchObject([{ event: 'SessionStart', source: 'plugin' }]);
  expect(readdirSync(root)).toEqual(['kit']);
});

describe('hooks', () => {
  test('those that can never match or run are named', async () => {
    const hooks = {
      ...commandHook('PreToolUse', 'true', 'bash'),
      ...commandHook('PostToolUse', 'true', 'Bash('),
      ...commandHook('UserPromptSubmit', 'true', 'deploy'),
      ...commandHook('SessionEnd', 'node "$CLAUDE_PROJECT_DIR"/gone.js --now'),
      ...commandHook('PreCompact', '$CLAUDE_PROJECT_DIR/plain.sh'),
      ...commandHook('PostCompact', 'sh ./plain.sh'),
      Stop: [{ hooks: [{ type: 'command', command: 'true', if: 'Bash(git *)' }] }],
    };
    const { lines } = await examine({
      files: { '.claude/settings.json': { hooks }, 'plain.sh': 'true' },
      options: { hooks: { SessionStart: [{ matcher: 'startup', hooks: [async () => ({})] }] } },
    });
    expect(lines).toEqual(
      matching(
        ...(process.platform === 'win32' ? [] : ['PreCompact hook runs plain.sh, which is not executable']),
        'SessionEnd hook runs gone.js, which does not exist',
        'Stop hook never runs',
        'UserPromptSubmit hook runs every time',
        /PostToolUse.*can never match/,
        /^FATAL .*"bash", which can never match/,
        'options.hooks: The SessionStart callback never runs at launch',
      ),
    );
  });

  test('disableAllHooks in a settings file is told from our own', async () => {
    const { lines, loaded, root } = await examine({
      files: { 'app.json': { disableAllHooks: true, hooks: commandHook('SessionStart', 'touch ran') } },
      options: { settings: 'app.json' },
    });
    expect(lines).toEqual(['app.json: The SessionStart hook never runs, since disableAllHooks is set']);
    expect(loaded).toMatchObject({ hooks: [], settings: [{ source: 'options', path: 'app.json' }] });
    expect(readdirSync(root)).toEqual(['app.json']);
  });
});

test('MCP servers are started if asked, and a failure gives no secret away', async () => {
  const refuse = `require('readline').createInterface(process.stdin).on('line', (line) => console.log(JSON.stringify({ jsonrpc: '2.0',
    id: JSON.parse(line).id, error: { code: 1, message: 'Bad key ' + process.env.LICENCE } })))`;
  const { lines, loaded, text } = await examine({
    files: {
      'refuse.cjs': refuse,
      '.mcp.json': {
        mcpServers: {
          broken: { command: process.execPath, args: ['refuse.cjs'], env: { LICENCE: 'hunter2-secret' } },
          untyped: { url: 'nowhere' },
        },
      },
    },
    options: { mcpServers: { own: createSdkMcpServer({ name: 'own' }) } },
    startMcpServers: true,
  });
  expect(loaded.mcpServers).toContainEqual({ name: 'own', status: 'connected', source: 'options' });
  expect(lines).toEqual(
    matching('left out the MCP server "untyped"', /"broken" has the status failed.*\[redacted]/),
  );
  expect(text).not.toContain('hunter2');
});

describe('what would make query() fail is reported, and the rest is still listed', () => {
  const files = { 'CLAUDE.md': 'Still listed' };
  const noSandbox = process.platform === 'win32' ? /^FATAL sandbox.*Windows/ : /^FATAL .*sandbox.*bwrap/is;

  test.each<[object, (string | RegExp)[]]>([
    [
      { maxTurns: 'two', disalowedTools: ['Bash'] },
      ['FATAL options.disalowedTools', 'FATAL options.maxTurns'],
    ],
    [{ agent: 'nobody' }, [/^FATAL .*agent.*nobody/]],
    [
      { sandbox: { enabled: true, failIfUnavailable: false }, env: { PATH: '/nonexistent' } },
      [/^sandbox.*unconfined/],
    ],
    [{ settings: 'gone.json' }, ['FATAL gone.json']],
    [{ sandbox: { enabled: true }, env: { PATH: '/nonexistent' } }, [noSandbox]],
    [{ settings: { sandbox: { enabled: true } }, env: { PATH: '/nonexistent' } }, [noSandbox]],
  ])('%j', async (options, expected) => {
    const { lines, loaded } = await examine({ files, options });
    expect(lines).toEqual(matching(...expected));
    expect(loaded).toMatchObject({ instructions: [{ path: 'CLAUDE.md' }], sandbox: false });
  });

  test('a CLI that is missing', async () => {
    const { lines } = await examine({ options: { pathToClaudeCodeExecutable: '/nonexistent/claude' } });
    expect(lines).toEqual(matching(/^FATAL .*not found/));
  });
});

describe('the doctor command', () => {
  async function doctor(...args: string[]) {
    const { env } = await startModel([]);
    const command = fileURLToPath(new URL('../../entry/cli.cjs', import.meta.url));
    return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
      execFile(process.execPath, [command, ...args], { env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      ),
    );
  }

  test('prints versions and what loaded, and exits 0', async () => {
    const { code, stdout, stderr } = await doctor('doctor', tempProject(sound.files));
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^claude-agent-native \d.*Claude Code 2\..*Node.*engine: (native|wasm)\n/);
    expect(stdout).toMatch(/Skills\n {2}ship {2}project .*SKILL.md\n.*No problems\n$/s);
  });

  test('exits 1 on a problem, in JSON too', async () => {
    const root = tempProject({ 'CLAUDE.md': 'Hello' });
    const { code, stdout } = await doctor('doctor', root, '--json', '--setting-sources', 'user');
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      system: { platform: `${process.platform}-${process.arch}` },
      problems: [{ path: join(root, 'CLAUDE.md'), fix: "Add 'project' to settingSources" }],
    });
  });

  test.each([[[]], [['doctor', '--jsno']], [['doctor', '/nonexistent']]])(
    '%j exits 2 with the usage',
    async (args) => {
      expect(await doctor(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining('Usage:') });
    },
  );
});
