// Tests an agent with Jest and no API key. The package needs no transform and no flag.
const { query, ResultError } = require('claude-agent-native');
const { mockModel } = require('claude-agent-native/testing');

// The agent under test. All it needs is to let its caller set `env` and `cwd`.
async function answer(prompt, options) {
  let text = '';
  try {
    for await (const message of query({ prompt, options: { ...options, tools: [] } })) {
      if (message.type === 'result') text = message.result;
    }
  } catch (error) {
    if (error instanceof ResultError && error.apiErrorStatus === 429) return 'We are busy. Try again soon.';
    throw error;
  }
  return text;
}

let model;
afterEach(() => model.close());

test('a rate limit becomes a polite answer', async () => {
  model = await mockModel([{ error: { status: 429 } }]);

  expect(await answer('Hello', { env: model.env, cwd: model.env.HOME })).toBe('We are busy. Try again soon.');
  expect(model.requests[0].tools).toEqual([]);
}, 60_000);
