import { resolve } from 'node:path';
import { optional } from '../../common/arguments.js';
import { configFolder, type Env, projectDirName } from '../../native/cli-folders.js';
import type { Place } from '../../generated/binding.js';
import { native } from '../../native/addon.js';

export interface PlaceOptions {
  dir?: string;
  configDir?: string;
}

/** Where a CLI with `env` saves the sessions of `dir`. It is read here because the core doesn't see a worker's. */
export function placeOf(options: PlaceOptions, env: Env = process.env): Place {
  const dir = optional('string', 'dir', options.dir);
  const configDir = optional('string', 'configDir', options.configDir);
  // To fall back here would show one tenant the sessions of the host.
  if (configDir === '') throw new TypeError('configDir must not be empty');
  if (configDir) env = { ...env, CLAUDE_CONFIG_DIR: resolve(configDir) };
  return {
    configDir: configFolder(env, dir),
    dir: dir ? resolve(dir) : undefined,
    projectDirName: projectDirName(env),
  };
}

/** The name of the project's folder, which is also its key in a store. */
export function projectKeyOf(place: Place): string {
  return place.projectDirName ?? native.projectKey(place.dir ?? resolve());
}

export function isSessionId(id: unknown): id is string {
  return typeof id === 'string' && native.isSessionId(id);
}
