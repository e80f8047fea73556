import { join } from 'node:path';
import {
  AbortError,
  ClaudeSDKError,
  CLIConnectionError,
  CLIJSONDecodeError,
  CLINotFoundError,
  ProcessError,
  ResultError,
} from 'claude-agent-native';
import { expect, test } from 'vitest';
import { collect, ofType, runFailingAgent, startAgent } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { deferred } from '../support/prompts.js';
import { bash } from '../support/replies.js';

const classes = [
  ClaudeSDKError,
  CLIConnectionError,
  CLINotFoundError,
  ProcessError,
  ResultError,
  CLIJSONDecodeError,
  AbortError,
];
const classesOf = (error: unknown) => classes.filter((candidate) => error instanceof candidate);

test('an API error is yielded as a result, then thrown as a ResultError', async () => {
  const { error, messages } = await runFailingAgent({
    script: [{ error: { status: 429, message: 'Slow down' } }],
  });
  const [result] = ofType(messages, 'result');
  expect(result).toMatchObject({ is_error: true });
  expect(classesOf(error)).toEqual([ClaudeSDKError, ProcessError, ResultError]);
  expect(error).toMatchObject({
    name: 'ResultError',
    message: expect.stringMatching(/^Claude Code returned an error result: .*Slow down/),
    errorClass: 'error_result',
    subtype: 'success',
    terminalReason: 'api_error',
    apiErrorStatus: 429,
    result: expect.stringContaining('Slow down'),
    sessionId: result!.session_id,
    exitCode: 1,
  });
});

test('maxTurns stops the agent with a ResultError', async () => {
  const { error, requests } = await runFailingAgent({
    script: () => bash('echo again'),
    options: { maxTurns: 2 },
  });
  expect(requests).toHaveLength(2);
  expect(error).toBeInstanceOf(ResultError);
  expect(error).toMatchObject({
    subtype: 'error_max_turns',
    terminalReason: 'max_turns',
    errors: [expect.stringContaining('2')],
  });
});

test('maxBudgetUsd stops the agent with a ResultError', async () => {
  const { error, requests } = await runFailingAgent({
    script: () => bash('echo again'),
    options: { maxBudgetUsd: 1e-6 },
  });
  expect(requests).toHaveLength(1);
  expect(error).toMatchObject({ name: 'ResultError', subtype: 'error_max_budget_usd' });
});

test('a CLI that refuses to start is a ProcessError with its stderr', async () => {
  const { error } = await runFailingAgent({ script: [], options: { extraArgs: { 'no-such-flag': null } } });
  expect(classesOf(error)).toEqual([ClaudeSDKError, ProcessError]);
  expect(error).toMatchObject({
    message: expect.stringMatching(/^Claude Code process exited with code 1.*no-such-flag/s),
    errorClass: 'process_exited_nonzero',
    exitCode: 1,
    stderr: expect.stringContaining('no-such-flag'),
  });
});

test('a CLI that is killed is a ProcessError with the signal', async () => {
  const asked = deferred();
  const { query } = await startAgent({ script: [() => (asked.resolve(), { delayMs: Infinity })] });
  await asked.promise;
  process.kill(query.pid!, 'SIGKILL');
  const error = await collect(query).catch((thrown) => thrown);
  expect(classesOf(error)).toEqual([ClaudeSDKError, ProcessError]);
  expect(error).toMatchObject({
    message: expect.stringContaining('terminated by signal SIGKILL'),
    signal: 'SIGKILL',
  });
});

test('a missing CLI is a CLINotFoundError, and one that cannot run is a CLIConnectionError', async () => {
  const folder = tempProject({ 'not-executable': '' });
  const failure = async (name: string) =>
    (await runFailingAgent({ script: [], options: { pathToClaudeCodeExecutable: join(folder, name) } }))
      .error;

  const missing = await failure('missing');
  expect(classesOf(missing)).toEqual([ClaudeSDKError, CLIConnectionError, CLINotFoundError]);
  expect(String(missing)).toContain(join(folder, 'missing'));

  const refused = await failure('not-executable');
  expect(classesOf(refused)).toEqual([ClaudeSDKError, CLIConnectionError]);
  expect(refused).toMatchObject({ code: 'EACCES' });
});

test('a message over the limit is a CLIJSONDecodeError', async () => {
  const { error } = await runFailingAgent({
    script: ['long '.repeat(20_000)],
    options: { maxMessageBytes: 65_536 },
  });
  expect(classesOf(error)).toEqual([ClaudeSDKError, CLIJSONDecodeError]);
});

test('an abort is an AbortError with the reason', async () => {
  const abortController = new AbortController();
  const { error } = await runFailingAgent({
    script: [() => (abortController.abort('Too slow'), { delayMs: Infinity })],
    options: { abortController },
  });
  expect(classesOf(error)).toEqual([ClaudeSDKError, AbortError]);
  expect(error).toMatchObject({
    name: 'AbortError',
    cause: 'Too slow',
    message: 'Claude Code process aborted by user',
  });
});
