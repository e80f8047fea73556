import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import type { ScriptedExample } from '../../scripts/example.js';

export const root = fileURLToPath(new URL('../../', import.meta.url));

export const examples: ({ name: string } & ScriptedExample)[] = await Promise.all(
  readdirSync(`${root}examples/scripted`).map(async (file) => ({
    name: file.replace(/\.ts$/, ''),
    ...(await import(`${root}examples/scripted/${file}`)).default,
  })),
);

/** Does what `npm run example` does after its set-up. Rejects if the exit code is not 0. */
export function runExample(name: string, stdin = '') {
  const running = promisify(execFile)(process.execPath, ['--import', 'tsx', 'scripts/example.ts', name], {
    cwd: root,
    env: { PATH: process.env.PATH, CLAUDE_CODE_GIT_BASH_PATH: process.env.CLAUDE_CODE_GIT_BASH_PATH },
  });
  onTestFinished(() => void running.child.kill());
  running.child.stdin!.end(stdin);
  return running;
}

export async function checkExample({ name, stdin, prints }: (typeof examples)[number]) {
  const { stdout, stderr } = await runExample(name, stdin);
  expect(prints).not.toEqual([]);
  let rest = stdout + stderr;
  for (const expected of prints) {
    expect(rest).toMatch(expected);
    const found = typeof expected === 'string' ? expected : expected.exec(rest)![0];
    rest = rest.slice(rest.indexOf(found) + found.length);
  }
}
