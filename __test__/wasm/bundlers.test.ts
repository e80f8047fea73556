// Bundlers with their default settings, on a tarball that has this machine's addon and the WebAssembly build.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkout, exec, installApp, outsideFolder, runIn, SUCCESS } from '../support/installs.js';
import { writeFiles } from '../support/project.js';

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const CLI = `node_modules/@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}`;
const job = `
  import { createSdkMcpServer, engine, query, tool } from 'claude-agent-native';
  import { mockModel } from 'claude-agent-native/testing';
  import { z } from 'zod';
  import mainJob from './main-job.cjs';

  export const report = () =>
    mainJob({ createSdkMcpServer, query, tool, mockModel, z }).then((said) => \`\${engine}: \${said}\\n\`, String);
`;
const route = `
  import { report } from '../job.mjs';

  export const POST = async () => new Response(await report());
`;

let app: string;

beforeAll(async () => {
  const cores = outsideFolder();
  for (const folder of ['native', 'target/cross/test'])
    cpSync(join(checkout, folder), cores, { recursive: true });
  const { stdout } = await exec(
    process.execPath,
    ['scripts/cross/pack.js', cores, outsideFolder()],
    checkout,
  );
  const bundlers = { next: '16.5', react: '19', 'react-dom': '19', webpack: '5' };
  const dependencies = { 'claude-agent-native': stdout.trim(), ...bundlers };
  app = await installApp({ dependencies }, { flags: ['--prefer-offline'] });
  writeFiles(app, {
    'job.mjs': job,
    'main.mjs': `import { report } from './job.mjs'; report().then((text) => process.stdout.write(text));`,
    'app/route.js': route,
  });
});

/** A copy of `folder`, out of reach of the app's node_modules. */
function deploy(folder: string) {
  const copy = outsideFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

function addCli(folder: string) {
  mkdirSync(dirname(join(folder, CLI)), { recursive: true });
  symlinkSync(join(app, CLI), join(folder, CLI));
}

async function esbuild(format: 'cjs' | 'esm', outfile: string) {
  const entryPoints = [join(app, 'main.mjs')];
  expect((await build({ entryPoints, outfile, bundle: true, platform: 'node', format })).warnings).toEqual(
    [],
  );
}

async function webpack(outfile: string) {
  const config = {
    target: 'node',
    mode: 'production',
    entry: './main.mjs',
    output: { path: dirname(outfile) },
  };
  const script = `require('webpack')(${JSON.stringify(config)}, (error, stats) =>
    console.log(error ?? stats.toString('errors-warnings')))`;
  expect((await runIn(app, ['-e', script])).stdout.trim()).toBe('webpack compiled successfully');
}

test.each([
  ['esbuild to CommonJS', 'main.cjs', (file: string) => esbuild('cjs', file)],
  ['esbuild to an ES module', 'main.mjs', (file: string) => esbuild('esm', file)],
  ['webpack', 'main.js', webpack],
])('%s', async (_, file, bundle) => {
  const out = join(app, `out-${file}`);
  await bundle(join(out, file));
  expect(await runIn(out, [file])).toEqual({ stdout: `native: ${SUCCESS}`, stderr: '' });

  const deployed = deploy(out);
  expect((await runIn(deployed, [file])).stdout).toContain(
    `Deploy ${CLI} in or above the folder of the bundle`,
  );
  // The working directory may be a stranger's project, so nothing is taken from there.
  expect((await runIn(app, [join(deployed, file)])).stdout).toContain('CLINotFoundError');
  addCli(deployed);
  expect(await runIn(deployed, [file])).toEqual({ stdout: `wasm: ${SUCCESS}`, stderr: '' });

  const addons = join(app, 'node_modules/claude-agent-native/native');
  cpSync(addons, deployed, { recursive: true });
  expect((await runIn(deployed, [file])).stdout).toBe(`native: ${SUCCESS}`);
});

describe('Next.js', () => {
  const env = { NEXT_TELEMETRY_DISABLED: '1' };
  const next = () => createRequire(join(app, 'package.json')).resolve('next/dist/bin/next');
  const standalone = () => deploy(join(app, '.next/standalone'));

  async function buildApp(flags: string[], setting = '') {
    writeFiles(app, { 'next.config.mjs': `export default { output: 'standalone', ${setting} };` });
    const { stdout, stderr } = await runIn(app, [next(), 'build', ...flags], { env });
    expect(stdout + stderr).not.toMatch(/warning/i);
  }

  /** Starts a server, and gives its answer. */
  async function ask(cwd: string, args: string[]) {
    const probe = createServer().listen(0, '127.0.0.1');
    await once(probe, 'listening');
    const PORT = `${(probe.address() as AddressInfo).port}`;
    await once(probe.close(), 'close');
    const variables = { ...env, PATH: process.env.PATH, HOME: cwd, HOSTNAME: '127.0.0.1', PORT };
    const server = spawn(process.execPath, args, { cwd, env: variables, stdio: 'ignore' });
    onTestFinished(() => void server.kill('SIGKILL'));
    const post = () => fetch(`http://127.0.0.1:${PORT}`, { method: 'POST' });
    return (await vi.waitFor(post, { timeout: 300_000, interval: 200 })).text();
  }

  const start = () => ask(app, [next(), 'start', '--hostname', '127.0.0.1']);

  test('with Turbopack, where the setting that the error names brings the CLI along', async () => {
    await buildApp([]);
    expect(await start()).toBe(`native: ${SUCCESS}`);
    const [, setting] = /Add (.*) to your Next.js config/.exec(await ask(standalone(), ['server.js']))!;
    await buildApp([], setting);
    expect(await ask(standalone(), ['server.js'])).toBe(`wasm: ${SUCCESS}`);
  });

  test('with webpack', async () => {
    await buildApp(['--webpack'], `outputFileTracingIncludes: { '/*': ['./${CLI}/*'] }`);
    expect(await start()).toBe(`native: ${SUCCESS}`);
    expect(await ask(standalone(), ['server.js'])).toBe(`wasm: ${SUCCESS}`);
  });
});

test('a damaged addon gives a warning, and WebAssembly takes over', async () => {
  const copy = outsideFolder();
  const installed = join(copy, 'node_modules/claude-agent-native');
  cpSync(join(app, 'node_modules/claude-agent-native'), installed, { recursive: true });
  for (const name of readdirSync(join(installed, 'native')))
    writeFileSync(join(installed, 'native', name), 'damaged');
  const { stdout, stderr } = await runIn(copy, ['-p', `require('claude-agent-native').engine`]);
  expect(stdout).toBe('wasm\n');
  expect(stderr).toMatch(/CLAUDE_SDK_ADDON_FAILED.*could not load its native addon.*\.node/);
});

test.each(['launch', 'doctor', 'stop', 'killed-host'])('under --no-addons: %s', async (check) => {
  expect(await runIn(app, ['--no-addons', 'platform.cjs', check])).toEqual({
    stdout: 'ok wasm\n',
    stderr: '',
  });
});
