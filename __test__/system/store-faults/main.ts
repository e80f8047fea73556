// npm run test:store-faults -- [--turns 200] [--seed 1] [--sdk FOLDER] [redis] [postgres]
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { backends } from './backends.js';
import { runFaults } from './run.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    turns: { type: 'string', default: '200' },
    seed: { type: 'string', default: '1' },
    sdk: { type: 'string', default: '.' },
  },
});
for (const backend of (positionals.length > 0
  ? positionals
  : Object.keys(backends)) as (keyof typeof backends)[]) {
  const [turns, seed] = [Number(values.turns), Number(values.seed)];
  const { lost, ...report } = await runFaults({ backend, turns, seed, sdk: resolve(values.sdk) });
  console.log(`${backend}, seed ${seed}: ${lost.length} acknowledged turns lost`, report, lost.slice(0, 5));
  if (lost.length > 0) process.exitCode = 1;
}
