import { copyFileSync, cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { publint } from 'publint';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  checkout,
  exec,
  installApp,
  outsideFolder,
  pack,
  pathWithoutRust,
  runIn,
  runtime,
  SUCCESS,
} from '../support/installs.js';

const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
const devTool = (path: string) => join(checkout, 'node_modules', path);

let tarball: string;
let app: string;

beforeAll(async () => {
  tarball = await pack();
  const dependencies = { 'claude-agent-native': tarball, '@types/node': '20' };
  app = await installApp({ dependencies }, { env: { PATH: pathWithoutRust(runtime('node24')) } });
}, 300_000);

describe('the package', () => {
  test('passes publint', async () => {
    const { buffer } = new Uint8Array(readFileSync(tarball));
    const { messages } = await publint({ pack: { tarball: buffer }, level: 'warning' });
    expect(messages).toEqual([]);
  });

  test('passes attw', async () => {
    const { stdout } = await exec(devTool('.bin/attw'), [tarball], checkout);
    expect(stdout).toContain('No problems found');
  });

  test('gives import and require the same objects', async () => {
    expect((await runIn(app, ['same-exports.mjs'])).stdout).toBe('same\n');
  });

  test('holds one copy of each error class, for all its entries', () => {
    const installed = join(app, 'node_modules/claude-agent-native');
    const code = readdirSync(installed, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.c?js$/.test(file))
      .map((file) => readFileSync(join(installed, file), 'utf8'));
    expect(code.join('\n').match(/\bClaudeSDKError\d* = class\b/g)).toHaveLength(1);
  });

  test('loads no other package on import', async () => {
    const script = `require('claude-agent-native'); console.log(Object.keys(require.cache).join('\\n'))`;
    const loaded = (await runIn(app, ['-e', script])).stdout.trim().split('\n');
    expect(loaded.filter((file) => !file.includes('/node_modules/claude-agent-native/'))).toEqual([]);
  });

  test.each(['typescript', 'typescript7'])('compiles under %s with skipLibCheck off', async (compiler) => {
    const files = ['typed.mts', 'typed.cts'];
    for (const file of files) copyFileSync(join(app, 'typed.ts'), join(app, file));
    const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--types', 'node'];
    const { stdout } = await runIn(app, [
      devTool(`${compiler}/bin/tsc`),
      ...flags,
      '--skipLibCheck',
      'false',
      ...files,
    ]);
    expect(stdout).toBe('');
  });
});

describe('a real query runs', () => {
  test.each([
    ['node20', 'import.mjs'],
    ['node20', 'require.cjs'],
    ['node24', 'import.mjs'],
    ['bun', 'import.mjs'],
  ] as const)('on %s, from %s', async (name, file) => {
    expect(await runIn(app, [file], { program: runtime(name) })).toEqual({ stdout: SUCCESS, stderr: '' });
  });

  test('in the doctor command', async () => {
    expect((await runIn(app, ['platform.cjs', 'doctor'])).stdout).toBe('ok native\n');
  });

  test('in one worker thread after another', async () => {
    expect((await runIn(app, ['workers.mjs'])).stdout).toBe(SUCCESS + SUCCESS);
  });

  test('under Jest, with no configuration', async () => {
    const { stderr } = await runIn(app, [devTool('jest/bin/jest.js'), 'jest.test.cjs']);
    expect(stderr).toMatch(/Tests: +1 passed, 1 total/);
    expect(stderr).not.toContain('did not exit');
  });

  test('under Vitest', async () => {
    const { stdout } = await runIn(app, [
      devTool('vitest/vitest.mjs'),
      'run',
      '--globals',
      'vitest.test.mjs',
    ]);
    expect(stdout).toMatch(/Tests +1 passed \(1\)/);
  });
});

describe('the addon', () => {
  /** An app with a copy of the package alone, which is enough to import it. */
  function copyPackage() {
    const copy = outsideFolder();
    const path = 'node_modules/claude-agent-native';
    cpSync(join(app, path), join(copy, path), { recursive: true });
    const native = join(copy, path, 'native');
    const addon = join(native, readdirSync(native)[0]!);
    return { copy, addon, target: basename(addon).split('.')[1]! };
  }

  const load = (folder: string, prelude = '') =>
    runIn(folder, ['-p', `${prelude}; typeof require('claude-agent-native').query`]);

  test('of another version is refused', async () => {
    const { copy } = copyPackage();
    const bundle = join(copy, 'node_modules/claude-agent-native/dist/bundle.cjs');
    writeFileSync(bundle, readFileSync(bundle, 'utf8').replaceAll(`"${version}"`, '"99.0.0"'));
    await expect(load(copy)).rejects.toThrow(`is version ${version}, but the JavaScript is version 99.0.0`);
  });

  test('that Node may not load gives an error that says what to do', async () => {
    await expect(runIn(app, ['--no-addons', 'require.cjs'])).rejects.toThrow(
      /Let Node load addons, or install a release/,
    );
  });

  test('from another platform gives an error that says what to do', async () => {
    const { copy, addon, target } = copyPackage();
    renameSync(addon, addon.replace(target, 'win32-x64-msvc'));
    await expect(load(copy)).rejects.toThrow(
      new RegExp(`no native addon for ${target}.*again on this machine, or install a release`, 's'),
    );
  });

  test('that is damaged gives the cause', async () => {
    const { copy, addon } = copyPackage();
    writeFileSync(addon, 'not a library');
    await expect(load(copy)).rejects.toThrow(
      /could not load its native addon.*\.node.*install the package again/s,
    );
  });

  test('of an unsupported platform is missing, and the error names WebAssembly', async () => {
    const prelude = "Object.defineProperty(process, 'arch', { value: 'riscv64' })";
    await expect(load(app, prelude)).rejects.toThrow(/no native addon for \w+-riscv64.*as WebAssembly/s);
  });
});

test('after --omit=optional, a query says how to get the CLI', async () => {
  const bare = await installApp(
    { dependencies: { 'claude-agent-native': tarball } },
    { flags: ['--omit=optional'] },
  );
  await expect(runIn(bare, ['import.mjs'])).rejects.toThrow(
    /CLINotFoundError: .*--omit=optional.*pathToClaudeCodeExecutable/s,
  );
}, 300_000);
