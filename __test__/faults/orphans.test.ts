import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect } from 'vitest';
import { startAgent, startModel } from '../support/agent.js';
import { fakeCli } from '../support/fake-cli.js';
import { childrenOf, isRunning } from '../support/processes.js';
import { tempProject } from '../support/project.js';
import {
  allEnd,
  blockedPids,
  blockingCommand,
  eventually,
  KILLED,
  LAST_SIGNAL,
  nextMessage,
  outcome,
  test,
  type Host,
} from './support.js';

const endings = {
  'gets SIGKILL': ({ child }: Host) => child.kill('SIGKILL'),
  'gets SIGTERM': ({ child }: Host) => child.kill('SIGTERM'),
  'is killed with its process group': ({ child }: Host) => process.kill(-child.pid!, 'SIGKILL'),
  'calls process.exit()': ({ child }: Host) => child.stdin.write('exit\n'),
  'throws an uncaught error': ({ child }: Host) => child.stdin.write('throw\n'),
  'is a worker that is terminated': ({ child }: Host) => child.stdin.write('terminate\n'),
};
type Ending = keyof typeof endings;

/** Reports the CLI's pid, then every note. */
async function app({ sdk, data: { ownSpawn, ...options }, report, require }: any) {
  if (ownSpawn) {
    const { spawn } = require('node:child_process');
    options.spawnClaudeCodeProcess = ({ command, args, env }: any) => spawn(command, args, { env });
  }
  process.stdin.on('data', (line) => {
    if (`${line}` === 'exit\n') process.exit();
    throw new Error('Crash');
  });
  const query = sdk.query({ prompt: 'Go', options });
  report(query.pid);
  for await (const message of query) if (message.type === 'note') report(message);
}

/** It and its commands all ignore SIGTERM. One has lost its parent, and one its environment. */
const stubborn = async (cli: any) => {
  cli.ignoreSigterm();
  await cli.begin();
  const ready = async (command: string) => {
    const options = { detached: true, stdio: ['ignore', 'pipe', 'ignore'] };
    const { stdout } = cli.childProcess.spawn('sh', ['-c', `trap '' TERM; ${command}`], options);
    return Number(await new Promise((resolve) => stdout.once('data', resolve)));
  };
  const pids =
    process.platform === 'win32'
      ? [cli.sleeper(), cli.sleeper({ env: {} })]
      : await Promise.all([ready('sleep 60 & echo $!'), ready('echo $$; exec env -i sleep 60')]);
  await cli.note({ pids });
  await cli.hang();
};

test('what a hook of the real CLI detaches ends with the query', async () => {
  const detach = `const child = require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { detached: true, stdio: 'ignore' });
    child.unref();
    require('fs').writeFileSync('pids', child.pid + '\\n');`;
  const hooks = {
    UserPromptSubmit: [{ hooks: [{ type: 'command', command: `"${process.execPath}" detach.cjs` }] }],
  };
  const { query, cwd } = await startAgent({
    script: [{ delayMs: Infinity }],
    files: { 'detach.cjs': detach, '.claude/settings.json': { hooks } },
  });
  const pids = await blockedPids(cwd);
  expect(pids.filter(isRunning)).toHaveLength(1);
  await query.return();
  expect(pids.filter(isRunning)).toEqual([]);
});

describe('the real CLI, in the middle of a command', () => {
  const cases: Ending[] = ['gets SIGKILL', 'gets SIGTERM', 'is a worker that is terminated'];
  test.for(cases)('ends with a host that %s, and calls the model no more', async (ending, { host }) => {
    const model = await startModel([blockingCommand, 'Carrying on']);
    const cwd = tempProject();
    const data = { env: model.env, cwd, allowedTools: ['Bash'] };
    const owner = host(app, { data, inWorker: ending.includes('worker') });
    const pids = [await owner.report(), ...(await blockedPids(cwd))];
    expect(pids.filter(isRunning)).toHaveLength(3);

    endings[ending](owner);
    await allEnd(pids);
    expect(model.requests.filter(({ kind }) => kind === 'main')).toHaveLength(1);
  });

  test('takes the command along when it is killed itself', async () => {
    const { query, cwd } = await startAgent({
      script: [blockingCommand],
      options: { allowedTools: ['Bash'] },
    });
    const ended = outcome(query);
    const pids = await blockedPids(cwd);
    process.kill(query.pid!, 'SIGKILL');

    expect((await ended).error).toMatchObject(KILLED);
    expect(await query.exited).toMatchObject(KILLED);
    expect(pids.filter(isRunning)).toEqual([]);
  });
});

describe.concurrent('a tree that ignores SIGTERM', () => {
  test.for(Object.keys(endings) as Ending[])('ends with a host that %s', async (ending, { host }) => {
    const inWorker = ending.includes('worker');
    const owner = host(app, { data: fakeCli(stubborn), inWorker });
    const pids = [await owner.report(), ...(await owner.report()).pids];
    // Windows needs none, and a stranger there may name as its parent a dead process whose id the host now has.
    const helpers = process.platform === 'win32' ? [] : childrenOf(owner.child.pid!).map(({ pid }) => pid);
    expect(pids.filter(isRunning)).toHaveLength(3);

    endings[ending](owner);
    await allEnd([...pids, ...helpers]);
    if (!inWorker) return;
    owner.child.stdin.end();
    expect(await owner.ended).toEqual({ code: 0, signal: null, stderr: '' });
  });

  const afterOwnSpawn: Ending[] = ['gets SIGKILL', 'calls process.exit()', 'is a worker that is terminated'];
  test.runIf(process.platform === 'linux').for(afterOwnSpawn)(
    'ends with a host that spawned it itself and %s',
    async (ending, { host }) => {
      const data = { ...fakeCli(stubborn), ownSpawn: true };
      const owner = host(app, { data, inWorker: ending.includes('worker') });
      const pids = [await owner.report(), ...(await owner.report()).pids];
      expect(pids.filter(isRunning)).toHaveLength(3);
      endings[ending](owner);
      await allEnd(pids);
    },
  );

  test('is gone when return() or disposal resolves', async ({ fake }) => {
    const stop = async (how: 'return' | typeof Symbol.asyncDispose) => {
      const query = fake(stubborn);
      const { pids } = await nextMessage(query);
      await query[how]();
      expect([query.pid, ...pids].filter(isRunning)).toEqual([]);
      expect(await query.exited).toMatchObject({ signal: LAST_SIGNAL });
    };
    await Promise.all([stop('return'), stop(Symbol.asyncDispose)]);
  });

  test("spares the host's other children, and the trees of other hosts", async ({ host, fake }) => {
    const neighbour = fake(async (cli) => {
      await cli.begin();
      await cli.hang();
    });
    const owner = host(
      async ({ sdk, data, report, require }) => {
        const query = sdk.query({ prompt: 'Go', options: data });
        const { pids } = (await query.next()).value;
        report({
          pids,
          own: require('node:child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], {
            stdio: 'ignore',
            detached: process.platform === 'win32',
          }).pid,
        });
      },
      { data: fakeCli(stubborn) },
    );
    const { pids, own } = await owner.report();
    owner.child.kill('SIGKILL');
    await allEnd(pids);
    expect([own, neighbour.pid].filter(isRunning)).toHaveLength(2);
    process.kill(own, 'SIGKILL');
  });
});

// A hard limit on file locks leaves Linux with the marks, and the watchdog's search, that macOS uses.
describe.runIf(process.platform === 'linux').concurrent('with the mechanism of macOS', () => {
  const wrapper = ['prlimit', '--locks=1000'];
  const marked = async (cli: any) => {
    cli.ignoreSigterm();
    await cli.begin();
    const marks = Object.keys(process.env).filter((name) => name.startsWith('CLAUDE_AGENT_TREE_'));
    await cli.note({ marks, pid: cli.shell('env -i sleep 60 & wait') });
    await cli.hang();
  };

  test.for(['host', 'CLI'])('the tree ends when the %s is killed', async (victim, { host }) => {
    const owner = host(app, { data: fakeCli(marked), wrapper });
    const cli = await owner.report();
    const { marks, pid } = await owner.report();
    expect(marks).toHaveLength(1);
    const [unmarked] = await eventually(() => {
      expect(childrenOf(pid)).toMatchObject([{ command: 'sleep 60' }]);
      return childrenOf(pid);
    });

    process.kill(victim === 'host' ? owner.child.pid! : cli, 'SIGKILL');
    await allEnd([cli, pid, unmarked!.pid]);
  });

  // macOS hides the environment of its own programs, as `env -i` does here.
  const hidden = async (cli: any) => {
    await cli.begin();
    const script = `trap '' TERM; (sleep 60 & echo $!); sleep 60`;
    const shell = cli.childProcess.spawn('/bin/sh', ['-c', script], { detached: true, env: {} });
    const orphan = Number(await new Promise((resolve) => shell.stdout.once('data', resolve)));
    // The host notes the CLI's children 20 times a second, and gives no sign of it.
    await cli.sleep(1500);
    await cli.note({ pids: [shell.pid, orphan] });
    await cli.hang();
  };

  test.for(['host', 'CLI'])(
    'programs that hide the mark end when the %s is killed',
    async (victim, { host }) => {
      const owner = host(app, { data: fakeCli(hidden), wrapper });
      const cli = await owner.report();
      const { pids } = await owner.report();
      expect(pids.filter(isRunning)).toHaveLength(2);

      process.kill(victim === 'host' ? owner.child.pid! : cli, 'SIGKILL');
      await allEnd([cli, ...pids]);
    },
  );
});

describe('the watchdog', () => {
  const isWatchdog = ({ command }: { command: string }) => command.endsWith('claude-agent-watchdog');
  const waiting = fakeCli(async (cli) => {
    await cli.begin();
    await cli.note();
    await cli.hang();
  });

  test.runIf(process.platform === 'linux')('is not needed for the parent-death signal', async ({ host }) => {
    const owner = host(app, { data: waiting });
    const cli = await owner.report();
    await owner.report();
    const watchdog = childrenOf(owner.child.pid!).find(isWatchdog)!.pid;
    process.kill(watchdog, 'SIGKILL');
    await allEnd([watchdog]);

    owner.child.kill('SIGKILL');
    await allEnd([cli]);
  });

  test('is shared by all queries, replaced if killed, and gone after the last', async ({ fake }) => {
    const watchdogs = () => childrenOf(process.pid).filter(isWatchdog);
    const start = async () => {
      const query = fake(() => {}, waiting);
      await query.next();
      return query;
    };
    const queries = await Promise.all([start(), start()]);
    expect(watchdogs()).toHaveLength(1);
    process.kill(watchdogs()[0]!.pid, 'SIGKILL');
    await eventually(() => expect(watchdogs()).toEqual([]));

    queries.push(await start());
    expect(watchdogs()).toHaveLength(1);
    await Promise.all(queries.map((query) => query.return()));
    expect(childrenOf(process.pid)).toEqual([]);
  });

  test('removes the file of inline settings when the host is killed, and nothing else', async ({ host }) => {
    const TMPDIR = join(tempProject({ 'a $folder */claude-agent-mine.json': '{}' }), 'a $folder *');
    const owner = host(app, {
      // With this flag the CLI's input is not ours, so the settings need a file.
      data: {
        ...waiting,
        settings: { env: { TOKEN: 'secret' } },
        extraArgs: { 'sdk-url': 'ws://127.0.0.1:1' },
      },
      env: { TMPDIR },
    });
    await owner.report();
    await owner.report();
    expect(readdirSync(TMPDIR)).toHaveLength(2);

    owner.child.kill('SIGKILL');
    await eventually(() => expect(readdirSync(TMPDIR)).toEqual(['claude-agent-mine.json']));
  });
});

test('what a CLI leaves running ends with it, and may tidy up first', async ({ fake }) => {
  const cwd = tempProject();
  const query = fake(
    async (cli) => {
      await cli.begin();
      const pid = cli.shell(`trap 'rm lock; exit' TERM; sleep 60 & touch lock; wait`);
      while (!cli.fs.existsSync('lock')) await cli.sleep(10);
      await cli.result({ pid });
    },
    { cwd },
  );
  const { messages, error } = await outcome(query);
  expect(error).toBeUndefined();
  expect(isRunning(messages[0].pid)).toBe(false);
  expect(existsSync(join(cwd, 'lock'))).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'reaping needs no pidfd, and takes no stop for an exit',
  async ({ host }) => {
    const wrapper = [join(tempProject(), 'old-kernel')];
    await promisify(execFile)('rustc', [`${import.meta.dirname}/old-kernel.rs`, '-o', wrapper[0]!]);

    const pausing = (cli: any) => {
      cli.shell(`sleep 0.3; while kill -CONT ${process.pid}; do sleep 0.1; done`);
      process.kill(process.pid, 'SIGSTOP');
      return 4;
    };
    const owner = host(
      async ({ sdk, data, report, require }) => {
        const own = () => require('node:events').once(require('node:child_process').spawn('true'), 'exit');
        await own();
        report(await Promise.all([sdk.query({ prompt: 'Go', options: data }).exited, own()]));
      },
      { data: fakeCli(pausing), wrapper },
    );
    expect(await owner.report()).toEqual([{ exitCode: 4, signal: null }, [0, null]]);
  },
);

test("exits are told apart from those of the host's own children", async ({ fake }) => {
  const codes = [1, 2, 3, 4];
  const own = codes.map((code) =>
    promisify(execFile)(process.execPath, ['-e', `process.exit(1${code})`]).catch((error) => error.code),
  );
  const ours = codes.map(async (data) => (await outcome(fake((_, code) => code, { data }))).error.exitCode);
  expect(await Promise.all([...own, ...ours])).toEqual([11, 12, 13, 14, 1, 2, 3, 4]);
});

// On Windows a new process gets every inheritable handle, unless it is given a list.
test('a CLI holds no pipe of a child that the host starts at the same moment', async ({ fake }) => {
  for (let round = 0; round < 5; round++) {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.note();
      await cli.hang();
    });
    // This waits for the end of the child's output, which would come only with the end of the CLI.
    const own = promisify(execFile)(process.execPath, ['-e', '']);
    await Promise.all([own, query.next()]);
    expect(isRunning(query.pid)).toBe(true);
  }
});
