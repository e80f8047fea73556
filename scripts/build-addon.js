// Compiles the Rust core for this machine into native/, and writes the declarations of its private binding.
import { copyFile, mkdir } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { NapiCli } from '@napi-rs/cli';

const { values: flags } = parseArgs({ options: { debug: { type: 'boolean' } } });

const { task } = await new NapiCli().build({
  // Alone, so that the other crates' default features stay out of it.
  package: 'claude-agent-native',
  release: !flags.debug,
  platform: true,
  noJsBinding: true,
  outputDir: 'native',
  dts: 'binding.d.ts',
});
await task;
await mkdir('js/generated', { recursive: true });
await copyFile('native/binding.d.ts', 'js/generated/binding.d.ts');
