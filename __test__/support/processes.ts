import { spawnSync } from 'node:child_process';

function ps(...args: string[]) {
  const { stdout, pid, error } = spawnSync('ps', args, { encoding: 'utf8' });
  if (error) throw error;
  return { lines: stdout.split('\n').filter(Boolean), pid };
}

/** A zombie has ended: it only waits for a parent, which in a container may never come. */
export function isRunning(pid: number | undefined) {
  if (!pid) throw new TypeError(`Not a pid: ${pid}`);
  return ps('-o', 'stat=', '-p', String(pid)).lines.some((state) => !state.trim().startsWith('Z'));
}

/** Zombies included. */
export function childrenOf(parent: number) {
  const table = ps('-ax', '-o', 'pid=', '-o', 'ppid=', '-o', 'args=');
  return table.lines.flatMap((line) => {
    const [pid, ppid, ...command] = line.trim().split(/\s+/);
    const isChild = Number(ppid) === parent && Number(pid) !== table.pid;
    return isChild ? [{ pid: Number(pid), command: command.join(' ') }] : [];
  });
}
