// One writer for a session, among the processes of one machine.
import { join } from 'node:path';
import { sessionError } from '../../common/errors.js';
import { messageOf, warn } from '../../common/warn.js';
import { native } from '../../native/addon.js';

const MAX_PAUSE_MS = 200;

export interface Lock {
  release(): void;
}

/** How long to wait for a session, or for one read from a store. */
export interface Patience {
  ms: number;
  signal?: AbortSignal;
}

export const DEFAULT_PATIENCE_MS = 60_000;

export function tempFolder(): string {
  return (require('node:os') as typeof import('node:os')).tmpdir();
}

/**
 * Where our own files go: `sdk` in the config folder, or else the temporary folder.
 * A CLI that the app spawns may run on another machine or as another user, so its config folder is not made here.
 */
export function sdkFolder(configDir: string, appSpawns: boolean): string {
  const { accessSync, constants, existsSync, mkdirSync }: typeof import('node:fs') = require('node:fs');
  const folder = join(configDir, 'sdk');
  if (appSpawns && !existsSync(configDir)) return tempFolder();
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    return tempFolder();
  }
}

let hasWarned = false;
/** Stands in where a file can't be locked. */
const lockedHere = new Set<string>();

/** `null` if another holds it. A machine on which nothing can be locked must still be able to run queries. */
export function tryLock(path: string): Lock | null {
  try {
    return native.tryLock(`${path}.lock`);
  } catch (error) {
    const problem = `Another process could write a session while this one does: ${path}.lock: ${messageOf(error)}`;
    if (!hasWarned) warn('CLAUDE_SDK_SESSION_NOT_LOCKED', problem);
    hasWarned = true;
    if (lockedHere.has(path)) return null;
    lockedHere.add(path);
    return { release: () => void lockedHere.delete(path) };
  }
}

/** Tries to `take` a session until that gives something, which is the result. */
export async function whenFree<Taken>(
  sessionId: string,
  { ms, signal }: Patience,
  take: () => Taken | null | false | Promise<Taken | null | false>,
): Promise<Taken> {
  const end = performance.now() + ms;
  for (let pause = 5; ; pause = Math.min(pause * 1.5, MAX_PAUSE_MS)) {
    const taken = await take();
    if (taken) return taken;
    if (performance.now() >= end) {
      const advice = 'End that query first, raise loadTimeoutMs, or use forkSession';
      const message = `Session ${sessionId} is still in use by another query after ${ms}ms. ${advice}`;
      throw sessionError('session_busy', message, { sessionId });
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
    signal?.throwIfAborted();
  }
}
