// The Node-API functions that every message passes through, in place of emnapi's.
import { isUint8Array } from 'node:util/types';
import type { Context } from '@emnapi/runtime';

export type Allocator = { malloc(bytes: number): number; free(at: number): void };

const [OK, INVALID_ARG, GENERIC_FAILURE] = [0, 1, 9];
const UINT8_ARRAY = 1;

export function valueImports(
  context: Context,
  heap: (end: number) => Buffer,
  allocator: () => Allocator,
): WebAssembly.ModuleImports {
  let words: Uint32Array = new Uint32Array();
  const put = (at: number, word: number): void => {
    if (at >= words.byteLength) words = new Uint32Array(heap(at + 4).buffer);
    words[at >>> 2] = word;
  };

  /** emnapi's replace a lone surrogate, and take Latin-1 one character at a time. */
  const createString =
    (encoding: BufferEncoding, unitBytes: number) =>
    (_env: number, at: number, units: number, result: number): number => {
      const end = at + units * unitBytes;
      put(result, Number(context.napiValueFromJsValue(heap(end).toString(encoding, at, end))));
      return OK;
    };

  let lent = 0;
  /** emnapi would keep a copy of each chunk until it is collected. The core takes one at a time, and copies it. */
  const lendBytes = (_env: number, value: number, type: number, length: number, data: number): number => {
    const bytes = context.jsValueFromNapiValue(value);
    if (!isUint8Array(bytes)) return INVALID_ARG;
    allocator().free(lent);
    lent = allocator().malloc(bytes.length + 1);
    if (lent === 0) return GENERIC_FAILURE;
    heap(lent + bytes.length).set(bytes, lent);
    if (type) put(type, UINT8_ARRAY);
    if (length) put(length, bytes.length);
    if (data) put(data, lent);
    return OK;
  };

  return {
    napi_create_string_latin1: createString('latin1', 1),
    napi_create_string_utf16: createString('utf16le', 2),
    napi_get_typedarray_info: lendBytes,
  };
}
