import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { approvals } from '../host/approvals.js';
import { places } from '../host/places.js';
import { allow, ask, bash, clis, endOf, eventually, isToken, ofType, pendingCall } from '../host/support.js';
import { readUntil, setUp, untilAsleep, untilEnd } from '../host/support.js';
import { turns } from '../host/turns.js';
import { startRedis } from '../support/servers.js';

let server: Awaited<ReturnType<typeof startRedis>>;
beforeAll(async () => void (server = await startRedis()));
afterAll(() => server?.stop());

const storage = () => ({ url: server.url, prefix: randomUUID(), takeoverMs: 1500 });

function connect() {
  const redis = new Redis(server.url);
  onTestFinished(() => redis.disconnect());
  return redis;
}

describe('turns', () => turns(storage));
describe('places', () => places(storage));
describe('approvals', () => approvals(storage));

test('hosts that run nothing send, read and answer, and of their answers one wins', async () => {
  const { open, spawn, lines } = await setUp(storage, [bash('echo once >> approved'), 'Done']);
  const fronts = await Promise.all([1, 2, 3].map(async () => (await open({ maxRunning: 0 })).chat));
  await Promise.all(fronts.map((chat) => chat.send('Deploy it', { id: 'deploy' })));
  const reading = Promise.all(fronts.map((chat) => untilEnd(chat, 'deploy')));
  await spawn();
  const call = await pendingCall(fronts[0]!);
  const won = await Promise.all(fronts.map((chat) => chat.answer(call.id, allow)));
  expect(won.sort()).toEqual([false, false, true]);

  const [events, ...others] = await reading;
  expect(others).toEqual([events, events]);
  expect(ofType(events!, 'turn_end')).toMatchObject([{ status: 'success' }]);
  expect([lines(), clis()]).toEqual([['once'], []]);
});

test('a host that was paused and taken for dead runs and stores nothing more', async () => {
  let resume!: () => void;
  const resumed = new Promise<void>((resolve) => (resume = resolve));
  const late = async () => (await resumed, ['From the past', bash('echo late >> ran')]);
  const { open, spawn, requests, lines } = await setUp(storage, [late, 'Second', 'Third']);
  const paused = await spawn();
  await paused.call('chat', 'send', 'One', { id: 'one' });
  await eventually(() => requests).toHaveLength(1);
  paused.child.kill('SIGSTOP');

  const { chat } = await open();
  expect((await endOf(chat, 'one')).status).toBe('interrupted');
  resume();
  paused.child.kill('SIGCONT');
  expect((await ask(chat, 'Two')).status).toBe('success');
  const events = await untilEnd(chat, await chat.send('Three'));
  expect(ofType(events, 'turn_end')).toHaveLength(3);
  expect(JSON.stringify(events)).not.toContain('From the past');
  expect(lines('ran')).toEqual([]);
});

test('a stream goes on with no gap or repeat while connections break', async () => {
  const text = Array.from({ length: 300 }, (_, index) => index).join(' ');
  const { chat } = await (await setUp(storage, [text], { deltaLength: 4, deltaDelayMs: 4 })).open();
  const admin = connect();
  const id = await chat.send('Count');
  let tokens = 0;
  const events = await readUntil(chat, (event) => {
    if (isToken(event) && ++tokens % 100 === 0) {
      for (const type of ['pubsub', 'normal']) void admin.call('client', 'kill', 'type', type);
    }
    return event.type === 'turn_end';
  });
  expect(events.at(-1)).toMatchObject({ promptId: id, status: 'success' });
  expect(
    [...JSON.stringify(events.filter(isToken)).matchAll(/"text":"(.*?)"/g)].map(([, part]) => part).join(''),
  ).toBe(text);
});

test('an answer that could not be taken from Redis is carried out by the next process', async () => {
  const { open, lines } = await setUp(storage, ({ turn }) =>
    turn === 0 ? bash('echo once >> approved') : 'Done',
  );
  const redis = connect();
  const { host, chat } = await open({ redis });
  const id = await chat.send('Deploy it');
  const { id: callId } = await pendingCall(chat);
  await untilAsleep(host);

  const call = redis.call.bind(redis) as (command: string, args: unknown[]) => Promise<unknown>;
  const takesAnswer = (arg: unknown) =>
    /^\{"id":"chat".*"turn":/.test(`${arg}`) && !`${arg}`.includes('"pending"');
  let hasFailed = false;
  redis.call = (async (command: string, args: unknown[]) => {
    if (hasFailed || !args.some(takesAnswer)) return call(command, args);
    hasFailed = true;
    throw new Error('Refused for the test');
  }) as typeof redis.call;
  await chat.answer(callId, allow);
  await eventually(() => hasFailed).toBe(true);
  await untilAsleep(host);
  expect(lines()).toEqual([]);

  expect(await endOf((await open()).chat, id)).toMatchObject({ status: 'success' });
  expect(lines()).toEqual(['once']);
});

test('close() ends its processes even if Redis is gone', async () => {
  const doomed = await startRedis();
  onTestFinished(() => doomed.stop());
  const { open } = await setUp(
    () => ({ ...storage(), url: doomed.url }),
    [['Thinking', { delayMs: Infinity }]],
  );
  const { host, chat } = await open();
  await chat.send('Go');
  await readUntil(chat, isToken);
  await doomed.crash();
  await host.close({ graceMs: 0 });
  await eventually(clis).toEqual([]);
}, 30_000);

test('a worker keeps no transcript once its process has ended', async () => {
  const { open, env, requests } = await setUp(storage, () => 'Done');
  const onDisk = () =>
    readdirSync(env.CLAUDE_CONFIG_DIR, { recursive: true }).filter((name) =>
      /projects.*jsonl$/.test(`${name}`),
    );
  const { host, chat } = await open();
  await ask(chat, 'A secret');
  expect(onDisk()).toHaveLength(1);
  await host.close();
  expect(onDisk()).toEqual([]);
  await ask((await open()).chat, 'Again');
  expect(requests[1]!.text).toContain('A secret');
});

test('delete() leaves nothing of a conversation in Redis, and a later format is refused', async () => {
  const { open, storage: used } = await setUp(storage, ['Done']);
  const { prefix } = used as { prefix: string };
  const { host, chat } = await open();
  const redis = connect();
  const kept = async () =>
    (await redis.keys(`${prefix}:*`)).filter((key) => !/:(jobs|receipt|format)\b/.test(key));
  await ask(chat, 'Go');
  expect(await kept()).not.toEqual([]);
  await chat.delete();
  await untilAsleep(host);
  expect(await kept()).toEqual([]);

  await redis.set(`${prefix}:format`, '2');
  await expect(open()).rejects.toMatchObject({ errorClass: 'host_format' });
});
