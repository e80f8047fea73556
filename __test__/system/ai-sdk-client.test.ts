// A published client of the official SDK, unchanged, with this package swapped in by npm `overrides`.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MockScript } from 'claude-agent-native/testing';
import { beforeAll, expect, test, vi } from 'vitest';
import { startModel } from '../support/agent.js';
import { installApp, pack, pathWithoutRust, runIn, runtime } from '../support/installs.js';

let app: string;

beforeAll(async () => {
  const manifest = {
    dependencies: { ai: '7.1.5', 'ai-sdk-provider-claude-code': '4.1.0', zod: '4' },
    overrides: { '@anthropic-ai/claude-agent-sdk': `file:${await pack()}` },
  };
  app = await installApp(manifest, {
    flags: ['--engine-strict'],
    env: { PATH: pathWithoutRust(runtime('node24')) },
  });
}, 300_000);

async function play(scenario: string, script: MockScript) {
  const { env, requests } = await startModel(script);
  const { stdout } = await runIn(app, ['ai-sdk.mjs', scenario], { program: runtime('node24'), env });
  return { seen: JSON.parse(stdout), requests: requests.filter((request) => request.kind === 'main') };
}

test('the client loads this package, and the official SDK is not installed', async () => {
  const { seen } = await play('identity', []);
  expect(seen).toEqual({
    name: 'claude-agent-native',
    isOurs: true,
    addons: [expect.stringMatching(/claude-agent-native\..*\.node$/)],
  });
  const { packages } = JSON.parse(readFileSync(join(app, 'package-lock.json'), 'utf8'));
  const copies = Object.keys(packages).filter((path) => path.endsWith('@anthropic-ai/claude-agent-sdk'));
  expect(copies.map((path) => packages[path].name)).toEqual(['claude-agent-native']);
});

test('generateText', async () => {
  const { seen, requests } = await play('generate', ['Hello, wörld']);
  expect(seen).toMatchObject({ text: 'Hello, wörld', finishReason: 'stop' });
  expect(seen.outputTokens).toBeGreaterThan(0);
  expect(requests[0].prompt).toContain('Say hello');
});

test('streamText', async () => {
  const story = 'Once upon a time, a message crossed a pipe in many small pieces.';
  const { seen } = await play('stream', [story]);
  expect(seen.chunks.join('')).toBe(story);
  expect(seen.chunks.length).toBeGreaterThan(3);
  expect(seen.finishReason).toBe('stop');
});

test('a tool with canUseTool', async () => {
  const { seen, requests } = await play('tool', [
    { tool: 'mcp__math__add', input: { a: 2, b: 3 } },
    { tool: 'Bash', input: { command: 'touch denied.txt' } },
    'It is 5.',
  ]);
  expect(seen).toEqual({ text: 'It is 5.', asked: ['mcp__math__add', 'Bash'] });
  expect(requests.flatMap((request) => request.toolResults)).toMatchObject([
    { text: '5', isError: false },
    { text: expect.stringContaining('No shell today'), isError: true },
  ]);
  expect(existsSync(join(app, 'denied.txt'))).toBe(false);
});

test('structured output', async () => {
  const city = { city: 'Lyon', people: 520_000 };
  const { seen } = await play('structured', [{ tool: 'StructuredOutput', input: city }, 'Done.']);
  expect(seen).toEqual(city);
});

test('resume', async () => {
  const { seen, requests } = await play('resume', ['Noted.', 'It is plum.']);
  expect(seen.text).toBe('It is plum.');
  expect(seen.sessions).toEqual([expect.any(String), seen.sessions[0]]);
  expect(requests[1].text).toContain('The password is plum');
});

test('a 401 is an authentication error', async () => {
  const { seen } = await play('unauthorized', [{ error: { status: 401, message: 'invalid x-api-key' } }]);
  expect(seen).toEqual({ name: 'AI_LoadAPIKeyError', isAuthenticationError: true });
});

test('an abort ends the stream, and the request to the model', async () => {
  const { seen, requests } = await play('abort', [
    [{ text: 'Once upon a time there was' }, { delayMs: Infinity }],
  ]);
  expect(seen).toContain('text-delta');
  expect(seen.at(-1)).toBe('abort');
  await vi.waitFor(() => expect(requests[0].signal.aborted).toBe(true), 15_000);
});
