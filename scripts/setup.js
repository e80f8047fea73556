// Installs and builds whatever is missing or out of date, so that a fresh clone needs only Node and Rust.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

function run(title, command) {
  console.error(`${title}: ${command}`);
  // Its output goes to stderr, to leave stdout to the command that we are setting up for.
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** The last change at or under `path`. A folder's own time counts, since that is all a deleted file leaves. */
function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0;
  return Math.max(stats.mtimeMs, ...readdirSync(path).map((name) => changedAt(join(path, name))));
}

function isStale(outputs, inputs) {
  return Math.min(...outputs.map(changedAt)) < Math.max(...inputs.map(changedAt));
}

if (!existsSync('node_modules/@napi-rs/cli'))
  run('Installing', 'npm ci --include=dev --ignore-scripts --no-audit --no-fund');

if (
  isStale(['native', 'js/generated/binding.d.ts'], ['src', 'crates', 'Cargo.toml', 'Cargo.lock', 'build.rs'])
) {
  if (spawnSync('cargo', ['--version']).error) {
    console.error('Building the addon needs Rust, and `cargo` is not on the PATH. See https://rustup.rs');
    process.exit(1);
  }
  run('Building the Rust core (a few minutes the first time)', 'npm run --silent build:addon');
}

if (
  isStale(
    ['dist/bundle.cjs', 'dist/index.d.ts'],
    ['js', 'index.d.ts', 'sdk-tools.d.ts', 'package.json', 'tsconfig.json', 'scripts'],
  )
) {
  run('Building the TypeScript layer', 'npm run --silent build:js && npm run --silent build:types');
}
