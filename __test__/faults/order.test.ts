// The order in which things reach the CLI, and the ways in which a turn or a run can end.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  ClaudeSDKClient,
  createPool,
  createSdkMcpServer,
  type Options,
  prewarm,
  query,
  startup,
  tool,
} from 'claude-agent-native';
import { describe, expect, onTestFinished } from 'vitest';
import { collect, ofType, readTurn, runAgent, startAgent, startModel } from '../support/agent.js';
import { fakeCli } from '../support/fake-cli.js';
import { clis } from '../support/processes.js';
import { tempProject } from '../support/project.js';
import { promptStream, userMessage } from '../support/prompts.js';
import { bash, toolResults } from '../support/replies.js';
import { Wiretap } from '../support/wiretap.js';
import { blockedPids, blockingCommand, eventually, KILLED, outcome, ownSpawner, test } from './support.js';

const echo = ({ prompt }: { prompt: string }) => `Re: ${prompt}`;

async function* once(text = 'Go', fields?: object) {
  yield { ...userMessage(text), ...fields };
}

async function setUp(script: Parameters<typeof startModel>[0], files = {}) {
  const model = await startModel(script);
  const options = { env: model.env, cwd: tempProject(files), allowedTools: ['Bash'] };
  return { model, options, has: (file: string) => existsSync(join(options.cwd, file)) };
}

async function connect(options: Options) {
  const client = new ClaudeSDKClient(options);
  onTestFinished(() => client.disconnect());
  await client.connect();
  return client;
}

describe('interrupt()', () => {
  const starts = {
    'query() with a string': async (options: Options) => () => query({ prompt: 'Go', options }),
    'query() with a stream': async (options: Options) => () => query({ prompt: once(), options }),
    async 'a warm query with a stream'(options: Options) {
      const warm = await startup({ options });
      return () => warm.query(once());
    },
    async 'claim() with settings'({ cwd, ...options }: Options) {
      const spare = await prewarm({ options });
      const settings = { effortLevel: 'low' as const, permissions: { deny: ['Write'] } };
      return () => spare.claim({ prompt: 'Go', options: { cwd: cwd!, settings } });
    },
  };

  test.for(Object.entries(starts))('in the tick of %s stops that turn', async ([, prepare]) => {
    const { options, has } = await setUp([bash('touch ran'), 'Done']);
    // A callback keeps the input open after the stream has ended.
    const agent = (await prepare({ ...options, hooks: { Stop: [] } }))();
    await agent.interrupt();
    const { messages } = await outcome(agent);
    expect(ofType(messages, 'result')).toMatchObject([{ subtype: 'error_during_execution' }]);
    expect(has('ran')).toBe(false);
  });

  test('during a command gives an error that says so', async () => {
    const { query, cwd } = await startAgent({
      script: [blockingCommand],
      options: { allowedTools: ['Bash'] },
    });
    await blockedPids(cwd);
    await query.interrupt();
    const { error } = await outcome(query);
    expect(error.message).toBe('Claude Code returned an error result: the turn was interrupted');
  });
});

test('no prompt reaches a CLI that refuses the hooks', async () => {
  const tap = new Wiretap();
  tap.intercept = ({ subtype }) =>
    subtype === 'initialize' ? { subtype: 'error', error: 'Bad hooks' } : undefined;
  const hooks = { PostToolUse: [{ hooks: [async () => ({})] }] };
  const { query } = await startAgent({ script: [], options: { hooks, spawnClaudeCodeProcess: tap.spawn } });
  expect((await outcome(query)).error.message).toBe('Bad hooks');
  expect(tap.sent.map(({ type }) => type)).not.toContain('user');
});

test('a message whose uuid the session already has ends cleanly, in a query and in a client', async () => {
  const { options, model } = await setUp(echo);
  const again = { uuid: crypto.randomUUID() };
  const [first] = ofType(await collect(query({ prompt: once('One', again), options })), 'result');
  const resuming = { ...options, resume: first!.session_id, hooks: { Stop: [] } };
  expect(await collect(query({ prompt: once('One', again), options: resuming }))).toMatchObject([
    { state: 'completed' },
  ]);

  const client = await connect(resuming);
  await client.query({ ...userMessage('One'), ...again });
  expect(await collect(client.receiveResponse())).toEqual([]);
  await client.query('Two');
  expect((await collect(client.receiveResponse())).at(-1)).toMatchObject({ result: 'Re: Two' });
  expect(model.requests).toHaveLength(2);
});

describe('a message that only adds context', () => {
  const note = { ...userMessage('A note'), shouldQuery: false };

  test("does not take the place of a client's answer", async () => {
    const client = await connect((await setUp(['The answer'])).options);
    await client.query(note);
    await client.query('A question');
    expect((await collect(client.receiveResponse())).at(-1)).toMatchObject({ result: 'The answer' });
  });

  test('does not close the input before the prompt behind it has its answer', async () => {
    const prompt = (async function* () {
      yield* [note, userMessage('Go')];
    })();
    const canUseTool = async () => ({ behavior: 'allow' as const });
    const { cwd } = await runAgent({ script: [bash('touch ran'), 'Done'], prompt, options: { canUseTool } });
    expect(existsSync(join(cwd, 'ran'))).toBe(true);
  });
});

test("a client's response that is left before its first read can be taken up again", async () => {
  const client = await connect((await setUp(echo)).options);
  await client.query('One');
  await client.receiveResponse().return();
  expect((await collect(client.receiveResponse())).at(-1)).toMatchObject({ result: 'Re: One' });
});

test("a client's queued prompt leaves the bound on unread messages in force", async () => {
  let sent = 0;
  const cli = fakeCli(async (cli) => {
    const { uuid } = await cli.begin();
    await cli.send({ type: 'command_lifecycle', command_uuid: uuid, state: 'started' });
    for (let count = 0; count < 200; count++) {
      await cli.note({ text: 'x'.repeat(1 << 20) });
      await cli.write('.', process.stderr);
    }
    await cli.hang();
  });
  const client = await connect({ ...cli, stderr: (dots) => (sent += dots.length) });
  await Promise.all([client.query('One'), client.query('Two')]);
  const seen: number[] = [];
  await eventually(() => expect(seen.unshift(sent) > 10 && sent > 50 && seen[10] === sent).toBe(true));
  expect(sent).toBeLessThan(80);
});

test('a setMcpServers() that is refused changes nothing', async () => {
  const server = (text: string) =>
    createSdkMcpServer({
      name: 'app',
      tools: [tool('ping', 'Answers', {}, async () => ({ content: [{ type: 'text', text }] }))],
    });
  const [tap, { prompt, send }] = [new Wiretap(), promptStream()];
  tap.intercept = ({ subtype }) =>
    subtype === 'mcp_set_servers' ? { subtype: 'error', error: 'No' } : undefined;
  const { query, requests } = await startAgent({
    script: [{ tool: 'mcp__app__ping' }, 'Done'],
    prompt,
    options: {
      mcpServers: { app: server('old') },
      allowedTools: ['mcp__app__ping'],
      spawnClaudeCodeProcess: tap.spawn,
    },
  });
  const changes = [query.setMcpServers({}), query.setMcpServers({ app: server('new') })];
  expect(await Promise.allSettled(changes)).toMatchObject([{ status: 'rejected' }, { status: 'rejected' }]);
  send('Go');
  await readTurn(query);
  expect(toolResults(requests)).toMatchObject([{ text: 'old', isError: false }]);
});

test.for([
  ['a string', () => 'Go', undefined],
  ['a stream', once, undefined],
  ["a string and the app's spawner", () => 'Go', ownSpawner],
] as const)(
  "another process takes %s from a pool's spare that has just died",
  async ([, prompt, spawnClaudeCodeProcess]) => {
    const { options, model } = await setUp(echo);
    const before = clis().map(({ pid }) => pid);
    await using pool = createPool({ size: 1, options: { ...options, spawnClaudeCodeProcess } });
    const { pid } = await eventually(() => {
      const spare = clis().find((it) => !before.includes(it.pid));
      expect(spare).toBeDefined();
      return spare!;
    });
    process.kill(pid, 'SIGKILL');
    expect(ofType(await collect(pool.query(prompt())), 'result')).toMatchObject([{ result: 'Re: Go' }]);
    expect(model.requests).toHaveLength(1);
  },
);

test("a pool's process that dies once it has begun is not replaced", async () => {
  const { options, model } = await setUp([
    () => (process.kill(agent.pid!, 'SIGKILL'), { delayMs: Infinity }),
  ]);
  await using pool = createPool({ size: 1, options });
  const agent = pool.query('Go');
  expect((await outcome(agent)).error).toMatchObject(KILLED);
  expect(model.requests).toHaveLength(1);
});

test('exited resolves when the CLI is killed with 200 MB unread and a request open', async ({ fake }) => {
  const agent = fake(async (cli) => {
    await cli.begin();
    await cli.read('set_model');
    for (let index = 0; index < 200; index++)
      await cli.write(`{"type":"note","index":${index},"text":"${'x'.repeat(1e6)}"}\n`);
    await new Promise((resolve) => process.stdout.write('', resolve));
    process.kill(process.pid, 'SIGKILL');
  });
  await expect(agent.setModel('other')).rejects.toMatchObject(KILLED);
  expect(await agent.exited).toMatchObject(KILLED);
  const order = [];
  await expect(async () => {
    for await (const message of agent as AsyncIterable<any>) order.push(message.index);
  }).rejects.toMatchObject(KILLED);
  expect(order).toHaveLength(200);
});

test("a message that follows a wrapper's text on its line is recovered", async ({ fake }) => {
  const agent = fake(async (cli) => {
    await cli.begin();
    await cli.write('log: {"type":"info"}\nLoading…');
    await cli.result();
    await cli.eof();
  });
  expect(await outcome(agent)).toMatchObject({ messages: [{ type: 'result' }], error: undefined });
});

test('a prompt of 300 MB is refused at once', async ({ fake }) => {
  const text = 'x'.repeat(300e6);
  expect(() => fake(() => {}, { prompt: text })).toThrow('over the limit of 256 MiB');
  const { error } = await outcome(fake((cli) => cli.hang(), { prompt: once(text) }));
  expect(error.message).toContain('over the limit of 256 MiB');
});

describe('a slow SessionEnd hook gets its time after', () => {
  const hook = { type: 'command', command: 'sleep 6; touch saved', timeout: 30 };
  const files = { '.claude/settings.json': { hooks: { SessionEnd: [{ hooks: [hook] }] } } };
  const breakAtResult = async (options: Options) => {
    for await (const message of query({ prompt: 'Go', options })) if (message.type === 'result') break;
  };
  const ways = {
    break: breakAtResult,
    async disconnect(options: Options) {
      const client = await connect(options);
      await collect(client.receiveResponse(await client.query('Go')));
      await client.disconnect();
    },
    'break, with a spawner that kills on its signal': (options: Options) =>
      breakAtResult({
        ...options,
        spawnClaudeCodeProcess(spawning) {
          const child = ownSpawner(spawning);
          spawning.signal.addEventListener('abort', () => child.kill('SIGKILL'));
          return child;
        },
      }),
  };

  test(Object.keys(ways).join('; '), async () => {
    const saved = Object.entries(ways).map(async ([name, leave]) => {
      const { options, has } = await setUp(['Done'], files);
      await leave(options);
      return [name, has('saved')];
    });
    expect(await Promise.all(saved)).toEqual(Object.keys(ways).map((name) => [name, true]));
  });
});
