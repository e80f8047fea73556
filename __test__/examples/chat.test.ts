import { expect, test } from 'vitest';
import { startExample } from '../support/running-example.js';

test('the chat can be interrupted in mid-answer, and goes on', async () => {
  const chat = await startExample('chat', [['Once upon a time', { delayMs: Infinity }], 'Still here']);
  chat.type('Tell a story');
  await chat.prints(/Once upon a time/);
  chat.type('interrupt');
  await chat.prints(/\(interrupted\)/);
  chat.type('Hello?');
  await chat.prints(/\[Turn 2\] Claude: Still here/);
  chat.type('exit');
  expect(await chat.exited).toEqual([0, null]);
});
