// Compiles the Rust core into native/, and writes the declarations of its private binding.
import { copyFile, mkdir } from 'node:fs/promises';
import { NapiCli } from '@napi-rs/cli';

const { task } = await new NapiCli().build({
  release: !process.argv.includes('--debug'),
  platform: true,
  noJsBinding: true,
  outputDir: 'native',
  dts: 'binding.d.ts',
});
await task;
await mkdir('js/generated', { recursive: true });
await copyFile('native/binding.d.ts', 'js/generated/binding.d.ts');
