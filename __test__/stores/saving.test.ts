// No turn is lost to a store that fails, on the real CLI. Each query has a disk of its own.
import { existsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ClaudeSDKClient,
  forkSession,
  getSessionMessages,
  InMemorySessionStore,
  type Options,
  recoverUnsavedEntries,
  run,
  SessionError,
} from 'claude-agent-native';
import { expect, onTestFinished, test, vi } from 'vitest';
import { collect, runAgent, startAgent, startModel } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { deferred } from '../support/prompts.js';

/** A stored conversation whose first turn is `first`. Each prompt is answered with `re: PROMPT`. */
async function conversation() {
  const [sessionStore, cwd] = [new InMemorySessionStore(), tempProject()];
  const script = ({ prompt }: { prompt: string }) => `re: ${prompt}`;
  const { result } = await runAgent({ script, prompt: 'first', options: { sessionStore, cwd } });
  const options = { sessionStore, cwd, resume: result.session_id };
  return {
    options,
    script,
    key: { projectKey: cwd.replace(/[^a-zA-Z0-9]/g, '-'), sessionId: options.resume },
    /** Gives the answers of the earlier turns that the model saw. */
    async turn(prompt: string, more?: Options) {
      const { requests } = await runAgent({ script, prompt, options: { ...options, ...more } });
      return requests.at(-1)!.text.match(/(?<=\bre: )\w+/g);
    },
    async answers(id = options.resume) {
      const messages = await getSessionMessages(id, { sessionStore, dir: cwd });
      return JSON.stringify(messages).match(/(?<=\bre: )\w+/g);
    },
  };
}

/** Runs `door` on a store that refuses all appends from the moment that the model is asked, and lets a minute pass. */
async function failedTurn(door: (options: Options) => Promise<unknown>) {
  const talk = await conversation();
  const append = vi.spyOn(talk.options.sessionStore, 'append');
  const stopped = deferred();
  const model = await startModel((request) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    append.mockRejectedValue(new Error('down'));
    return talk.script(request);
  });
  onTestFinished(() => void vi.useRealTimers());
  const hooks = { Stop: [{ hooks: [async () => (stopped.resolve(), {})] }] };
  let outcome: unknown;
  door({ ...talk.options, env: model.env, hooks }).then(
    () => (outcome = 'success'),
    (error) => (outcome = error),
  );
  await stopped.promise;
  const isOver = () => outcome !== undefined;
  while (!isOver()) await sleep(20).then(() => vi.advanceTimersByTimeAsync(2000));
  vi.useRealTimers();
  append.mockRestore();
  return { ...talk, error: outcome as SessionError & { unsavedPath: string } };
}

test('an outage of three seconds in the second turn loses nothing', async () => {
  const { options, turn } = await conversation();
  const append = vi.spyOn(options.sessionStore, 'append').mockImplementation(async () => {
    if (append.mock.calls.length === 1) setTimeout(() => append.mockRestore(), 3000);
    throw new Error('down');
  });
  await turn('second');
  expect(await turn('third')).toEqual(['first', 'second']);
});

test.each<[string, (options: Options) => Promise<unknown>]>([
  ['run()', (options) => run({ prompt: 'second', options })],
  [
    'a client',
    async (options) => {
      const client = new ClaudeSDKClient(options);
      onTestFinished(() => client.disconnect());
      await client.connect();
      await client.query('second');
      await collect(client.receiveResponse());
    },
  ],
])('a store that stays down fails %s, and the turn can be recovered', async (_, door) => {
  const { error, options, turn } = await failedTurn(door);
  expect(error).toBeInstanceOf(SessionError);
  expect(error).toMatchObject({
    errorClass: 'save_failed',
    sessionId: options.resume,
    cause: { message: 'down' },
  });
  expect(error.message).toContain(error.unsavedPath);
  if (process.platform !== 'win32') expect(statSync(error.unsavedPath).mode & 0o777).toBe(0o600);

  vi.spyOn(options.sessionStore, 'append').mockRejectedValueOnce(new Error('still down'));
  const recover = () => recoverUnsavedEntries(error.unsavedPath, options.sessionStore);
  await expect(recover()).rejects.toThrow('still down');
  expect(await recover()).toEqual({ sessionId: options.resume });
  expect(existsSync(error.unsavedPath)).toBe(false);
  expect(await turn('third')).toEqual(['first', 'second']);
});

test('a turn that is recovered after the conversation has gone on becomes a fork, and hides nothing', async () => {
  const { error, options, turn, answers } = await failedTurn((all) =>
    run({ prompt: 'second', options: all }),
  );
  await turn('third');
  const fork = await recoverUnsavedEntries(error.unsavedPath, options.sessionStore);
  expect(await answers(fork!.sessionId)).toEqual(['first', 'second']);
  expect(await turn('fourth', { resume: undefined, continue: true })).toEqual(['first', 'third']);
});

test('a turn is stored as it goes, so a host that dies leaves a record of the tools that ran', async () => {
  const { options, key } = await conversation();
  const script = [{ tool: 'Bash', input: { command: 'echo ran-$((6*7))' } }, { delayMs: Infinity }];
  await startAgent({ script, options: { ...options, allowedTools: ['Bash'] } });
  await expect
    .poll(() => JSON.stringify(options.sessionStore.getEntries(key)), { timeout: 40_000 })
    .toContain('ran-42');
});

test('a session with a gap is read, forked and resumed with what lies on both sides', async () => {
  const { options, key, turn, answers } = await conversation();
  const { sessionStore, cwd: dir } = options;
  // A store that says yes and keeps nothing makes the gap that a dropped batch did.
  const model = await startModel(({ prompt }) => `re: ${prompt}`);
  const client = new ClaudeSDKClient({ ...options, env: model.env });
  onTestFinished(() => client.disconnect());
  await client.connect();
  const append = vi.spyOn(sessionStore, 'append').mockResolvedValue();
  for (const prompt of ['second', 'third']) {
    await client.query(prompt);
    await collect(client.receiveResponse());
    append.mockRestore();
  }
  await client.disconnect();

  expect(await answers()).toEqual(['first', 'third']);
  const fork = await forkSession(key.sessionId, { sessionStore, dir });
  expect(await answers(fork.sessionId)).toEqual(['first', 'third']);
  expect(await turn('fourth')).toEqual(['first', 'third']);
  expect(await turn('fifth', { forkSession: true })).toEqual(['first', 'third', 'fourth']);
});

test('a query whose lease was taken over fails, and stores nothing more', async () => {
  const { options, answers } = await conversation();
  const acquire = options.sessionStore.acquire.bind(options.sessionStore);
  let release: () => Promise<void>;
  vi.spyOn(options.sessionStore, 'acquire').mockImplementationOnce(async (key) => {
    const lease = (await acquire(key))!;
    release = lease.release;
    return { ...lease, ttlMs: 400 };
  });
  const script = async () => (await release(), 're: second');
  await expect(runAgent({ script, options })).rejects.toMatchObject({ errorClass: 'lease_lost' });
  expect(await answers()).toEqual(['first']);
});
