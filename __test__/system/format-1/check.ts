import { readFileSync } from 'node:fs';
import * as sdk from 'claude-agent-native';
import { expect, onTestFinished, vi } from 'vitest';
import { textsOf } from '../../sessions/transcript.js';
import { runAgent } from '../../support/agent.js';
import { tempProject } from '../../support/project.js';

export const readFixture = (name: string) => readFileSync(new URL(name, import.meta.url), 'utf8');

/** The fixtures hold one session of three turns. The first ran a subagent, and the second never reached the store. */
export async function checkFormat1(sessionStore: sdk.SessionStore) {
  const sessionId = 'aaaaaaaa-0000-4000-8000-000000000001';
  const env = { CLAUDE_CODE_PROJECT_DIR_NAME: 'shop' };
  vi.stubEnv('CLAUDE_CODE_PROJECT_DIR_NAME', 'shop');
  onTestFinished(() => void vi.unstubAllEnvs());
  const options = { sessionStore, configDir: tempProject() };

  const [, , ...lines] = JSON.parse(readFixture('redis.json')).find(([, key]: string[]) =>
    key.endsWith(':entries'),
  );
  const entries = (await sessionStore.load({ projectKey: 'shop', sessionId }))!;
  expect(entries.map((entry) => JSON.stringify(entry))).toEqual(lines);
  expect(await sdk.listSessions(options)).toMatchObject([{ sessionId, summary: 'Stock', tag: 'audit' }]);
  const [agent] = await sdk.listSubagents(sessionId, options);
  expect(textsOf(await sdk.getSubagentMessages(sessionId, agent, options))).toEqual([
    'Count',
    'There are 12.',
  ]);

  const { requests } = await runAgent({
    script: ['Answer four.'],
    prompt: 'Four',
    options: { sessionStore, env, continue: true },
  });
  expect(requests.at(-1)!.text).toMatch(/There are 12[^]*Answer one[^]*Answer three/);
  const texts = textsOf(await sdk.getSessionMessages(sessionId, options)).filter(
    (text) => typeof text === 'string',
  );
  expect(texts).toEqual(['One', 'Answer one.', 'Three', 'Answer three: é 🙂 \0.', 'Four', 'Answer four.']);
}
