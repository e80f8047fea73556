// Runs in a Node process of its own, so that each check can have its own V8 flags: `node checks.cjs ADDON NAME`.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { TapeReader } from '../../js/native/tape.js';
import { Random, randomChunks, randomLines } from './json-lines.js';

const [addon, check] = process.argv.slice(2);
const { decodeChunks } = require(addon);

function decode(chunks: Buffer[]): any[] {
  const reader = new TapeReader();
  return decodeChunks(chunks).flatMap((batch) => reader.read(batch));
}

const decodeLines = (lines: string[]) => decode(lines.map((line) => Buffer.from(`${line}\n`)));

function reference(line: Buffer): unknown {
  let value;
  try {
    value = JSON.parse(line.toString());
  } catch {
    return { rejected: 'NotJson' };
  }
  if (Array.isArray(value)) return { rejected: 'Array' };
  return typeof value === 'object' && value !== null ? value : { rejected: 'Scalar' };
}

/** Stricter than `deepStrictEqual`, which ignores the order of keys and their attributes. */
function assertSame(actual: any, expected: any): void {
  if (typeof expected !== 'object' || expected === null) return assert.equal(actual, expected);
  assert.equal(Object.getPrototypeOf(actual), Object.getPrototypeOf(expected));
  assert.deepEqual(Reflect.ownKeys(actual), Reflect.ownKeys(expected));
  for (const key of Object.keys(expected)) {
    const { value, writable, enumerable, configurable } = Object.getOwnPropertyDescriptor(actual, key)!;
    assert.ok(writable && enumerable && configurable);
    assertSame(value, expected[key]);
  }
}

function assertDecodes(lines: Buffer[], random: Random): void {
  const values = decode(randomChunks(random, lines));
  assert.equal(values.length, lines.length);
  lines.forEach((line, index) => {
    try {
      assertSame(values[index], reference(line));
    } catch (cause) {
      throw new Error(`Line ${index} differs: ${JSON.stringify(line.toString('latin1'))}`, { cause });
    }
  });
}

function randomStreams(): void {
  const first = Number(process.env.SEED ?? 1);
  for (let seed = first; seed < first + Number(process.env.SEEDS ?? 10); seed++) {
    const random = new Random(seed);
    assertDecodes(randomLines(random, 400), random);
  }
  assert.ok(!('injected' in globalThis));
}

async function memoryInUse(): Promise<{ heap: number; external: number }> {
  for (let round = 0; round < 3; round++) {
    globalThis.gc!();
    await setImmediate();
  }
  return { heap: process.memoryUsage().heapUsed, external: process.memoryUsage().external };
}

const checks: Record<string, () => unknown> = {
  randomStreams,

  hostilePrototype() {
    for (const key of ['a', 'uuid']) {
      Object.defineProperty(Object.prototype, key, {
        set() {
          assert.fail(`The setter of ${key} ran`);
        },
      });
    }
    Object.freeze(Object.prototype);
    randomStreams();
  },

  fullTables() {
    // Each line recurs until it is compiled or kept, and the tables overflow several times.
    const lines = [];
    for (let round = 0; round < 700; round++) {
      const fields = Array.from({ length: 30 }, (_, index) => `"k${round}.${index}":"v${round}"`);
      const line = Buffer.from(`{"type":"same","input":{${fields.join(',')}},"last":{"type":"same"}}`);
      lines.push(...Array(18).fill(line));
    }
    const values = decode(randomChunks(new Random(1), lines));
    assert.deepEqual(
      values.map((value) => JSON.stringify(value)),
      lines.map(String),
    );
    const wide = Object.fromEntries(
      Array.from({ length: 20_000 }, (_, index) => [`k${index}`, { [index]: 1 }]),
    );
    assertDecodes(Array(2).fill(Buffer.from(JSON.stringify(wide))), new Random(2));
  },

  deepNesting() {
    const nested = (depth: number) => `${'{"a":'.repeat(depth)}7${'}'.repeat(depth)}`;
    const [deepest, tooDeep, after] = decodeLines([nested(100_000), nested(100_001), '{"a":1}']);
    let value = deepest;
    for (let depth = 0; depth < 100_000; depth++) value = value.a;
    assert.deepEqual([value, tooDeep, after], [7, { rejected: 'TooDeep' }, { a: 1 }]);
  },

  manyValues() {
    // More strings than one call can take, and then more numbers than a tape may hold.
    const lines = [Array.from({ length: 20_000 }, (_, index) => `${index}`), Array(1_500_000).fill(0.5)].map(
      (list) => JSON.stringify({ list }),
    );
    assert.ok(decodeLines(lines).every((value, index) => JSON.stringify(value) === lines[index]));
  },

  separateObjects() {
    const values = decodeLines(Array(40).fill('{"a":{},"b":[],"c":{"d":"same"}}'));
    const objects = values.flatMap((value) => [value, value.a, value.b, value.c]);
    assert.equal(new Set(objects).size, objects.length);
  },

  async keptStrings() {
    const before = await memoryInUse();
    const keepOneOfEachBatch = () => {
      const line = (text: string) =>
        `${JSON.stringify({ uuid: randomUUID(), note: `日本語 ${randomUUID()}`, text })}\n`;
      const batch = () =>
        line('f'.repeat(200_000)) + Array.from({ length: 100 }, (_, n) => line(`${n}`.padEnd(900))).join('');
      const values = decode(Array.from({ length: 100 }, () => Buffer.from(batch())));
      return values.filter((_, index) => index % 101 === 0).flatMap(({ uuid, note }) => [uuid, note]);
    };
    const kept = keepOneOfEachBatch();
    const after = await memoryInUse();
    // The tapes came to 10 MB, and the long strings to 20 MB.
    assert.ok(after.heap - before.heap < 2e6, `${after.heap - before.heap} bytes of heap are held`);
    assert.ok(after.external - before.external < 2e6, `${after.external - before.external} bytes are held`);
    assert.equal(new Set(kept).size, 200);
  },
};

Promise.resolve(checks[check]()).then(() => console.log('passed'));
