// Where a CLI keeps its files. Its own environment and working directory decide that, not the host's.
import { join, resolve } from 'node:path';

export type Env = Record<string, string | undefined>;

export function homeFolder(env: Env): string {
  const given = env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'];
  return given || (require('node:os') as typeof import('node:os')).homedir();
}

export function configFolder(env: Env, cwd = ''): string {
  return resolve(cwd, env.CLAUDE_CONFIG_DIR || join(homeFolder(env), '.claude'));
}

/** The name that replaces the project's key, if the CLI accepts it. It refuses Windows's device names everywhere. */
export function projectDirName(env: Env): string | undefined {
  const name = env.CLAUDE_CODE_PROJECT_DIR_NAME ?? '';
  const isPlain = /^[\w-]{1,64}$/.test(name) && !/^(con|prn|aux|nul|com\d|lpt\d)$/i.test(name);
  return isPlain && env.CLAUDE_CONFIG_DIR ? name : undefined;
}
