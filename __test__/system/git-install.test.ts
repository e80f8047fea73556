import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import {
  checkout,
  exec,
  installApp,
  outsideFolder,
  pathWithoutRust,
  runIn,
  runtime,
  SUCCESS,
} from '../support/installs.js';

let manifest: object;

// A repository of the files as they are now, committed or not.
beforeAll(async () => {
  const repository = outsideFolder();
  const git = (...args: string[]) => exec('git', args, repository, { PATH: process.env.PATH });
  await git('init');
  await git('--work-tree', checkout, 'add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--message', 'Snapshot');
  manifest = { dependencies: { 'claude-agent-native': `git+${pathToFileURL(repository)}` } };
});

test('an install from a git URL builds the package, which runs a real query', async () => {
  // Our own target folder has the dependencies compiled already.
  const { stdout } = await exec('cargo', ['metadata', '--no-deps', '--format-version', '1'], checkout);
  const app = await installApp(manifest, { env: { CARGO_TARGET_DIR: JSON.parse(stdout).target_directory } });
  expect((await runIn(app, ['import.mjs'])).stdout).toBe(SUCCESS);
}, 900_000);

test('with --ignore-scripts nothing is built, and loading it says what to do', async () => {
  const flags = ['--ignore-scripts', '--omit=optional', '--omit=peer'];
  // The npm of Node 24: before version 11, npm builds a git dependency even so.
  const app = await installApp(manifest, { flags, env: { PATH: pathWithoutRust(runtime('node24')) } });
  for (const load of ["import { query } from 'claude-agent-native'", "require('claude-agent-native')"]) {
    const type = load.startsWith('import') ? 'module' : 'commonjs';
    await expect(runIn(app, [`--input-type=${type}`, '-e', load])).rejects.toThrow(
      /Error: claude-agent-native has not been built.*without --ignore-scripts/,
    );
  }
}, 300_000);
