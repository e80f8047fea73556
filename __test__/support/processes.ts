import { spawnSync } from 'node:child_process';

const isWindows = process.platform === 'win32';

function list(program: string, ...args: string[]) {
  const { stdout, pid, error } = spawnSync(program, args, { encoding: isWindows ? 'utf16le' : 'utf8' });
  if (error) throw error;
  return { lines: stdout.split('\n').filter(Boolean), pid };
}

/** A zombie has ended: it only waits for a parent, which in a container may never come. */
export function isRunning(pid: number | undefined) {
  if (!pid) throw new TypeError(`Not a pid: ${pid}`);
  if (!isWindows)
    return list('ps', '-o', 'stat=', '-p', `${pid}`).lines.some((state) => !/^\s*Z/.test(state));
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Zombies included. On Windows, a command is only the program's name. */
export function childrenOf(parent: number) {
  const table = isWindows
    ? list('wmic', 'process', 'get', 'Name,ParentProcessId,ProcessId')
    : list('ps', '-ax', '-o', 'pid=', '-o', 'ppid=', '-o', 'args=');
  return table.lines.flatMap((line) => {
    const words = line.trim().split(/\s+/);
    const [pid, ppid, ...command] = isWindows ? words.reverse() : words;
    const isChild = Number(ppid) === parent && Number(pid) !== table.pid;
    return isChild ? [{ pid: Number(pid), command: command.join(' ') }] : [];
  });
}

/** The CLIs of this process. */
export const clis = () =>
  childrenOf(process.pid).filter(({ command }) => /stream-json|^claude\.exe$/.test(command));
