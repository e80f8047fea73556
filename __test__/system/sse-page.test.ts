import { execFileSync } from 'node:child_process';
import type { MockScript } from 'claude-agent-native/testing';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startExample } from '../support/running-example.js';

const patience = { timeout: 30_000 };
let browser: Browser;

beforeAll(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

async function askOnPage(script: MockScript) {
  const server = await startExample('sse-server', script, { 'private.txt': 'THE_CONTENTS' });
  const url = await server.prints(/http:\S+/);
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  await page.getByLabel('Question').fill('What is 1 + 1 & why?');
  await page.getByRole('button').click();
  const shows = (selector: string) => expect.poll(() => page.textContent(selector), patience);
  return { ...server, url, page, shows };
}

test('shows text as text and tools by name, and is sent nothing else', async () => {
  const markup = '<img src=x onerror="document.title=1">\n\nevent: end\ndata: "Forged"';
  const read = { tool: 'Read', input: { file_path: 'private.txt' } };
  const { page, shows, requests, url, cwd } = await askOnPage(({ turn }) => (turn === 0 ? read : markup));
  await shows('[role=status]').toBe('Done');
  await shows('#answer').toBe(`Read${markup}`);
  expect(await page.locator('img').count()).toBe(0);
  expect(requests).toMatchObject([
    { prompt: 'What is 1 + 1 & why?' },
    { text: expect.stringContaining('THE_CONTENTS') },
  ]);

  const stream = await page.evaluate(() => fetch('/answer?prompt=Again').then((response) => response.text()));
  expect(stream).toContain('event: tool\ndata: "Read"');
  for (const secret of ['THE_CONTENTS', 'private.txt', cwd]) expect(stream).not.toContain(secret);
  expect((await fetch(`${url}answer?prompt=Elsewhere`)).status).toBe(403);
});

test('streams, and stops the agent when the page goes', async () => {
  const { page, shows, requests } = await askOnPage([['Thinking aloud', { delayMs: Infinity }]]);
  await shows('#answer').toBe('Thinking aloud');
  expect(requests[0]!.signal.aborted).toBe(false);
  await page.close();
  await expect.poll(() => requests[0]!.signal.aborted, patience).toBe(true);
});

test('says that a run failed, and keeps the reason from the page', async () => {
  const { shows } = await askOnPage([{ error: { status: 401 } }]);
  await shows('[role=status]').toBe('Failed');
  await shows('#answer').toBe('');
});
