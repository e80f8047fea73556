// `resolveSettings` against the settings that a running CLI says it has.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { filterEscalatingDefaultMode, resolveSettings } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { officialSdk, ofSubtype, runAgent, startAgent } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { promptStream } from '../support/prompts.js';

const PROJECT = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';
const hook = (command) => ({ Stop: [{ hooks: [{ type: 'command', command }] }] });

/** Checks that both agree on the settings, and on which files are ignored. */
async function agreed(scenario) {
  // Unlike ours, the official SDK lets the CLI run with files that have lost their guards.
  const start = { sdk: await officialSdk(), script: [], prompt: promptStream().prompt };
  const { query, model, cwd } = await startAgent({ ...start, ...scenario });
  const response = await query.getSettings();
  const { settingSources, managedSettings } = scenario.options ?? {};
  const configDir = model.env.CLAUDE_CONFIG_DIR;
  const resolved = await resolveSettings({ cwd, configDir, settingSources, managedSettings });
  expect(resolved.effective).toEqual(response.effective);
  const ignored = resolved.errors.filter(({ effect }) => effect === 'source_ignored');
  expect(ignored.map(({ path, key = '' }) => [path, key])).toEqual(
    (response.errors ?? []).map(({ file, path }) => [file, path]),
  );
  return resolved;
}

test('four sources merge', async () => {
  const { effective, provenance } = await agreed({
    homeFiles: {
      [PROJECT]: {
        language: 'a',
        env: { A: 1 },
        hooks: hook('true'),
        enableArtifact: false,
        fallbackModel: ['a'],
      },
    },
    files: {
      [PROJECT]: {
        language: 'b',
        hooks: hook('true'),
        permissions: { deny: ['Read(.env)', 'bash'], defaultMode: 'manual' },
        sandbox: { filesystem: { deny: ['/secret'] }, allowAppleEvents: true },
        deniedModels: ['haiku'],
      },
      [LOCAL]: `\uFEFF${JSON.stringify({ enableArtifact: true, fallbackModel: ['b'], effortLevel: 'huge', mine: 1 })}`,
    },
    options: { managedSettings: { permissions: { deny: ['WebSearch'] }, language: 'c' } },
  });
  expect(effective.permissions).toEqual({ deny: ['Read(.env)', 'WebSearch'], defaultMode: 'default' });
  expect(provenance).toMatchObject({ language: { source: 'project' }, enableArtifact: { source: 'user' } });
});

test('one wrong value costs a file its deny rules', async () => {
  const { effective, errors } = await agreed({
    homeFiles: { [PROJECT]: { language: 'a' } },
    files: { [PROJECT]: { permissions: { deny: ['Bash'] }, model: 5 }, [LOCAL]: '{"model": "opus",}' },
  });
  expect(effective).toEqual({ language: 'a' });
  expect(errors).toHaveLength(2);
});

test('settingSources leaves files out', async () => {
  const files = { [PROJECT]: { project: 1 }, [LOCAL]: { local: 1 } };
  const { effective } = await agreed({ files, options: { settingSources: ['local'] } });
  expect(effective).toEqual({ local: 1 });
});

// The official `resolveSettings` misses this file.
test.skipIf(process.platform === 'win32').each([
  ['a folder of a repository', 'main/app', { from: 'root', app: 1 }],
  ['a linked worktree', 'linked', { from: 'root' }],
  ['a folder that only claims to be a worktree', 'copy', {}],
])("in %s, the main checkout's local settings apply as in the CLI", async (_, folder, expected) => {
  const root = tempProject({
    [`main/${PROJECT}`]: { shared: 1 },
    [`main/${LOCAL}`]: { from: 'root' },
    [`main/app/${LOCAL}`]: { from: 'app', app: 1 },
    'copy/.git': 'gitdir: ../main/.git/worktrees/linked\n',
  });
  const git = (command) =>
    execFileSync('git', `-c user.name=test -c user.email=test@example.com ${command}`.split(' '), {
      cwd: join(root, 'main'),
      env: { PATH: process.env.PATH, HOME: root },
    });
  ['init -q', 'commit -q --allow-empty -m first', 'worktree add -q ../linked'].forEach(git);
  const { effective } = await agreed({ options: { cwd: join(root, folder) } });
  expect(effective).toEqual(expected);
});

test.each([
  [PROJECT, 'bypassPermissions', undefined, 'default'],
  [PROJECT, 'plan', 'plan', 'plan'],
  // Here the filter is stricter than the CLI, as docs/reference/resolve-settings.md warns.
  [PROJECT, 'acceptEdits', undefined, 'acceptEdits'],
  [LOCAL, 'acceptEdits', 'acceptEdits', 'acceptEdits'],
  [LOCAL, 'bypassPermissions', undefined, 'default'],
])('%s with defaultMode %s is filtered to %s, and the CLI starts in %s', async (file, mode, kept, used) => {
  const { messages, model, cwd } = await runAgent({
    script: ['Hello'],
    files: { [file]: { permissions: { defaultMode: mode } } },
    options: { model: 'haiku' },
  });
  const resolved = await resolveSettings({ cwd, configDir: model.env.CLAUDE_CONFIG_DIR });
  expect(filterEscalatingDefaultMode(resolved).permissions.defaultMode).toBe(kept);
  expect(ofSubtype(messages, 'init')[0].permissionMode).toBe(used);
  expect(resolved.effective.permissions.defaultMode).toBe(mode);
});
