// One query at full speed, on each kind of traffic.
import { execFileSync, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { peakRssMb, timed } from '../harness/meter.js';
import { consume, limits, replay } from '../replay/replay.js';
import { cjkRun, everNewKeys, imageResult, saveStream, tokenEvents, wholeRun } from '../replay/streams.js';

const RUN_REPEATS = 12;
const limitTitles = { discard: 'Node reads and discards', parse: 'bare split and JSON.parse' };
const rss = { key: 'rssMb', label: 'peak RSS, MB' };

function metrics(rateFloor, threadFloor) {
  return [
    { key: 'rate', label: 'messages/s', higherIsBetter: true, floor: rateFloor },
    { key: 'threadUs', label: 'JS-thread CPU, µs/message', floor: threadFloor },
  ];
}

/** Only for this run, or `npm pack` would ship it however old it has grown. */
function buildWasm() {
  const [script, cores] = ['dist/wasm.cjs', 'target/cross/cores'];
  const before = readFileSync(script);
  process.once('exit', () => writeFileSync(script, before));
  execFileSync('scripts/cross/build.sh', ['wasm', cores]);
  execFileSync(process.execPath, ['scripts/build-wasm.js', `${cores}/claude-agent-native.wasm`, script]);
}

/** Replays what `derive` makes of the recording `repeats` times in one query, after a query to warm up. */
function stream({ name, derive, repeats, warmUp = derive, warmUpRepeats = 2, options, build, ...workload }) {
  return {
    name,
    ...workload,
    async prepare() {
      build?.();
      const measured = { ...(await saveStream('measured', derive)), repeats };
      const lines = readFileSync(measured.body, 'latin1').split('\n').length - 1;
      const warm = { ...(await saveStream('warm-up', warmUp)), repeats: warmUpRepeats };
      return { measured, warm, messages: lines * repeats + 1 };
    },
    async measure({ contender, sdk, input: { measured, warm, messages } }) {
      const run = limits[contender] ?? ((input) => consume(replay(sdk, input, options)));
      await run(warm);
      const { result, wallMs, threadMs } = await timed(() => run(measured));
      if (sdk && result.messages !== messages)
        throw new Error(`Got ${result.messages} of ${messages} messages`);
      return {
        rate: (messages / wallMs) * 1000,
        threadUs: (threadMs / messages) * 1000,
        rssMb: sdk && peakRssMb(),
        check: result,
      };
    },
  };
}

const neverSlower = { repeats: RUN_REPEATS / 3, rounds: 3, metrics: metrics(1, 1) };
const tenTimes = { rounds: 1, metrics: [...metrics(), rss] };

export const workloads = [
  stream({
    name: 'tokens',
    title: 'Token events',
    derive: tokenEvents,
    repeats: RUN_REPEATS,
    metrics: metrics(9, 8),
    limits: limitTitles,
  }),
  stream({
    name: 'run',
    title: 'Whole coding run',
    derive: wholeRun,
    repeats: RUN_REPEATS,
    metrics: [...metrics(8, 7), rss],
    limits: limitTitles,
  }),
  stream({
    name: 'run-10x',
    title: 'Whole coding run, ten times as long',
    derive: wholeRun,
    repeats: RUN_REPEATS * 10,
    ...tenTimes,
    metrics: [...metrics(), { ...rss, floor: 1 }],
  }),
  stream({
    name: 'images',
    title: '8 MB image results',
    derive: imageResult(8),
    repeats: 24,
    metrics: [...metrics(3, 8), rss],
    limits: limitTitles,
  }),
  stream({
    name: 'images-10x',
    title: '80 MB image results',
    derive: imageResult(80),
    warmUp: imageResult(8),
    repeats: 6,
    ...tenTimes,
  }),
  stream({
    name: 'new-keys',
    title: 'Tool inputs with ever-new keys',
    derive: everNewKeys(20_000),
    warmUp: everNewKeys(5000),
    warmUpRepeats: 1,
    ...neverSlower,
    rounds: 7,
    metrics: metrics(3, 1),
    repeats: 1,
  }),
  stream({ name: 'cjk', title: 'Coding run in CJK text', derive: cjkRun, ...neverSlower }),
  stream({
    name: 'custom-spawn',
    title: 'Coding run, spawnClaudeCodeProcess',
    derive: wholeRun,
    options: { spawnClaudeCodeProcess: ({ command, args, env }) => spawn(command, args, { env }) },
    ...neverSlower,
  }),
  stream({
    name: 'wasm',
    title: 'Coding run, as WebAssembly',
    derive: wholeRun,
    nodeFlags: ['--no-addons'],
    build: buildWasm,
    repeats: RUN_REPEATS,
    metrics: metrics(2, 2),
  }),
  stream({
    name: 'no-codegen',
    title: 'Coding run, code generation forbidden',
    derive: wholeRun,
    nodeFlags: ['--disallow-code-generation-from-strings'],
    ...neverSlower,
  }),
];
