// Finds the CLI from a copy of the package, among platform packages that are laid out by hand.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tempProject } from '../support/project.js';

const name = `@anthropic-ai/claude-agent-sdk-linux-${process.arch}`;
const probe = `
  const { query } = require('claude-agent-native');
  const report = (options) => {
    try { query({ prompt: '', options: { env: {}, ...options } }) } catch (error) { return error }
  };
  const { command } = report({ spawnClaudeCodeProcess(spawned) { throw spawned } });
  const { name, message } = command === 'claude' ? report({}) : {};
  console.log(JSON.stringify({ command, name, message }));
`;

function find(packages: string[], folder = 'app') {
  const root = tempProject(
    Object.fromEntries(packages.map((name) => [`${folder}/node_modules/${name}/claude`, ''])),
  );
  const ours = join(root, folder, 'node_modules/claude-agent-native');
  mkdirSync(ours, { recursive: true });
  for (const part of ['package.json', 'entry', 'dist/bundle.cjs', 'dist/features.cjs'])
    cpSync(part, join(ours, part), { recursive: true });
  symlinkSync(resolve('native'), join(ours, 'native'));
  const output = execFileSync(process.execPath, ['-e', probe], {
    cwd: join(root, folder),
    env: {},
    encoding: 'utf8',
  });
  return JSON.parse(output.replaceAll(root, ''));
}

describe.runIf(process.platform === 'linux')('on Linux', () => {
  const { glibcVersionRuntime } = (process.report.getReport() as any).header;
  const [fitting, other] = glibcVersionRuntime ? [name, `${name}-musl`] : [`${name}-musl`, name];

  test("the build for this system's C library comes first", () => {
    expect(find([other, fitting]).command).toBe(`/app/node_modules/${fitting}/claude`);
    expect(find([other]).command).toBe(`/app/node_modules/${other}/claude`);
  });

  test('in an Electron archive, the unpacked copy is run', () => {
    expect(find([fitting], 'app.asar').command).toBe(`/app.asar.unpacked/node_modules/${fitting}/claude`);
  });

  test('with no CLI, the error says how to get one, and a custom spawn still works', () => {
    const { command, name: errorName, message } = find([]);
    expect([command, errorName]).toEqual(['claude', 'CLINotFoundError']);
    for (const hint of [fitting, '--omit=optional', 'pathToClaudeCodeExecutable'])
      expect(message).toContain(hint);
  });
});
