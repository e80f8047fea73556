import type { Options, SpawnOptions } from '../../index.js';
import type { HookCallback } from '../types/callbacks.js';
import type { LaunchPlan } from '../generated/binding.js';
import { native } from '../native/addon.js';
import { homeFolder } from '../native/cli-folders.js';
import { cliNotFound, findCli } from './find-cli.js';
import { makeSpareFolder, newDebugFile, removeSpareFolder } from './folders.js';
import { AppObjects } from './objects.js';
import { traceHeaders } from './trace.js';
import { report } from './warnings.js';

export type LaunchMode = 'query' | 'startup' | 'prewarm';

export interface PlannedLaunch {
  native: LaunchPlan;
  /** The app's hooks, by the id that the CLI calls them with. */
  hooks: Map<string, HookCallback>;
  /** The variables that were added to the inline settings, to keep the app's credential in use. */
  pinned: string[];
  /** For `spawnClaudeCodeProcess`. Call it before a session uses up the plan. */
  spawnOptions(): Omit<SpawnOptions, 'signal'>;
  /** Removes a spare's folder. Call it once the process has ended, or if it never starts. */
  release(): void;
}

/** Checks the options, and works out all that is asked of the CLI. Throws if they can't be used. */
export function planLaunch(options: Options, mode: LaunchMode, onWarning = report): PlannedLaunch {
  const host = describeHost(options ?? {}, mode);
  const objects = new AppObjects({ options, host });
  const plan = new native.LaunchPlan(objects.open);
  const { hooks, pinned, warnings } = plan.takeNotes();
  // The conversation host has a callback that is meant to be passed by.
  const { isFallback } = (options?.canUseTool ?? {}) as { isFallback?: boolean };
  for (const [code, message] of warnings) {
    if (!isFallback || code !== 'CLAUDE_SDK_CAN_USE_TOOL_SHADOWED') onWarning([code, message]);
  }

  const parks = mode === 'prewarm' && !options?.cwd;
  const spareFolder = parks ? makeSpareFolder(options?.env ?? process.env) : undefined;
  if (spareFolder) plan.runIn(spareFolder);
  return {
    native: plan,
    pinned,
    hooks: new Map(hooks.map(([id, callback]) => [id, objects.get(callback) as HookCallback])),
    spawnOptions() {
      const { command, args, cwd, env } = plan.command();
      return { command, args, cwd, env: Object.fromEntries(env) };
    },
    release() {
      if (spareFolder) removeSpareFolder(spareFolder);
    },
  };
}

/** What `launch::Host` reads. */
function describeHost(options: Options, mode: LaunchMode): object {
  const cli = options.pathToClaudeCodeExecutable ? '' : findCli();
  if (cli === undefined && !options.spawnClaudeCodeProcess) throw cliNotFound();
  const debugging = /^(1|true|yes|on)$/i.test(process.env.DEBUG_CLAUDE_AGENT_SDK ?? '');
  return {
    mode,
    // The app's own spawn may well run it somewhere that has a CLI.
    cli: cli ?? 'claude',
    runtime: process.versions.bun ? 'bun' : 'node',
    env: process.env,
    trace: traceHeaders(),
    debugFile: debugging ? newDebugFile(process.env) : undefined,
    ...(options.sandbox && { home: homeFolder(options.env ?? process.env), cwd: process.cwd() }),
  };
}
