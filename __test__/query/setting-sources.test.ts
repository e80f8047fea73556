import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { SettingSource } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { ofSubtype, runAgent } from '../support/agent.js';
import { commandHook, type Files, gitInit, tempProject, withFrontMatter } from '../support/project.js';
import { bash, read } from '../support/replies.js';

// Every file carries a marker, `<<name>>`, so the markers that reach the model say which files were loaded.
const markers = (text: string) => [...new Set(text.match(/(?<=<<)[\w-]+(?=>>)/g))].sort();

/** A skill, a command and a subagent under `folder`, named after `place`. */
const extensions = (folder: string, place: string): Files => ({
  [`${folder}/skills/x-${place}-skill/SKILL.md`]: withFrontMatter(`x-${place}-skill`, 'A skill', 'Body'),
  [`${folder}/commands/x-${place}-command.md`]: 'Body',
  [`${folder}/agents/x-${place}-agent.md`]: withFrontMatter(`x-${place}-agent`, 'An agent', 'Body'),
});

/** A settings file that sets a variable for Bash and has a hook that leaves a file behind. */
const settings = (place: string) => ({
  env: { [`FROM_${place.toUpperCase()}`]: `<<${place}>>` },
  hooks: commandHook('PreToolUse', `touch "$HOOK_LOG/${place}"`, 'Bash'),
});

const homeFiles = {
  '.claude/CLAUDE.md': '<<user>>',
  '.claude/rules/style.md': '<<user-rule>>',
  '.claude/settings.json': settings('user'),
  ...extensions('.claude', 'user'),
};

// The agent runs in repo/app. The folder above repo is outside the repository.
const files = {
  'CLAUDE.md': '<<outer>>',
  'CLAUDE.local.md': '<<outer-local>>',
  '.claude/rules/style.md': '<<outer-rule>>',
  ...extensions('.claude', 'outer'),
  'repo/CLAUDE.md': '<<parent>>',
  'repo/CLAUDE.local.md': '<<parent-local>>',
  'repo/.claude/rules/style.md': '<<parent-rule>>',
  'repo/.claude/settings.json': settings('parent'),
  ...extensions('repo/.claude', 'parent'),
  'repo/app/CLAUDE.md': '<<project>>',
  'repo/app/.claude/CLAUDE.md': '<<project-dot-claude>>',
  'repo/app/CLAUDE.local.md': '<<local>>',
  'repo/app/.claude/rules/style.md': '<<project-rule>>',
  'repo/app/.claude/settings.json': settings('project'),
  'repo/app/.claude/settings.local.json': settings('local'),
  ...extensions('repo/app/.claude', 'project'),
  'repo/app/lib/CLAUDE.md': '<<child>>',
  'repo/app/lib/code.txt': 'Some code',
  ...extensions('added/.claude', 'added'),
};

const loadedBy: Record<SettingSource, { atStart: string[]; onDemand: string[]; extensions: string[] }> = {
  user: { atStart: ['user', 'user-rule'], onDemand: [], extensions: ['user'] },
  project: {
    atStart: [
      'project',
      'project-dot-claude',
      'project-rule',
      'parent',
      'parent-rule',
      'outer',
      'outer-rule',
    ],
    onDemand: ['child'],
    extensions: ['project', 'parent', 'added'],
  },
  local: { atStart: ['local', 'parent-local', 'outer-local'], onDemand: [], extensions: [] },
};

test.for<{ settingSources?: SettingSource[] }>([
  { settingSources: undefined },
  { settingSources: [] },
  { settingSources: ['user'] },
  { settingSources: ['project'] },
  { settingSources: ['local'] },
  { settingSources: ['user', 'project'] },
])('settingSources $settingSources loads just its own files', async ({ settingSources }) => {
  const root = tempProject(files);
  gitInit(join(root, 'repo'));
  const hookLog = tempProject();
  const { messages, requests } = await runAgent({
    script: [[bash('env'), read('lib/code.txt')], 'Done'],
    homeFiles,
    options: {
      settingSources,
      cwd: join(root, 'repo/app'),
      additionalDirectories: [join(root, 'added')],
      allowedTools: ['Bash'],
      env: { HOOK_LOG: hookLog },
    },
  });

  const sources = settingSources ?? (['user', 'project', 'local'] as const);
  const expected = (kind: keyof typeof loadedBy.user) =>
    sources.flatMap((source) => loadedBy[source][kind]).sort();
  const [first, second] = requests;
  const [environment] = second!.toolResults;

  expect(markers(first!.text)).toEqual(expected('atStart'));
  expect(markers(second!.text).filter((marker) => marker === 'child')).toEqual(expected('onDemand'));
  expect(environment!.text).toContain('HOOK_LOG=');
  expect(markers(environment!.text)).toEqual(sources.toSorted());
  expect(readdirSync(hookLog).sort()).toEqual(sources.toSorted());

  const [init] = ofSubtype(messages, 'init');
  const sent = JSON.stringify(first!.body);
  for (const [kind, listed] of Object.entries({
    skill: init!.skills,
    command: init!.slash_commands,
    agent: init!.agents!,
  })) {
    const places = (text: string) =>
      [...new Set(text.match(new RegExp(`(?<=x-)\\w+(?=-${kind})`, 'g')))].sort();
    expect(places(listed.join()), `${kind}s listed`).toEqual(expected('extensions'));
    expect(places(sent), `${kind}s sent`).toEqual(expected('extensions'));
  }
});

test('permission rules in a settings file apply only when its source is loaded', async () => {
  const run = async (settingSources: SettingSource[]) => {
    const { cwd } = await runAgent({
      script: [bash('touch made'), 'Done'],
      files: { '.claude/settings.json': { permissions: { deny: ['Bash(touch:*)'] } } },
      options: { settingSources, allowedTools: ['Bash'] },
    });
    return readdirSync(cwd).includes('made');
  };
  expect(await run(['project'])).toBe(false);
  expect(await run(['user', 'local'])).toBe(true);
});

test.for([
  { disabled: undefined, loaded: ['memory'] },
  { disabled: '1', loaded: [] },
])(
  'with no sources, CLAUDE_CODE_DISABLE_AUTO_MEMORY=$disabled loads $loaded',
  async ({ disabled, loaded }) => {
    const env = { CLAUDE_CODE_DISABLE_AUTO_MEMORY: disabled };
    const cwd = tempProject();
    const { requests } = await runAgent({
      script: ['Done'],
      homeFiles: { [`.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/memory/MEMORY.md`]: '<<memory>>' },
      options: { cwd, settingSources: [], env, systemPrompt: { type: 'preset', preset: 'claude_code' } },
    });
    expect(markers(requests[0]!.system + requests[0]!.text)).toEqual(loaded);
  },
);
