// Finds files that were installed beside this code, but that no bundler takes along: the addon and the CLI.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** @internal */
export const PACKAGE = 'claude-agent-native';

/** @internal Whether this process runs on musl, as on Alpine. */
export function isMusl(): boolean {
  try {
    // glibc maps libc.so.6, or libc-2.NN.so before 2.34. musl's one file goes by several names.
    return !/\/libc(\.so\.6|-2\.\d+\.so)/.test(readFileSync('/proc/self/maps', 'utf8'));
  } catch {
    // The report is slow to make, so it serves only where /proc is hidden.
    const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
    return header.glibcVersionRuntime === undefined;
  }
}

/** The file that is running. A bundler may rewrite `__filename`, or leave it undefined, but not a stack trace. */
function runningFile(): string | undefined {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Object.assign(Error, { prepareStackTrace: (_: Error, calls: unknown) => calls, stackTraceLimit: 1 });
    return (new Error().stack as unknown as NodeJS.CallSite[])[0]?.getFileName() ?? undefined;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/** @internal Whether a bundler has moved this code out of its package. */
export function isBundled(): boolean {
  return !module.paths?.length;
}

/**
 * Node's own `require` for each place to search from. The working directory is not one of them: it may be a project
 * that the agent was sent into, whose files must not run.
 */
function* origins(): Generator<NodeJS.Require> {
  if (!isBundled()) return yield createRequire(__filename);
  // Development servers run code from memory, which leaves only the main script.
  for (const file of [attempt(runningFile), process.argv[1]]) {
    const bundle = attempt(() => createRequire(file!));
    if (!bundle) continue;
    // pnpm shows a package's dependencies only to that package.
    const installed = attempt(() => createRequire(bundle.resolve(`${PACKAGE}/package.json`)));
    yield* installed ? [bundle, installed] : [bundle];
  }
}

/** @internal The first of `requests` that resolves, from the nearest place. */
export function findInstalled(requests: string[]): string | undefined {
  for (const origin of origins()) {
    for (const request of requests) {
      const path = attempt(() => origin.resolve(request));
      if (path) return path;
    }
  }
  return undefined;
}

function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}
