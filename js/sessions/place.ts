import { resolve } from 'node:path';
import type { Place } from '../generated/binding.js';
import { optional } from './arguments.js';

/** Reads the environment here, because the core doesn't see a worker thread's. */
export function placeOf(options: { dir?: string; configDir?: string }): Place {
  const dir = optional('string', 'dir', options.dir);
  const configDir = optional('string', 'configDir', options.configDir);
  // To fall back here would show one tenant the sessions of the host.
  if (configDir === '') throw new TypeError('configDir must not be empty');
  return {
    configDir: resolve(configDir ?? (process.env.CLAUDE_CONFIG_DIR || defaultConfigDir())),
    dir: dir ? resolve(dir) : undefined,
    projectDirName: process.env.CLAUDE_CODE_PROJECT_DIR_NAME,
  };
}

function defaultConfigDir(): string {
  const { homedir } = require('node:os') as typeof import('node:os');
  return resolve(homedir(), '.claude');
}
