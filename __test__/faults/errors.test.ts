import { join } from 'node:path';
import { CLINotFoundError, renameSession, ResultError } from 'claude-agent-native';
import { describe, expect } from 'vitest';
import { tempProject } from '../support/project.js';
import { promptStream, userMessage } from '../support/prompts.js';
import { captureWarnings, outcome, test } from './support.js';

const echo = async (cli: any) => {
  await cli.handshake();
  for (let prompt; (prompt = await cli.read('user'));) await cli.result({ prompt });
};

describe.concurrent('a prompt iterable', () => {
  test.for([new RangeError('No more input'), 'a string', undefined])(
    "that throws %s fails the query with it, and leaves the caller's controller alone",
    async (thrown, { fake }) => {
      const abortController = new AbortController();
      async function* prompt() {
        yield userMessage('Go');
        throw thrown;
      }
      const query = fake((cli) => cli.begin().then(cli.hang), { prompt: prompt(), abortController });
      await expect(query.next()).rejects.toBe(thrown);
      expect(abortController.signal.aborted).toBe(false);
      await query.exited;
    },
  );

  const circular: any = userMessage('Go');
  circular.self = circular;
  const notMessages = {
    'a string': 'Go',
    null: null,
    'an array': [userMessage('Go')],
    'an object with no type': { role: 'user', content: 'Go' },
    'a cycle': circular,
  };
  test.for(Object.entries(notMessages))('that yields %s is a TypeError', async ([, value], { fake }) => {
    async function* prompt() {
      yield value;
    }
    expect((await outcome(fake(echo, { prompt: prompt() }))).error).toBeInstanceOf(TypeError);
  });

  test('may yield messages without parent_tool_use_id, and with lone surrogates', async ({ fake }) => {
    const message = { type: 'user', message: { role: 'user', content: '--half \ud83d\n' } };
    async function* prompt() {
      yield message as any;
    }
    expect((await outcome(fake(echo, { prompt: prompt() }))).messages[0].prompt).toEqual(message);
  });
});

describe('a launch that fails', () => {
  test('for want of the executable says so', async ({ fake }) => {
    const { error } = await outcome(fake(echo, { pathToClaudeCodeExecutable: '/no/such/claude' }));
    expect(error).toBeInstanceOf(CLINotFoundError);
    expect(error).toMatchObject({ errorClass: 'executable_not_found', code: 'ENOENT' });
    expect(error.message).toContain('native binary not found at /no/such/claude');
  });

  test('for another reason names it, with the path', async ({ fake }) => {
    const root = tempProject({ plain: '#!/bin/sh\n' });
    const [plain, missing] = [join(root, 'plain'), join(root, 'missing')];
    for (const [options, code, cause] of [
      [{ cwd: plain }, 'ENOTDIR', `${plain} is not a directory`],
      [{ cwd: missing }, 'ENOENT', `${missing} does not exist`],
      [
        { pathToClaudeCodeExecutable: plain },
        'EACCES',
        `${plain} exists but failed to launch: it is not executable`,
      ],
      [{ pathToClaudeCodeExecutable: root }, 'EACCES', 'it is a directory'],
      [{ model: 'x'.repeat(3 << 20) }, 'E2BIG', 'the value of --model'],
    ] as const) {
      const query = fake(echo, options);
      const { error } = await outcome(query);
      expect(error).toMatchObject({ errorClass: 'executable_launch_failed', code });
      expect(error.message).toContain(cause);
      await expect(query.initializationResult()).rejects.toThrow(cause);
    }
  });
});

describe('the stderr callback', () => {
  const fail = () => {
    throw new Error('The log is full');
  };
  test.for([
    ['throws', fail],
    ['rejects', async () => fail()],
  ] as const)('is contained, with a warning, when it %s', async ([, stderr], { fake }) => {
    const warnings = captureWarnings();
    const query = fake(
      async (cli) => {
        await cli.write('Starting\n', process.stderr);
        await cli.begin();
        await cli.result();
      },
      { stderr },
    );
    expect(await outcome(query)).toMatchObject({ messages: [{ type: 'result' }], error: undefined });
    expect(warnings).toEqual([expect.stringContaining('The log is full')]);
  });
});

describe.concurrent('what clients match on', () => {
  test('an exit code, with the end of stderr', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.write(`${'early '.repeat(50_000)}Session ID not found\n`, process.stderr);
      return 2;
    });
    const { error } = await outcome(query);
    expect(error).toMatchObject({ errorClass: 'process_exited_nonzero', exitCode: 2 });
    expect(error.message).toMatch(
      /^Claude Code process exited with code 2\. stderr: .*Session ID not found$/,
    );
    expect(error.message.length).toBeLessThan(2200);
  });

  test('an error result, which is yielded before it is thrown', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.result({ is_error: true, errors: ['One', 'Two'], startup_failure_reason: 'cwd_unavailable' });
      return 1;
    });
    const { messages, error } = await outcome(query);
    expect(messages).toMatchObject([{ is_error: true }]);
    expect(error).toBeInstanceOf(ResultError);
    expect(error).toMatchObject({ errorClass: 'error_result', startupFailureReason: 'cwd_unavailable' });
    expect(error.message).toBe('Claude Code returned an error result: One; Two');
  });

  test('a session id that is none', async () => {
    await expect(renameSession('../up', 'Title', { configDir: '/no/such/folder' })).rejects.toThrow(
      'Invalid sessionId: ',
    );
  });

  test('requests that are pending at close, or made after it', async ({ fake }) => {
    const query = fake(echo, { prompt: promptStream().prompt });
    await query.initializationResult();
    const pending = query.setModel('other');
    query.close();
    await expect(pending).rejects.toThrow('Query closed before response received');
    await expect(query.interrupt()).rejects.toThrow('Query closed before response received');
  });

  test('input that is streamed to a process that has gone', async ({ fake }) => {
    const query = fake(echo);
    await outcome(query);
    async function* late() {
      yield userMessage('Hello?');
    }
    await expect(query.streamInput(late())).rejects.toThrow(/ProcessTransport.*terminated process/);
  });

  test('the undeclared methods', async ({ fake }) => {
    const query: any = fake(
      async (cli) => {
        await cli.handshake();
        for (let frame; (frame = await cli.read('control_request'));) {
          await cli.note(frame.request);
          await cli.answer(frame, { title: 'A title', cancelled: true });
        }
      },
      { prompt: promptStream().prompt },
    );
    const body = { title: 'A title', cancelled: true };
    for (const [method, args, request, value] of [
      ['getSettings', [], { subtype: 'get_settings' }, body],
      [
        'generateSessionTitle',
        ['Text'],
        { subtype: 'generate_session_title', description: 'Text' },
        'A title',
      ],
      ['renameSession', ['New'], { subtype: 'rename_session', title: 'New', source: 'host' }, undefined],
      ['cancelAsyncMessage', ['id'], { subtype: 'cancel_async_message', message_uuid: 'id' }, true],
      ['mcpAuthenticate', ['docs'], { subtype: 'mcp_authenticate', serverName: 'docs' }, body],
      ['enableRemoteControl', [true], { subtype: 'remote_control', enabled: true }, body],
    ] as const) {
      expect(await query[method](...args)).toEqual(value);
      expect((await query.next()).value).toMatchObject(request);
    }
  });
});
