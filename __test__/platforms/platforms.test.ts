// The tarball in release/, on the other platforms that a Linux x64 machine can run, each with its own real CLI.
import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkout, exec, installApp, outsideFolder, runIn } from '../support/installs.js';

const release = join(checkout, 'release');
const tarball = join(
  release,
  readdirSync(release).find((name) => name.endsWith('.tgz'))!,
);

const platforms = {
  'linux-x64': [],
  'linux-arm64': ['--cpu=arm64'],
  'linux-x64-musl': ['--libc=musl'],
  'win32-x64': ['--os=win32'],
};
const checks = ['main-job', 'sessions', 'launch', 'doctor', 'stop', 'killed-host'];

describe.each(Object.entries(platforms))('%s', (platform, flags) => {
  const tools = join(checkout, '.tools/platforms', platform);
  const program = platform === 'linux-x64' ? process.execPath : join(tools, 'node');
  const needsLauncher = platform.startsWith('linux-') && platform !== 'linux-x64';
  let app: string;

  beforeAll(async () => {
    app = await installApp({ dependencies: { 'claude-agent-native': tarball } }, { flags });
    if (!needsLauncher) return;
    // The kernel can't start this CLI by itself.
    const cli = join(app, `node_modules/@anthropic-ai/claude-agent-sdk-${platform}/claude`);
    renameSync(cli, `${cli}.real`);
    writeFileSync(cli, `#!/bin/sh\nexec '${tools}/run' '${cli}.real' "$@"\n`, { mode: 0o755 });
  });

  // One WebAssembly build serves every Linux, and qemu would take minutes to compile it.
  describe.each(needsLauncher ? ['native'] : ['native', 'wasm'])('%s', (engine) => {
    const nodeFlags = engine === 'wasm' ? ['--no-addons'] : [];
    test.each(checks)('%s', async (check) => {
      const env = needsLauncher ? { NODE_LAUNCHER: program } : {};
      const { stdout } = await runIn(app, [...nodeFlags, 'platform.cjs', check], { program, env });
      expect(stdout.trim()).toBe(`ok ${engine}`);
    });
  });
});

/** Those known to pass there. Many others need a POSIX shell, signals or /proc. */
const suitesForWindows = [
  'decode/',
  'client/run',
  'launch/mistakes',
  'launch/ordinary',
  ...['custom-tools', 'generator', 'resume', 'structured-output'].map((name) => `query/${name}`),
  ...['compacted', 'editing', 'generated', 'listing', 'safety'].map((name) => `sessions/${name}`),
  'settings/files',
  ...['functions', 'memory', 'one-writer'].map((name) => `stores/${name}`),
];

test('the test suite passes under Wine', async () => {
  const copy = outsideFolder();
  await exec('git', ['checkout-index', '--all', `--prefix=${copy}/`], checkout);
  await exec('npm', ['ci', '--os=win32', '--ignore-scripts', '--no-audit', '--no-fund'], copy);
  await exec('tar', ['-xzf', tarball, '--strip-components=1', 'package/dist', 'package/native'], copy);
  // Wine has no junctions.
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project=sdk', '-t', '^(?!.*by a link)'];
  const program = join(checkout, '.tools/platforms/win32-x64/node');
  const { stdout } = await runIn(copy, [...vitest, ...suitesForWindows], { program });
  expect(stdout).toMatch(new RegExp(`Test Files +${suitesForWindows.length} passed`));
});
