// Replays the tape that crates/tape/src/format.rs describes.
import { Tag } from '../generated/core.js';
import { addShape, type Builder, looseObject } from './shapes.js';

type Parts = [...strings: string[], shapes: string | null, tapeAsLatin1: string];

/** A very long list of parts comes in pieces. */
export type NativeBatch = Parts | (string | null)[][];

const SCRATCH_BYTES = 64 * 1024;
const NO_STRINGS: unknown[] = [];

// The batch being read. Reading is synchronous and runs no foreign code, so all readers share these, and with
// them the compiled builders.
let bytes: Buffer;
let words: Uint32Array;
let position = 0;
let strings = NO_STRINGS;
let builders: Builder[];
let slots: unknown[];

/** Reads the batches of one `TapeWriter`: all of them, in order. */
export class TapeReader {
  readonly #builders: Builder[] = [];
  readonly #slots: unknown[] = [null, false, true];

  read(batch: NativeBatch): unknown[] {
    builders = this.#builders;
    slots = this.#slots;
    strings = Array.isArray(batch[0]) ? NO_STRINGS.concat(...batch) : batch;
    const shapes = strings[strings.length - 2] as string | null;
    const tape = strings[strings.length - 1] as string;
    if (shapes !== null) defineShapes(shapes);
    if (bytes === undefined || bytes.length < tape.length) allocate(Math.max(tape.length, SCRATCH_BYTES));
    bytes.write(tape, 'latin1');

    const values: unknown[] = [];
    const end = tape.length / 4;
    for (position = 0; position < end;) values.push(next());

    if (tape.length > SCRATCH_BYTES) allocate(SCRATCH_BYTES);
    strings = NO_STRINGS;
    return values;
  }
}

function allocate(size: number): void {
  const buffer = new ArrayBuffer(size);
  bytes = Buffer.from(buffer);
  words = new Uint32Array(buffer);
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
  if (tag === Tag.Slot) return slots[word >>> 4];
  if (tag === Tag.String) return strings[word >>> 4];
  if (tag === Tag.Shaped) return builders[word >>> 4]!();
  if (tag === Tag.Integer) return word >>> 4;
  return readers[tag]!(word >>> 4);
}

/** A table, since with a `switch` the first use of each case would throw away the optimised code of `next`. */
const readers: Record<number, (operand: number) => unknown> = {
  [Tag.Float]: () => bytes.readDoubleLE((position += 2) * 4 - 8),
  [Tag.Keep]: (slot) => (slots[slot] = next()),
  [Tag.Array]: valuesToEnd,
  [Tag.Loose]: () => looseObject(valuesToEnd(), next),
  [Tag.Json]: () => JSON.parse(next() as string),
};

function valuesToEnd(): unknown[] {
  const values: unknown[] = [];
  while (words[position] !== Tag.End) values.push(next());
  position++;
  return values;
}
