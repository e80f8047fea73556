// The second worker loads the addon after the first, which loaded it first, is gone.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

for (const app of ['./import.mjs', './require.cjs'])
  await once(new Worker(new URL(app, import.meta.url)), 'exit');
