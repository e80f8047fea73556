import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { drawChart } from './chart.js';
import { quantile } from './meter.js';

/** The version that the floors are set for. */
const FLOORS_NODE = 20;
const docs = new URL('../../docs/', import.meta.url);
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
  const line = ([title, label, floor, official, ours, gain]) =>
    `${title.padEnd(46)}${label.padEnd(30)}${official.padStart(10)}${ours.padStart(11)}  ${gain.padEnd(26)}${floor}`;
  console.log(
    `\n${line([`${workload.name}, Node ${run.version}`, '', 'floor', 'official', 'ours', 'gain'])}`,
  );
  for (const row of rows(workload, [run])) console.log(line(row).trimEnd());
}

/** The measures of a workload that fell short of their floors. */
export function missedFloors(workload, run) {
  return workload.metrics.filter((metric) => compare(run, 'ours', metric)?.isMissed);
}

function replaceResults(path, text) {
  const page = new URL(path, docs);
  const between = /(?<=<!-- results -->).*(?=<!-- end of results -->)/s;
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(between, () => text),
  );
}

function headline(results, node) {
  const gain = (name, key) => {
    const { workload, runs } = results.find((result) => result.workload.name === name);
    const metric = workload.metrics.find((candidate) => candidate.key === key);
    return `${times(compare(runs[0], 'ours', metric).ratio)}×`;
  };
  return [
    `Against the official SDK on ${node}, a replayed coding run streams ${gain('run', 'rate')} as fast, on ${gain('run', 'threadUs')} less JS-thread CPU.`,
    `100 concurrent queries take ${gain('concurrent', 'threadUs')} less of it, and the import is ${gain('import', 'importMs')} as fast ([method and table](docs/performance.md)).`,
  ].join('\n  ');
}

export function writeDocs(results, versions) {
  const names = versions.map((version) => `Node ${Number.parseInt(version)}`);
  const table = [
    ['Workload', 'Measure', 'Floor', ...names.flatMap((name) => [`${name}: official`, 'ours', 'gain'])],
    ['---', '---', '---', ...names.flatMap(() => ['--:', '--:', '---'])],
    ...results.flatMap(({ workload, runs }) => rows(workload, runs)),
  ];
  const { devDependencies } = JSON.parse(readFileSync(new URL('../package.json', docs), 'utf8'));
  const setting =
    `Measured on ${availableParallelism()} cores (${cpus()[0].model}) with ${Math.round(totalmem() / 2 ** 30)} GB, ` +
    `${type()} ${process.arch}, Node ${versions.join(' and ')}, ` +
    `against the official SDK ${devDependencies['@anthropic-ai/claude-agent-sdk']}.`;
  const section = `${setting}\n\n${table.map((row) => `| ${row.join(' | ')} |`).join('\n')}`;

  replaceResults('performance.md', `\n${section}\n`);
  replaceResults('../README.md', `\n  ${headline(results, names[0])} `);

  const bars = results.flatMap(({ workload, runs }) =>
    workload.metrics
      .filter((metric) => metric.charted)
      .map((metric) => ({
        label: `${workload.title}: ${metric.label.split(',')[0]}`,
        ratios: runs.map((run) => compare(run, 'ours', metric).ratio),
      })),
  );
  writeFileSync(new URL('performance.svg', docs), drawChart(bars, names));
}
