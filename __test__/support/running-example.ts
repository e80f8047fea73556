import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import type { MockScript } from 'claude-agent-native/testing';
import { expect, onTestFinished, vi } from 'vitest';
import { startModel } from './agent.js';
import { root } from './examples.js';
import { type Files, tempProject } from './project.js';

/** Starts an example on a script of the test's own, to talk to it while it runs. */
export async function startExample(name: string, script: MockScript, files?: Files) {
  const { env, requests } = await startModel(script);
  const cwd = tempProject(files);
  const args = [
    '--import',
    `${pathToFileURL(root)}node_modules/tsx/dist/loader.mjs`,
    `${root}examples/${name}.ts`,
  ];
  const child = spawn(process.execPath, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.stdin.end(), await exited));
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  const prints = (pattern: RegExp) =>
    vi.waitFor(() => (expect(output).toMatch(pattern), pattern.exec(output)![0]), { timeout: 30_000 });
  return { type: (line: string) => child.stdin.write(`${line}\n`), prints, exited, requests, cwd };
}
