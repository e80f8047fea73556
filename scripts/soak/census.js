// Counts what a query could leave behind.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** Every CLI runs in `cwd`, so its descendants are found there even when they have lost their parent. */
function processesOf(cwd) {
  const isOurs = (pid) => {
    try {
      const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
      return Number(parent) === process.pid || (state !== 'Z' && readlinkSync(`/proc/${pid}/cwd`) === cwd);
    } catch {
      // It has ended, or is another user's.
      return false;
    }
  };
  return readdirSync('/proc').filter((name) => /^\d+$/.test(name) && isOurs(name)).length;
}

export function census({ cwd, temp }) {
  return {
    processes: processesOf(cwd),
    descriptors: readdirSync('/proc/self/fd').length,
    threads: readdirSync('/proc/self/task').length,
    'temp files': readdirSync(temp).length,
  };
}

export function residentMiB() {
  gc();
  return Math.round(process.memoryUsage.rss() / 2 ** 20);
}
