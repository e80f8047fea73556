// Seeded changes to real output, such as a newer CLI might make. The Rust types must lose none of them.
import { expect } from 'vitest';
import { Random } from '../decode/json-lines.js';
import { roundTrip, type Sample } from './rust-types.js';

const SEED = Number(process.env.TYPES_SEED ?? 1);
const ROUNDS = 10;

const VALUES = [null, true, false, 0, -1, 0.1 + 0.2, 2 ** 53, '', 'é🦀\n', [], [null], {}, { type: 'new' }];
/** `extra`, `base` and `Unknown` have a meaning in Rust, and must have none in JSON. */
const NEW_KEYS = ['added', 'extra', 'base', 'Unknown', '', 'é🦀'];
/** Maps by model. Their keys are no fields, so not just any value can go under a new one. */
const MAPS = ['modelUsage', 'model_usage'];

type Fields = Record<string, unknown>;

function objectsIn(value: unknown, key = ''): Fields[] {
  if (typeof value !== 'object' || value === null) return [];
  const inner = Object.entries(value).flatMap(([name, item]) => objectsIn(item, name));
  return Array.isArray(value) || MAPS.includes(key) ? inner : [value as Fields, ...inner];
}

/** Checks that changed copies come back as they went in. Gives how they were read. */
async function changed(samples: Sample[], change: (objects: Fields[]) => void): Promise<string[]> {
  const copies = samples.map((sample) => structuredClone(sample));
  for (const [, value] of copies) change(objectsIn(value));
  return (await roundTrip(copies)).map(({ debug, json }, i) => {
    expect(json, `TYPES_SEED=${SEED}`).toEqual(copies[i]![1]);
    return debug;
  });
}

/** The samples must be of unions, and fully recognized as they are. */
export async function expectChangesToSurvive(samples: Sample[]): Promise<void> {
  const random = new Random(SEED);
  const many = Array.from({ length: ROUNDS }, () => samples).flat();

  // New fields, at any depth, leave everything recognized.
  const widened = await changed(many, (objects) => {
    for (const object of objects) if (random.oneIn(2)) object[random.pick(NEW_KEYS)] = random.pick(VALUES);
  });
  expect(widened.filter((debug) => /\b(Unknown|Unrecognized)\(/.test(debug))).toEqual([]);

  // A field that goes, turns null or changes its type may make the value unknown, but is kept as it is.
  const altered = await changed(many, (objects) => {
    const object = random.oneIn(2) ? objects[0]! : random.pick(objects);
    const key = random.pick(Object.keys(object)) ?? 'added';
    if (random.oneIn(4)) delete object[key];
    else object[key] = random.oneIn(4) ? null : random.pick(VALUES);
  });
  expect(new Set(altered.map((debug) => debug.startsWith('Unknown(')))).toEqual(new Set([true, false]));
}
