// Saved sessions, read from a warm page cache. Each sample is a process's first call, as in most apps.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath, peakRssMb, timed, watchStalls } from '../harness/meter.js';
import { LONG_PROJECT, writeLongSession, writeManySessions } from '../sessions/corpus.js';

const MIB = 2 ** 20;
const MAX_AGE_MS = 30 * 86_400_000;

/** A config folder that `write` has filled, kept until its dates are too old for the usage statistics. */
function corpus(name, write) {
  const configDir = cachePath(`sessions-${name}`);
  const stamp = join(configDir, 'complete.json');
  if (!existsSync(stamp) || Date.now() - statSync(stamp).mtimeMs > MAX_AGE_MS) {
    rmSync(configDir, { recursive: true, force: true });
    writeFileSync(stamp, JSON.stringify({ id: write(configDir) }));
  }
  return { configDir, ...JSON.parse(readFileSync(stamp, 'utf8')) };
}

const many = (count) => () => corpus(count, (configDir) => writeManySessions(configDir, count));
const long = (mib) => () => corpus(`${mib}-mib`, (configDir) => writeLongSession(configDir, mib * MIB));

/** The same for equal values, whatever the order of their keys. */
function digest(value) {
  const sorted = (_, field) =>
    field?.constructor === Object
      ? Object.fromEntries(Object.entries(field).sort(([a], [b]) => (a < b ? -1 : 1)))
      : field;
  const hash = createHash('sha256');
  for (const item of [value].flat()) hash.update(JSON.stringify(item, sorted));
  return hash.digest('hex');
}

function workload({ call, check = digest, ...rest }) {
  return {
    ...rest,
    async measure({ sdk, input }) {
      process.env.CLAUDE_CONFIG_DIR = input.configDir;
      const longestStall = watchStalls();
      const { result, wallMs } = await timed(() => call(sdk, input.id));
      return { wallMs, stallMs: longestStall(), rssMb: peakRssMb(), check: check(result, input) };
    },
  };
}

function removeFork({ sessionId }, { configDir }) {
  const file = join(configDir, 'projects', LONG_PROJECT.replaceAll('/', '-'), `${sessionId}.jsonl`);
  const { size } = statSync(file);
  rmSync(file);
  return size;
}

const time = (floor) => ({ key: 'wallMs', label: 'time, ms', floor });
const stall = (floor) => ({ key: 'stallMs', label: 'longest stall, ms', floor });
const memory = (floor) => ({ key: 'rssMb', label: 'peak RSS, MB', floor });

const onMany = { input: (scale) => many(2000 * scale), size: (scale) => `${2 * scale},000 sessions` };
const onLong = { input: (scale) => long(50 * scale), size: (scale) => `${50 * scale} MiB` };

const calls = [
  {
    name: 'list',
    title: 'listSessions',
    on: onMany,
    call: (sdk) => sdk.listSessions(),
    metrics: [time(4), memory()],
  },
  {
    name: 'messages',
    title: 'getSessionMessages',
    on: onLong,
    call: (sdk, id) => sdk.getSessionMessages(id),
    metrics: [time(4), stall(4), memory()],
  },
  {
    name: 'page',
    title: 'getSessionMessages, limit: 50',
    on: onLong,
    call: (sdk, id) => sdk.getSessionMessages(id, { limit: 50 }),
    metrics: [time(6), memory(2)],
  },
  {
    name: 'fork',
    title: 'forkSession',
    on: onLong,
    call: (sdk, id) => sdk.forkSession(id),
    check: removeFork,
    metrics: [time(4), memory()],
  },
  {
    name: 'usage',
    title: 'readUsageStats',
    on: onMany,
    call: (sdk) => sdk.readUsageStats(),
    metrics: [time(4), memory()],
  },
];

export const workloads = calls.flatMap(({ name, title, on, ...rest }) => [
  workload({ ...rest, name, title: `${title}, ${on.size(1)}`, prepare: on.input(1) }),
  workload({
    ...rest,
    name: `${name}-10x`,
    title: `${title}, ${on.size(10)}`,
    prepare: on.input(10),
    // The first to list them also meets the writing of so many new files to disk.
    rounds: name === 'list' ? 3 : 1,
    nodeFlags: ['--max-old-space-size=6144'],
    metrics: [time(), memory()],
  }),
]);
