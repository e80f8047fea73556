import { describe, expect } from 'vitest';
import { fakeCli } from '../support/fake-cli.js';
import { allEnd, entry, eventually, test } from './support.js';

const clean = { code: 0, signal: null, stderr: '' };

const answering = fakeCli(async (cli) => {
  await cli.begin();
  await cli.result();
  await cli.eof();
});

describe.concurrent('the host', () => {
  test('stays alive for a query, and exits by itself after it', async ({ host }) => {
    const app = host(
      async ({ sdk, data, report }) => {
        const options = {
          ...data,
          idleTimeoutMs: 600_000,
          stderr() {},
          abortController: new AbortController(),
        };
        for await (const message of sdk.query({ prompt: 'Go', options })) report(message.type);
      },
      { data: answering },
    );
    expect(await app.report()).toBe('result');
    expect(await app.ended).toEqual(clean);
  });

  test('neither crashes nor lingers over queries that nobody iterates', async ({ host }) => {
    const app = host(
      ({ sdk, data }) => {
        for (const options of data) sdk.query({ prompt: 'Go', options });
        const abortController = new AbortController();
        sdk.query({ prompt: 'Go', options: { ...data[0], abortController } });
        abortController.abort();
        const prompt = {
          [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new Error('No input')) }),
        };
        sdk.query({ prompt, options: data[0] });
      },
      {
        data: [answering, fakeCli(() => 1), { ...answering, pathToClaudeCodeExecutable: '/no/such/claude' }],
      },
    );
    expect(await app.ended).toEqual(clean);
  });

  test('lets an agent finish whose backlog nothing is left to read, and says what was lost', async ({
    host,
  }) => {
    const app = host(
      async ({ sdk, data, report }) => {
        const query = sdk.query({ prompt: 'Go', options: data });
        const exit = await query.exited;
        let count = 0;
        try {
          for await (const _ of query) count++;
        } catch ({ errorClass }: any) {
          report({ exit, count, errorClass });
        }
      },
      {
        data: fakeCli(async (cli) => {
          await cli.begin();
          for (let count = 0; count < 80; count++) await cli.note({ text: 'x'.repeat(1 << 20) });
          await cli.result();
        }),
      },
    );
    const { count, ...ending } = await app.report();
    expect(ending).toEqual({ exit: { exitCode: 0, signal: null }, errorClass: 'messages_dropped' });
    expect(count).toBeGreaterThan(60);
    expect(await app.ended).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('CLAUDE_SDK_MESSAGES_UNREAD'),
    });
  });

  test('exits with its own code while messages pour in', async ({ host }) => {
    const app = host(
      async ({ sdk, data }) => {
        let count = 0;
        for await (const _ of sdk.query({ prompt: 'Go', options: data }))
          if (++count === 2000) process.exit(7);
      },
      {
        data: fakeCli(async (cli) => {
          await cli.begin();
          for (;;) await cli.write('{"type":"note"}\n'.repeat(500));
        }),
      },
    );
    expect(await app.ended).toEqual({ ...clean, code: 7 });
  });

  test('keeps a query that is referred to only by its own loop through garbage collection', async ({
    host,
  }) => {
    const app = host(
      async ({ sdk, data, report }) => {
        setInterval(gc!, 20).unref();
        for await (const message of sdk.query({ prompt: 'Go', options: data })) report(message.type);
      },
      { data: answering },
    );
    expect(await app.report()).toBe('result');
  });

  // It never loads the addon itself, so the addon's last user is gone while its threads still read.
  test.for(['outlives their CLIs', 'exits at once'])(
    'survives workers that are terminated in mid-stream, and %s',
    async (then, { host }) => {
      const stays = then === 'outlives their CLIs';
      const app = host(
        async ({ data, report, require }) => {
          const { Worker } = require('node:worker_threads');
          const source = `
          const { parentPort, workerData: { entry, options } } = require('node:worker_threads');
          const query = require(entry).query({ prompt: 'Go', options });
          (async () => { for await (const _ of query) parentPort.postMessage(query.pid); })();`;
          const pids = [];
          for (let round = 0; round < 4; round++) {
            const worker = new Worker(source, { eval: true, workerData: data });
            pids.push(await new Promise((resolve) => worker.once('message', resolve)));
            await worker.terminate();
          }
          report(pids);
          if (data.stays) process.stdin.resume();
        },
        {
          data: {
            entry,
            stays,
            options: fakeCli(async (cli) => {
              await cli.begin();
              for (;;) await cli.note({ text: 'x'.repeat(20_000) });
            }),
          },
        },
      );
      const pids = await app.report();
      if (stays) await allEnd(pids).then(() => app.child.stdin.end());
      expect(await app.ended).toEqual(clean);
      await allEnd(pids);
    },
  );

  test('can run a query with its own stdin closed', async ({ host }) => {
    const app = host(
      async ({ sdk, data, report, require }) => {
        const run = async () => {
          for await (const message of sdk.query({ prompt: 'Go', options: data })) report(message.type);
        };
        await run();
        require('node:fs').closeSync(0);
        await run();
      },
      { data: answering },
    );
    expect([await app.report(), await app.report()]).toEqual(['result', 'result']);
  });

  test('gets an error when it is out of descriptors, and recovers', async ({ host }) => {
    const app = host(
      async ({ sdk, data, report, require }) => {
        const { openSync, closeSync } = require('node:fs');
        const run = async () => (await sdk.query({ prompt: 'Go', options: data }).next()).value.type;
        await run();
        const held = [];
        try {
          for (;;) held.push(openSync('/dev/null'));
        } catch {
          const failed = await run().catch((error) => error.code);
          for (const fd of held) closeSync(fd);
          report([failed, await run()]);
        }
      },
      { data: answering, wrapper: ['sh', '-c', 'ulimit -n 100; exec "$@"', 'sh'] },
    );
    expect(await app.report()).toEqual(['EMFILE', 'result']);
  });

  test.runIf(process.platform === 'linux')(
    'leaks nothing over 200 queries, however they end',
    async ({ host }) => {
      const answer = (request_id: string) => {
        const response = { subtype: 'success', request_id, response: { claude_code_version: '9.0.0' } };
        return `echo '${JSON.stringify({ type: 'control_response', response })}'`;
      };
      // A shell starts many times faster than the scriptable fake.
      const script = `read -r a; read -r b; ${answer('1')}; ${answer('settings')}; read -r prompt; echo '{"type":"result"}'; case $0 in fails) exit 1;; esac; cat > /dev/null`;
      const app = host(
        async ({ sdk, data, report, require }) => {
          const { readdirSync } = require('node:fs');
          const { getEventListeners } = require('node:events');
          const abortController = new AbortController();
          const references: WeakRef<object>[] = [];
          const run = async (ending: string) => {
            const stderr = () => {};
            references.push(new WeakRef(stderr));
            const pathToClaudeCodeExecutable = ending === 'missing' ? '/no/such/claude' : '/bin/sh';
            const options = { pathToClaudeCodeExecutable, executableArgs: ['-c', data, ending], env: {} };
            const query = sdk.query({ prompt: 'Go', options: { ...options, stderr, abortController } });
            try {
              for await (const _ of query) if (ending === 'breaks') break;
            } catch {}
            await query.exited;
          };
          const round = () => Promise.all(['ends', 'fails', 'breaks', 'missing'].map(run));
          const census = async () => {
            await new Promise((resolve) => setTimeout(resolve, 50));
            gc!();
            return {
              descriptors: readdirSync('/proc/self/fd').length,
              threads: readdirSync('/proc/self/task').length,
              listeners: process.eventNames().map((name) => process.listenerCount(name)),
              onAbort: getEventListeners(abortController.signal, 'abort').length,
              callbacks: references.filter((reference) => reference.deref()).length,
            };
          };
          await round();
          // Idle file threads end after ten seconds, and how many there were is chance.
          await new Promise((resolve) => setTimeout(resolve, 11_000));
          await census();
          report(await census());
          for (let count = 0; count < 50; count++) await round();
          for (;;) report(await census());
        },
        { data: script },
      );
      const before = await app.report();
      await eventually(async () =>
        expect(await app.report()).toEqual({ ...before, onAbort: 0, callbacks: 0 }),
      );
    },
  );
});
