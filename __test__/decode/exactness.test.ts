import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { entry } from '../faults/support.js';

let program: string;

beforeAll(async () => {
  const folder = await mkdtemp(join(tmpdir(), 'decode-'));
  program = join(folder, 'checks.cjs');
  const entryPoints = [join(import.meta.dirname, 'checks.ts')];
  await build({
    entryPoints,
    outfile: program,
    bundle: true,
    platform: 'node',
    banner: { js: '"use strict";' },
  });
  return () => rm(folder, { recursive: true });
});

test.for([
  ['random lines, cut anywhere, decode as JSON.parse does', 'randomStreams'],
  [
    'so they do where code generation is forbidden',
    'randomStreams',
    '--disallow-code-generation-from-strings',
  ],
  ['so they do under a frozen Object.prototype that has setters', 'hostilePrototype'],
  ['ever-new keys fill the tables, and decoding goes on', 'fullTables'],
  ['nesting up to the limit overflows no stack', 'deepNesting'],
  ['a message may hold millions of values', 'manyValues'],
  ['equal messages share no object', 'separateObjects'],
  ['a kept uuid keeps neither its batch nor a long string alive', 'keptStrings', '--expose-gc'],
])('%s', async ([, check, ...flags]) => {
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, program, entry, check]);
  expect(stdout).toBe('passed\n');
});
