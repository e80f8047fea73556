// Replays the tape that src/decode/tape.rs describes.
import { addShape, type Builder, looseObject } from './shapes.js';

/** The tape's bytes as Latin-1, alone or with the batch's new shapes and own strings. */
export type NativeBatch = string | [tape: string, shapes: string | null, strings: string[]];

const enum Tag {
  Kept,
  Shaped,
  Latin1,
  Utf16,
  Integer,
  Literal,
  Float,
  Own,
  Json,
  Keep,
  Array,
  Loose,
  End,
}

/** V8 copies a shorter substring. A longer one would point into the tape, and keep all of it alive. */
const MIN_SHARED_SUBSTRING = 13;
const SCRATCH_BYTES = 256 * 1024;
const NO_STRINGS: string[] = [];

// The batch being read. Reading is synchronous and runs no foreign code, so all readers share these, and with
// them the compiled builders.
let text = '';
let bytes: Buffer;
let words: Int32Array;
let position = 0;
let ownStrings = NO_STRINGS;
let builders: Builder[];
let kept: string[];

/** Reads the batches of one `TapeWriter`: all of them, in order. */
export class TapeReader {
  readonly #builders: Builder[] = [];
  readonly #kept: string[] = [];

  read(batch: NativeBatch): unknown[] {
    builders = this.#builders;
    kept = this.#kept;
    if (typeof batch === 'string') {
      text = batch;
    } else {
      text = batch[0];
      if (batch[1] !== null) defineShapes(batch[1]);
      ownStrings = batch[2];
    }
    if (bytes === undefined || bytes.length < text.length) allocate(Math.max(text.length, SCRATCH_BYTES));
    bytes.write(text, 'latin1');

    const values: unknown[] = [];
    const end = text.length / 4;
    for (position = 0; position < end;) values.push(next());

    if (text.length > SCRATCH_BYTES) allocate(SCRATCH_BYTES);
    text = '';
    ownStrings = NO_STRINGS;
    return values;
  }
}

function allocate(size: number): void {
  bytes = Buffer.allocUnsafeSlow(size);
  words = new Int32Array(bytes.buffer, bytes.byteOffset, size / 4);
}

function defineShapes(json: string): void {
  const [firstId, ...shapes] = JSON.parse(json) as [number, ...string[][]];
  builders.length = firstId;
  for (const keys of shapes) addShape(builders, keys, next);
}

/** Small enough for V8 to inline into each builder. */
function next(): unknown {
  const word = words[position++]!;
  const tag = word & 15;
  if (tag === Tag.Kept) return kept[word >> 4];
  if (tag === Tag.Shaped) return builders[word >> 4]!();
  return otherValue(tag, word >> 4);
}

function otherValue(tag: Tag, operand: number): unknown {
  const start = position * 4;
  switch (tag) {
    case Tag.Latin1:
      position += (operand + 3) >> 2;
      if (operand < MIN_SHARED_SUBSTRING) return text.slice(start, start + operand);
      return bytes.toString('latin1', start, start + operand);
    case Tag.Utf16:
      position += (operand + 1) >> 1;
      return bytes.toString('utf16le', start, start + operand * 2);
    case Tag.Integer:
      return operand;
    case Tag.Literal:
      return operand === 0 ? null : operand === 2;
    case Tag.Float:
      position += 2;
      return bytes.readDoubleLE(start);
    case Tag.Own:
      return ownStrings[operand];
    case Tag.Json:
      return JSON.parse(ownStrings[operand]!);
    case Tag.Keep:
      return (kept[operand] = next() as string);
    case Tag.Array:
      return valuesToEnd();
    case Tag.Loose:
      return looseObject(valuesToEnd(), next);
    default:
      throw new Error(
        `The addon wrote an unknown tag, ${tag}: it is not the build that this package expects`,
      );
  }
}

function valuesToEnd(): unknown[] {
  const values: unknown[] = [];
  while (words[position] !== Tag.End) values.push(next());
  position++;
  return values;
}
