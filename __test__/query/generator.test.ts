import { once } from 'node:events';
import { expect, test } from 'vitest';
import { collect, ofSubtype, ofType, readTurn, startAgent } from '../support/agent.js';
import { deferred, promptStream, userMessage } from '../support/prompts.js';

const finished = { done: true, value: undefined };

/** An agent whose model has been asked, and will never answer. */
async function waitingAgent() {
  const asked = deferred<AbortSignal>();
  const agent = await startAgent({
    script: [({ signal }) => (asked.resolve(signal), { delayMs: Infinity })],
  });
  const hungUp = once(await asked.promise, 'abort');
  return { ...agent, hungUp };
}

test('overlapping calls of next settle in order, and past the end', async () => {
  const { query } = await startAgent({ script: ['Hi'] });
  const order: number[] = [];
  const steps = await Promise.all(
    [0, 1, 2, 3, 4].map((index) => query.next().finally(() => order.push(index))),
  );
  expect(order).toEqual([0, 1, 2, 3, 4]);
  expect(steps.map(({ done, value }) => (done ? 'done' : value.type))).toEqual([
    'system',
    'assistant',
    'result',
    'done',
    'done',
  ]);
  expect(await query.return()).toEqual(finished);
});

test('return ends the run', async () => {
  const { query, hungUp } = await waitingAgent();
  expect(await query.next()).toMatchObject({ value: { subtype: 'init' } });
  expect(await Promise.all([query.return(), query.next()])).toEqual([finished, finished]);
  await hungUp;
});

test('throw rejects with its argument and ends the run', async () => {
  const { query, hungUp } = await waitingAgent();
  const error = new Error('Mine');
  await expect(query.throw(error)).rejects.toBe(error);
  expect(await query.next()).toEqual(finished);
  await hungUp;
});

test('break ends the run', async () => {
  const { query, hungUp } = await waitingAgent();
  for await (const _ of query) break;
  await hungUp;
  expect(await query.next()).toEqual(finished);
});

test('await using ends the run', async () => {
  const { query, hungUp } = await waitingAgent();
  {
    await using held = query;
    await held.next();
  }
  await hungUp;
  expect(await query.next()).toEqual(finished);
});

test('close ends a waiting loop with no error, and later requests are refused', async () => {
  const { query, hungUp } = await waitingAgent();
  const messages = collect(query);
  query.close();
  expect(ofType(await messages, 'assistant')).toEqual([]);
  await hungUp;
  await expect(query.setModel('claude-haiku-4-5')).rejects.toThrow('Query closed before response received');
});

test('an async generator is a prompt', async () => {
  async function* prompt() {
    yield userMessage('From a generator');
  }
  const { query } = await startAgent({ prompt: prompt(), script: (request) => request.prompt });
  expect(ofType(await collect(query), 'result')).toMatchObject([{ result: 'From a generator' }]);
});

test('interrupt ends the turn, and the conversation goes on', async () => {
  const asked = deferred();
  const { prompt, send, end } = promptStream();
  const { query, requests } = await startAgent({
    prompt,
    script: ['Noted', () => (asked.resolve(), { delayMs: Infinity }), 'Back again'],
  });
  send('First');
  const first = await readTurn(query);

  send('Second');
  await asked.promise;
  await query.interrupt();
  expect((await readTurn(query)).at(-1)).toMatchObject({ subtype: 'error_during_execution' });

  send('Third');
  end();
  const sessionId = ofSubtype(first, 'init')[0]!.session_id;
  expect(ofType(await collect(query), 'result')).toMatchObject([
    { result: 'Back again', session_id: sessionId },
  ]);
  expect(requests.map(({ signal }) => signal.aborted)).toEqual([false, true, false]);
  expect(requests[2]!.text).toMatch(/First.*Noted.*Second.*Third/s);
});
