// Wraps the WebAssembly build of the core, with all that it needs to run, in one script: build-wasm.js MODULE SCRIPT
import { readFileSync } from 'node:fs';
import { brotliCompressSync, constants } from 'node:zlib';
import { build } from 'esbuild';
import { common } from './bundling.js';

const [module, outfile] = process.argv.slice(2);
const options = { ...common, packages: 'bundle', minify: true, loader: { '.sh': 'text' } };

const thread = await build({ ...options, entryPoints: ['js/native/wasm/thread.ts'], write: false });
const compressed = brotliCompressSync(readFileSync(module), {
  params: { [constants.BROTLI_PARAM_QUALITY]: 9 },
});
await build({
  ...options,
  entryPoints: ['js/native/wasm/index.ts'],
  outfile,
  banner: { js: `/*! Includes emnapi.\n\n${readFileSync('node_modules/@emnapi/core/LICENSE', 'utf8')}*/` },
  define: {
    COMPRESSED_MODULE: JSON.stringify(compressed.toString('base64')),
    THREAD_SCRIPT: JSON.stringify(thread.outputFiles[0].text),
  },
});
