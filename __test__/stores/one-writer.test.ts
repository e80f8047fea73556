// One writer for a session, at every door, on the real CLI.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  AbortError,
  ClaudeSDKClient,
  getSessionMessages,
  InMemorySessionStore,
  type Options,
  query,
  run,
  SessionError,
  startup,
} from 'claude-agent-native';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { collect, startModel } from '../support/agent.js';
import { root } from '../support/examples.js';
import { tempProject } from '../support/project.js';
import { deferred } from '../support/prompts.js';
import { only } from '../support/stores.js';

const keepers: Record<string, () => Options> = {
  'on disk': () => ({}),
  'in a store without leases': () => ({ sessionStore: only(new InMemorySessionStore(), 'listSessions') }),
  'in a store with leases': () => ({ sessionStore: new InMemorySessionStore() }),
};

/** The prompt `slow` is answered once `finish` is called. With a store, `elsewhere` has a disk of its own. */
async function setUp(keeper: Options) {
  const [asked, finished] = [deferred(), deferred()];
  const model = await startModel(async ({ prompt, text }) => {
    if (prompt === 'slow') await (asked.resolve(), finished.promise);
    return `re: ${prompt} after ${text.match(/(?<=\bre: )\w+/g) ?? 'nothing'}`;
  });
  onTestFinished(() => finished.resolve());
  const options = { ...keeper, cwd: tempProject(), env: model.env };
  const env = keeper.sessionStore ? { ...model.env, CLAUDE_CONFIG_DIR: tempProject() } : model.env;
  return { options, elsewhere: { ...options, env }, asked: asked.promise, finish: () => finished.resolve() };
}

async function answerOf(messages: AsyncIterable<any>) {
  return (await collect(messages)).at(-1).result;
}

describe.each(Object.keys(keepers))('a session %s', (name) => {
  test('is new and still running: a resume waits, times out or is aborted, while forks and reads go ahead', async () => {
    const { options, elsewhere, finish } = await setUp(keepers[name]());
    const first = query({ prompt: 'slow', options });
    onTestFinished(() => first.close());
    const resume = (await first.next()).value!.session_id!;
    const second = query({ prompt: 'second', options: { ...elsewhere, resume } });
    onTestFinished(() => second.close());

    const impatient = { ...elsewhere, resume, loadTimeoutMs: 300 };
    const busy = await run({ prompt: 'x', options: impatient }).catch((error) => error);
    expect(busy).toBeInstanceOf(SessionError);
    expect(busy).toMatchObject({ errorClass: 'session_busy', sessionId: resume });
    await expect(startup({ options: impatient })).rejects.toMatchObject({ errorClass: 'session_busy' });
    await expect(new ClaudeSDKClient(impatient).connect()).rejects.toMatchObject({
      errorClass: 'session_busy',
    });
    const abortController = new AbortController();
    const aborted = query({ prompt: 'x', options: { ...elsewhere, resume, abortController } });
    abortController.abort();
    await expect(collect(aborted)).rejects.toThrow(AbortError);
    await aborted.exited;

    const where = {
      sessionStore: options.sessionStore,
      dir: options.cwd,
      configDir: options.env.CLAUDE_CONFIG_DIR,
    };
    await expect.poll(() => getSessionMessages(resume, where), { timeout: 30_000 }).toHaveLength(1);
    await run({ prompt: 'fork', options: { ...elsewhere, resume, forkSession: true } });

    expect(second.pid).toBeUndefined();
    finish();
    expect(await answerOf(second)).toBe('re: second after slow');
    await collect(first);
    expect(readdirSync(join(options.env.CLAUDE_CONFIG_DIR, 'sdk'))).toEqual([]);
  });

  test('keeps every one of several turns that start together, by id, by continue and by startup()', async () => {
    const { options, elsewhere } = await setUp(keepers[name]());
    const resume = (await run({ prompt: 'first', options })).result.session_id;
    await Promise.all([
      run({ prompt: 'a', options: { ...options, resume } }),
      run({ prompt: 'b', options: { ...elsewhere, continue: true } }),
      startup({ options: { ...elsewhere, resume } }).then((warm) => collect(warm.query('c'))),
    ]);
    const { text } = await run({ prompt: 'last', options: { ...options, resume } });
    expect(text.split(' ').at(-1)!.split(',').sort()).toEqual(['a', 'b', 'c', 'first']);
  });

  test('is refused as a new sessionId, also while its first turn runs', async () => {
    const { options, elsewhere, asked, finish } = await setUp(keepers[name]());
    const sessionId = randomUUID();
    const first = run({ prompt: 'slow', options: { ...options, sessionId } });
    await asked;
    const second = run({ prompt: 'second', options: { ...elsewhere, sessionId } });
    finish();
    await expect(second).rejects.toThrow(`Session ID ${sessionId} is already in use`);
    await first;
    const { text } = await run({ prompt: 'last', options: { ...elsewhere, resume: sessionId } });
    expect(text).toBe('re: last after slow');
  });
});

test('continue on disk keeps to the project folder that the environment names', async () => {
  const { options } = await setUp({});
  const named = { ...options, env: { ...options.env, CLAUDE_CODE_PROJECT_DIR_NAME: 'named' } };
  await run({ prompt: 'mine', options: named });
  await run({ prompt: 'other', options });
  expect((await run({ prompt: 'next', options: { ...named, continue: true } })).text).toBe(
    're: next after mine',
  );
});

test('where no lock file can be made, the queries of one process still take turns', async () => {
  const emitWarning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => emitWarning.mockRestore());
  const { options, asked, finish } = await setUp({});
  const sessionId = randomUUID();
  mkdirSync(join(options.env.CLAUDE_CONFIG_DIR, 'sdk', `${sessionId}.lock`), { recursive: true });
  const first = run({ prompt: 'slow', options: { ...options, sessionId } });
  await asked;
  const second = query({ prompt: 'second', options: { ...options, resume: sessionId } });
  expect(second.pid).toBeUndefined();
  finish();
  await first;
  expect(await answerOf(second)).toBe('re: second after slow');
  expect(emitWarning.mock.calls).toEqual([[expect.any(String), { code: 'CLAUDE_SDK_SESSION_NOT_LOCKED' }]]);
});

test('connect() again waits for the last append of the conversation before it', async () => {
  const sessionStore = new InMemorySessionStore();
  const { options, asked } = await setUp({ sessionStore, sessionStoreFlush: 'batched' });
  const resume = (await run({ prompt: 'first', options })).result.session_id;
  const append = sessionStore.append.bind(sessionStore);
  vi.spyOn(sessionStore, 'append').mockImplementation((...args) => sleep(700).then(() => append(...args)));
  const client = new ClaudeSDKClient({ ...options, resume });
  onTestFinished(() => client.disconnect());
  await client.connect();
  await client.query('slow');
  await asked;
  await client.connect();
  await client.query('next');
  await collect(client.receiveResponse());
  const messages = await getSessionMessages(resume, { sessionStore, dir: options.cwd });
  expect(JSON.stringify(messages)).toMatch(/first.*slow.*next/);
});

test.each(['on disk', 'in a store without leases'])(
  'a session %s is held against other processes, until its holder is killed',
  async (name) => {
    const { options, asked } = await setUp(keepers[name]());
    const resume = (await run({ prompt: 'first', options })).result.session_id;
    const store = options.sessionStore ? ', sessionStore: { async load() {}, async append() {} }' : '';
    const code = `require('claude-agent-native').query({ prompt: 'slow', options: {
      ...${JSON.stringify({ cwd: options.cwd, resume })}${store} } })`;
    const env = { ...options.env, TMPDIR: process.env.TMPDIR };
    const host = spawn(process.execPath, ['-e', code], { cwd: root, env, stdio: 'inherit' });
    onTestFinished(() => void host.kill('SIGKILL'));
    await asked;
    const next = (more?: Options) => run({ prompt: 'next', options: { ...options, resume, ...more } });
    await expect(next({ loadTimeoutMs: 200 })).rejects.toMatchObject({ errorClass: 'session_busy' });
    host.kill('SIGKILL');
    expect((await next()).text).toBe('re: next after first');
  },
);
