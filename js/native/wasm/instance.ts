// One thread's instance of the module. emnapi supplies Node-API.
import { lstatSync } from 'node:fs';
import { instantiateNapiModuleSync, type InstantiatedSource, type InstantiateOptions } from '@emnapi/core';
import { valueImports, type Allocator } from './values.js';
import { type System, wasiImports } from './wasi.js';

export function instantiate(
  code: WebAssembly.Module,
  memory: WebAssembly.Memory,
  system: System,
  options: InstantiateOptions,
): InstantiatedSource {
  let view = Buffer.from(memory.buffer);
  const heap = (end: number): Buffer => {
    if (end > view.length) {
      // V8 shows this thread what another has added only once this one asks for more.
      memory.grow(0);
      view = Buffer.from(memory.buffer);
    }
    return view;
  };
  const wasiImport = wasiImports(system, heap);
  const hostOwns = (at: number, length: number): boolean => {
    try {
      return lstatSync(heap(at + length).subarray(at, at + length)).uid === process.geteuid?.();
    } catch {
      return false;
    }
  };

  const source: InstantiatedSource = instantiateNapiModuleSync(code, {
    ...options,
    wasi: {
      getImportObject: () => ({ wasi_snapshot_preview1: wasiImport }),
      initialize: ({ exports }: WebAssembly.Instance) => (exports._initialize as () => void)(),
    } as InstantiateOptions['wasi'],
    overwriteImports(imports) {
      const allocator = (): Allocator => source.instance.exports as Allocator;
      const own = options.context && valueImports(options.context, heap, allocator);
      return {
        ...imports,
        env: { ...imports.env, ...imports.napi, ...imports.emnapi, ...own, host_owns: hostOwns, memory },
      };
    },
  });
  return source;
}
