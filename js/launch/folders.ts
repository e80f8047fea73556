// The folders that a launch uses under the CLI's config folder.
import { configFolder, type Env } from '../native/cli-folders.js';

const fs = (): typeof import('node:fs') => require('node:fs');
const path = (): typeof import('node:path') => require('node:path');

const spares = new Set<string>();

function inConfigFolder(env: Env, ...names: string[]): string {
  return path().join(configFolder(env), ...names);
}

export function newDebugFile(env: Env): string {
  return inConfigFolder(env, 'debug', `sdk-${crypto.randomUUID()}.txt`);
}

/** An empty, private folder for a spare to wait in. It goes with `removeSpareFolder`, or when the host exits. */
export function makeSpareFolder(env: Env): string {
  const parent = inConfigFolder(env, 'spares');
  fs().mkdirSync(parent, { recursive: true, mode: 0o700 });
  const folder = fs().mkdtempSync(path().join(parent, 'spare-'));
  if (spares.size === 0) process.on('exit', removeAll);
  spares.add(folder);
  return folder;
}

export function removeSpareFolder(folder: string): void {
  if (!spares.delete(folder)) return;
  if (spares.size === 0) process.off('exit', removeAll);
  try {
    fs().rmSync(folder, { recursive: true, force: true });
  } catch {
    // Windows keeps a folder that a process is still in. An empty one left behind does no harm.
  }
}

function removeAll(): void {
  spares.forEach(removeSpareFolder);
}
