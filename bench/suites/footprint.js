// What the package costs before the first message, after the last, and in a whole real query.
import { setImmediate } from 'node:timers/promises';
import { withCodingRun } from '../replay/recording.js';
import { replay } from '../replay/replay.js';
import { saveStream, wholeRun } from '../replay/streams.js';

/** In the heap and outside it, once all that can be collected has been. */
async function heldMb() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await setImmediate();
  }
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 1e6;
}

export const workloads = [
  {
    name: 'import',
    title: 'Import, addon included',
    rounds: 21,
    metrics: [{ key: 'importMs', label: 'time, ms', floor: 10 }],
    measure: async ({ importMs }) => ({ importMs }),
  },
  {
    name: 'kept-uuids',
    title: 'An app that keeps only each uuid',
    rounds: 3,
    nodeFlags: ['--expose-gc'],
    metrics: [{ key: 'heldMb', label: 'memory held, MB', floor: 1 / 3 }],
    prepare: () => saveStream('measured', wholeRun),
    async measure({ sdk, input }) {
      const before = await heldMb();
      const uuids = [];
      for await (const message of replay(sdk, { ...input, repeats: 10 })) uuids.push(message.uuid);
      return { heldMb: (await heldMb()) - before, check: uuids.length };
    },
  },
  {
    name: 'real-cli',
    title: 'The coding run on the real CLI',
    rounds: 3,
    metrics: [
      { key: 'firstMs', label: 'first message, ms' },
      { key: 'wallMs', label: 'whole query, ms' },
    ],
    measure: ({ sdk }) =>
      withCodingRun(async (options) => {
        const start = performance.now();
        const query = sdk.query({ prompt: 'Review the files.', options });
        await query.next();
        const firstMs = performance.now() - start;
        const toolResults = [];
        for await (const { type, message } of query) {
          if (type === 'user') toolResults.push(message.content[0].is_error ? 'failed' : 'done');
        }
        return { firstMs, wallMs: performance.now() - start, check: toolResults };
      }),
  },
];
