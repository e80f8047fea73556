// How long the first message takes, on the real CLI. The official SDK has no pool, so it starts cold.
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '../harness/meter.js';

const QUERIES = 3;
/** Time for the pool to fill, which a server has between requests. */
const PAUSE_MS = 1000;

export const workloads = [
  {
    name: 'pool',
    title: 'createPool(), against a cold query()',
    rounds: 3,
    metrics: [{ key: 'firstMs', label: 'first message, ms', floor: 4 }],
    limits: { cold: 'our own cold query()' },
    async measure({ contender, sdk }) {
      const { query, createPool } = sdk ?? (await import('claude-agent-native'));
      const { mockModel } = await import('claude-agent-native/testing');
      const model = await mockModel(() => 'Hello');
      const options = { env: model.env, cwd: model.env.HOME };
      const pool = contender === 'ours' ? createPool({ size: 1, options }) : undefined;
      const waits = [];
      const answers = [];
      for (let count = 0; count < QUERIES; count++) {
        await sleep(PAUSE_MS);
        const began = performance.now();
        for await (const message of pool?.query('Go.') ?? query({ prompt: 'Go.', options })) {
          waits[count] ??= performance.now() - began;
          if (message.type === 'result') answers.push(message.result);
        }
      }
      await pool?.close();
      await model.close();
      return { firstMs: quantile(waits, 0.5), check: answers };
    },
  },
];
