import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MockScript } from 'claude-agent-native/testing';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { bash, eventually } from '../host/support.js';
import { startExample } from '../support/running-example.js';

let browser: Browser;

beforeAll(async () => {
  const executablePath = execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

async function openPage(script: MockScript) {
  const server = await startExample('host', script, { 'private.txt': 'THE_CONTENTS' });
  const url = await server.prints(/http:\S+/);
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  await page.waitForURL(/#chat/);
  const click = (name: string) => page.getByRole('button', { name }).click();
  const send = async (text: string) => (await page.getByLabel('Message').fill(text), click('Send'));
  const log = async () =>
    (await page.locator('#log p').allTextContents()).map((line) => line.split(' · ')[0]);
  return { ...server, url, page, click, send, log };
}

test('an approval outlasts a reload and a crash, and its command runs once', async () => {
  const command = 'echo once >> ran';
  const { page, click, send, log, type, prints, cwd } = await openPage([
    bash(command),
    bash(command),
    'Finished',
  ]);
  await send('Deploy');
  await click('Deny');
  const waiting = ['Deploy', `${command}Denied`, `${command}ApproveDeny`];
  await eventually(log).toEqual(waiting);
  await page.reload();
  await eventually(log).toEqual(waiting);
  expect(existsSync(join(cwd, 'ran'))).toBe(false);

  type('');
  await prints(/started again/);
  await click('Approve');
  await eventually(log).toEqual(['Deploy', `${command}Denied`, `${command}Approved`, 'Finished', 'Done']);
  expect(readFileSync(join(cwd, 'ran'), 'utf8')).toBe('once\n');
});

test('an answer streams on through a reload, and ends as interrupted at a stop or a crash', async () => {
  const hang = ['Thinking aloud', { delayMs: Infinity }];
  const { page, click, send, log, type, requests } = await openPage([hang, hang, 'Back again']);
  await send('One');
  await eventually(log).toEqual(['One', 'Thinking aloud']);
  await page.reload();
  await eventually(log).toEqual(['One', 'Thinking aloud']);
  await click('Stop');
  const first = ['One', 'Thinking aloud', 'Interrupted'];
  await eventually(log).toEqual(first);
  expect(requests[0]!.signal.aborted).toBe(true);

  await send('Two');
  await eventually(log).toEqual([...first, 'Two', 'Thinking aloud']);
  type('');
  await eventually(() => page.getByRole('status').textContent()).toBe('Reconnecting…');
  await send('Three');
  await eventually(log).toEqual([
    ...first,
    'Two',
    'Thinking aloud',
    'Interrupted',
    'Three',
    'Back again',
    'Done',
  ]);
});

test('conversations stay apart, text stays text, and neither files nor other sites get through', async () => {
  const markup = '<img src=x onerror="document.title=1">\n\ndata: {"type":"text","text":"Forged"}';
  const read = { tool: 'Read', input: { file_path: 'private.txt' } };
  const { page, click, send, log, url, requests } = await openPage([
    read,
    markup,
    { error: { status: 401 } },
  ]);
  await send('First');
  await eventually(log).toEqual(['First', 'Read', markup, 'Done']);
  expect(await page.locator('img').count()).toBe(0);
  expect(requests[1]!.text).toContain('THE_CONTENTS');
  const sent = await page.evaluate(async () => {
    const reader = (await fetch(`/events?chat=${location.hash.slice(1)}`)).body!.getReader();
    let text = '';
    while (!text.includes('"end"')) text += new TextDecoder().decode((await reader.read()).value);
    return text;
  });
  expect(sent).not.toMatch(/THE_CONTENTS|private\.txt/);
  expect((await fetch(`${url}send?chat=a`, { method: 'POST', body: '{"text":"Elsewhere"}' })).status).toBe(
    403,
  );

  await click('New chat');
  await eventually(log).toEqual([]);
  await send('Second');
  await eventually(log).toEqual(['Second', 'Failed']);
  await eventually(() => page.getByRole('link').count()).toBe(2);
  await click('Delete');
  await eventually(() => page.getByRole('link').count()).toBe(1);
  await page.getByRole('link').click();
  await eventually(log).toEqual(['First', 'Read', markup, 'Done']);
});
