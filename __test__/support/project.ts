import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Contents by relative path. An object is written as JSON. */
export type Files = Record<string, string | object>;

export function writeFiles(root: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  }
}

/** A folder with these files, removed when the test ends. */
export function tempProject(files: Files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'project-')));
  // On Windows this has to wait until a CLI that is ending has left the folder.
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 10 }));
  writeFiles(root, files);
  return root;
}

/** Makes `root` a Git repository with one commit, whatever this machine's Git configuration. */
export function gitInit(root: string) {
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, env: { PATH: process.env.PATH }, stdio: 'pipe' });
  git('init');
  git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--allow-empty', '-m', 'Start');
}

/** The text of a skill, command or subagent file. */
export const withFrontMatter = (name: string, description: string, body: string) =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`;

/** The `hooks` of a settings file: one shell command for one event. */
export const commandHook = (event: string, command: string, matcher?: string) => ({
  [event]: [{ matcher, hooks: [{ type: 'command' as const, command }] }],
});
