import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { cachePath } from './meter.js';

const program = fileURLToPath(new URL('sample.js', import.meta.url));
/** Neither SDK may find the user's own credentials or configuration. */
const env = { PATH: process.env.PATH, HOME: cachePath('home'), CLAUDE_CONFIG_DIR: cachePath('home/.claude') };

/** Returns each contender's samples. The order flips each round, so that drift favours nobody. */
export async function runWorkload(workload, input, node, { rounds, only, flags }) {
  const contenders = ['official', 'ours', ...Object.keys(workload.limits ?? {})].filter(
    (contender) => only === undefined || contender === only,
  );
  const samples = Object.fromEntries(contenders.map((contender) => [contender, []]));
  const nodeFlags = [...(workload.nodeFlags ?? []), ...(flags?.split(' ') ?? [])];
  for (let round = 0; round < Number(rounds ?? workload.rounds ?? 5); round++) {
    for (const contender of round % 2 === 0 ? contenders : contenders.toReversed()) {
      const request = JSON.stringify({ suite: workload.suite, name: workload.name, contender, input });
      const { stdout } = await promisify(execFile)(node, [...nodeFlags, program, request], { env });
      samples[contender].push(JSON.parse(stdout.trimEnd().split('\n').at(-1)));
    }
    if (samples.ours && samples.official) {
      assert.deepEqual(samples.ours[round].check, samples.official[round].check);
    }
  }
  return samples;
}
