// The blocks of the docs that are whole programs run as written, on the real CLI and a scripted model.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { MockScript } from 'claude-agent-native/testing';
import { transformSync } from 'esbuild';
import { expect, test } from 'vitest';
import { startModel } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { bash, delegate, read } from '../support/replies.js';
import { blocksFolder, modulesOf, pages } from './pages.js';

/** Blocks that only export a function, or that need a recording or the system's sandbox. */
const NOT_RUN = /^export |mockModel\.replay|sandbox: \{/m;

interface Case {
  /** By default, the model answers "Done". */
  script?: MockScript;
  prints?: RegExp;
}

/** A model that calls a tool, and throws unless its result holds `text`. */
const answered = (call: object, text: string): MockScript => [
  call,
  ({ toolResults }) => (expect(toolResults[0].text).toContain(text), 'Done'),
];

const cases: Record<string, Case> = {
  'docs/guide/conversations.md.1.ts': { prints: /^Done\nDone\n$/ },
  'docs/guide/custom-tools.md.1.ts': {
    script: answered({ tool: 'mcp__shop__price', input: { sku: 'TEA-1' } }, 'TEA-1 costs 250'),
    prints: /^$/,
  },
  'docs/guide/debugging.md.1.ts': { prints: /^\[.*\]\n$/s },
  'docs/guide/hooks.md.1.ts': { script: answered(read('.env'), 'holds secrets'), prints: /^$/ },
  'docs/guide/hooks.md.2.ts': { script: [bash('ls *.js'), 'Done'], prints: /^ls \*.js cart.js/ },
  'docs/guide/host.md.1.ts': { script: answered(bash('echo passed'), 'passed'), prints: /^$/ },
  'docs/guide/isolation.md.3.ts': { script: ['Done'], prints: /^$/ },
  'docs/guide/messages.md.1.ts': { script: [bash('ls'), 'Done'], prints: /Calling Bash.*\nDone\nsuccess/ },
  'docs/guide/permissions.md.1.ts': {
    script: answered(bash('touch x'), 'only run npm test'),
    prints: /touch x/,
  },
  'docs/guide/results.md.1.ts': {
    script: [{ tool: 'StructuredOutput', input: { value: [{ file: 'cart.js', text: 'TODO' }] } }],
    prints: /^cart.js 0\.\d+/,
  },
  'docs/guide/sessions.md.1.ts': { prints: /^Second attempt 4\n.* 2\n$/ },
  'docs/guide/stores.md.2.ts': { prints: /fail 0/ },
  'docs/guide/subagents.md.1.ts': {
    script: { main: [delegate('reviewer'), 'Done'], subagent: [read('cart.js'), 'Fine'] },
    prints: /^main.*^reviewer.*^main/ms,
  },
  'docs/guide/testing.md.1.ts': { prints: /result\n$/ },
  'docs/reference/errors.md.1.ts': { prints: /result\n$/ },
  'docs/reference/resolve-settings.md.1.ts': { prints: /^undefined\n$/ },
};

const programs = [...pages]
  .flatMap(([page, text]) => modulesOf(page, text))
  .filter(([, source]) => !NOT_RUN.test(source));

test.for(programs)('%s', async ([name, source]) => {
  const { script = () => 'Done', prints = /Done/ } = cases[name] ?? {};
  const { env } = await startModel(script, { failOnUnused: true });
  const file = join(blocksFolder(), 'program.mjs');
  writeFileSync(file, transformSync(source, { loader: 'ts', target: 'node20' }).code);

  const cwd = tempProject({ 'cart.js': '// TODO', '.env': 'KEY=1' });
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [file], { cwd, env });
  expect(stderr).toBe('');
  expect(stdout).toMatch(prints);
});
