// What it costs to see a query's processes off, on a crowded machine and in a rush.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { timed } from '../harness/meter.js';
import { consume, replay } from '../replay/replay.js';
import { saveStream, tokenEvents } from '../replay/streams.js';

const [IN_TURN, AT_ONCE, BYSTANDERS] = [200, 1000, 2000];

/** Starts a query that runs until the returned function ends its input. */
async function start(sdk, input) {
  let endInput;
  const ended = new Promise((resolve) => (endInput = resolve));
  async function* prompt() {
    yield { type: 'user', message: { role: 'user', content: 'Wait.' }, parent_tool_use_id: null };
    await ended;
  }
  const query = replay(sdk, { ...input, pauseSeconds: 600 }, {}, prompt());
  await query.initializationResult();
  return () => (endInput(), consume(query));
}

/** CPU time for each ending, in µs, when `together` queries end at a time. */
async function cost(sdk, input, total, together = 1) {
  let cpuMs = 0;
  for (let done = 0; done < total; done += together) {
    const running = [];
    while (running.length < together) running.push(await start(sdk, input));
    cpuMs += (await timed(() => Promise.all(running.map((end) => end())))).cpuMs;
  }
  return (cpuMs / total) * 1000;
}

function ending(name, title, measureCase) {
  return {
    name,
    title,
    rounds: 3,
    metrics: [
      { key: 'cpuUs', label: 'CPU of all threads, µs/query' },
      { key: 'growth', label: 'times that of the plain case', ceiling: 2 },
    ],
    prepare: () => saveStream('ending', (lines) => tokenEvents(lines).slice(0, 1)),
    async measure({ sdk, input }) {
      await cost(sdk, input, IN_TURN);
      const plainUs = await cost(sdk, input, IN_TURN);
      const cpuUs = await measureCase(sdk, input);
      return { cpuUs, growth: cpuUs / plainUs };
    },
  };
}

export const workloads = [
  ending('end-crowded', `Ending a query beside ${BYSTANDERS} processes`, async (sdk, input) => {
    // Each of them ends with its input, and so with this process.
    const script = `exec 3<&0; for i in $(seq ${BYSTANDERS}); do cat <&3 & done; echo; wait`;
    const crowd = spawn('sh', ['-c', script], { stdio: ['pipe', 'pipe', 'inherit'] });
    await once(crowd.stdout, 'data');
    const cpuUs = await cost(sdk, input, IN_TURN);
    crowd.stdin.end();
    await once(crowd, 'exit');
    return cpuUs;
  }),
  ending('end-at-once', `Ending ${AT_ONCE} queries at once`, (sdk, input) =>
    cost(sdk, input, AT_ONCE, AT_ONCE),
  ),
];
