// The tarball in release/, on the other platforms that a Linux x64 machine can run, each with its own real CLI.
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { checkout, installApp, releasedTarball, runIn } from '../support/installs.js';

const platforms = {
  'linux-x64': [],
  'linux-arm64': ['--cpu=arm64'],
  // Its loader runs as libc.so, not as ld-musl. Taking that for glibc would end in WebAssembly, and fail the checks.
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
    app = await installApp({ dependencies: { 'claude-agent-native': releasedTarball() } }, { flags });
    if (!needsLauncher) return;
    // The kernel can't start this CLI by itself.
    const cli = join(app, `node_modules/@anthropic-ai/claude-agent-sdk-${platform}/claude`);
    renameSync(cli, `${cli}.real`);
    writeFileSync(cli, `#!/bin/sh\nexec '${tools}/run' '${cli}.real' "$@"\n`, { mode: 0o755 });
  });

  // One WebAssembly build serves every Linux, and qemu would take minutes to compile it.
  describe.each(needsLauncher ? ['native'] : ['native', 'wasm'])('%s', (engine) => {
    const nodeFlags = engine === 'wasm' ? ['--no-addons'] : [];
    test.each(platform === 'win32-x64' ? [...checks, 'powershell'] : checks)('%s', async (check) => {
      const env = needsLauncher ? { NODE_LAUNCHER: program } : {};
      const { stdout } = await runIn(app, [...nodeFlags, 'platform.cjs', check], { program, env });
      expect(stdout.trim()).toBe(`ok ${engine}`);
    });
  });
});
