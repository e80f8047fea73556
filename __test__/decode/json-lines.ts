// Seeded generators of JSON lines, written as bytes so that they can hold what JSON.stringify never would.

export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  many<T>(limit: number, make: () => T): T[] {
    return Array.from({ length: this.below(limit + 1) }, make);
  }
}

// In the strings below, each character stands for one byte.
const utf8 = (text: string) => Buffer.from(text).toString('latin1');
const words = (text: string) => text.trim().split(/\s+/);

const KEYS = [
  ...words(
    String.raw`type a b uuid 0 1 7 42 -1 01 1.5 4294967294 4294967295 __proto__ \u005f_proto__ \u0061`,
  ),
  ...words(String.raw`constructor toString hasOwnProperty length then \ud800 \\ \" \n \u2028 next()`),
  '',
  utf8('é'),
  utf8('鍵'),
  utf8('\u2028'),
  '\xff',
  'k'.repeat(200),
  'k'.repeat(2000),
  // These would run if a key could become code.
  String.raw`\":globalThis.injected=1,\"`,
  "':globalThis.injected=1,'",
  '${globalThis.injected=1}',
  '*/globalThis.injected=1/*',
];

const NUMBERS = words(`
  0 -0 -0.0 0e0 1 -1 99999999 100000000 134217727 134217728 -134217729 2147483648 4294967296 9007199254740993
  123456789012345678901234567890 0.1 1.0 1E2 1e+2 1e-7 1e308 1.7976931348623159e308 1e400 -1e400 5e-324 2e-324
  1e-400 2.2250738585072011e-308 1e99999999999999999999 0e99999999999999999999 ${'9'.repeat(400)}
  0.${'0'.repeat(400)}1e400 9007199254740993.${'0'.repeat(800)}1`);

const LATIN1_PIECES = [
  ...words(String.raw`a word / \" \\ \/ \b \f \n \r \t \u0000 \u00e9 \u00FF {}[],:`),
  ' ',
  '\x7f',
  utf8('é'),
  utf8('\u0080ÿ'),
  'sixteen of these',
];
const PIECES = [
  ...LATIN1_PIECES,
  ...words(String.raw`\u0100 \ud83d\ude00 \ud800 \udc00 \udc00\ud800 \uffff`),
  ...['Ā', '日本語', '😀', '\u2028', '\u2029', '\ufeff', '\ufffd', '\u0800', '\ud7ff', '\u{10ffff}'].map(
    utf8,
  ),
  // Stray, cut short, overlong, a surrogate, and beyond Unicode.
  '\x80',
  '\xff',
  '\xc3',
  '\xe6\x97',
  '\xf0\x9f\x98',
  '\xc0\xaf',
  '\xe0\x80\x80',
  '\xed\xa0\x80',
  '\xf4\x90\x80\x80',
  '\xf0\x80\x80\x80',
  '\xf8\x88\x80\x80\x80',
];
const REPEATED = ['', 'text', 'text2', 'c4f1f0a2-7d4e-4b53-9f0e-2a6f5f1b9c11', utf8('同じ'), 'a\\nb'];
/** Around each length at which a string takes another path. */
const LENGTHS = [11, 12, 13, 35, 36, 37, 126, 127, 1023, 1024];

function string(random: Random): string {
  if (random.oneIn(2)) return `"${random.pick(REPEATED)}"`;
  const pieces = random.oneIn(2) ? LATIN1_PIECES : PIECES;
  if (random.oneIn(500)) return `"${'x'.repeat(70_000)}${random.pick(pieces)}"`;
  if (random.oneIn(6)) return `"${'x'.repeat(random.pick(LENGTHS) - 1)}${random.pick(pieces)}"`;
  return `"${random.many(8, () => random.pick(pieces)).join('')}"`;
}

function number(random: Random): string {
  if (random.oneIn(2)) return random.pick(NUMBERS);
  const fraction = random.oneIn(2) ? `.${random.below(1e9)}${random.below(1e9)}` : '';
  const exponent = random.oneIn(3) ? `e${random.below(660) - 330}` : '';
  return `${random.pick(['', '-'])}${random.below(10 ** random.below(11))}${fraction}${exponent}`;
}

type Template = () => string;

function spaced(random: Random, text: string): string {
  const space = () => (random.oneIn(12) ? random.pick([' ', '\t', '\r', '  \t']) : '');
  return space() + text + space();
}

/** Draws a structure once and its leaves on each use, so that shapes recur as they do in real streams. */
function template(random: Random, depth: number): Template {
  const kind = random.below(depth > 3 ? 5 : 8);
  if (kind < 3) return () => string(random);
  if (kind === 3) return () => number(random);
  if (kind === 4) return () => random.pick(['null', 'true', 'false', '{}', '[]', '[ ]', '{ }', '"text"']);
  if (kind > 5) return objectTemplate(random, depth + 1);
  const items = [template(random, depth + 1), template(random, depth + 1)];
  return () => `[${random.many(3, () => spaced(random, random.pick(items)())).join(',')}]`;
}

function objectTemplate(random: Random, depth: number): Template {
  const fields = random.many(depth === 0 && random.oneIn(8) ? 80 : 6, () => {
    const key = random.pick(KEYS);
    const isEverNew = random.oneIn(30);
    const value = template(random, depth);
    return () =>
      `${spaced(random, `"${isEverNew ? random.below(1e9) : ''}${key}"`)}:${spaced(random, value())}`;
  });
  return () => `{${fields.map((field) => field()).join(',')}}`;
}

function nest(random: Random, inner: string): string {
  for (let depth = 58 + random.below(12); depth > 0; depth--) {
    inner = random.oneIn(2) ? `[${inner}]` : `{"a":${inner}}`;
  }
  return `{"deep":${inner},"after":"text"}`;
}

function damage(random: Random, line: string): string {
  const at = random.below(line.length + 1);
  const junk = random.pick([...'"\\,:{}[]0-+.eEun x\0\x1f\x0b\xa0', '']);
  return random.oneIn(4) ? line.slice(0, at) : line.slice(0, at) + junk + line.slice(at + random.below(2));
}

export function randomLines(random: Random, count: number): Buffer[] {
  const templates = Array.from({ length: 8 }, () => objectTemplate(random, 0));
  return Array.from({ length: count }, () => {
    let line = random.oneIn(30) ? template(random, 2)() : random.pick(templates)();
    if (random.oneIn(30)) line = nest(random, line);
    if (random.oneIn(6)) line = damage(random, line);
    return Buffer.from(spaced(random, line), 'latin1');
  });
}

/** The lines as one stream, cut anywhere: in a character, in an escape, or not for a long while. */
export function randomChunks(random: Random, lines: Buffer[]): Buffer[] {
  const stream = Buffer.concat(lines.flatMap((line) => [line, Buffer.from('\n')]));
  const chunks = [];
  for (let at = 0; at < stream.length;) {
    const size = random.below(random.pick([2, 2, 16, 16, 300, 300, 20_000]));
    chunks.push(stream.subarray(at, (at += size)));
  }
  return chunks;
}
