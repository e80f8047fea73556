// A server's load: many queries, each as slow as a model.
import { readdirSync } from 'node:fs';
import { timed } from '../harness/meter.js';
import { consume, replay } from '../replay/replay.js';
import { saveStream, tokenEvents } from '../replay/streams.js';

const [TOKENS_PER_SECOND, SECONDS] = [50, 4];

function paced(name, queries, rounds) {
  return {
    name,
    title: `${queries.toLocaleString('en-US')} queries at ${TOKENS_PER_SECOND} tokens/s, with launch`,
    rounds,
    metrics: [
      { key: 'threadUs', label: 'JS-thread CPU, µs/message', floor: 6 },
      { key: 'cpuUs', label: 'CPU of all threads, µs/message', floor: 2 },
      { key: 'threads', label: 'threads' },
    ],
    prepare: () => saveStream('paced', (lines) => tokenEvents(lines).slice(0, TOKENS_PER_SECOND * SECONDS)),
    async measure({ sdk, input }) {
      const stream = { ...input, pauseSeconds: 1 / TOKENS_PER_SECOND };
      let threads;
      const run = async () => {
        const all = Array.from({ length: queries }, () => replay(sdk, stream));
        // Counted when the last has started, and so all have.
        if (process.platform === 'linux')
          void all
            .at(-1)
            .initializationResult()
            .then(() => (threads = readdirSync('/proc/self/task').length));
        return Promise.all(all.map(consume));
      };
      const { result, threadMs, cpuMs } = await timed(run);
      const messages = result.reduce((sum, totals) => sum + totals.messages, 0);
      return {
        threadUs: (threadMs / messages) * 1000,
        cpuUs: (cpuMs / messages) * 1000,
        threads,
        check: messages,
      };
    },
  };
}

export const workloads = [paced('concurrent', 100, 3), paced('concurrent-10x', 1000, 1)];
