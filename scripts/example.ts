// Runs one of examples/ in a throwaway copy of the sample project: on its scripted model, or with --live for real.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type MockModelOptions, type MockScript, mockModel } from 'claude-agent-native/testing';

/** The default export of examples/scripted/NAME.ts: what it takes to run and check examples/NAME.ts with no key. */
export interface ScriptedExample {
  script: MockScript;
  pace?: MockModelOptions;
  /** What the example must print, in this order. */
  prints: (string | RegExp)[];
  /** What the test types into the example. */
  stdin?: string;
  /** Node's arguments, if they are more than the example's path. */
  nodeArgs?: string[];
  /** It needs system packages, so `npm run test:system` checks it. */
  system?: boolean;
}

const examples = new URL('../examples/', import.meta.url);
const names = (await readdir(new URL('scripted', examples))).map((file) => file.replace(/\.ts$/, ''));
const live = process.argv.includes('--live');
const [name = '', ...args] = process.argv.slice(2).filter((arg) => arg !== '--live');

if (!names.includes(name)) {
  if (name) console.error(`There is no example named "${name}".`);
  console.error(`Usage: npm run example NAME [-- --live]\nExamples: ${names.join(', ')}`);
  process.exit(2);
}

const example: ScriptedExample = (await import(new URL(`scripted/${name}.ts`, examples).href)).default;
const program = ['--import', import.meta.resolve('tsx'), fileURLToPath(new URL(`${name}.ts`, examples))];

console.log(
  live
    ? "Live: this uses your own credentials and Anthropic's API, in a copy of examples/sample-project.\n"
    : 'No API key needed: the real Claude Code CLI and real tools, against a scripted model on 127.0.0.1.\n',
);
if (!live && args.length > 0) console.log('The script ignores what you ask. Add --live for a real answer.\n');

const model = live ? undefined : await mockModel(example.script, example.pace);
const cwd = await realpath(await mkdtemp(join(tmpdir(), 'sample-project-')));
try {
  await cp(new URL('sample-project', examples), cwd, { recursive: true });
  const child = spawn(process.execPath, [...(example.nodeArgs ?? program), ...args], {
    cwd,
    env: model?.env ?? process.env,
    stdio: 'inherit',
  });
  // Outlive the example, to clean up after it.
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));
  const [code] = await once(child, 'exit');
  process.exitCode = code ?? 1;
} finally {
  await rm(cwd, { recursive: true, force: true, maxRetries: 5 });
  await model?.close();
}
