// WebAssembly can't start a process, so Node starts the CLI. The addon's watchdog still ends what the CLI leaves behind.
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { PlannedCommand } from '../../generated/binding.js';
import type { SpawnedProcess } from '../../types/callbacks.js';

const WATCHDOG: string = require('../../../crates/process/src/unix/watchdog.sh');
/** Where the system keeps its tools, NixOS and Guix included. */
export const TOOLS = '/usr/bin:/bin:/run/current-system/sw/bin:/run/current-system/profile/bin';

export function spawnCli(
  { command, args, privateArgs, cwd, env, secret }: PlannedCommand,
  onStderr?: (text: string) => void,
): SpawnedProcess {
  const tree = randomInt(2 ** 47);
  const [variable, prefix, folder] = [
    `CLAUDE_AGENT_TREE_${tree}`,
    `claude-agent-${tree}-`,
    resolve(tmpdir()),
  ];
  const files = privateArgs.map((index) => join(folder, `${prefix}${index}.json`));
  const watchdog = startWatchdog(variable, prefix, folder);
  const cleanUp = (): void => {
    watchdog?.end();
    for (const file of files) rmSync(file, { force: true });
  };
  try {
    for (const [at, index] of privateArgs.entries()) {
      writeFileSync(files[at]!, args[index]!, { flag: 'wx', mode: 0o600 });
      args[index] = files[at]!;
    }
    const child = spawn(command, args, {
      cwd: cwd || undefined,
      env: { ...Object.fromEntries(env), [variable]: '1' },
      stdio: ['pipe', 'pipe', 'pipe', secret === undefined ? 'ignore' : 'pipe'],
      windowsHide: true,
    });
    // If the CLI dies before it reads this, its exit says why.
    (child.stdio?.[3] as Socket | null | undefined)?.on('error', () => {}).end(secret!);
    if (onStderr) child.stderr?.setEncoding('utf8').on('data', onStderr);
    child.once('exit', cleanUp).once('error', (error) => {
      cleanUp();
      // Node blames the program for this.
      if (!cwd || existsSync(cwd)) return;
      Object.assign(error, { code: undefined, message: `the working directory (cwd) ${cwd} does not exist` });
    });
    return child as SpawnedProcess;
  } catch (error) {
    cleanUp();
    throw error;
  }
}

/** Gives its input, whose end sets it to work. On Windows, Node's own job object ends the CLI with the host. */
function startWatchdog(variable: string, files: string, folder: string): Socket | undefined {
  if (process.platform === 'win32') return undefined;
  const search =
    process.platform === 'linux' ? 'by_proc' : `by_ps ${process.platform === 'darwin' ? '-axEww' : '-axeww'}`;
  const watchdog = spawn('/bin/sh', ['-c', 'eval "$script"', 'claude-agent-watchdog'], {
    cwd: '/',
    env: { PATH: TOOLS, script: WATCHDOG, search, variable, files },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // An image may have no shell, and queries work all the same.
  watchdog.on('error', () => {}).unref();
  const input = (watchdog.stdin as Socket | undefined)?.on('error', () => {}).unref();
  input?.write(`${folder}\n`);
  return input;
}
