// Where a CLI keeps its files. Its own environment and working directory decide that, by the core's rules.
import { resolve } from 'node:path';
import { native } from './addon.js';

export type Env = Record<string, string | undefined>;

export function homeFolder(env: Env): string {
  const given = env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'];
  return given || (require('node:os') as typeof import('node:os')).homedir();
}

export function configFolder(env: Env, cwd = ''): string {
  return resolve(cwd, native.configDir(env.CLAUDE_CONFIG_DIR, homeFolder(env)));
}

/** The name that replaces the project's key, if the CLI accepts it. */
export function projectDirName({
  CLAUDE_CODE_PROJECT_DIR_NAME: name,
  CLAUDE_CONFIG_DIR,
}: Env): string | undefined {
  return name && native.takesProjectDirName(name, CLAUDE_CONFIG_DIR) ? name : undefined;
}
