import { getEventListeners } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AbortError, createSdkMcpServer, tool, type Query } from 'claude-agent-native';
import { describe, expect } from 'vitest';
import { ofType, readTurn, runAgent, startAgent } from '../support/agent.js';
import { isRunning } from '../support/processes.js';
import { writeFiles } from '../support/project.js';
import { deferred, promptStream, userMessage } from '../support/prompts.js';
import { blockedPids, blockingCommand, LAST_SIGNAL, nextMessage, outcome, test } from './support.js';

type Stop = (query: Query, controller: AbortController) => unknown;
const stops: [string, Stop][] = [
  ['abort()', (_, controller) => controller.abort()],
  ['close()', (query) => query.close()],
  ['return()', (query) => void query.return()],
  // What `break` calls.
  ['break', (query) => void query[Symbol.asyncIterator]().return!()],
  ['throw()', (query) => void query.throw(new Error('Enough')).catch(() => {})],
];

const touch = { tool: 'Bash', input: { command: 'touch ran' } };

describe('the real CLI', () => {
  test.for(stops.slice(0, 4))('starts no tool after %s', async ([, stop]) => {
    const abortController = new AbortController();
    const { query, cwd, requests } = await startAgent({
      script: () => {
        stop(query, abortController);
        return touch;
      },
      options: { abortController, allowedTools: ['Bash'] },
    });
    await outcome(query);
    await query.exited;
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
    expect(requests.filter(({ kind }) => kind === 'main')).toHaveLength(1);
  });

  test('ends a running command, and starts neither the next nor a queued prompt', async () => {
    const { prompt, send } = promptStream();
    const script = [[blockingCommand, touch], touch, touch];
    const { query, cwd, requests } = await startAgent({
      script,
      prompt,
      options: { allowedTools: ['Bash'] },
    });
    send('First');
    const pids = await blockedPids(cwd);
    send('Second');
    await query.mcpServerStatus();

    await query.return();
    expect([query.pid, ...pids].filter(isRunning)).toEqual([]);
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
    expect(requests.filter(({ kind }) => kind === 'main')).toHaveLength(1);
  });

  test('does not run a tool that is allowed after the stop', async () => {
    const canUseTool = async () => {
      query.close();
      return { behavior: 'allow' as const };
    };
    const { query, cwd } = await startAgent({ script: [touch, 'Done'], options: { canUseTool } });
    await outcome(query);
    await query.exited;
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  });

  test.for(['string', 'stream'])('saves a finished turn whole, with a %s prompt', async (kind) => {
    const stream = promptStream();
    stream.send('The question');
    const prompt = kind === 'string' ? 'The question' : stream.prompt;
    const { query, model } = await startAgent({ script: ['The last word'], prompt });
    for await (const message of query) if (message.type === 'result') break;

    const projects = join(model.env.CLAUDE_CONFIG_DIR, 'projects');
    const file = readdirSync(projects, { recursive: true, encoding: 'utf8' }).find((name) =>
      name.endsWith('.jsonl'),
    );
    const entries = readFileSync(join(projects, file!), 'utf8').trimEnd().split('\n');
    const turn = entries.map((line) => JSON.parse(line)).filter((entry) => entry.message);
    expect(JSON.stringify(turn)).toMatch(/The question.*The last word/);
  });

  test('can use hooks and in-process tools in the turn after a background command', async () => {
    const hooked: string[] = [];
    const ping = tool('ping', 'Answers', {}, async () => ({ content: [{ type: 'text', text: 'pong' }] }));
    const wait = { command: 'until [ -e go ]; do sleep 0.1; done', run_in_background: true };
    const { query, cwd, requests } = await startAgent({
      script: [{ tool: 'Bash', input: wait }, 'Started', { tool: 'mcp__app__ping' }, 'Finished'],
      options: {
        allowedTools: ['Bash', 'mcp__app__ping'],
        mcpServers: { app: createSdkMcpServer({ name: 'app', tools: [ping] }) },
        hooks: { PreToolUse: [{ hooks: [async (input: any) => (hooked.push(input.tool_name), {})] }] },
      },
    });
    await readTurn(query);
    // This would be refused had the input been closed.
    await query.mcpServerStatus();
    writeFiles(cwd, { go: '' });

    const { messages, error } = await outcome(query);
    expect(error).toBeUndefined();
    expect(ofType(messages, 'result')).toMatchObject([{ result: 'Finished' }]);
    expect(hooked).toEqual(['Bash', 'mcp__app__ping']);
    expect(requests.at(-1)!.toolResults).toMatchObject([{ text: 'pong', isError: false }]);
  });

  test('gives one in-process server to three queries at once', async () => {
    const everyone = deferred();
    let arrived = 0;
    const meet = tool('meet', 'Waits for the others', {}, async (_, extra: any) => {
      if (++arrived === 3) everyone.resolve();
      await everyone.promise;
      const text = `${extra.signal instanceof AbortSignal} ${extra.requestId !== undefined}`;
      return { content: [{ type: 'text', text }] };
    });
    const mcpServers = { app: createSdkMcpServer({ name: 'app', tools: [meet] }) };
    const options = { mcpServers, allowedTools: ['mcp__app__meet'] };
    const runs = await Promise.all(
      [1, 2, 3].map(() => runAgent({ script: [{ tool: 'mcp__app__meet' }, 'Done'], options })),
    );
    for (const { requests } of runs) {
      expect(requests.at(-1)!.toolResults).toMatchObject([{ text: 'true true', isError: false }]);
    }
  });
});

describe.concurrent('a stop', () => {
  const working = async (cli: any) => {
    await cli.begin();
    await cli.note();
    await cli.hang();
  };

  test.for(stops)(
    'by %s releases callbacks, requests, the prompt and the signal',
    async ([, stop], { fake }) => {
      const [asked, promptReleased] = [deferred<AbortSignal>(), deferred()];
      const abortController = new AbortController();
      const messages = [userMessage('Go')];
      const prompt: AsyncIterable<any> = {
        [Symbol.asyncIterator]: () => ({
          next: async () => (messages.length > 0 ? { value: messages.pop() } : new Promise(() => {})),
          return: async () => (promptReleased.resolve(), { done: true, value: undefined }),
        }),
      };
      const query = fake(
        async (cli) => {
          await cli.begin();
          await cli.askPermission();
          await cli.hang();
        },
        {
          prompt,
          abortController,
          canUseTool: (_, __, { signal }) => (asked.resolve(signal), new Promise(() => {})),
        },
      );
      const signal = await asked.promise;
      const request = query.setModel('other').catch((error) => error);

      stop(query, abortController);
      expect(signal.aborted).toBe(true);
      expect(await request).toBeInstanceOf(Error);
      await promptReleased.promise;
      await query.exited;
      expect(isRunning(query.pid)).toBe(false);
      expect(getEventListeners(abortController.signal, 'abort')).toEqual([]);
    },
  );

  test('by abort(reason) throws an AbortError with that cause, without waiting for the CLI', async ({
    fake,
  }) => {
    const abortController = new AbortController();
    const query = fake(
      async (cli) => {
        cli.ignoreSigterm();
        await cli.begin();
        await cli.note();
        await cli.hang();
      },
      { abortController },
    );
    await query.next();
    const reason = new Error('The user left');
    const ended = outcome(query).then(({ error }) => error);
    abortController.abort(reason);

    const error = await Promise.race([ended, query.exited]);
    expect(error).toBeInstanceOf(AbortError);
    expect(error).toMatchObject({ name: 'AbortError', errorClass: 'aborted' });
    expect(error.cause).toBe(reason);
    expect(await query.exited).toMatchObject({ signal: LAST_SIGNAL });
  });

  test.for(stops)('by %s in the tick of query() leaves nothing running', async ([, stop], { fake }) => {
    const abortController = new AbortController();
    const query = fake(working, { abortController });
    stop(query, abortController);
    expect((await outcome(query)).messages).toEqual([]);
    await query.exited;
    expect(query.pid !== undefined && isRunning(query.pid)).toBe(false);
  });

  test('may be repeated, in any form, while reads are pending', async ({ fake }) => {
    const abortController = new AbortController();
    const query = fake(working, { abortController });
    await nextMessage(query);
    const pending = [query.next(), query.next()];
    query.close();
    for (const [, stop] of stops) stop(query, abortController);
    expect(await Promise.all(pending)).toMatchObject([{ done: true }, { done: true }]);
    expect(await query.return()).toMatchObject({ done: true });
    expect(isRunning(query.pid)).toBe(false);
  });

  test('works on a CLI that is suspended, with its input full', async ({ fake }) => {
    const query = fake(working, {
      prompt: (async function* () {
        for (;;) yield userMessage('x'.repeat(1 << 20));
      })(),
    });
    await query.next();
    process.kill(query.pid!, 'SIGSTOP');
    await query.return();
    expect(isRunning(query.pid)).toBe(false);
  });

  test('calls no callback afterwards', async ({ fake }) => {
    let calls = 0;
    const query = fake(
      async (cli) => {
        await cli.begin();
        const request = { subtype: 'can_use_tool', tool_name: 'Bash', input: {}, tool_use_id: 'use' };
        const frames = ['a', 'b'].map((request_id) =>
          JSON.stringify({ type: 'control_request', request_id, request }),
        );
        await cli.write(`${frames.join('\n')}\n`);
        await cli.hang();
      },
      { canUseTool: async () => (calls++, query.close(), { behavior: 'allow' }) },
    );
    await query.exited;
    expect(calls).toBe(1);
  });
});
