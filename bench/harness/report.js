import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { drawChart } from './chart.js';
import { quantile } from './meter.js';

/** The version that the floors are set for. */
const FLOORS_NODE = 20;
/** The measures that lead the docs, as workload and metric. They are the chart's bars too. */
const LEADING = [
  ['run', 'rate'],
  ['run', 'threadUs'],
  ['images', 'threadUs'],
  ['wasm', 'rate'],
  ['concurrent', 'threadUs'],
  ['message', 'median'],
  ['import', 'importMs'],
  ['real-cli', 'wallMs'],
  ['pool', 'firstMs'],
  ['host-latency', 'wokenMs'],
  ['list', 'wallMs'],
  ['messages', 'stallMs'],
];
const root = new URL('../../', import.meta.url);
const number = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
const times = (ratio) => ratio.toFixed(ratio < 0.95 ? 2 : 1);

/** One contender against the official SDK. Ratios are taken round by round; above 1 is better. */
function compare({ version, samples }, contender, metric) {
  const [own, official] = [contender, 'official'].map((name) => samples[name]?.map((one) => one[metric.key]));
  if (own?.[0] === undefined) return undefined;
  const median = quantile(own, 0.5);
  if (contender === 'official') return { value: number(median) };
  if (official?.[0] === undefined) return { value: number(median), isMissed: median > metric.ceiling };
  const ratios = own.map((value, round) => (value / official[round]) ** (metric.higherIsBetter ? 1 : -1));
  const ratio = quantile(ratios, 0.5);
  const spread = ratios.length > 1 ? ` (${times(Math.min(...ratios))}–${times(Math.max(...ratios))})` : '';
  const isMissed =
    Number.parseInt(version) === FLOORS_NODE &&
    (ratio < (metric.floor ?? 0) ||
      median > (metric.ceiling ?? Infinity) ||
      median - quantile(official, 0.5) > (metric.allowance ?? Infinity));
  return { value: number(median), ratio, gain: `${times(ratio)}×${spread}`, isMissed };
}

function floorOf({ floor, allowance, ceiling }) {
  if (ceiling !== undefined) return `${ceiling} at most`;
  if (allowance !== undefined) return `+${allowance} at most`;
  return floor === undefined ? '' : `${number(floor)}×`;
}

function cells(run, contender, metric) {
  const { value = '', gain = '', isMissed } = compare(run, contender, metric) ?? {};
  if (contender !== 'ours') return ['', value, gain];
  return [compare(run, 'official', metric)?.value ?? '', value, isMissed ? `${gain} missed` : gain];
}

/** A row for each metric, of ours and then of each limit, with three cells for each Node version. */
function rows(workload, runs) {
  const limits = Object.entries(workload.limits ?? {}).map(([name, title]) => [name, `↳ limit: ${title}`]);
  return [['ours', workload.title], ...limits].flatMap(([contender, title]) =>
    workload.metrics
      .filter(
        (metric) => compare(runs[0], contender, metric) || (contender === 'ours' && runs[0].samples.official),
      )
      .map((metric, index) => [
        index === 0 ? title : '',
        metric.label,
        contender === 'ours' ? floorOf(metric) : '',
        ...runs.flatMap((run) => cells(run, contender, metric)),
      ]),
  );
}

export function printResult(workload, run) {
  const width = Math.max(44, workload.title.length) + 2;
  const line = ([title, label, floor, official, ours, gain]) =>
    `${title.padEnd(width)}${label.padEnd(30)}${official.padStart(10)}${ours.padStart(11)}  ${gain.padEnd(26)}${floor}`;
  console.log(
    `\n${line([`${workload.name}, Node ${run.version}`, '', 'floor', 'official', 'ours', 'gain'])}`,
  );
  for (const row of rows(workload, [run])) console.log(line(row).trimEnd());
}

/** The measures of a workload that fell short of their floors. */
export function missedFloors(workload, run) {
  return workload.metrics.filter((metric) => compare(run, 'ours', metric)?.isMissed);
}

const write = (path, text) => writeFileSync(new URL(path, root), text);
const read = (path) => readFileSync(new URL(path, root), 'utf8');

function replaceResults(path, text) {
  const between = /(?<=<!-- results -->).*(?=<!-- end of results -->)/s;
  write(
    path,
    read(path).replace(between, () => text),
  );
}

/** One metric of a workload, with its ratio on each Node version. */
function pick(results, name, key) {
  const { workload, runs } = results.find((result) => result.workload.name === name);
  const metric = workload.metrics.find((candidate) => candidate.key === key);
  return { workload, runs, metric, ratios: runs.map((run) => compare(run, 'ours', metric).ratio) };
}

function headline(results, node) {
  const gain = (name, key) => `${times(pick(results, name, key).ratios[0])}×`;
  return [
    `Against the official SDK on ${node}, a replayed coding run streams ${gain('run', 'rate')} as fast, on ${gain('run', 'threadUs')} less JS-thread CPU.`,
    `100 concurrent queries take ${gain('concurrent', 'threadUs')} less of it, and the import is ${gain('import', 'importMs')} as fast ([figures and method](docs/reference/performance.md)).`,
  ].join('\n  ');
}

/** `labels` head the columns that come before each Node version's three. */
function table(labels, nodes, body) {
  return [
    [...labels, ...nodes.flatMap((node) => [`${node}: official`, 'ours', 'gain'])],
    [...labels.map(() => '---'), ...nodes.flatMap(() => ['--:', '--:', '---'])],
    ...body,
  ]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}

export function writeDocs(results, versions) {
  const nodes = versions.map((version) => `Node ${Number.parseInt(version)}`);
  const { devDependencies } = JSON.parse(read('package.json'));
  const setting =
    `Measured on ${availableParallelism()} cores (${cpus()[0].model}) with ${Math.round(totalmem() / 2 ** 30)} GB, ` +
    `${type()} ${process.arch}, Node ${versions.join(' and ')}, ` +
    `against the official SDK ${devDependencies['@anthropic-ai/claude-agent-sdk']}.`;

  const everyRow = results.flatMap(({ workload, runs }) => rows(workload, runs));
  write(
    'docs/reference/benchmark-results.md',
    [
      '# Benchmark results',
      'Every row of the benchmark, written by `npm run bench -- --write`. [Performance](performance.md#method) says how to read them.',
      setting,
      `${table(['Workload', 'Measure', 'Floor'], nodes, everyRow)}\n`,
    ].join('\n\n'),
  );

  const leading = LEADING.map(([name, key]) => pick(results, name, key));
  const leadingRows = leading.map(({ workload, runs, metric }) => [
    workload.title,
    metric.label,
    ...runs.flatMap((run) => cells(run, 'ours', metric)),
  ]);
  replaceResults(
    'docs/reference/performance.md',
    `\n${setting}\n\n${table(['Workload', 'Measure'], nodes, leadingRows)}\n`,
  );
  replaceResults('README.md', `\n  ${headline(results, nodes[0])} `);

  const bars = leading.map(({ workload, metric, ratios }) => ({
    label: `${workload.title}: ${metric.label.split(',')[0]}`,
    ratios,
  }));
  write('docs/reference/performance.svg', drawChart(bars, nodes));
}
