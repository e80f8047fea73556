// Two hosts, each with a disk of its own, run turns of the same sessions on the real CLI while faults strike.
// The promise: a turn that was reported as a success is in the conversation at every later resume.
// The seed fixes the order of the faults, their lengths and the choice of sessions. The rest is the machine's timing.
import { type ChildProcess, fork } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { mockModel, type MockRequest } from 'claude-agent-native/testing';
import { backends } from './backends.js';

const root = fileURLToPath(new URL('../../../', import.meta.url));
const LEASE_MS = 1500;
const TURNS_PER_SESSION = 10;
export const FAULTS = ['refuse', 'restart', 'kill', 'pause'] as const;

interface Turn {
  host: Host;
  fault?: (typeof FAULTS)[number];
  /** The answers that were acknowledged before this turn began. */
  expected: string[];
}

interface Host {
  env: Record<string, string>;
  process?: ChildProcess;
}

export async function runFaults({
  backend,
  turns,
  seed,
  sdk = root,
}: {
  backend: keyof typeof backends;
  /** How many must be acknowledged. */
  turns: number;
  seed: number;
  /** The folder of the build under test. */
  sdk?: string;
}) {
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const server = await backends[backend]();
  const begun = new Map<string, Turn>();
  /** The record of what was acknowledged, by session. */
  const sessions = new Map<string, string[]>();
  const report = { acknowledged: 0, recovered: 0, faults: {}, endings: {}, lost: new Set<string>() };
  const count = (counts: Record<string, number>, name: string) => (counts[name] = (counts[name] ?? 0) + 1);

  /** One fault of the server at a time. */
  let outage: Promise<unknown> = Promise.resolve();
  const interrupt = (begin: () => Promise<unknown>, ms: number, end: () => Promise<unknown>) => {
    const begins = outage.then(begin);
    outage = begins.then(() => sleep(ms)).then(end);
    return begins;
  };
  const strike = {
    refuse: () =>
      interrupt(
        () => server.refuseAppends(true),
        1500 + 1500 * random(),
        () => server.refuseAppends(false),
      ),
    restart: () => interrupt(server.crash, 1500 * random(), server.start),
    kill: ({ process }: Host) => process?.kill('SIGKILL'),
    pause({ process }: Host) {
      process?.kill('SIGSTOP');
      setTimeout(() => process?.kill('SIGCONT'), LEASE_MS * (1.5 + random()));
    },
  };

  /** Each turn calls a tool, and its fault strikes between that and the answer. */
  async function answer({ text, toolResults }: MockRequest) {
    const prompt = text.match(/turn-\d+/g)!.at(-1)!;
    const { host, fault, expected } = begun.get(prompt)!;
    for (const earlier of expected) if (!text.includes(earlier)) report.lost.add(earlier);
    if (toolResults.at(-1)?.text !== prompt) return { tool: 'Bash', input: { command: `echo ${prompt}` } };
    if (fault) count(report.faults, fault);
    if (fault) await strike[fault](host);
    return `Answered ${prompt}.`;
  }
  const model = await mockModel(answer);

  function ask(host: Host, job: object, acknowledge?: (sessionId: string) => void) {
    const setup = { packageFile: join(sdk, 'package.json'), leaseMs: LEASE_MS, ...server.address };
    if (!host.process?.connected) {
      host.process = fork(new URL('host.cjs', import.meta.url), [JSON.stringify(setup)], {
        env: host.env,
        execArgv: [],
      });
    }
    const child = host.process.removeAllListeners('message').removeAllListeners('exit');
    return new Promise<{ ended: string; unsavedPath?: string }>((resolve) => {
      child.on('message', (told: any) => (told.ended ? resolve(told) : acknowledge?.(told.acknowledged)));
      child.on('exit', () => ((host.process = undefined), resolve({ ended: 'killed' })));
      child.send(job);
    });
  }

  function runTurn(host: Host, resume: string | undefined, fault?: Turn['fault']) {
    const prompt = `turn-${begun.size}`;
    begun.set(prompt, { host, fault, expected: [...(sessions.get(resume!) ?? [])] });
    const options = { resume, cwd: model.env.HOME, allowedTools: ['Bash'] };
    return ask(host, { prompt, options }, (sessionId) => {
      report.acknowledged++;
      sessions.set(sessionId, [...(sessions.get(sessionId) ?? []), `Answered ${prompt}.`]);
    });
  }

  const deck: Turn['fault'][] = [];
  function nextFault() {
    while (deck.length === 0) {
      for (const card of [...FAULTS, ...Array(6)]) deck.splice(random() * (deck.length + 1), 0, card);
    }
    return deck.pop();
  }

  function nextSession() {
    const ids = [...sessions.keys()];
    if (random() < 0.15) return ids[Math.floor(random() * ids.length)];
    return sessions.get(ids.at(-1)!)!.length < TURNS_PER_SESSION ? ids.at(-1) : undefined;
  }

  /** The other host's next fault may strike meanwhile. */
  async function recover(host: Host, unsavedPath: string, attempts = 5): Promise<unknown> {
    const { ended } = await ask(host, { unsavedPath });
    if (ended === 'well') return report.recovered++;
    if (attempts === 1) throw new Error(`A turn could not be recovered: ${ended}`);
    await outage;
    return recover(host, unsavedPath, attempts - 1);
  }

  async function work(host: Host) {
    const isDone = () => report.acknowledged >= turns && FAULTS.every((fault) => fault in report.faults);
    while (!isDone()) {
      if (begun.size > 5 * turns + 50) throw new Error(`Too few turns succeed: ${JSON.stringify(report)}`);
      const { ended, unsavedPath } = await runTurn(host, nextSession(), nextFault());
      count(report.endings, ended.slice(0, 30));
      if (ended !== 'well') await outage;
      if (unsavedPath) await recover(host, unsavedPath);
    }
  }

  const hosts = ['a', 'b'].map((name): Host => {
    const home = join(model.env.HOME, name);
    mkdirSync(home);
    return { env: { ...model.env, HOME: home, CLAUDE_CONFIG_DIR: join(home, '.claude'), TMPDIR: home } };
  });
  try {
    const mustSucceed = async (resume?: string) => {
      const { ended } = await runTurn(hosts[begun.size % 2], resume);
      if (ended !== 'well') throw new Error(`A turn with no fault ended in: ${ended}`);
    };
    await mustSucceed();
    await Promise.all(hosts.map(work));
    await outage;
    const acknowledged = report.acknowledged;
    for (const sessionId of sessions.keys()) await mustSucceed(sessionId);
    return { ...report, acknowledged, sessions: sessions.size, lost: [...report.lost] };
  } finally {
    for (const host of hosts) host.process?.kill('SIGKILL');
    await outage.catch(() => {});
    await Promise.all([server.stop(), model.close()]);
  }
}
