// Takes JSON through the Rust types and back, with crates/types/examples/round_trip.rs.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, expect } from 'vitest';
import { PACKAGE_ROOT } from '../support/declarations.js';

/** The name of a type, and a value to read as that type. */
export type Sample = [type: string, value: unknown];
type Outcome = { debug: string; json: unknown; error?: string };

const run = promisify(execFile);
let example: string;

// `npm test` has built it already. In a run of one file, this can take a minute.
beforeAll(async () => {
  const args = ['build', '--features=types/tools', '--example=round_trip', '--message-format=json'];
  const { stdout } = await run('cargo', args, { cwd: PACKAGE_ROOT, maxBuffer: Infinity });
  const artifacts = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  example = artifacts.find(({ executable }) => executable).executable;
}, 600_000);

export async function roundTrip(samples: Sample[]): Promise<Outcome[]> {
  const running = run(example, { maxBuffer: Infinity });
  // If the example fails, its exit code says more than the broken pipe.
  running.child.stdin!.on('error', () => {}).end(samples.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const lines = (await running).stdout.split('\n').slice(0, -1);
  expect(lines).toHaveLength(samples.length);
  return lines.map((line) => JSON.parse(line));
}

/** Each value must come back unchanged, with no part of it unrecognized. Gives the outermost variants' names. */
export async function expectRecognized(samples: Sample[]): Promise<string[]> {
  const outcomes = await roundTrip(samples);
  return outcomes.map(({ debug, json, error }, i) => {
    const [type, value] = samples[i]!;
    expect(error, type).toBeUndefined();
    expect(debug, type).not.toMatch(/\b(Unknown|Unrecognized)\(/);
    expect(json, type).toEqual(value);
    return debug.match(/^\w+/)![0];
  });
}
