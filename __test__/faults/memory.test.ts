import { describe, expect } from 'vitest';
import { fakeCli } from '../support/fake-cli.js';
import { userMessage } from '../support/prompts.js';
import { eventually, outcome, test } from './support.js';

const MIB = 1 << 20;

/** Runs a query to its end in a host of its own, and reports how far its peak memory rose, in MiB. */
async function measured({ sdk, data, report }: any) {
  let stderrLength = 0;
  const stderr = (text: string) => {
    // A slow logger.
    if (stderrLength === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    stderrLength += text.length;
  };
  const before = process.resourceUsage().maxRSS;
  const query = sdk.query({ prompt: 'Go', options: { ...data.cli, ...(data.logs && { stderr }) } });
  const lengths = [];
  let error;
  try {
    for await (const message of query) lengths.push(message.text?.length ?? 0);
  } catch ({ name, message }: any) {
    error = { name, message };
  }
  await query.exited;
  report({ lengths, error, stderrLength, growth: (process.resourceUsage().maxRSS - before) / 1024 });
}

/** Waits until a count has stopped rising, and gives it. */
async function plateau(count: () => number) {
  const seen: number[] = [];
  await eventually(() => {
    seen.unshift(count());
    expect(seen[0]).toBeGreaterThan(0);
    expect(seen[5]).toBe(seen[0]);
  });
  return seen[0]!;
}

describe('from the CLI', () => {
  test('700 MB with no newline fails at 256 MiB', async ({ host }) => {
    const cli = fakeCli(async (cli) => {
      await cli.begin();
      const block = Buffer.alloc(1e6, 'x');
      for (let count = 0; count < 700; count++) await cli.write(block);
    });
    const { error, growth } = await host(measured, { data: { cli } }).report();
    expect(error).toMatchObject({
      name: 'CLIJSONDecodeError',
      message: expect.stringContaining(`${256 * MIB}`),
    });
    expect(growth).toBeLessThan(350);
  });

  test('a line of 100 MB is delivered', async ({ host }) => {
    const cli = fakeCli(async (cli) => {
      await cli.begin();
      for (const piece of ['{"type":"note","text":"', Buffer.alloc(1e8, 'x'), '"}\n']) await cli.write(piece);
      await cli.result();
    });
    const { lengths, error } = await host(measured, { data: { cli } }).report();
    expect({ lengths, error }).toEqual({ lengths: [1e8, 0], error: undefined });
  });

  test.for([false, true])('300 MB of stderr takes little memory (callback: %s)', async (logs, { host }) => {
    const cli = fakeCli(async (cli) => {
      await cli.begin();
      const block = Buffer.alloc(1e6, 'x');
      for (let count = 0; count < 300; count++) await cli.write(block, process.stderr);
      await cli.result();
    });
    const { error, growth, stderrLength } = await host(measured, { data: { cli, logs } }).report();
    expect({ error, stderrLength }).toEqual({ error: undefined, stderrLength: logs ? 3e8 : 0 });
    expect(growth).toBeLessThan(120);
  });

  /** Sends 1 MiB messages, with a dot on stderr for each. Like the real CLI, it answers between messages. */
  const flood = async (cli: any, { total, answers }: any) => {
    await cli.begin();
    if (answers) void cli.read('set_model').then((request: any) => request && cli.answer(request));
    const text = 'x'.repeat(1 << 20);
    for (let index = 0; index < total; index++) {
      await cli.write(`{"type":"note","index":${index},"text":"${text}"}\n`);
      await cli.write('.', process.stderr);
      await new Promise(setImmediate);
    }
    await cli.result();
  };

  test('reading pauses at about 64 MiB, yet a request in the loop is answered and nothing is lost', async ({
    fake,
  }) => {
    let sent = 0;
    const query = fake(flood, {
      data: { total: 150, answers: true },
      stderr: (dots) => (sent += dots.length),
    });
    let expected = 0;
    for await (const message of query as AsyncIterable<any>) {
      if (message.type === 'note') expect(message.index).toBe(expected++);
      if (message.index !== 0) continue;
      expect(await plateau(() => (sent > 50 ? sent : 0))).toBeLessThan(80);
      await query.setModel('other');
      expect(await plateau(() => sent)).toBeLessThan(100);
    }
    expect(expected).toBe(150);
  });

  test('an answer that lies behind 400 MB of messages comes, without their filling memory', async ({
    host,
  }) => {
    const cli = fakeCli(async (cli) => {
      await cli.begin();
      await cli.note();
      const request = await cli.read('set_model');
      const text = 'x'.repeat(1e6);
      for (let index = 0; index < 400; index++)
        await cli.write(`{"type":"note","index":${index},"text":"${text}"}\n`);
      await cli.answer(request);
      await cli.result();
    });
    const app = host(
      async ({ sdk, data, report }) => {
        const query = sdk.query({ prompt: 'Go', options: data });
        await query.next();
        const before = process.resourceUsage().maxRSS;
        await query.setModel('other');
        const growth = (process.resourceUsage().maxRSS - before) / 1024;
        const order = [];
        for await (const message of query) order.push(message.index ?? message.type);
        report({ growth, order });
      },
      { data: cli },
    );
    const { growth, order } = await app.report();
    expect(order).toEqual([...Array(400).keys(), 'result']);
    expect(growth).toBeLessThan(200);
  });

  test('answers to a CLI that reads none do not pile up', async ({ fake }) => {
    const message = 'x'.repeat(16 * MIB);
    const query = fake(
      async (cli) => {
        const request = { subtype: 'can_use_tool', tool_name: 'Bash', input: {} };
        for (let index = 0; index < 18; index++) {
          await cli.send({ type: 'control_request', request_id: `${index}`, request });
        }
        await cli.hang();
      },
      { canUseTool: async () => ({ behavior: 'deny', message }) },
    );
    expect((await outcome(query)).error).toMatchObject({
      errorClass: 'stdin_write_failed',
      message: expect.stringContaining('256 MiB unread'),
    });
  });
});

describe('to the CLI', () => {
  test('an endless prompt is pulled only as fast as the CLI reads', async ({ fake }) => {
    let pulled = 0;
    async function* prompt() {
      for (; pulled < 5000; pulled++) yield userMessage('x'.repeat(100_000));
    }
    const query = fake(
      async (cli) => {
        await cli.handshake();
        for (let count = 0; count < 10; count++) await cli.read('user');
        await cli.note();
        await cli.hang();
      },
      { prompt: prompt() },
    );
    await query.next();
    expect(await plateau(() => pulled)).toBeLessThan(50);
  });

  test('both sides can write more than a pipe holds at once', async ({ fake }) => {
    const query = fake(
      async (cli) => {
        await cli.note({ text: 'x'.repeat(8 << 20) });
        await cli.result({ length: (await cli.begin()).message.content[0].text.length });
      },
      { prompt: 'x'.repeat(8 * MIB) },
    );
    expect((await outcome(query)).messages[1]).toMatchObject({ length: 8 * MIB });
  });
});
