import { readdirSync } from 'node:fs';

/**
 * Each file in bench/suites exports `workloads`, an array of these.
 *
 * @typedef {object} Workload
 * @property {string} name Selects it on the command line.
 * @property {string} title Names it in the table.
 * @property {() => unknown} [prepare] Runs once, unmeasured. Returns `input`, which must be JSON.
 * @property {(context: Context) => Promise<Record<string, unknown>>} measure Runs in a fresh process for each
 *   sample, and returns a number for each metric. A `check` in the result must be the same for both SDKs.
 * @property {Metric[]} metrics
 * @property {number} [rounds] Defaults to 5.
 * @property {string[]} [nodeFlags]
 * @property {Record<string, string>} [limits] Further contenders, which get no `sdk`, and their titles.
 *
 * @typedef {object} Context
 * @property {string} contender `ours`, `official` or the name of a limit.
 * @property {any} sdk The contender's package.
 * @property {number} importMs How long `sdk` took to import, in a process that had loaded nothing else.
 * @property {any} input
 *
 * @typedef {object} Metric
 * @property {string} key
 * @property {string} label With its unit.
 * @property {boolean} [higherIsBetter]
 * @property {number} [floor] How many times better than the official SDK we must be.
 * @property {number} [allowance] Or, by how much at most we may be worse, in the metric's unit.
 * @property {number} [ceiling] Or, the most that our own value may be.
 */

const suites = new URL('../suites/', import.meta.url);
/** These lead the table. Other suites follow in alphabetical order. */
const leading = ['streams', 'concurrent', 'latency', 'footprint'];

export async function loadWorkloads() {
  const names = readdirSync(suites).flatMap((file) => (file.endsWith('.js') ? [file.slice(0, -3)] : []));
  const workloads = [];
  for (const suite of new Set([...leading, ...names.sort()])) {
    const module = await import(new URL(`${suite}.js`, suites));
    workloads.push(...module.workloads.map((workload) => ({ suite, ...workload })));
  }
  return workloads;
}
