// Apps outside the checkout, which get the package as a user would.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll } from 'vitest';
import { writeFiles } from './project.js';

export const checkout = fileURLToPath(new URL('../../', import.meta.url));

/** What the programs in system/apps print when their query has worked. */
export const SUCCESS = 'The price is saved.\n';

type Env = Record<string, string | undefined>;

/** Rejects, with all that was printed, unless the exit code is 0. */
export async function exec(program: string, args: string[], cwd: string, env: Env = process.env) {
  return promisify(execFile)(program, args, { cwd, env, timeout: 15 * 60_000 }).catch((error) => {
    throw Object.assign(error, { message: `${error.message}\n${error.stdout}` });
  });
}

export function runtime(name: 'node20' | 'node24' | 'bun') {
  const path = join(checkout, '.tools', name, 'bin', name === 'bun' ? 'bun' : 'node');
  if (!existsSync(path)) throw new Error(`${path} is missing: run scripts/install-test-tools.sh`);
  return path;
}

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** Lasts until the end of the test file. No `node_modules` above it can stand in for what an install left out. */
export function outsideFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'installed-')));
  folders.push(folder);
  for (let parent = folder; parent !== dirname(parent);) {
    parent = dirname(parent);
    if (existsSync(join(parent, 'node_modules')))
      throw new Error(`${parent} has a node_modules: set TMPDIR elsewhere`);
  }
  return folder;
}

/** Packs what is built already, and gives the tarball's path. */
export async function pack() {
  const folder = outsideFolder();
  const { stdout } = await exec(
    'npm',
    ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder],
    checkout,
  );
  return join(folder, stdout.trim().split('\n').at(-1)!);
}

/** What `npm run dist` wrote. */
export function releasedTarball() {
  const release = join(checkout, 'release');
  const name = existsSync(release) && readdirSync(release).find((name) => name.endsWith('.tgz'));
  if (!name) throw new Error('There is no tarball in release/: run npm run dist');
  return join(release, name);
}

/** A PATH on which a build would fail, with this Node first. */
export function pathWithoutRust(node: string) {
  const kept = process.env.PATH!.split(delimiter).filter((folder) => !existsSync(join(folder, 'cargo')));
  return [dirname(node), ...kept].join(delimiter);
}

/** Runs `npm install` on this package.json, beside a copy of system/apps. */
export async function installApp(
  manifest: object,
  { flags = [], env }: { flags?: string[]; env?: Env } = {},
) {
  const app = outsideFolder();
  cpSync(join(checkout, '__test__/system/apps'), app, { recursive: true });
  writeFiles(app, { 'package.json': { private: true, ...manifest } });
  await exec('npm', ['install', '--no-audit', '--no-fund', ...flags], app, { ...process.env, ...env });
  return app;
}

/** Runs a program in an app, with nothing of this machine's environment but PATH. */
export function runIn(app: string, args: string[], { program = process.execPath, env = {} as Env } = {}) {
  return exec(program, args, app, { PATH: process.env.PATH, HOME: app, NO_COLOR: '1', ...env });
}
