import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const SCHEDSTAT = '/proc/thread-self/schedstat';

function clocks() {
  // This also makes Linux bring the thread's own count up to date.
  const { user, system } = process.cpuUsage();
  return {
    wallMs: performance.now(),
    cpuMs: (user + system) / 1000,
    // Elsewhere, the time that the event loop was busy is the nearest measure.
    threadMs: existsSync(SCHEDSTAT)
      ? Number.parseInt(readFileSync(SCHEDSTAT, 'latin1')) / 1e6
      : performance.eventLoopUtilization().active,
  };
}

/** Runs `work`. Returns its `result`, the time it took, and the CPU time of this process and of this thread. */
export async function timed(work) {
  const before = clocks();
  const result = await work();
  const after = clocks();
  return {
    result,
    wallMs: after.wallMs - before.wallMs,
    cpuMs: after.cpuMs - before.cpuMs,
    threadMs: after.threadMs - before.threadMs,
  };
}

/** Returns a function that gives the longest time for which a 1 ms timer could not run. */
export function watchStalls() {
  let [last, longest] = [performance.now(), 0];
  const tick = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 1);
  return () => {
    clearInterval(timer);
    tick();
    return longest;
  };
}

export function peakRssMb() {
  // Linux carries `maxRSS` over from the parent process.
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'latin1') : '';
  return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS) / 1024;
}

export function quantile(numbers, fraction) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * fraction;
  return (sorted[Math.floor(place)] + sorted[Math.ceil(place)]) / 2;
}

/** A path in bench/.cache, which keeps generated input between runs. */
export function cachePath(name) {
  const folder = new URL('../.cache/', import.meta.url);
  mkdirSync(folder, { recursive: true });
  return fileURLToPath(new URL(name, folder));
}
