// npm run soak [-- SEED]: fails if thousands of queries, ended in every way, leave anything behind. Linux only.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Worker } from 'node:worker_threads';
import { census, residentMiB } from './census.js';
import { planJobs, runJob } from './fake-queries.js';
import { runRealQueries } from './real-queries.js';

const ROUNDS = 10;
const QUERIES_PER_ROUND = 200;
const AT_A_TIME = 50;
const PER_WORKER = 10;
const REAL_QUERIES = 20;
/** Allocators and the JIT are still settling in these. V8's young generation grows later, so `npm run soak` pins it. */
const WARM_UP_ROUNDS = 4;
const MAX_GROWTH_MIB = 16;

assert.equal(process.platform, 'linux', 'The soak counts processes and threads in /proc');
const seed = Number(process.argv[2] ?? 1);
assert(Number.isInteger(seed) && seed > 0, 'The seed must be a positive integer');

const root = realpathSync(mkdtempSync(join(tmpdir(), 'claude-soak-')));
const folders = { cwd: join(root, 'project'), temp: join(root, 'temp') };
for (const folder of Object.values(folders)) mkdirSync(folder);
process.env.TMPDIR = folders.temp;
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

async function inWorker(jobs, terminates) {
  // Node never reaps the children of a terminated worker, so they would count as leaks of ours.
  if (terminates) for (const job of jobs) job.ownSpawner = false;
  const workerData = { jobs, cwd: folders.cwd };
  const worker = new Worker(new URL('fake-queries.js', import.meta.url), { workerData });
  if (terminates) worker.once('message', () => worker.terminate());
  await once(worker, 'exit');
}

async function runRound(jobs) {
  const [terminated, finishing] = [jobs.splice(0, PER_WORKER), jobs.splice(0, PER_WORKER)];
  const lane = async () => {
    while (jobs.length > 0) await runJob(jobs.pop(), folders.cwd);
  };
  const workers = inWorker(terminated, true).then(() => inWorker(finishing, false));
  await Promise.all([workers, ...Array.from({ length: AT_A_TIME - PER_WORKER }, lane)]);
}

/** The trees of a terminated worker take a few seconds to end, and idle file threads ten. */
async function censusOnce(isSettled) {
  for (let tries = 0; tries < 200 && !isSettled(census(folders)); tries++) await sleep(100);
  return census(folders);
}

// The first query starts the three threads that stay, and the first asynchronous file call starts Node's own.
await Promise.all([runJob({ ending: 'finish', ownSpawner: true }, folders.cwd), readdir(root)]);
await runJob({ ending: 'finish' }, folders.cwd);
console.log(`Seed ${seed}, Node ${process.versions.node}`);
await sleep(11_000);
const baseline = { ...census(folders), processes: 0, 'temp files': 0 };
const rows = {};

async function measure(name, work) {
  const start = performance.now();
  await work();
  const seconds = Number(((performance.now() - start) / 1000).toFixed(1));
  const counts = await censusOnce((now) => isDeepStrictEqual(now, baseline));
  rows[name] = { seconds, ...counts, 'RSS MiB': residentMiB() };
  assert.deepEqual(counts, baseline, `Something was left behind after ${name}`);
  return rows[name]['RSS MiB'];
}

try {
  const jobs = planJobs(ROUNDS * QUERIES_PER_ROUND, seed);
  const sizes = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const name = `${round * QUERIES_PER_ROUND} fake queries`;
    sizes.push(await measure(name, () => runRound(jobs.splice(0, QUERIES_PER_ROUND))));
  }
  const growth = sizes.at(-1) - Math.max(...sizes.slice(0, WARM_UP_ROUNDS));
  assert(growth <= MAX_GROWTH_MIB, `RSS grew by ${growth} MiB after the warm-up`);
  await measure(`${REAL_QUERIES} real queries`, () => runRealQueries(REAL_QUERIES, folders.cwd));
} finally {
  console.table(rows);
}
console.log('Nothing was left behind.');
