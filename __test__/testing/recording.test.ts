import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Options, query, run } from 'claude-agent-native';
import { type MockModel, type MockScript, mockModel } from 'claude-agent-native/testing';
import { expect, test } from 'vitest';
import { startModel } from '../support/agent.js';
import { type Files, tempProject } from '../support/project.js';
import { deferred } from '../support/prompts.js';
import { bash, delegate, read, write } from '../support/replies.js';

interface Job {
  prompt?: string;
  files?: Files;
  options?: Options;
}

const apiKey = 'the-upstream-key';
const newFile = () => join(tempProject(), 'recordings/run.json');
const cwdOf = ({ text }: { text: string }) => /Primary working directory: (.*)/.exec(text)![1]!;

/** Runs the job in a new folder, and closes the model. */
async function work(model: MockModel, { prompt = 'Go', files, options }: Job = {}) {
  const cwd = tempProject(files);
  const env = { ...model.env, ...options?.env };
  const allowedTools = ['Bash', 'Write', 'TaskStop'];
  const outcome = await run({ prompt, options: { allowedTools, ...options, cwd, env } }).catch(
    (error) => error,
  );
  await model.close();
  return { cwd, outcome };
}

async function record(script: MockScript, job?: Job) {
  const file = newFile();
  const upstream = await startModel(script);
  const model = await mockModel.record(file, { upstream: upstream.env.ANTHROPIC_BASE_URL, apiKey });
  return { file, upstream, ...(await work(model, job)), saved: readFileSync(file, 'utf8') };
}

test('a run with subagents and parallel calls replays in another folder, and records the same twice', async () => {
  const job: Job = {
    files: { 'a.txt': 'alpha', 'b.txt': 'beta', 'CLAUDE.md': 'Be brief.' },
    options: { systemPrompt: { type: 'preset', preset: 'claude_code' } },
  };
  const usage = { input_tokens: 100, output_tokens: 10 };
  const script: MockScript = {
    main: (request) =>
      [
        [
          { thinking: 'Split it up', usage },
          delegate('general-purpose', { prompt: 'a.txt' }),
          delegate('general-purpose', { prompt: 'b.txt' }),
          bash('pwd'),
        ],
        [{ usage }, write(join(cwdOf(request), 'out.txt'), 'one\ntwo')],
        { text: 'Both read', usage },
      ][request.turn]!,
    subagent: (request) => ({
      usage,
      ...(request.turn ? { text: request.toolResults[0]!.text } : read(join(cwdOf(request), request.prompt))),
    }),
  };
  const { file, saved, cwd, outcome } = await record(script, job);
  expect(saved).not.toContain(cwd);
  expect(saved).toContain(`"file_path": ${JSON.stringify(join('{{$cwd}}', 'out.txt'))}`);
  expect((await record(script, job)).saved).toBe(saved);

  const again = await work(await mockModel.replay(file), job);
  expect(again.outcome.text).toBe('Both read');
  expect(again.outcome.result.total_cost_usd).toBeCloseTo(outcome.result.total_cost_usd, 9);
  expect(readFileSync(join(again.cwd, 'out.txt'), 'utf8')).toBe('one\ntwo');
});

test("ids that the model repeats are this run's ids", async () => {
  const uuid = `node -p 'crypto.randomUUID()' | tee made`;
  const { file } = await record([
    [bash(uuid), bash('sleep 600', { run_in_background: true })],
    ({ toolResults: [made, task] }) => [
      bash(`echo ${made!.text} > repeated`),
      { tool: 'TaskStop', input: { task_id: /ID: (\w+)/.exec(task!.text)![1] } },
    ],
    'Stopped',
  ]);
  const model = await mockModel.replay(file);
  const { cwd } = await work(model);
  expect(readFileSync(join(cwd, 'repeated'), 'utf8')).toBe(readFileSync(join(cwd, 'made'), 'utf8'));
  expect(model.requests[2]!.toolResults).toMatchObject([{ isError: false }, { isError: false }]);
});

test('subagents with the same prompt may get their replies in either order', async () => {
  const ask = delegate('general-purpose');
  const { file, saved } = await record({ main: [[ask, ask], 'Done'], subagent: ['Heads', 'Tails'] });
  const { format, conversations } = JSON.parse(saved);
  const [main, first, second] = conversations;
  for (const order of [
    [main, first, second],
    [main, second, first],
  ]) {
    writeFileSync(file, JSON.stringify({ format, conversations: order }));
    expect((await work(await mockModel.replay(file))).outcome.text).toBe('Done');
  }
});

test('credentials reach the upstream, and not the file', async () => {
  const { saved, upstream } = await record([bash('cat keys'), `I saw ${apiKey}`], {
    files: { keys: `${apiKey} gateway-token sk-ant-api03-another` },
    options: { env: { ANTHROPIC_CUSTOM_HEADERS: 'X-Gateway-Auth: gateway-token' } },
  });
  expect(upstream.requests[0]!.headers).toMatchObject({
    'x-api-key': apiKey,
    'x-gateway-auth': 'gateway-token',
  });
  expect(saved).toContain('[redacted] [redacted] [redacted]');
  expect(saved).not.toMatch(/upstream-key|gateway-token|sk-ant|127\.0\.0\.1/);
});

test('a change that matters fails with a small diff', async () => {
  const lines = Array.from({ length: 200 }, (_, index) => `line ${index}`).join('\n');
  const job = { files: { data: lines, 'CLAUDE.md': 'Be brief.' }, options: { systemPrompt: 'You count.' } };
  const { file } = await record([bash('cat data'), 'Done'], job);
  const replay = async (change: Job, ignore?: RegExp[]) =>
    work(await mockModel.replay(file, { ignore }), { ...job, ...change });

  const changed = { files: { ...job.files, data: lines.replace('line 77', 'line seven') } };
  await expect(replay(changed)).rejects.toThrow(
    'exchanges[1] of the recording (- recorded, + now):\n- Bash result: line 77\n+ Bash result: line seven\nIf',
  );
  expect((await replay(changed, [/line (77|seven)/])).outcome.text).toBe('Done');
  await expect(replay({ prompt: 'Stop' })).rejects.toThrow(':\n- prompt: Go\n+ prompt: Stop\n');
  await expect(replay({ options: { systemPrompt: 'You guess.' } })).rejects.toThrow(
    '+ system prompt: You guess.',
  );
  await expect(replay({ files: { data: lines, 'CLAUDE.md': 'Ramble.' } })).rejects.toThrow(
    '+ instructions: Ramble.',
  );
  await expect(replay({ options: { ...job.options, maxTurns: 1 } })).rejects.toThrow(
    'no request came for conversations[0].exchanges[1]',
  );
});

test('errors, stop reasons and raw blocks are kept', async () => {
  const limited = { error: { status: 429, message: 'Slow down', headers: { 'retry-after': '0' } } };
  const broken = [{ text: 'Half' }, { error: { status: 529, message: 'Busy' } }];
  const block = { type: 'redacted_thinking', data: 'opaque' };
  const job = { options: { env: { CLAUDE_CODE_MAX_RETRIES: '2' } } };
  const cut = [{ block }, { text: 'Cut' }, { stopReason: 'max_tokens' as const }];
  const { file, saved, outcome } = await record([limited, cut, broken, 'Whole'], job);
  const replies = JSON.parse(saved).conversations[0].exchanges.map(({ reply }: any) => reply);
  expect(replies.slice(0, 3)).toMatchObject([[limited], cut, broken]);
  expect(String((await work(await mockModel.replay(file), job)).outcome.text)).toBe(String(outcome.text));
});

test('a reply that was interrupted waits to be interrupted again', async () => {
  async function interrupt(model: MockModel) {
    const agent = query({ prompt: 'Go', options: { env: model.env, cwd: tempProject() } });
    for await (const { type } of agent) if (type === 'assistant') break;
    const hungUp = deferred();
    const { signal } = model.requests[0]!;
    signal.addEventListener('abort', () => hungUp.resolve());
    if (!signal.aborted) await hungUp.promise;
    await model.close();
  }
  const file = newFile();
  const upstream = await startModel([['Wait', { delayMs: Infinity }]]);
  await interrupt(await mockModel.record(file, { upstream: upstream.env.ANTHROPIC_BASE_URL }));
  expect(JSON.parse(readFileSync(file, 'utf8')).conversations[0].exchanges).toMatchObject([
    { reply: [{ text: 'Wait' }], interrupted: true },
  ]);
  await interrupt(await mockModel.replay(file));
});

test('an upstream that hangs up fails close, and nothing is saved', async () => {
  const file = newFile();
  const upstream: MockModel = await mockModel(() => (void upstream.close(), { delayMs: Infinity }));
  const model = await mockModel.record(file, { upstream: upstream.env.ANTHROPIC_BASE_URL });
  await expect(work(model)).rejects.toThrow('cannot reach http://127.0.0.1');
  expect(existsSync(file)).toBe(false);
});

test('a file with a BOM and CRLF plays, and a bad one is refused with the cause', async () => {
  const { file, saved } = await record(['Two\nlines']);
  writeFileSync(file, `\uFEFF${saved.replaceAll('\n', '\r\n')}`);
  expect((await work(await mockModel.replay(file))).outcome.text).toBe('Two\nlines');

  await expect(mockModel.replay(`${file}.missing`)).rejects.toThrow(/ENOENT.*mockModel\.record/);
  for (const [text, cause] of [
    ['{', 'JSON'],
    ['[]', 'not a recording of format 1'],
    [saved.replace('"text"', '"txet"'), 'exchanges[0] has an unknown field "txet"'],
  ] as const) {
    writeFileSync(file, text);
    await expect(mockModel.replay(file)).rejects.toThrow(cause);
  }
  await expect(mockModel.record(file, { upstream: 'localhost' })).rejects.toThrow('upstream must be');
});
