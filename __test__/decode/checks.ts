// Runs in a Node process of its own, so that each check can have its own V8 flags: `node checks.cjs PACKAGE NAME`.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { Random, randomChunks, randomLines } from './json-lines.js';

const [entry, check] = process.argv.slice(2);
const { query } = require(entry);

/** What a query yields when its process prints these chunks. If it throws in the end, `errorClass` comes last. */
async function decode(chunks: Buffer[]): Promise<any[]> {
  const streams = { stdin: new PassThrough(), stdout: new PassThrough(), exitCode: null };
  const child = Object.assign(new EventEmitter(), streams, { kill: () => child.emit('exit', 0, null) });
  const agent = query({
    prompt: '',
    options: { env: {}, persistSession: false, spawnClaudeCodeProcess: () => child },
  });
  void (async () => {
    for (const chunk of chunks) await setImmediate(child.stdout.write(chunk));
    child.stdout.end('{"type":"the end"}\n');
  })();
  const values = [];
  try {
    for await (const value of agent) {
      if (value.type === 'the end') break;
      values.push(value);
    }
  } catch (error: any) {
    values.push(error.errorClass);
  }
  return values;
}

const decodeLines = (lines: string[]) => decode(lines.map((line) => Buffer.from(`${line}\n`)));

/** `undefined` for a line that a query skips. */
function reference(line: Buffer): unknown {
  try {
    const value = JSON.parse(line.toString().replace(/^\ufeff/, ''));
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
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

async function assertDecodes(all: Buffer[], random: Random) {
  const values = await decode(randomChunks(random, all));
  const lines = all.filter(reference);
  assert.equal(values.length, lines.length);
  lines.forEach((line, index) => {
    try {
      assertSame(values[index], reference(line));
    } catch (cause) {
      throw new Error(`Line ${index} differs: ${JSON.stringify(line.toString('latin1'))}`, { cause });
    }
  });
}

async function randomStreams() {
  const first = Number(process.env.SEED ?? 1);
  for (let seed = first; seed < first + Number(process.env.SEEDS ?? 10); seed++) {
    const random = new Random(seed);
    await assertDecodes(randomLines(random, 400), random);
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
    return randomStreams();
  },

  async fullTables() {
    // Each line recurs until it is compiled or kept, and the tables overflow several times.
    const lines = [];
    for (let round = 0; round < 700; round++) {
      const fields = Array.from({ length: 30 }, (_, index) => `"k${round}.${index}":"v${round}"`);
      const line = Buffer.from(`{"type":"same","input":{${fields.join(',')}},"last":{"type":"same"}}`);
      lines.push(...Array(34).fill(line));
    }
    const values = await decode(randomChunks(new Random(1), lines));
    assert.deepEqual(
      values.map((value) => JSON.stringify(value)),
      lines.map(String),
    );
    const wide = Object.fromEntries(
      Array.from({ length: 20_000 }, (_, index) => [`k${index}`, { [index]: 1 }]),
    );
    await assertDecodes(Array(2).fill(Buffer.from(JSON.stringify(wide))), new Random(2));
  },

  async deepNesting() {
    const nested = (depth: number) => `${'{"a":'.repeat(depth)}7${'}'.repeat(depth)}`;
    const [deepest, ...rest] = await decodeLines([nested(100_000), nested(100_001), '{"a":1}']);
    let value = deepest;
    for (let depth = 0; depth < 100_000; depth++) value = value.a;
    assert.deepEqual([value, ...rest], [7, 'message_too_deep']);
  },

  async manyValues() {
    // More strings than one call can take, and then more numbers than a tape may hold.
    const lines = [Array.from({ length: 20_000 }, (_, index) => `${index}`), Array(1_500_000).fill(0.5)].map(
      (list) => JSON.stringify({ list }),
    );
    const values = await decodeLines(lines);
    assert.ok(lines.every((line, index) => JSON.stringify(values[index]) === line));
  },

  async separateObjects() {
    const values = await decodeLines(Array(40).fill('{"a":{},"b":[],"c":{"d":"same"}}'));
    const objects = values.flatMap((value) => [value, value.a, value.b, value.c]);
    assert.equal(new Set(objects).size, objects.length);
  },

  async keptStrings() {
    const before = await memoryInUse();
    const keepOneOfEachBatch = async () => {
      const line = (text: string) =>
        `${JSON.stringify({ uuid: randomUUID(), note: `日本語 ${randomUUID()}`, text })}\n`;
      const batch = () =>
        line('f'.repeat(200_000)) + Array.from({ length: 100 }, (_, n) => line(`${n}`.padEnd(900))).join('');
      const values = await decode(Array.from({ length: 100 }, () => Buffer.from(batch())));
      return values.filter((_, index) => index % 101 === 0).flatMap(({ uuid, note }) => [uuid, note]);
    };
    const kept = await keepOneOfEachBatch();
    const after = await memoryInUse();
    // The tapes came to 10 MB, and the long strings to 20 MB.
    assert.ok(after.heap - before.heap < 2e6, `${after.heap - before.heap} bytes of heap are held`);
    assert.ok(after.external - before.external < 2e6, `${after.external - before.external} bytes are held`);
    assert.equal(new Set(kept).size, 200);
  },
};

Promise.resolve(checks[check]()).then(() => console.log('passed'));
