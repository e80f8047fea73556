import { CLIJSONDecodeError } from 'claude-agent-native';
import { describe, expect } from 'vitest';
import { outcome, test } from './support.js';

describe.concurrent("the CLI's output", () => {
  test('may hold banners, scalars, blank lines and frames that make no sense', async ({ fake }) => {
    const noise = ['42', 'null', '[]', '"text"', 'true', 'Welcome!', '', ' \r', '{broken', '\0\0', '{}x'];
    const frames = [
      { type: 'control_response' },
      { type: 'control_response', response: { request_id: '999', subtype: 'success' } },
      { type: 'control_response', response: null },
      { type: 'control_request', request_id: 7 },
      { type: 'control_request', request_id: 'a', request: null },
      { type: 'control_request', request_id: 'b', request: { subtype: 'mcp_message' } },
      { type: 'control_request', request_id: 'c', request: { subtype: 'can_use_tool' } },
      {
        type: 'control_request',
        request_id: 'd',
        request: { subtype: 'hook_callback', callback_id: '__proto__' },
      },
      { type: 'control_cancel_request', request_id: 'unknown' },
      { type: 'transcript_mirror' },
    ];
    const query = fake(
      async (cli, lines) => {
        await cli.write(`${lines.join('\n')}\n`);
        await cli.begin();
        await cli.result();
        await cli.write('Goodbye');
      },
      { data: [...noise, ...frames.map((frame) => JSON.stringify(frame))] },
    );
    expect(await outcome(query)).toMatchObject({ messages: [{ type: 'result' }], error: undefined });
  });

  test('is split at newlines only, with or without CR, and may begin with a BOM', async ({ fake }) => {
    const text = 'a\u2028b\u2029c\u0085d';
    const query = fake(
      async (cli, text) => {
        await cli.write(`\ufeff{"type":"note","text":"${text}"}\r\n{"type":"note",\r"text":"two"}\n`);
        await cli.begin();
        await cli.result();
      },
      { data: text },
    );
    expect((await outcome(query)).messages).toMatchObject([{ text }, { text: 'two' }, { type: 'result' }]);
  });

  test('may split a character between writes, or hold invalid UTF-8, on either stream', async ({ fake }) => {
    let stderr = '';
    const query = fake(
      async (cli) => {
        await cli.begin();
        await cli.write('{"type":"note","text":"');
        for (const byte of [...Buffer.from('é😀'), 0xff, 0x21]) {
          await cli.write(Buffer.of(byte));
          await cli.write(Buffer.of(byte), process.stderr);
          await cli.sleep(10);
        }
        await cli.write('"}\n');
        await cli.result();
      },
      { stderr: (chunk) => (stderr += chunk) },
    );
    expect((await outcome(query)).messages[0].text).toBe('é😀\ufffd!');
    expect(stderr).toBe('é😀\ufffd!');
  });

  test('may lack its last newline', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.write('{"type":"result","subtype":"success","is_error":false}');
    });
    expect(await outcome(query)).toMatchObject({ messages: [{ type: 'result' }], error: undefined });
  });

  test('passes on undeclared messages, and odd ones of known types, unchanged', async ({ fake }) => {
    const data = [
      { type: 'command_lifecycle', state: 'queued' },
      { type: 'user', message: { role: 'user', content: 'No parent id' } },
      { type: 'system', subtype: 'commands_changed' },
      { type: 'system', subtype: 7 },
      { type: 'assistant' },
      { no: 'type' },
      { type: 'result', errors: 5 },
    ];
    const query = fake(
      async (cli, messages) => {
        await cli.begin();
        for (const message of messages) await cli.send(message);
      },
      { data },
    );
    expect(await outcome(query)).toEqual({ messages: data, error: undefined });
  });

  test.for(['', '\n'])(
    'fails at maxMessageBytes, after the messages before it (ending %j)',
    async (data, { fake }) => {
      const query = fake(
        async (cli, ending) => {
          await cli.begin();
          await cli.write(`{"type":"note"}\n{"type":"note","text":"${'x'.repeat(5000)}"}${ending}`);
          await cli.hang();
        },
        { data, maxMessageBytes: 4096 },
      );
      const { messages, error } = await outcome(query);
      expect(messages).toEqual([{ type: 'note' }]);
      expect(error).toBeInstanceOf(CLIJSONDecodeError);
      expect(error.message).toMatch(/4096.*maxMessageBytes/);
    },
  );

  test('is delivered when it is nested to just within the limit', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.write(`{"type":"result","deep":${'['.repeat(99_000)}${']'.repeat(99_000)}}\n`);
    });
    const { messages, error } = await outcome(query);
    expect(error).toBeUndefined();
    let depth = 0;
    for (let list = messages[0].deep; list; list = list[0]) depth++;
    expect(depth).toBe(99_000);
  });

  test('fails, rather than losing a message, when it is nested too deeply', async ({ fake }) => {
    const query = fake(async (cli) => {
      await cli.begin();
      await cli.write(`{"type":"note","deep":${'['.repeat(1e6)}${']'.repeat(1e6)}}\n`);
      await cli.result();
    });
    expect((await outcome(query)).error).toBeInstanceOf(CLIJSONDecodeError);
  });
});
