// Compiles the Rust core into native/, and writes the declarations of its private binding.
import { copyFile, mkdir } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { NapiCli } from '@napi-rs/cli';

const { values: flags } = parseArgs({
  options: {
    debug: { type: 'boolean' },
    // These mean what they mean to `napi build`.
    target: { type: 'string' },
    'cross-compile': { type: 'boolean' },
    'use-napi-cross': { type: 'boolean' },
  },
});

const { task } = await new NapiCli().build({
  release: !flags.debug,
  target: flags.target,
  crossCompile: flags['cross-compile'],
  useNapiCross: flags['use-napi-cross'],
  platform: true,
  noJsBinding: true,
  outputDir: 'native',
  dts: 'binding.d.ts',
});
await task;
await mkdir('js/generated', { recursive: true });
await copyFile('native/binding.d.ts', 'js/generated/binding.d.ts');
