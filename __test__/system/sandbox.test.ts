import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type CanUseTool, ResultError } from 'claude-agent-native';
import { beforeAll, expect, test } from 'vitest';
import { runAgent, runFailingAgent } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { userMessage } from '../support/prompts.js';
import { bash, toolResults } from '../support/replies.js';

beforeAll(() => {
  if (process.platform !== 'linux') return;
  // Each throws if its package is missing.
  execFileSync('bwrap', ['--version']);
  execFileSync('socat', ['-V']);
});

const sandbox = { enabled: true, autoAllowBashIfSandboxed: true };

test('a command writes in cwd and in allowWrite, and nowhere else', async () => {
  const [outside, opened] = [tempProject(), tempProject()];
  const secrets = tempProject({ 'key.txt': 'The key' });
  const { cwd, requests } = await runAgent({
    script: [
      [
        bash('touch inside'),
        bash(`touch ${opened}/made`),
        bash(`touch ${outside}/made`),
        bash(`cat ${secrets}/key.txt`),
      ],
      'Done',
    ],
    options: {
      sandbox: { ...sandbox, filesystem: { allowWrite: [opened], denyRead: [secrets] } },
      canUseTool: async () => ({ behavior: 'allow' }),
    },
  });
  expect(readdirSync(cwd)).toContain('inside');
  expect(readdirSync(opened)).toEqual(['made']);
  expect(readdirSync(outside)).toEqual([]);
  expect(toolResults(requests)[2]).toMatchObject({
    isError: true,
    text: expect.stringMatching(/Read-only|not permitted/),
  });
  expect(toolResults(requests)[3]).toMatchObject({
    isError: true,
    text: expect.not.stringContaining('The key'),
  });
});

test('dangerouslyDisableSandbox reaches canUseTool after a streamed prompt has ended, with no hook', async () => {
  const outside = tempProject();
  const asked: unknown[] = [];
  const canUseTool: CanUseTool = async (_tool, input) => {
    asked.push(input);
    return String(input.command).endsWith('allowed')
      ? { behavior: 'allow' }
      : { behavior: 'deny', message: 'Stay inside' };
  };
  const escapes = ['allowed', 'denied'].map((name) =>
    bash(`touch ${join(outside, name)}`, { dangerouslyDisableSandbox: true }),
  );
  const { requests, cwd } = await runAgent({
    prompt: (async function* () {
      yield userMessage('Deploy');
    })(),
    script: [bash('touch inside'), ...escapes, 'Done'],
    options: { sandbox: { ...sandbox, allowUnsandboxedCommands: true }, canUseTool },
  });
  expect(asked).toEqual(escapes.map(({ input }) => input));
  expect(readdirSync(cwd)).toContain('inside');
  expect(readdirSync(outside)).toEqual(['allowed']);
  expect(toolResults(requests)[2]).toMatchObject({ isError: true, text: 'Stay inside' });
});

test('allowedTools does not approve a command that asks to leave', async () => {
  const outside = tempProject();
  const { result } = await runAgent({
    script: [
      { tool: 'Bash', input: { command: `touch ${outside}/made`, dangerouslyDisableSandbox: true } },
      'Done',
    ],
    options: { sandbox, allowedTools: ['Bash'] },
  });
  expect(result.permission_denials).toHaveLength(1);
  expect(readdirSync(outside)).toEqual([]);
});

test('allowUnsandboxedCommands: false confines a command that asks to leave', async () => {
  const outside = tempProject();
  const { requests } = await runAgent({
    script: [bash(`touch ${outside}/made`, { dangerouslyDisableSandbox: true }), 'Done'],
    options: {
      sandbox: { ...sandbox, allowUnsandboxedCommands: false },
      canUseTool: async () => ({ behavior: 'allow' }),
    },
  });
  expect(toolResults(requests)[0]!.text).toMatch(/Read-only|not permitted/);
  expect(readdirSync(outside)).toEqual([]);
});

// Only Linux needs programs from the PATH for its sandbox.
test.runIf(process.platform === 'linux')(
  'without bubblewrap, the query fails unless failIfUnavailable is false',
  async () => {
    const env = { PATH: tempProject() };
    const { error, requests } = await runFailingAgent({ script: ['Hi'], options: { env, sandbox } });
    expect(error).toBeInstanceOf(ResultError);
    expect(error).toMatchObject({
      subtype: 'error_during_execution',
      startupFailureReason: 'sandbox_required_unavailable',
    });
    expect(requests).toEqual([]);

    const { result } = await runAgent({
      script: ['Hi'],
      options: { env, sandbox: { ...sandbox, failIfUnavailable: false } },
    });
    expect(result).toMatchObject({ result: 'Hi' });
  },
);
