import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  ClaudeSDKClient,
  type Options,
  query,
  run,
  startup,
  toolGuard,
  type ToolVerdict,
} from 'claude-agent-native';
import { expect, test } from 'vitest';
import { collect, ofType, startModel } from '../support/agent.js';
import { tempProject, writeFiles } from '../support/project.js';
import { bash, toolResults } from '../support/replies.js';

async function* noPrompt() {}

const deciding = (verdict?: ToolVerdict<'Bash'>): Options => ({
  hooks: { PreToolUse: [toolGuard({ Bash: () => verdict })] },
});

/** A session whose call of `touch ran` is deferred, and the options that resume it. */
async function deferredSession(script = [bash('touch ran'), 'Done', 'Next']) {
  const model = await startModel(script);
  const base = { env: model.env, cwd: tempProject(), allowedTools: ['Bash'] };
  const error = await run({
    prompt: 'Go',
    options: { ...base, ...deciding({ defer: 'Ask a person' }) },
  }).catch((it) => it);
  expect(error).toMatchObject({
    name: 'ResultError',
    errorClass: 'tool_deferred',
    deferredToolUse: { name: 'Bash', input: { command: expect.stringContaining('touch ran') } },
  });
  const hasRun = () => existsSync(join(base.cwd, 'ran'));
  expect(hasRun()).toBe(false);
  return { model, hasRun, resuming: { ...base, resume: error.sessionId as string } };
}

test('a resume with no prompt decides the call: again deferred, and then allowed', async () => {
  const { resuming, hasRun } = await deferredSession();
  const again = await collect(
    query({ prompt: noPrompt(), options: { ...resuming, ...deciding({ defer: 'Not yet' }) } }),
  );
  expect([ofType(again, 'result')[0]!.stop_reason, hasRun()]).toEqual(['tool_deferred', false]);
  const { text } = await run({ prompt: noPrompt(), options: { ...resuming, ...deciding() } });
  expect([text, hasRun()]).toEqual(['Done', true]);
});

test('a denial on resume reaches the model', async () => {
  const { resuming, hasRun, model } = await deferredSession();
  await run({ prompt: noPrompt(), options: { ...resuming, ...deciding({ deny: 'A person said no' }) } });
  expect(toolResults(model.requests).at(-1)!.text).toContain('A person said no');
  expect(hasRun()).toBe(false);
});

test('canUseTool can decide it, after startup() too', async () => {
  const { resuming, hasRun } = await deferredSession();
  const canUseTool = async () => ({ behavior: 'allow' as const });
  const warm = await startup({
    options: { ...resuming, ...deciding({ ask: 'Now?' }), allowedTools: [], canUseTool },
  });
  expect(ofType(await collect(warm.query(noPrompt())), 'result')).toMatchObject([{ result: 'Done' }]);
  expect(hasRun()).toBe(true);
});

test.for(['reads', 'skips'])(
  'a client that %s the resumed turn gets the answer to its next prompt',
  async (kind) => {
    const { resuming, hasRun } = await deferredSession();
    await using client = new ClaudeSDKClient({ ...resuming, ...deciding() });
    await client.connect();
    if (kind === 'reads')
      expect((await collect(client.receiveResponse())).at(-1)).toMatchObject({ result: 'Done' });
    await client.query('And then?');
    expect((await collect(client.receiveResponse())).at(-1)).toMatchObject({ result: 'Next' });
    expect(hasRun()).toBe(true);
  },
);

test('it does not run if a guard has been lost in the meantime', async () => {
  const { resuming, hasRun } = await deferredSession();
  writeFiles(resuming.cwd, { '.claude/settings.json': '{"permissions":{"deny":["Bash"],}}' });
  const resumed = run({ prompt: noPrompt(), options: { ...resuming, ...deciding() } });
  await expect(resumed).rejects.toMatchObject({ errorClass: 'guard_not_in_force' });
  expect(hasRun()).toBe(false);
});

test('a prompt that comes with the resume gets a second turn, which still has its callbacks', async () => {
  const { resuming } = await deferredSession([
    bash('sleep 1.5; touch ran'),
    'Done',
    bash('touch next'),
    'Next',
  ]);
  const messages = await collect(query({ prompt: 'And then?', options: { ...resuming, ...deciding() } }));
  expect(ofType(messages, 'result').at(-1)).toMatchObject({ result: 'Next' });
  expect(existsSync(join(resuming.cwd, 'next'))).toBe(true);
});
