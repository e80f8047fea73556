// The conversation host on the real CLI, beside the official SDK holding one process for each conversation.
// Memory is PSS, which only Linux reports. HOST_BENCH_SCALE=0.1 makes a quick, small run.
import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { quantile } from '../harness/meter.js';

const SAMPLES = 7;
/** Lets a process finish what follows its start or its turn, as it would while a person types. */
const PAUSE_MS = 300;

/** Imported late, so that no other workload's process loads them. */
const tools = async () => ({
  ...(await import('../host/corpus.js')),
  ...(await import('claude-agent-native/testing')),
});

function family(pid) {
  try {
    const lists = readdirSync(`/proc/${pid}/task`).map((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`),
    );
    return [pid, ...(lists.join(' ').match(/\d+/g) ?? []).flatMap(family)];
  } catch {
    return [];
  }
}

/** Of a process and its descendants. */
async function pssKb(pid) {
  const files = family(pid).map((each) => readFile(`/proc/${each}/smaps_rollup`, 'latin1').catch(() => ''));
  return (await Promise.all(files)).reduce(
    (sum, text) => sum + Number(/^Pss: +(\d+)/m.exec(text)?.[1] ?? 0),
    0,
  );
}

async function peakPssMb(work) {
  let [peak, isDone] = [0, false];
  const working = work().finally(() => (isDone = true));
  do peak = Math.max(peak, await pssKb(process.pid));
  while (await sleep(500).then(() => !isDone));
  await working;
  return Math.max(peak, await pssKb(process.pid)) / 1024;
}

/** Runs `work` for each index below `count`, `width` at a time. */
function inParallel(count, width, work) {
  let next = 0;
  const lane = async () => {
    while (next < count) await work(next++);
  };
  return Promise.all(Array.from({ length: width }, lane));
}

/** A process of the official SDK that stays for more prompts. */
function hold(sdk, options) {
  const prompt = new PassThrough({ objectMode: true });
  const query = sdk.query({ prompt, options });
  async function takeTurn(onMessage) {
    prompt.write({
      type: 'user',
      message: { role: 'user', content: 'Tell me more.' },
      parent_tool_use_id: null,
    });
    for (;;) {
      const { value: message } = await query.next();
      onMessage?.(message);
      if (message.type === 'result') return message.session_id;
    }
  }
  async function close() {
    prompt.end();
    for await (const _ of query);
  }
  return { takeTurn, close };
}

/** Starts a host on `dir` in a new process, and kills it. */
async function probe(dir) {
  const began = performance.now();
  const child = fork(new URL('../host/probe.js', import.meta.url), [dir], { execArgv: ['--expose-gc'] });
  const said = on(child, 'message');
  await said.next();
  const openMs = performance.now() - began;
  await said.next();
  const kb = await pssKb(child.pid);
  child.kill('SIGKILL');
  await once(child, 'exit');
  return { openMs, kb };
}

async function firstTokenMs(takeTurn) {
  await sleep(PAUSE_MS);
  const began = performance.now();
  let ms;
  await takeTurn(({ event }) => event?.type === 'content_block_delta' && (ms ??= performance.now() - began));
  return ms;
}

async function median(sample) {
  const values = [];
  for (let count = 0; count < SAMPLES; count++) values.push(await sample());
  return quantile(values, 0.5);
}

export const workloads = [
  {
    name: 'host-memory',
    title: 'Host: 10,000 stored, 200 talk (official: 50)',
    rounds: 1,
    metrics: [
      { key: 'peakMb', label: 'peak PSS with the CLIs, MB', ceiling: 1500 },
      { key: 'idleKb', label: 'an idle conversation, KB', ceiling: 2 },
      { key: 'restartMs', label: 'restart after a kill, ms', ceiling: 1000 },
    ],
    async prepare() {
      const scale = Number(process.env.HOST_BENCH_SCALE ?? 1);
      const [stored, talking, held] = [10_000, 200, 50].map((count) => Math.ceil(count * scale));
      return { dir: await (await tools()).buildCorpus(stored), stored, talking, held };
    },
    async measure({ contender, sdk, input: { dir, stored, talking, held } }) {
      const { mockModel, REPLY, idOf, optionsFor, takeTurn } = await tools();
      const model = await mockModel(() => REPLY);
      try {
        if (contender === 'official') {
          const before = await pssKb(process.pid);
          const processes = [];
          const peakMb = await peakPssMb(() =>
            inParallel(held, 4, (index) => (processes[index] = hold(sdk, optionsFor(model))).takeTurn()),
          );
          const idleKb = ((await pssKb(process.pid)) - before) / held;
          await Promise.all(processes.map((one) => one.close()));
          return { peakMb, idleKb };
        }
        const { createHost } = await import('claude-agent-native/host');
        const host = await createHost({ dir, options: () => optionsFor(model) });
        const peakMb = await peakPssMb(() =>
          inParallel(talking, talking, (index) => takeTurn(host.conversation(idOf(index)))),
        );
        await host.close();
        const [empty, full, restarted] = [
          await probe(join(model.env.HOME, 'empty')),
          await probe(dir),
          await probe(dir),
        ];
        return { peakMb, idleKb: (full.kb - empty.kb) / stored, restartMs: restarted.openMs };
      } finally {
        await model.close();
      }
    },
  },
  {
    name: 'host-latency',
    title: 'Host: first token',
    rounds: 3,
    metrics: [
      { key: 'awakeMs', label: 'awake (a live process), ms', floor: 0.8 },
      { key: 'asleepMs', label: 'asleep (a resume), ms', floor: 0.8 },
      { key: 'wokenMs', label: 'after wake() (a resume), ms', floor: 3 },
    ],
    async measure({ contender, sdk }) {
      const { mockModel, REPLY, optionsFor, takeTurn } = await tools();
      const model = await mockModel(() => REPLY);
      const options = optionsFor(model);
      try {
        if (contender === 'official') {
          let live = hold(sdk, options);
          const resume = await live.takeTurn();
          const awakeMs = await median(() => firstTokenMs(live.takeTurn));
          const asleepMs = await median(async () => {
            await live.close();
            return firstTokenMs((onMessage) =>
              (live = hold(sdk, { ...options, resume })).takeTurn(onMessage),
            );
          });
          await live.close();
          return { awakeMs, asleepMs, wokenMs: asleepMs };
        }
        const { createHost } = await import('claude-agent-native/host');
        let host, after;
        const reopen = async () => {
          await host?.close();
          host = await createHost({ dir: join(model.env.HOME, 'data'), options: () => options });
        };
        const turn = async (onMessage) =>
          (after = await takeTurn(host.conversation('chat'), after, onMessage));
        await reopen().then(turn);
        const awakeMs = await median(() => firstTokenMs(turn));
        const asleepMs = await median(() => reopen().then(() => firstTokenMs(turn)));
        const wokenMs = await median(async () => {
          await reopen();
          await host.conversation('chat').wake();
          while ((await host.load()).idle === 0) await sleep(20);
          return firstTokenMs(turn);
        });
        await host.close();
        return { awakeMs, asleepMs, wokenMs };
      } finally {
        await model.close();
      }
    },
  },
];
