// Forks for hosts that write the files themselves.
import { join, resolve } from 'node:path';
import type { Writable } from 'node:stream';
import type { ForkCopyOptions, ForkCopyResult } from '../../index.js';
import { native } from '../native/addon.js';
import { messageOf } from '../common/warn.js';
import { optionsOf, required } from '../common/arguments.js';

/**
 * Streams a transcript into `destination` as the transcript of a fork, and ends `destination`. The messages keep their
 * uuids, which `forkSession` replaces. A last line that is still being written is left out.
 */
export async function copyTranscriptForFork(
  source: AsyncIterable<Uint8Array>,
  destination: Writable,
  options?: ForkCopyOptions,
): Promise<ForkCopyResult> {
  const { pipeline } = require('node:stream/promises') as typeof import('node:stream/promises');
  const copier = new native.TranscriptCopier(JSON.stringify(optionsOf(options)));
  async function* copy(): AsyncGenerator<Buffer> {
    for await (const chunk of source) {
      if (!ArrayBuffer.isView(chunk)) throw new TypeError(`source must yield bytes, not a ${typeof chunk}`);
      yield await copier.push(chunk);
      if (copier.isDone()) return;
    }
    yield await copier.push();
  }
  await pipeline(copy, destination);
  return JSON.parse(copier.findings());
}

/** `SubagentsOfFork` in the core. */
interface SubagentsOfFork {
  from: string;
  to: string;
  files: string[];
  missing: string[];
}

/** Gives a fork the transcripts of the subagents that its conversation started, and of those that they started. */
export async function copySubagentsForFork(options: {
  /** The path of the source session's transcript. */
  sourceFile: string;
  /** The path of the fork's transcript, which is already written. */
  forkFile: string;
  /** Further subagents to copy. */
  agentIds: readonly string[];
  /** Writes one file. The folder exists. */
  createFile: (folder: string, name: string, content: string) => Promise<void>;
  /** Told of each subagent or file that could not be copied. The rest still are. */
  warn: (message: string) => void;
}): Promise<void> {
  const { access, readFile } = require('node:fs/promises') as typeof import('node:fs/promises');
  const { sourceFile, forkFile, agentIds = [] } = options;
  for (const name of ['createFile', 'warn'] as const) required('function', name, options[name]);
  const plan = await native.subagentsOfFork(
    resolve(required('string', 'sourceFile', sourceFile)),
    resolve(required('string', 'forkFile', forkFile)),
    Array.from(agentIds, String),
  );
  const { from, to, files, missing } = JSON.parse(plan) as SubagentsOfFork;
  for (const id of missing)
    options.warn(`Subagent ${id} was not copied: the source session has no transcript of it`);
  for (const name of files) {
    try {
      await options.createFile(to, name, await readFile(join(from, name), 'utf8'));
      await access(join(to, name));
    } catch (error) {
      options.warn(`${name} was not copied: ${messageOf(error)}`);
    }
  }
}
