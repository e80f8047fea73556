// A short run of `npm run test:store-faults`.
import { expect, test } from 'vitest';
import { runFaults } from './store-faults/run.js';

test.concurrent.for(['redis', 'postgres'] as const)(
  'no acknowledged turn is lost on %s, through every kind of fault',
  { timeout: 180_000 },
  async (backend) => expect((await runFaults({ backend, turns: 8, seed: 1 })).lost).toEqual([]),
);
