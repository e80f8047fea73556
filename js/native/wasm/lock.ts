// WASI can't lock a file, so this stands in for crates/files/src/lock.rs. It takes the same kind of lock as the addon.
import { spawnSync } from 'node:child_process';
import { closeSync, constants, fstatSync, ftruncateSync, openSync, unlinkSync } from 'node:fs';
import { TOOLS } from './spawn.js';

/** Flags with which opening a file also locks it: `O_EXLOCK` as the BSDs and libuv number it. */
const ON_OPEN = { linux: 0, win32: 0x1000_0000 }[process.platform as string] ?? 0x20 | constants.O_NONBLOCK;

/** `null` if another holds it. */
export function tryLock(path: string): { release(): void } | null {
  let fd: number | undefined;
  try {
    fd = openSync(path, constants.O_WRONLY | constants.O_CREAT | ON_OPEN, 0o600);
    // A file that is not empty was removed by its holder after we opened it.
    if (!(ON_OPEN || flock(fd)) || fstatSync(fd).size > 0) return (closeSync(fd), null);
  } catch (error) {
    if (fd !== undefined) closeSync(fd);
    else if (['EAGAIN', 'EBUSY'].includes((error as NodeJS.ErrnoException).code!)) return null;
    throw error;
  }
  return {
    release() {
      if (fd === undefined) return;
      try {
        unlinkSync(path);
        ftruncateSync(fd, 1);
      } catch {
        // The file stays, and the next holder uses it.
      }
      closeSync(fd);
      fd = undefined;
    },
  };
}

/** The lock belongs to the open file, so it outlasts the program that takes it. */
function flock(fd: number): boolean {
  const { status, error } = spawnSync('flock', ['-n', '0'], {
    stdio: [fd, 'ignore', 'ignore'],
    env: { PATH: TOOLS },
  });
  if (status === 0 || status === 1) return status === 0;
  throw error ?? new Error(`flock exited with ${status}`);
}
