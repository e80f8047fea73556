// Record a run once, and replay it with no key. A replay fails, with a diff, when what the model is told has changed.
import { appendFile } from 'node:fs/promises';
import { run } from 'claude-agent-native';
import { type MockModel, mockModel } from 'claude-agent-native/testing';

async function review(model: MockModel): Promise<string> {
  try {
    return (await run({ prompt: 'Review src/cart.js in one sentence', options: { env: model.env } })).text;
  } finally {
    await model.close();
  }
}

const file = 'recordings/review.json';
const { ANTHROPIC_BASE_URL: upstream = 'https://api.anthropic.com', ANTHROPIC_API_KEY: apiKey } = process.env;
console.log('Recorded:', await review(await mockModel.record(file, { upstream, apiKey })));
console.log('Replayed:', await review(await mockModel.replay(file)));

await appendFile('src/cart.js', '// A line that the recording has not seen');
await review(await mockModel.replay(file)).catch((error: Error) => console.log(error.message));
