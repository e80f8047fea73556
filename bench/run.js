// Compares this package with the official SDK. See docs/reference/performance.md.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { cachePath } from './harness/meter.js';
import { runWorkload } from './harness/rounds.js';
import { missedFloors, printResult, writeDocs } from './harness/report.js';
import { loadWorkloads } from './harness/workloads.js';

const usage = `npm run bench -- [workload or suite ...] [options]

  --rounds N      measure each contender N times
  --also NODE     measure on this Node executable too
  --only NAME     measure one contender: ours, official or a limit
  --flags=FLAGS   pass these to the measured processes, such as --flags=--cpu-prof
  --write         put the tables and the chart in docs/; workloads not named keep their last written result
  --help          show this, and the workloads`;

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string' },
    also: { type: 'string', multiple: true, default: [] },
    only: { type: 'string' },
    flags: { type: 'string' },
    write: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});

const all = await loadWorkloads();
const isNamed = (workload, name) => name === workload.name || name === workload.suite;

function refuse(reason) {
  console.error(`${reason} See --help.`);
  process.exit(2);
}

if (options.help) {
  console.log(`${usage}\n`);
  for (const { suite, name, title } of all) console.log(`  ${suite.padEnd(12)}${name.padEnd(20)}${title}`);
  process.exit();
}
const unknown = names.find((name) => !all.some((workload) => isNamed(workload, name)));
if (unknown !== undefined) refuse(`There is no workload or suite "${unknown}".`);
if (options.rounds !== undefined && !/^[1-9]\d*$/.test(options.rounds)) refuse('--rounds takes a count.');
if (options.write && (options.only || options.flags)) refuse('--write needs a plain run of both SDKs.');

const nodes = [process.execPath, ...options.also].map((path) => ({
  path,
  version: execFileSync(path, ['--version'], { encoding: 'utf8' }).trim().slice(1),
}));

const chosen = all.filter((workload) => names.length === 0 || names.some((name) => isNamed(workload, name)));
const savedPath = (workload, node) => cachePath(`samples-${workload.name}-${node.version}.json`);
const unmeasured = all.find(
  (workload) => !chosen.includes(workload) && !nodes.every((node) => existsSync(savedPath(workload, node))),
);
if (options.write && unmeasured) refuse(`--write has no earlier result for "${unmeasured.name}".`);

const missed = [];
for (const workload of chosen) {
  const began = performance.now();
  const input = await workload.prepare?.();
  for (const node of nodes) {
    const samples = await runWorkload(workload, input, node.path, options);
    const run = { version: node.version, samples };
    printResult(workload, run);
    if (options.write) writeFileSync(savedPath(workload, node), JSON.stringify(run));
    missed.push(
      ...missedFloors(workload, run).map(
        ({ label }) => `${workload.name} on Node ${node.version} (${label})`,
      ),
    );
  }
  console.log(`(${Math.round((performance.now() - began) / 1000)} s)`);
}
if (missed.length > 0) console.log(`\nBelow the floor: ${missed.join('; ')}`);

if (options.write) {
  const saved = (workload) =>
    nodes.map((node) => JSON.parse(readFileSync(savedPath(workload, node), 'utf8')));
  writeDocs(
    all.map((workload) => ({ workload, runs: saved(workload) })),
    nodes.map((node) => node.version),
  );
}
