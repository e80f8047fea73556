// A server's load: many queries, each as slow as a model.
import { timed } from '../harness/meter.js';
import { consume, replay } from '../replay/replay.js';
import { saveStream, tokenEvents } from '../replay/streams.js';

const [QUERIES, TOKENS_PER_SECOND, SECONDS] = [100, 50, 4];

export const workloads = [
  {
    name: 'concurrent',
    title: `${QUERIES} queries at ${TOKENS_PER_SECOND} tokens/s, with launch`,
    rounds: 3,
    metrics: [
      { key: 'threadMs', label: 'JS-thread CPU, ms', floor: 2, charted: true },
      { key: 'cpuMs', label: 'CPU of all threads, ms', floor: 1 },
    ],
    prepare: () => saveStream('paced', (lines) => tokenEvents(lines).slice(0, TOKENS_PER_SECOND * SECONDS)),
    async measure({ sdk, input }) {
      const stream = { ...input, pauseSeconds: 1 / TOKENS_PER_SECOND };
      const run = () => Promise.all(Array.from({ length: QUERIES }, () => consume(replay(sdk, stream))));
      const { result, threadMs, cpuMs } = await timed(run);
      return { threadMs, cpuMs, check: result };
    },
  },
];
