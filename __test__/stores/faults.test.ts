// options.sessionStore with stores and CLIs that misbehave, and queries that end before their spawn.
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  AbortError,
  InMemorySessionStore,
  type Options,
  query,
  recoverUnsavedEntries,
  startup,
} from 'claude-agent-native';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { collect } from '../support/agent.js';
import { fakeCli, type FakeScript } from '../support/fake-cli.js';
import { tempProject } from '../support/project.js';
import { deferred, promptStream, userMessage } from '../support/prompts.js';
import { KEY, prompt, title } from '../support/stores.js';

const resume = KEY.sessionId;
const never = () => new Promise<never>(() => {});
const storeOf = (methods: object) => ({ append: vi.fn(), load: async () => [prompt('p')], ...methods });

let temp: string;
const leftovers = () => readdirSync(temp, { recursive: true }).filter((name) => name !== 'sdk');
let warnings: () => unknown[];

beforeEach(() => {
  temp = tempProject();
  vi.stubEnv('TMPDIR', temp);
  const emitWarning = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  warnings = () => emitWarning.mock.calls.map(([, options]: any[]) => options.code);
  return () => {
    vi.useRealTimers();
    vi.unstubAllEnvs();
    emitWarning.mockRestore();
  };
});

/** The script gets `cli.mirror(entries, path)`. */
function optionsFor(script: FakeScript, options: Options): Options {
  const withMirror = `(cli) => (${script})(Object.assign(cli, { mirror: (entries, path = 'projects/project/${resume}.jsonl') =>
    cli.send({ type: 'transcript_mirror', filePath: process.env.CLAUDE_CONFIG_DIR + '/' + path, entries }) }))`;
  const cli = fakeCli(withMirror as never);
  const env = {
    ...cli.env,
    HOME: temp,
    CLAUDE_CONFIG_DIR: temp,
    CLAUDE_CODE_PROJECT_DIR_NAME: KEY.projectKey,
  };
  return { ...cli, env, ...options };
}

function start(script: FakeScript, options: Options, input: Parameters<typeof query>[0]['prompt'] = 'Go') {
  const running = query({ prompt: input, options: optionsFor(script, options) });
  onTestFinished(async () => void (await running.return()));
  return running;
}

const tellArgs: FakeScript = async (cli) => {
  await cli.begin();
  await cli.result({ args: process.argv.filter((arg) => /^--(resume|continue)/.test(arg)) });
};

describe('mirroring', () => {
  const twoTurns: FakeScript = async (cli) => {
    await cli.begin();
    await cli.mirror([{ type: 'a' }]);
    await cli.mirror(
      [{ type: 'b' }],
      'projects/p/11111111-1111-4111-8111-111111111111/subagents/agent-1.jsonl',
    );
    await cli.mirror([{ type: 'c' }]);
    await cli.result();
    await cli.note();
    await cli.mirror([{ type: 'd' }]);
    await cli.result();
    await cli.note();
    await cli.mirror([{ type: 'e' }]);
  };

  test.each(['batched', 'eager'] as const)(
    '%s appends go one at a time, and a result waits for all before it',
    async (sessionStoreFlush) => {
      const [log, keys] = [[] as string[], [] as object[]];
      let running = 0;
      const append = async (key: object, entries: any[]) => {
        expect(running++).toBe(0);
        await sleep(entries[0].type === 'a' ? 100 : 20);
        log.push(...entries.map((entry) => entry.type));
        keys.push(key);
        running--;
      };
      for await (const { type } of start(twoTurns, { sessionStore: storeOf({ append }), sessionStoreFlush }))
        log.push(`<${type}>`);
      const order = (...wanted: string[]) => log.filter((item) => wanted.includes(item)).join('');
      expect(order('a', 'c', 'd', 'e')).toBe('acde');
      expect(order('<result>', '<note>')).toBe('<result><note><result><note>');
      expect(order('a', 'b', 'c', '<result>')).toMatch(/^a(bc|cb)<result>/);
      expect(order('d', '<result>')).toMatch(/d.*<result>$/);
      expect(keys).toContainEqual({ projectKey: 'p', sessionId: resume, subpath: 'subagents/agent-1' });
    },
  );

  test('entries that come while an append is under way go in one more', async () => {
    const [called, unstuck] = [deferred(), deferred()];
    const append = vi.fn(() => (called.resolve(), unstuck.promise));
    const script: FakeScript = async (cli) => {
      await cli.begin();
      await cli.mirror([{}]);
      await cli.answer(await cli.read('set_model'));
      for (let n = 0; n < 40; n++) await cli.mirror([{}]);
      await cli.note();
      await cli.result();
    };
    const input = promptStream();
    input.send('Go');
    const running = start(script, { sessionStore: storeOf({ append }) }, input.prompt);
    await called.promise;
    await running.setModel('m');
    await running.next();
    unstuck.resolve();
    await collect(running);
    expect(append.mock.calls.map(([, entries]: any[]) => entries.length)).toEqual([1, 40]);
  });

  test('a batch goes early past 500 entries', async () => {
    const sessionStore = storeOf({});
    const script: FakeScript = async (cli) => {
      await cli.begin();
      for (const length of [500, 1, 1]) await cli.mirror(Array.from({ length }, () => ({})));
      await cli.result();
    };
    await collect(start(script, { sessionStore, sessionStoreFlush: 'batched' }));
    expect(sessionStore.append.mock.calls.map(([, entries]) => entries.length)).toEqual([501, 1]);
  });

  test('a stuck store holds the CLI back, and loses nothing', async () => {
    const unstuck = deferred();
    let [stored, sent] = [0, 0];
    const append = async (_: unknown, entries: unknown[]) =>
      void (await unstuck.promise, (stored += entries.length));
    const script: FakeScript = async (cli) => {
      await cli.begin();
      for (let n = 0; n < 100; n++) await cli.mirror([{ text: 'x'.repeat(1 << 20) }]).then(() => cli.note());
      await cli.result();
    };
    const reading = (async () => {
      for await (const message of start(script, { sessionStore: storeOf({ append }) }))
        sent += +(message.type !== 'result');
    })();
    await expect.poll(() => sent, { timeout: 40_000 }).toBeGreaterThan(60);
    await sleep(500);
    expect(sent).toBeLessThan(70);
    unstuck.resolve();
    await reading;
    expect([sent, stored]).toEqual([100, 100]);
  });

  test('close() keeps the entries that an answer has overtaken', async () => {
    const unstuck = deferred();
    let stored = 0;
    const append = async (_: unknown, entries: unknown[]) =>
      void (await unstuck.promise, (stored += entries.length));
    const script: FakeScript = async (cli) => {
      await cli.handshake();
      const request = await cli.read('set_model');
      for (let n = 0; n < 70; n++) await cli.mirror([{ text: 'x'.repeat(1 << 20) }]).then(() => cli.note());
      await cli.answer(request);
      await cli.hang();
    };
    const running = start(script, { sessionStore: storeOf({ append }) });
    await running.setModel('m');
    running.close();
    unstuck.resolve();
    await running.exited;
    expect(stored).toBe(70);
  });

  test('an append that fails once, even by throwing, is made again', async () => {
    const append = vi.fn().mockImplementationOnce(() => {
      throw new Error('once');
    });
    expect(await collect(start(twoTurns, { sessionStore: storeOf({ append }) }))).toHaveLength(4);
    expect(append.mock.calls[1][1]).toBe(append.mock.calls[0][1]);
  });

  test('a hung store fails the query after a minute, with no retry and no result', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const append = vi.fn(never);
    // A prompt stream is released when the process is gone.
    const gone = deferred();
    const next = vi.fn<any>(never).mockResolvedValueOnce({ value: userMessage('Go') });
    const input = { [Symbol.asyncIterator]: () => ({ next, return: gone.resolve }) };
    const running = start(twoTurns, { sessionStore: storeOf({ append }) }, input as never);
    await gone.promise;
    await vi.advanceTimersByTimeAsync(60_000);
    const error = await running.next().catch((thrown) => thrown);
    expect(error).toMatchObject({
      errorClass: 'save_failed',
      message: expect.stringMatching('did not answer'),
    });
    expect(append).toHaveBeenCalledOnce();

    const store = new InMemorySessionStore();
    await recoverUnsavedEntries(error.unsavedPath, store);
    expect(store.getEntries(KEY).map(({ type }) => type)).toEqual(['a', 'c', 'd', 'e']);
    expect(await store.listSubkeys({ projectKey: 'p', sessionId: resume })).toHaveLength(1);
  });

  test.each(['abort', 'close'])(
    'after %s, `exited` waits for the store, whose failure is a warning and still withholds the result',
    async (how) => {
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
      const abortController = new AbortController();
      const append = vi.fn().mockRejectedValue(new Error('down'));
      const script: FakeScript = async (cli) => {
        await cli.begin();
        await cli.mirror([{}]);
        await cli.result();
        await cli.answer(await cli.read('set_model'));
      };
      const input = promptStream();
      input.send('Go');
      const running = start(script, { sessionStore: storeOf({ append }), abortController }, input.prompt);
      while (append.mock.calls.length === 0) await sleep(5);
      await running.setModel('m');
      if (how === 'close') running.close();
      else abortController.abort();
      if (how === 'abort') await expect(collect(running)).rejects.toThrow(AbortError);
      expect(await Promise.race([running.exited, sleep(50, 'waiting')])).toBe('waiting');
      await vi.advanceTimersByTimeAsync(60_000);
      await running.exited;
      expect([warnings(), await collect(running)]).toEqual([['CLAUDE_SDK_MIRROR_ERROR'], []]);
      expect(leftovers()).toEqual([expect.stringMatching(/^sdk.unsaved-/)]);
    },
  );

  test('what a crashed CLI sent is stored before the loop throws', async () => {
    const sessionStore = new InMemorySessionStore();
    const script: FakeScript = async (cli) => (await cli.begin(), await cli.mirror([{ type: 'a' }]), 3);
    await expect(collect(start(script, { sessionStore }))).rejects.toMatchObject({ exitCode: 3 });
    expect(sessionStore.getEntries(KEY)).toEqual([{ type: 'a' }]);
  });

  test('files that are no transcripts are left out, with one warning', async () => {
    const sessionStore = storeOf({});
    const script: FakeScript = async (cli) => {
      await cli.begin();
      for (const path of ['../projects/p/s.jsonl', 'projects/s.jsonl', 'projects/p/s.json'])
        await cli.mirror([{}], path);
      await cli.send({ type: 'transcript_mirror' });
      await cli.mirror(null);
      await cli.result();
    };
    expect(await collect(start(script, { sessionStore }))).toHaveLength(1);
    expect([sessionStore.append.mock.calls, warnings()]).toEqual([[], ['CLAUDE_SDK_MIRROR_PATH']]);
  });
});

describe('before the spawn', () => {
  test('a wrong option still throws at once, and a doubtful one warns once', async () => {
    const load = vi.fn(async () => [prompt('p')]);
    const options = { sessionStore: storeOf({ load }), resume };
    expect(() => start(tellArgs, { ...options, maxTurns: 'x' as never })).toThrow('maxTurns');
    expect(load).not.toHaveBeenCalled();
    await collect(start(tellArgs, { ...options, misspelt: 1 } as Options));
    expect(warnings()).toEqual(['CLAUDE_SDK_UNKNOWN_OPTION']);
  });

  test('prompts and requests wait, and then go in order', async () => {
    const [loaded, input] = [deferred<unknown>(), promptStream()];
    const script: FakeScript = async (cli) => {
      await cli.handshake();
      const seen = [];
      for (
        let frame;
        (frame = await cli.read());
        seen.push(frame.request?.subtype ?? frame.message.content)
      ) {
        if (frame.request) await cli.answer(frame);
      }
      await cli.result({ seen });
    };
    const running = start(
      script,
      { sessionStore: storeOf({ load: () => loaded.promise }), resume },
      input.prompt,
    );
    const answered = running.setModel('m');
    for (const text of ['one', 'two']) input.send(text);
    input.end();
    await sleep(20);
    expect(running.pid).toBeUndefined();
    loaded.resolve([prompt('p')]);
    await answered;
    expect(running.pid).toBeTypeOf('number');
    expect(await collect(running)).toMatchObject([{ seen: ['set_model', 'one', 'two'] }]);
    expect(leftovers()).toEqual([]);
  });

  test.each(['load', 'listSubkeys'])('close() and abort do not wait for a hung %s', async (method) => {
    for (const aborts of [false, true]) {
      const [spawnClaudeCodeProcess, abortController, hang] = [vi.fn(), new AbortController(), vi.fn(never)];
      const sessionStore = storeOf({ [method]: hang });
      const running = start(tellArgs, { sessionStore, resume, abortController, spawnClaudeCodeProcess });
      const outcomes = Promise.allSettled([collect(running), running.setModel('m')]);
      await expect.poll(() => hang).toHaveBeenCalled();
      if (aborts) abortController.abort();
      else running.close();
      const ending = aborts ? { reason: expect.any(AbortError) } : { value: [] };
      expect(await outcomes).toMatchObject([ending, { status: 'rejected' }]);
      expect(await running.exited).toEqual({ exitCode: null, signal: null });
      expect(spawnClaudeCodeProcess).not.toHaveBeenCalled();
    }
  });

  test('a close() while the folder is being written leaves no folder and starts nothing', async () => {
    const spawnClaudeCodeProcess = vi.fn();
    const entry = { toJSON: () => (running.close(), {}) };
    const running = start(tellArgs, {
      sessionStore: storeOf({ load: async () => [entry] }),
      resume,
      spawnClaudeCodeProcess,
    });
    await running.exited;
    expect([leftovers(), spawnClaudeCodeProcess.mock.calls]).toEqual([[], []]);
  });

  const down = new Error('down');
  test.each<[string, object, Options, string | Error]>([
    ['load rejects', { load: () => Promise.reject(down) }, {}, down],
    [
      'load hangs',
      { load: never },
      { loadTimeoutMs: 20 },
      `SessionStore.load() timed out after 20ms for session ${resume}`,
    ],
    ['load gives text', { load: async () => '[]' }, {}, 'must return an array of entries or null'],
    [
      'listSubkeys hangs',
      { listSubkeys: never },
      { loadTimeoutMs: 20 },
      'SessionStore.listSubkeys() timed out',
    ],
    [
      'listSessions hangs',
      { listSessions: never },
      { loadTimeoutMs: 20, resume: undefined, continue: true },
      'listSessions() timed out',
    ],
    ['resume is a path', {}, { resume: '/old/session.jsonl' }, 'not a path'],
    ['the spawner throws', {}, { spawnClaudeCodeProcess: vi.fn().mockThrow(down) }, down],
    ['the folder is gone', {}, { cwd: '/no/such/folder' }, '/no/such/folder'],
  ])('when %s, query() and startup() fail and leave nothing', async (_, methods, others, error) => {
    const options = { sessionStore: storeOf(methods), resume, ...others };
    const running = start(tellArgs, options);
    await expect(running.initializationResult()).rejects.toThrow(error);
    await expect(collect(running)).rejects.toThrow(error);
    await running.exited;
    expect(leftovers()).toEqual([]);
    await expect(startup({ options: optionsFor(tellArgs, options) })).rejects.toThrow(error);
    await expect.poll(leftovers).toEqual([]);
  });

  test('continue takes the latest real conversation', async () => {
    const sessionStore = new InMemorySessionStore();
    await sessionStore.append({ ...KEY, sessionId: randomUUID() }, [prompt('older')]);
    await sessionStore.append(KEY, [prompt('this')]);
    await sessionStore.append({ ...KEY, sessionId: randomUUID() }, [prompt('side', { isSidechain: true })]);
    await sessionStore.append({ ...KEY, sessionId: randomUUID() }, [title('only a title')]);
    await sessionStore.append({ ...KEY, sessionId: 'no-uuid' }, [prompt('p')]);
    expect(await collect(start(tellArgs, { sessionStore, continue: true }))).toMatchObject([
      { args: [expect.stringMatching(`^--resume=.*${resume}.jsonl$`)] },
    ]);
  });

  test.each([resume, 'a title'])('resuming "%s", which the store lacks, is left to the CLI', async (name) => {
    const messages = await collect(
      start(tellArgs, { sessionStore: new InMemorySessionStore(), resume: name }),
    );
    expect(messages).toMatchObject([{ args: [`--resume=${name}`] }]);
  });

  test("a subpath that leads out of the session's folder is left out, with a warning", async () => {
    const sessionStore = storeOf({
      listSubkeys: async () => ['../../../../../out', `${temp}/out`, 'subagents/agent-a'],
    });
    await collect(start(tellArgs, { sessionStore, resume }));
    expect([leftovers(), warnings()]).toEqual([[], Array(2).fill('CLAUDE_SDK_UNSAFE_SUBPATH')]);
  });
});
