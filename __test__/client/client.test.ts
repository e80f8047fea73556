import { AsyncLocalStorage } from 'node:async_hooks';
import { ClaudeSDKClient, CLIConnectionError, type Options, type SDKMessage } from 'claude-agent-native';
import type { MockScript } from 'claude-agent-native/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { collect, ofType, startModel } from '../support/agent.js';
import { fakeCli } from '../support/fake-cli.js';
import { isRunning } from '../support/processes.js';
import { tempProject, writeFiles } from '../support/project.js';
import { deferred, userMessage } from '../support/prompts.js';

const echo = ({ prompt }: { prompt: string }) => `Re: ${prompt}`;
const never = { delayMs: Infinity };

async function connectWith(options: Options) {
  const client = new ClaudeSDKClient(options);
  onTestFinished(() => client.disconnect());
  await client.connect();
  return client;
}

async function connect(script: MockScript, options?: Options) {
  const { env, requests } = await startModel(script);
  const cwd = tempProject();
  return { client: await connectWith({ env, cwd, ...options }), requests, cwd };
}

/** The text of a response, which must have one result, at its end. */
async function answerOf(response: AsyncIterable<SDKMessage>) {
  const messages = await collect(response);
  const [result, ...others] = ofType(messages, 'result');
  expect([result, others]).toEqual([messages.at(-1), []]);
  return result!.subtype === 'success' ? result!.result : result!.subtype;
}

async function ask(client: ClaudeSDKClient, prompt: string) {
  return answerOf(client.receiveResponse(await client.query(prompt)));
}

async function pidOf(client: ClaudeSDKClient) {
  return ((await client.initializationResult()) as any).pid;
}

test('remembers earlier turns, takes control requests, and starts afresh on a new connect', async () => {
  const { client, requests } = await connect(echo);
  await client.query('One');
  const types = (await collect(client.receiveResponse())).map(({ type }) => type);
  expect(types).toEqual(['system', 'assistant', 'result']);
  await client.setModel('claude-haiku-4-5');
  await client.query(userMessage('Two'));
  expect(await answerOf(client.receiveResponse())).toBe('Re: Two');
  expect(requests.at(-1)).toMatchObject({
    model: 'claude-haiku-4-5',
    text: expect.stringContaining('Re: One'),
  });

  const pid = await pidOf(client);
  await client.connect();
  expect(isRunning(pid)).toBe(false);
  expect(await ask(client, 'Three')).toBe('Re: Three');
  expect(requests.at(-1)!.text).not.toContain('Re: One');
});

test('gives each of several overlapping prompts its own answer', async () => {
  const { client } = await connect(echo);
  const prompts = ['A', 'B', 'C'];
  const answers = prompts.map((prompt) => `Re: ${prompt}`);
  const inOrder = async (prompt: string) => (await client.query(prompt), answerOf(client.receiveResponse()));
  expect(await Promise.all(prompts.map(inOrder))).toEqual(answers);

  const ids = await Promise.all(prompts.map((prompt) => client.query(prompt)));
  for (const index of [2, 0, 1])
    expect(await answerOf(client.receiveResponse(ids[index]))).toBe(answers[index]);

  await client.query(
    (async function* () {
      yield* prompts.map(userMessage);
    })(),
  );
  for (const answer of answers) expect(await answerOf(client.receiveResponse())).toBe(answer);
});

test('a loop that is left early can be taken up again, or passed over', async () => {
  const { client } = await connect(echo);
  await client.query('One');
  for await (const _ of client.receiveResponse()) break;
  expect(await answerOf(client.receiveResponse())).toBe('Re: One');

  await client.query('Two');
  for await (const _ of client.receiveResponse()) break;
  await client.query('Three');
  const messages = await collect(client.receiveResponse());
  expect(JSON.stringify(messages)).not.toContain('Re: Two');
  expect(messages.at(-1)).toMatchObject({ result: 'Re: Three' });
});

test.for(['read', 'unread'])("an interrupted turn, %s, is never the next one's answer", async (kind) => {
  const asked = deferred();
  const { client } = await connect([() => (asked.resolve(), never), 'Second']);
  await client.query('One');
  await asked.promise;
  await client.interrupt();
  if (kind === 'read') expect(await answerOf(client.receiveResponse())).toBe('error_during_execution');
  await client.query('Two');
  expect(await answerOf(client.receiveResponse())).toBe('Second');
});

describe('background work', () => {
  const waitForGo = {
    tool: 'Bash',
    input: { command: 'until [ -e go ]; do sleep 0.1; done', run_in_background: true },
  };

  test("gives its extra result to receiveMessages, and not as a prompt's answer", async () => {
    const [woken, prompted] = [deferred(), deferred()];
    const afterTask = async () => (woken.resolve(), await prompted.promise, 'The task is done');
    const { client, cwd } = await connect([waitForGo, 'Started', afterTask, 'Second'], {
      allowedTools: ['Bash'],
    });
    expect(await ask(client, 'One')).toBe('Started');
    writeFiles(cwd, { go: '' });
    await woken.promise;
    await client.query('Two');
    prompted.resolve();

    const messages = await collect(client.receiveResponse());
    expect(JSON.stringify(messages)).not.toContain('The task is done');
    expect(messages.at(-1)).toMatchObject({ result: 'Second' });
    let extra;
    for await (extra of client.receiveMessages()) if (extra.type === 'result') break;
    expect(extra).toMatchObject({ result: 'The task is done', origin: { kind: 'task-notification' } });
  });

  test("keeps an earlier turn's subagent out of a later answer", async () => {
    const [prompted, reported] = [deferred(), deferred()];
    const { client } = await connect({
      main: [
        { tool: 'Agent', input: { description: 'Look', prompt: 'Look around' } },
        'Started',
        async () => (prompted.resolve(), await reported.promise, 'Second'),
        'Noted',
      ],
      subagent: [
        async () => (
          await prompted.promise,
          ['From the subagent', { tool: 'Bash', input: { command: 'echo' } }]
        ),
        () => (reported.resolve(), never),
      ],
    });
    expect(await ask(client, 'One')).toBe('Started');
    const messages = await collect(client.receiveResponse(await client.query('Two')));
    expect(ofType(messages, 'assistant').map((message) => message.parent_tool_use_id)).toEqual([null]);
    let stray;
    for await (stray of client.receiveMessages()) if (stray.type === 'assistant') break;
    expect(stray).toMatchObject({ parent_tool_use_id: expect.any(String) });
  });
});

test('receiveMessages gives every turn, an interrupted one too, and ends at disconnect', async () => {
  const asked = deferred();
  const { client } = await connect([() => (asked.resolve(), never), 'Second']);
  const results: string[] = [];
  const listening = (async () => {
    for await (const message of client.receiveMessages())
      if (message.type === 'result') results.push(message.subtype);
  })();
  await client.query('One');
  await asked.promise;
  await Promise.all([client.interrupt(), client.query('Two')]);
  await vi.waitFor(() => expect(results).toEqual(['error_during_execution', 'success']), { timeout: 30_000 });
  await client.disconnect();
  await listening;
});

test('callbacks run in the async context of the query() that began their turn', async () => {
  const storage = new AsyncLocalStorage();
  const seen: unknown[] = [];
  const hooks = { UserPromptSubmit: [{ hooks: [async () => (seen.push(storage.getStore()), {})] }] };
  const { client } = await connect(echo, { hooks });
  await Promise.all(['A', 'B'].map((name) => storage.run(name, () => ask(client, name))));
  expect(seen).toEqual(['A', 'B']);
});

test('await using ends the process, and a loop that is waiting', async () => {
  const { client } = await connect([never]);
  const pid = await pidOf(client);
  await client.query('One');
  const reading = collect(client.receiveResponse());
  {
    await using _held = client;
  }
  expect(isRunning(pid)).toBe(false);
  expect(ofType(await reading, 'result')).toEqual([]);
});

test('use before connect() is a clear error', async () => {
  const client = new ClaudeSDKClient();
  const uses = [
    client.query('Hi'),
    client.interrupt(),
    client.readFile('a'),
    client.supportedModels(),
    client.receiveResponse().next(),
    client.receiveMessages().next(),
  ];
  for (const outcome of await Promise.allSettled(uses)) {
    expect(outcome).toMatchObject({
      reason: { name: 'CLIConnectionError', message: expect.stringContaining('connect()') },
    });
  }
  await client.disconnect();
});

describe('on a faulty CLI', () => {
  test('a crash reaches every waiting turn, and later prompts are refused', async () => {
    const client = await connectWith(
      fakeCli(async (cli) => (await cli.begin(), await cli.read('interrupt'), 3)),
    );
    await expect(collect(client.receiveResponse())).rejects.toThrow('Call query() first');
    await expect(client.query(42 as any)).rejects.toThrow(TypeError);
    await Promise.all([client.query('One'), client.query('Two')]);
    await expect(client.interrupt()).rejects.toThrow('exited with code 3');
    for (const _ of [1, 2])
      await expect(collect(client.receiveResponse())).rejects.toThrow('exited with code 3');
    await expect(client.query('Three')).rejects.toThrow(CLIConnectionError);
  });

  test('connect() rejects if it does not start', async () => {
    const client = new ClaudeSDKClient(fakeCli(() => 2));
    await expect(client.connect()).rejects.toThrow('exited with code 2');
    await expect(client.query('Hi')).rejects.toThrow('Not connected');
  });
});
