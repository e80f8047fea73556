import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { query, type Options, type Query, type SDKUserMessage } from 'claude-agent-native';
import { test as base, expect, onTestFinished, vi } from 'vitest';
import { fakeCli, type FakeScript } from '../support/fake-cli.js';
import { isRunning } from '../support/processes.js';

type FakeOptions = Options & { prompt?: string | AsyncIterable<SDKUserMessage>; data?: unknown };

/**
 * Runs in a Node process of its own, so it is sent as source text and sees no variable around it.
 * `report` sends a value to the test.
 */
type HostScript = (tools: {
  sdk: any;
  data: any;
  report(value: unknown): void;
  require: NodeJS.Require;
}) => unknown;

interface HostOptions {
  data?: unknown;
  env?: Record<string, string>;
  /** A command that execs its arguments, after changing the host's circumstances. */
  wrapper?: string[];
  /** Runs the script in a worker thread, which is terminated when the host reads a line. */
  inWorker?: boolean;
}

/** What ends a CLI that ignores SIGTERM. On Windows none can. */
export const LAST_SIGNAL = process.platform === 'win32' ? 'SIGTERM' : 'SIGKILL';

/** How a CLI ends that another program kills. Windows does not tell that from a failure. */
export const KILLED = process.platform === 'win32' ? { exitCode: 1 } : { signal: 'SIGKILL' };

export const entry = createRequire(import.meta.url).resolve('claude-agent-native');

function startHost(script: HostScript, { data = null, env, wrapper = [], inWorker }: HostOptions = {}) {
  const body = `(${script})({
    get sdk() { return require(${JSON.stringify(entry)}); },
    data: ${JSON.stringify(data)},
    report: (value) => require('node:fs').writeSync(1, JSON.stringify(value) + '\\n'),
    require,
  })`;
  const workerHost = `
    const worker = new (require('node:worker_threads').Worker)(${JSON.stringify(body)}, { eval: true });
    process.stdin.once('data', () => worker.terminate());`;
  const [program, ...args] = [
    ...wrapper,
    process.execPath,
    '--expose-gc',
    '-e',
    inWorker ? workerHost : body,
  ];
  const child = spawn(program!, args, {
    env: { PATH: [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter), ...env },
    detached: true,
  });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  // `close` also waits for whoever else holds the host's stdio.
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, stderr }));
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const report = async () => {
    const line = await lines.next();
    if (line.done) throw new Error(`The host ended without a report: ${JSON.stringify(await ended)}`);
    return JSON.parse(line.value);
  };
  return { child, ended, report };
}

export type Host = ReturnType<typeof startHost>;

/** Fixtures rather than `onTestFinished`, so that tests which mostly wait can run concurrently. */
export const test = base.extend<{
  /** Starts a query on a fake CLI. */
  fake(script: FakeScript, options?: FakeOptions): Query;
  /** Starts an app in a process of its own. */
  host: typeof startHost;
}>({
  // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
  fake: async ({}, use) => {
    const queries: Query[] = [];
    await use((script, { prompt = 'Go', data, ...options } = {}) => {
      const { env, ...path } = fakeCli(script, data);
      queries.push(query({ prompt, options: { ...path, ...options, env: { ...env, ...options.env } } }));
      return queries.at(-1)!;
    });
    await Promise.all(queries.map((started) => started.return()));
  },
  // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern
  host: async ({}, use) => {
    const hosts: Host[] = [];
    await use((script, options) => hosts[hosts.push(startHost(script, options)) - 1]!);
    for (const { child } of hosts) child.kill('SIGKILL');
  },
});

export const ownSpawner: NonNullable<Options['spawnClaudeCodeProcess']> = ({ command, args, cwd, env }) =>
  spawn(command, args, { cwd, env });

/** All that a query yields, and what it throws in the end, if anything. */
export async function outcome(source: AsyncIterable<unknown>) {
  const messages: any[] = [];
  try {
    for await (const message of source) messages.push(message);
  } catch (error) {
    return { messages, error: error as any };
  }
  return { messages, error: undefined };
}

export async function nextMessage(source: Query): Promise<any> {
  const next = await source.next();
  if (next.done) throw new Error('The query has ended');
  return next.value;
}

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 100 });

export const allEnd = (pids: number[]) =>
  eventually(() => expect(pids.filter(isRunning), `still running, of ${pids}`).toEqual([]));

/** The process warnings of the current test, which must not be a concurrent one. */
export function captureWarnings() {
  const warnings: string[] = [];
  const spy = vi
    .spyOn(process, 'emitWarning')
    .mockImplementation((warning) => void warnings.push(`${warning}`));
  onTestFinished(() => spy.mockRestore());
  return warnings;
}

/** A call of Bash that blocks, after writing the pids of its shell and of that shell's child. */
export const blockingCommand = {
  tool: 'Bash',
  input: {
    command: `node -e 'fs.writeFileSync("pids", process.ppid + " " + process.pid + "\\n"); setTimeout(() => {}, 60_000)'; true`,
  },
};

export function blockedPids(cwd: string) {
  return eventually(() => {
    const pids = readFileSync(join(cwd, 'pids'), 'utf8');
    expect(pids).toMatch(/\n$/);
    return pids.trim().split(' ').map(Number);
  });
}
