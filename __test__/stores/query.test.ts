// options.sessionStore, on the real CLI.
import { AsyncLocalStorage } from 'node:async_hooks';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  getSessionMessages,
  InMemorySessionStore,
  type Options,
  prewarm,
  query,
  type SessionStore,
  type SpawnOptions,
  startup,
} from 'claude-agent-native';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  collect,
  officialSdk,
  ofSubtype,
  ofType,
  readTurn,
  runAgent,
  type Sdk,
  sdk,
  startAgent,
  startModel,
} from '../support/agent.js';
import { root } from '../support/examples.js';
import { tempProject, writeFiles } from '../support/project.js';
import { deferred } from '../support/prompts.js';
import { SUBAGENT_SCRIPT } from '../support/stores.js';

/** A spawner that notes the transcript that the CLI is told to resume, and what lay beside it then. */
function watchedSpawner() {
  const spawns: { folder: string; mode: number; files: string[] }[] = [];
  const spawnClaudeCodeProcess = ({ command, args, cwd, env }: SpawnOptions) => {
    const path = args.find((arg) => arg.startsWith('--resume='))?.slice('--resume='.length);
    if (path) {
      // The official SDK names the session, and moves the whole config folder instead.
      const root = path.endsWith('.jsonl') ? join(path, '../../..') : env.CLAUDE_CONFIG_DIR!;
      const files = readdirSync(join(root, 'projects'), { recursive: true }) as string[];
      spawns.push({ folder: dirname(root), mode: statSync(dirname(root)).mode & 0o777, files: files.sort() });
    }
    return spawn(command, args, { cwd, env });
  };
  return { spawns, spawnClaudeCodeProcess };
}

/** A conversation that is in a store, and on no disk that a later query sees. */
async function storedConversation() {
  const sessionStore = new InMemorySessionStore();
  const { cwd, result } = await runAgent({
    script: ['Noted.'],
    prompt: 'Order 4711',
    options: { sessionStore },
  });
  return { sessionStore, cwd, resume: result.session_id };
}

const projectKeyOf = (cwd: string) => cwd.replace(/[^a-zA-Z0-9]/g, '-');

/** For each transcript, the types of its messages in order, and which other types it has. */
async function contentsOf(store: InMemorySessionStore, cwd: string) {
  const [projectKey, contents] = [projectKeyOf(cwd), [] as object[]];
  for (const { sessionId } of await store.listSessions(projectKey)) {
    for (const subpath of [undefined, ...(await store.listSubkeys({ projectKey, sessionId }))]) {
      const types = store.getEntries({ projectKey, sessionId, subpath }).map((entry) => entry.type);
      const others = ['agent_metadata', 'cost-state'].filter((type) => types.includes(type));
      contents.push({ subpath, others, messages: types.filter((type) => /^(user|assistant)$/.test(type)) });
    }
  }
  return contents;
}

const textsIn = async (sessionStore: SessionStore, id: string, dir: string) =>
  (await getSessionMessages(id, { sessionStore, dir })).map(
    ({ message }: any) => message.content[0].text ?? message.content,
  );

test('a store and the CLI see what they see with the official SDK, from the first turn to a fork', async () => {
  async function observe(sdk: Sdk, cwd: string) {
    const store = new InMemorySessionStore();
    const spies = (['load', 'listSessions', 'listSubkeys'] as const).map((name) => vi.spyOn(store, name));
    const { spawns, spawnClaudeCodeProcess } = watchedSpawner();
    const common = { sessionStore: store, cwd, spawnClaudeCodeProcess };
    const first = await runAgent({ sdk, script: SUBAGENT_SCRIPT, options: { ...common, continue: true } });
    const resume = first.result.session_id;
    const homeFiles = { '.claude/settings.json': { permissions: { deny: ['Bash'] } } };
    const later = [];
    for (const options of [{ resume }, { continue: true, forkSession: true }]) {
      const { requests, result } = await runAgent({
        sdk,
        script: ['More.'],
        homeFiles,
        options: { ...common, ...options },
      });
      const [{ turn, tools }] = requests.filter((request) => request.kind === 'main');
      later.push({
        turn,
        hasBash: tools.includes('Bash'),
        isSame: result.session_id === resume,
      });
    }
    const seen = {
      later,
      reads: spies.map((spy) => [...spy.mock.calls]),
      // Batches depend on the CLI's timing, so appends are compared by what they add up to.
      stored: await contentsOf(store, cwd),
      files: spawns.map(({ files }) => files),
    };
    return JSON.parse(
      JSON.stringify(seen)
        .replaceAll(resume, 'ID')
        .replace(/agent-\w+/g, 'AGENT'),
    );
  }
  const cwd = tempProject();
  const seen = await observe(sdk, cwd);
  expect(seen).toEqual(await observe(await officialSdk(), cwd));
  expect(seen.later).toEqual([
    { turn: 2, hasBash: false, isSame: true },
    { turn: 3, hasBash: false, isSame: false },
  ]);
  expect(seen.files[0]).toContainEqual(expect.stringMatching(/ID.subagents.AGENT\.meta\.json$/));
});

test('a slow store has the turn by its result, and all by the end, in the async context of the caller', async () => {
  const [store, context, seen] = [new InMemorySessionStore(), new AsyncLocalStorage(), new Set()];
  const append: SessionStore['append'] = async (key, entries) => {
    seen.add(context.getStore());
    await sleep(200);
    await store.append(key, entries);
  };
  const options = { sessionStore: { append, load: vi.fn() } };
  const { query, cwd } = await context.run('request', () => startAgent({ script: ['Hi.'], options }));
  const id = (await readTurn(query))[0].session_id!;
  expect(await textsIn(store, id, cwd)).toEqual(['Go', 'Hi.']);
  await collect(query);
  expect(store.getEntries({ projectKey: projectKeyOf(cwd), sessionId: id }).at(-1)?.type).toBe('cost-state');
  expect([...seen]).toEqual(['request']);
});

test.each(['close', 'abort'])(
  'a resumed turn that is ended by %s is saved, and its folder removed',
  async (how) => {
    const options = await storedConversation();
    const [asked, abortController] = [deferred(), new AbortController()];
    const { spawns, spawnClaudeCodeProcess } = watchedSpawner();
    const script = () => (asked.resolve(), { delayMs: Infinity });
    const { query } = await startAgent({
      script,
      options: { ...options, abortController, spawnClaudeCodeProcess },
    });
    await asked.promise;
    if (how === 'close') query.close();
    else abortController.abort();
    await query.exited;
    expect((await textsIn(options.sessionStore, options.resume, options.cwd)).slice(0, 3)).toEqual([
      'Order 4711',
      'Noted.',
      'Go',
    ]);
    expect(existsSync(spawns[0].folder)).toBe(false);
    if (process.platform !== 'win32') expect(spawns[0].mode).toBe(0o700);
  },
);

test("a resumed session has the user's login, instructions, memory and deny rules, and leaves no transcript", async () => {
  const options = await storedConversation();
  const login = { accessToken: 'dummy-token', expiresAt: Date.now() + 864e5, scopes: ['user:inference'] };
  const homeFiles = {
    '.claude/.credentials.json': { claudeAiOauth: login },
    '.claude/agents/auditor.md': '---\nname: auditor\ndescription: Audits\n---\nAudit.',
    '.claude/CLAUDE.md': 'Speak of pelicans.',
    [`.claude/projects/${projectKeyOf(options.cwd)}/memory/MEMORY.md`]: 'The user keeps bees.',
    '.claude/settings.json': { permissions: { deny: ['Bash'] } },
  };
  const env = { ANTHROPIC_API_KEY: undefined };
  const { requests, messages, model } = await runAgent({
    script: ['Yes.'],
    homeFiles,
    options: { ...options, env },
  });
  const [request] = requests.filter(({ kind }) => kind === 'main');
  expect(request.headers.authorization).toBe('Bearer dummy-token');
  expect(request.text).toMatch('pelicans');
  expect(request.text).toMatch('keeps bees');
  expect(request.tools).not.toContain('Bash');
  expect(ofSubtype(messages, 'init')[0].agents).toContain('auditor');
  expect(await textsIn(options.sessionStore, options.resume, options.cwd)).toHaveLength(4);
  const files = readdirSync(model.env.CLAUDE_CONFIG_DIR, { recursive: true });
  expect(files).not.toContainEqual(expect.stringMatching(/\.jsonl$/));
});

test.each(['id', 'title'])(
  'a local session that is resumed by %s keeps its beginning in the store',
  async (by) => {
    const [model, cwd, sessionStore] = [
      await startModel(['One.', 'Two.']),
      tempProject(),
      new InMemorySessionStore(),
    ];
    const turn = (prompt: string, options?: Options) =>
      collect(query({ prompt, options: { cwd, env: model.env, ...options } }));
    const resume = (await turn('First', { title: 'Bees' }))[0].session_id!;
    await turn('Second', { resume: by === 'id' ? resume : 'bees', sessionStore });
    expect(await textsIn(sessionStore, resume, cwd)).toEqual(['First', 'One.', 'Second', 'Two.']);
  },
);

test.each<[string, Options['env'], boolean]>([
  ['a'.repeat(64), {}, true],
  ['a'.repeat(65), {}, false],
  ['Com1', {}, false],
  ['a.b', {}, false],
  ['shop', { CLAUDE_CONFIG_DIR: undefined }, false],
  ['shop', { CLAUDE_CONFIG_DIR: 'relative' }, true],
])(
  'a session is loaded by the key that it was saved under, with the project name %s and %o',
  async (name, more, isUsed) => {
    const [sessionStore, cwd] = [new InMemorySessionStore(), tempProject()];
    const options = { sessionStore, cwd, env: { CLAUDE_CODE_PROJECT_DIR_NAME: name, ...more } };
    await runAgent({ script: ['One.'], options });
    const { requests } = await runAgent({ script: ['Two.'], options: { ...options, continue: true } });
    expect(requests.at(-1)!.turn).toBe(1);
    expect(await sessionStore.listSessions(isUsed ? name : projectKeyOf(cwd))).toHaveLength(1);
  },
);

test.skipIf(process.platform === 'win32')(
  'links to the config and temporary folders change nothing',
  async () => {
    const [sessionStore, cwd, links] = [new InMemorySessionStore(), tempProject(), tempProject()];
    for (const name of ['config', 'temp']) symlinkSync(tempProject(), join(links, name));
    const options = { sessionStore, cwd, continue: true, env: { CLAUDE_CONFIG_DIR: join(links, 'config') } };
    await runAgent({ script: ['One.'], options });
    vi.stubEnv('TMPDIR', join(links, 'temp'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const { result } = await runAgent({ script: ['Two.'], options });
    expect(await textsIn(sessionStore, result.session_id, cwd)).toEqual(['Go', 'One.', 'Go', 'Two.']);
  },
);

test('a subagent from an earlier turn goes on where it stopped, on another machine', async () => {
  const options = { sessionStore: new InMemorySessionStore(), cwd: tempProject(), continue: true };
  const { requests: earlier } = await runAgent({ script: SUBAGENT_SCRIPT, options });
  const to = earlier.find(({ kind }) => kind === 'subagent')!.agentId;
  const call = { tool: 'SendMessage', input: { to, summary: 'Again', message: 'Count again' } };
  let asked = 0;
  const { requests } = await runAgent({
    script: { main: () => (asked++ === 0 ? call : 'Done.'), subagent: ['Still 12.'] },
    options,
  });
  expect(requests.find(({ kind }) => kind === 'subagent')?.text).toMatch('There are 12.');
});

test('prewarm() mirrors under the claimed folder, and startup() resumes from there', async () => {
  const [cwd, sessionStore] = [tempProject(), new InMemorySessionStore()];
  const spare = await prewarm({ options: { env: (await startModel(['One.'])).env, sessionStore } });
  onTestFinished(() => spare[Symbol.asyncDispose]());
  const [{ session_id }] = ofType(
    await collect(spare.claim({ prompt: 'First', options: { cwd } })),
    'result',
  );

  const model = await startModel(['Two.']);
  const warm = await startup({ options: { cwd, env: model.env, sessionStore, continue: true } });
  await collect(warm.query('Second'));
  expect(await textsIn(sessionStore, session_id, cwd)).toEqual(['First', 'One.', 'Second', 'Two.']);
});

test.skipIf(process.platform === 'win32')('the temporary folder goes when the host is killed', async () => {
  const { sessionStore, cwd, resume } = await storedConversation();
  const entries = sessionStore.getEntries({ projectKey: projectKeyOf(cwd), sessionId: resume });
  const [asked, temp] = [deferred(), tempProject()];
  const model = await startModel(() => (asked.resolve(), { delayMs: Infinity }));
  writeFiles(cwd, { 'entries.json': entries });
  const code = `
    const load = async () => require(${JSON.stringify(join(cwd, 'entries.json'))});
    const options = { ...${JSON.stringify({ cwd, resume })}, sessionStore: { load, async append() {} } };
    require('claude-agent-native').query({ prompt: 'Go', options });`;
  const host = spawn(process.execPath, ['-e', code], {
    cwd: root,
    env: { ...model.env, TMPDIR: temp },
    stdio: 'inherit',
  });
  onTestFinished(() => void host.kill('SIGKILL'));
  await asked.promise;
  const folders = () => readdirSync(temp).filter((name) => name.startsWith('claude-agent-'));
  expect(folders()).toHaveLength(1);
  host.kill('SIGKILL');
  await once(host, 'exit');
  await expect.poll(folders, { timeout: 20_000 }).toEqual([]);
});
