// Where one run of the CLI keeps its files. Its environment decides that, not the host's.
import { join, relative, resolve, sep } from 'node:path';
import type { SessionKey, SpawnOptions } from '../../../index.js';
import type { Place } from '../../generated/binding.js';
import { homeFolder } from '../../launch/folders.js';

export interface CliPaths extends Place {
  /** The CLI's working directory. */
  dir: string;
  /** `.claude.json` */
  stateFile: string;
}

export function cliPaths({ cwd, env }: Pick<SpawnOptions, 'cwd' | 'env'>): CliPaths {
  const dir = resolve(cwd ?? '');
  const home = homeFolder(env);
  return {
    dir,
    configDir: resolve(dir, env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    stateFile: resolve(dir, env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
    projectDirName: env.CLAUDE_CODE_PROJECT_DIR_NAME,
  };
}

/** `undefined` for a path that is no transcript in the config folder. */
export function keyOfFile(filePath: string, { dir, configDir }: CliPaths): SessionKey | undefined {
  // The CLI may compose the accents in its config folder's name.
  const path = relative(configDir.normalize(), resolve(dir, filePath).normalize());
  const [projects, projectKey, sessionId, ...rest] = path.replace(/\.jsonl$/, '').split(sep);
  if (!path.endsWith('.jsonl') || projects !== 'projects' || !projectKey || !sessionId) return undefined;
  return rest.length > 0 ? { projectKey, sessionId, subpath: rest.join('/') } : { projectKey, sessionId };
}
