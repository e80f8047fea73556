// Order, streams and cost.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ConversationEvent } from 'claude-agent-native/host';
import { expect, test } from 'vitest';
import { collect } from '../support/agent.js';
import { ask, bash, clis, endOf, eventually, isToken, type NewStorage, ofType } from './support.js';
import { readUntil, setUp, untilAsleep, untilEnd } from './support.js';

const hang = ['Thinking', { delayMs: Infinity }];
const textOf = (events: ConversationEvent[]) =>
  ofType(events, 'message')
    .map(({ message }) => (message as { event?: { delta?: { text?: string } } }).event?.delta?.text ?? '')
    .join('');

export function turns(storage: NewStorage) {
  test('prompts run one at a time, in order, and an id counts once, also after a restart', async () => {
    const { open, requests } = await setUp(storage, ({ prompt }) => `Re: ${prompt}`);
    const first = await open();
    await Promise.all(['a', 'b', 'a', 'c'].map((id) => first.chat.send(`Prompt ${id}`, { id })));
    const events = await untilEnd(first.chat, 'c');
    expect(ofType(events, 'turn_end')).toMatchObject(
      [...'abc'].map((promptId) => ({ promptId, status: 'success' })),
    );
    expect(events[0]).toMatchObject({
      promptId: 'a',
      message: { type: 'user', message: { content: 'Prompt a' } },
    });
    expect(textOf(events.filter(({ promptId }) => promptId === 'b'))).toBe('Re: Prompt b');
    await first.host.close();

    const { chat } = await open();
    await chat.send('Again', { id: 'b' });
    await endOf(chat, await chat.send([{ type: 'text', text: 'Prompt d' }]));
    expect(requests.map(({ prompt }) => prompt)).toEqual([...'abcd'].map((id) => `Prompt ${id}`));
    expect(requests[3]!.text).toMatch(/Re: Prompt a.*Re: Prompt b.*Re: Prompt c/s);
  });

  test('a turn has its own cost, and maxBudgetUsd holds across processes', async () => {
    const { open, requests } = await setUp(storage, () => ({
      text: 'Done',
      usage: { input_tokens: 10_000, output_tokens: 0 },
    }));
    let maxBudgetUsd: number | undefined;
    const { host, chat } = await open({ idleMs: 0 }, () => ({ maxBudgetUsd }));
    const [first, second] = await Promise.all([ask(chat, 'One'), ask(chat, 'Two')]);
    await untilAsleep(host);
    const third = await ask(chat, 'Three');
    expect(first.costUsd).toBeGreaterThan(0.001);
    for (const { costUsd } of [second, third]) expect(costUsd).toBeCloseTo(first.costUsd, 8);
    await untilAsleep(host);
    expect((await collect(host.conversations()))[0]!.costUsd).toBeCloseTo(3 * first.costUsd, 8);

    maxBudgetUsd = 2.5 * first.costUsd;
    expect(await ask(chat, 'Four')).toMatchObject({
      status: 'error',
      error: expect.stringContaining('maxBudgetUsd'),
    });
    expect(requests).toHaveLength(3);
  });

  test('a reader that comes back with its last id misses nothing, and a stuck one holds nobody up', async () => {
    const text = Array.from({ length: 400 }, (_, index) => index).join(' ');
    const { open } = await setUp(storage, () => text, { deltaLength: 4, deltaDelayMs: 1 });
    const { chat } = await open();
    const id = await chat.send('Count');
    const stuck = chat.events();
    await stuck.next();
    const pieces: ConversationEvent[] = [];
    while (pieces.at(-1)?.type !== 'turn_end') {
      let count = 0;
      pieces.push(
        ...(await readUntil(chat, ({ type }) => ++count === 7 || type === 'turn_end', pieces.at(-1)?.id)),
      );
    }
    expect(textOf(pieces)).toBe(text);
    expect(pieces).toEqual(await untilEnd(chat, id));
    expect((await stuck.next()).value).toEqual(pieces[1]);
  });

  test('token events expire, and their ids still mark a place', async () => {
    const { open } = await setUp(storage, ['A short answer, in a few pieces']);
    const { chat } = await open({ keepTokensMs: 1000 });
    const id = await chat.send('Go');
    const live = await untilEnd(chat, id);
    const place = live.findIndex(isToken);
    expect(place).toBeGreaterThan(0);
    await eventually(() => untilEnd(chat, id)).toEqual(live.filter((event) => !isToken(event)));
    expect(await untilEnd(chat, id, live[place]!.id)).toEqual(
      live.slice(place).filter((event) => !isToken(event)),
    );
  });

  test('a reader ends when its signal aborts, and when the host closes', async () => {
    const { host, chat } = await (await setUp(storage, [])).open();
    expect(await collect(chat.events({ signal: AbortSignal.timeout(20) }))).toEqual([]);
    const reading = collect(chat.events());
    await host.close();
    expect(await reading).toEqual([]);
    await expect(chat.send('Late')).rejects.toMatchObject({ errorClass: 'host_closed' });
  });

  test('interrupt() ends the current turn, or one that has not begun, and later prompts run', async () => {
    const { open, requests } = await setUp(storage, [hang, 'Done']);
    const { chat } = await open();
    const early = await chat.send('Never');
    await chat.interrupt();
    expect((await endOf(chat, early)).status).toBe('interrupted');

    const [running, next] = [await chat.send('Long'), await chat.send('Next')];
    await readUntil(chat, isToken);
    await chat.interrupt();
    expect((await endOf(chat, running)).status).toBe('interrupted');
    expect((await endOf(chat, next)).status).toBe('success');
    expect(requests.map(({ prompt }) => prompt)).toEqual(['Long', 'Next']);
  });

  test('a failure of the options, the API or the process ends one turn', async () => {
    const { open, requests } = await setUp(storage, ({ prompt }) =>
      prompt === 'Refused'
        ? { error: { status: 400, message: 'Not today' } }
        : prompt === 'Killed'
          ? hang
          : 'Done',
    );
    const given = [{ resume: 'mine' }, { pathToClaudeCodeExecutable: '/no/such/cli' }];
    const { chat } = await open({}, () => given.shift() ?? {});
    for (const [prompt, cause] of [
      ['One', "can't have resume"],
      ['Two', '/no/such/cli'],
      ['Refused', 'Not today'],
    ]) {
      expect(await ask(chat, prompt!)).toMatchObject({
        status: 'error',
        error: expect.stringContaining(cause!),
      });
    }
    const killed = await chat.send('Killed');
    await readUntil(chat, (event) => isToken(event) && event.promptId === killed);
    process.kill(clis()[0]!.pid, 'SIGKILL');
    // Windows does not tell a killed process from one that failed.
    expect((await endOf(chat, killed)).status).toBe(process.platform === 'win32' ? 'error' : 'interrupted');
    expect((await ask(chat, 'Last')).status).toBe('success');
    expect(requests.filter(({ prompt }) => prompt === 'Killed')).toHaveLength(1);
  });

  test('a crash ends its turn as interrupted, and the queue goes on', async () => {
    const { open, spawn, requests, lines } = await setUp(storage, [bash('echo once >> ran'), hang, 'Done']);
    const doomed = await spawn();
    for (const id of ['cut', 'queued']) await doomed.call('chat', 'send', `Prompt ${id}`, { id });
    await eventually(() => requests).toHaveLength(2);
    await doomed.kill();

    const { chat } = await open();
    await chat.send('Prompt cut', { id: 'cut' });
    expect(ofType(await untilEnd(chat, 'queued'), 'turn_end')).toMatchObject([
      { promptId: 'cut', status: 'interrupted' },
      { promptId: 'queued', status: 'success' },
    ]);
    expect(requests.map(({ prompt }) => prompt)).toEqual(['Prompt cut', 'Prompt cut', 'Prompt queued']);
    expect(lines('ran')).toEqual(['once']);
  });

  test('close() lets a short turn end, interrupts a long one, and leaves the queue to the next host', async () => {
    const { open, requests } = await setUp(storage, [[{ delayMs: 300 }, 'Short'], hang, 'Done']);
    const first = await open();
    for (const id of ['short', 'long', 'queued']) await first.chat.send(id, { id });
    await eventually(() => requests).toHaveLength(1);
    await first.host.close({ graceMs: 30_000 });
    expect(requests).toHaveLength(1);

    const second = await open();
    const seen = await readUntil(second.chat, (event) => isToken(event) && event.promptId === 'long');
    await second.host.close({ graceMs: 0 });
    expect(clis()).toEqual([]);
    expect(ofType(await untilEnd((await open()).chat, 'queued', seen.at(-1)!.id), 'turn_end')).toMatchObject([
      { promptId: 'long', status: 'interrupted' },
      { promptId: 'queued', status: 'success' },
    ]);
  });

  test('delete() stops a turn and leaves nothing, and the id can be used anew', async () => {
    const { open, requests, env } = await setUp(storage, [hang, 'Done']);
    const { host, chat } = await open();
    await chat.send('A secret', { id: 'same' });
    await readUntil(chat, isToken);
    const reading = collect(chat.events());
    await chat.delete();
    await reading;
    await untilAsleep(host);
    await host.conversation('unknown').delete();
    expect(await collect(host.conversations())).toEqual([]);
    const files = readdirSync(join(env.CLAUDE_CONFIG_DIR, 'projects'), { recursive: true, encoding: 'utf8' });
    expect(files.filter((name) => name.endsWith('.jsonl'))).toEqual([]);

    await chat.send('Anew', { id: 'same' });
    expect(JSON.stringify(await untilEnd(chat, 'same'))).not.toContain('A secret');
    expect(requests[1]!.text).not.toContain('A secret');
  });

  test('@file in a prompt stays text, unless the options say otherwise', async () => {
    const { open, requests, cwd } = await setUp(storage, () => 'Done');
    writeFileSync(join(cwd, 'private.txt'), 'THE_CONTENTS');
    const given = [{}, { verbatimPrompts: false }];
    const { host } = await open({}, () => given.shift()!);
    for (const id of ['default', 'expanding']) await ask(host.conversation(id), 'Look at @private.txt');
    expect(requests.map(({ text }) => text.includes('THE_CONTENTS'))).toEqual([false, true]);
  });

  test('ids are text, and what is too large or malformed is refused', async () => {
    const { open } = await setUp(storage, []);
    const { host, chat } = await open({ options: () => Promise.reject(new Error('No process needed')) });
    const ids = [
      '../../x',
      'a',
      'A',
      'a/',
      'a:events',
      '{a}*',
      '\0',
      '\ud800',
      '\ud801',
      '__proto__',
      'é'.repeat(1024),
    ];
    for (const id of ids) await host.conversation(id).send(id, { id });
    for (const id of ids) {
      const events = await untilEnd(host.conversation(id), id);
      expect(events).toMatchObject([
        { message: { message: { content: id } } },
        { error: 'No process needed' },
      ]);
    }
    expect((await collect(host.conversations())).map(({ id }) => id).sort()).toEqual(ids.sort());

    for (const id of ['', 'a'.repeat(1025), 7])
      expect(() => host.conversation(id as string)).toThrow(/1 to 1024/);
    for (const prompt of [' ', [], [{}], { type: 'user' }])
      await expect(chat.send(prompt as string)).rejects.toThrow(TypeError);
    await expect(chat.send('a'.repeat(32 << 20))).rejects.toThrow(/at most 32 MiB/);
    await expect(chat.events({ after: '1/../2' }).next()).rejects.toThrow(/event's id/);
  });
}
