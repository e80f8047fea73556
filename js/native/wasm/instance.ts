// One thread's instance of the module. emnapi supplies Node-API.
import { lstatSync } from 'node:fs';
import { instantiateNapiModuleSync, type InstantiatedSource, type InstantiateOptions } from '@emnapi/core';
import type { Context } from '@emnapi/runtime';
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

  return instantiateNapiModuleSync(code, {
    ...options,
    wasi: {
      getImportObject: () => ({ wasi_snapshot_preview1: wasiImport }),
      initialize: ({ exports }: WebAssembly.Instance) => (exports._initialize as () => void)(),
    } as InstantiateOptions['wasi'],
    overwriteImports(imports) {
      const strings = options.context && stringImports(options.context, heap);
      return {
        ...imports,
        env: { ...imports.env, ...imports.napi, ...imports.emnapi, ...strings, host_owns: hostOwns, memory },
      };
    },
  });
}

/** emnapi's own replace a lone surrogate, and take Latin-1 one character at a time. */
function stringImports(context: Context, heap: (end: number) => Buffer): WebAssembly.ModuleImports {
  const create =
    (encoding: BufferEncoding, unitBytes: number) =>
    (_env: number, at: number, units: number, result: number) => {
      const end = at + units * unitBytes;
      const handle = context.napiValueFromJsValue(heap(end).toString(encoding, at, end));
      heap(result + 4).writeUInt32LE(Number(handle), result);
      return 0;
    };
  return { napi_create_string_latin1: create('latin1', 1), napi_create_string_utf16: create('utf16le', 2) };
}
