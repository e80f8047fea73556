// Records what the real CLI prints during a coding run: real tools on real source files, and a scripted model.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from '../harness/meter.js';

/** From pinned dependencies, so that every checkout records the same run. */
const SOURCES = [
  '@anthropic-ai/sdk/src/core/streaming.ts',
  '@anthropic-ai/sdk/src/core/pagination.ts',
  '@anthropic-ai/sdk/src/core/error.ts',
  '@anthropic-ai/sdk/src/lib/MessageStream.ts',
  '@anthropic-ai/sdk/src/internal/uploads.ts',
  'zod/src/v4/core/errors.ts',
  'zod/src/v4/locales/ja.ts',
  'zod/src/v4/locales/fr.ts',
];
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const thinking = (name) =>
  `I need to see how ${name} handles errors before changing it. The callers rely on its exports, so the ` +
  'signatures have to stay as they are, and the change should be small enough to review at a glance. ';
const remark = (name) =>
  `Next is \`${name}\` — I’ll keep its public API and note the edge cases (naïve retries, 日本語 messages) ✅. ` +
  'After that I will check the result and move on to the next file.\n\n';

/** Lays out the project in `cwd`, and returns the script: four steps for each file. */
function codingRun(cwd) {
  const steps = SOURCES.flatMap((source) => {
    const name = source.split('/').at(-1);
    const file_path = join(cwd, name);
    const content = readFileSync(new URL(`../../node_modules/${source}`, import.meta.url), 'utf8');
    writeFileSync(file_path, content);
    const old_string = content.split('\n').slice(0, 20).join('\n');
    return [
      { tool: 'Read', input: { file_path } },
      { tool: 'Edit', input: { file_path, old_string, new_string: `// Reviewed.\n${old_string}` } },
      { tool: 'Bash', input: { command: `grep -n -A3 -E 'export|throw' ${name}` } },
      { tool: 'Write', input: { file_path: join(cwd, `next-${name}`), content } },
    ].map((call) => ({ thinking: thinking(name).repeat(3), text: remark(name).repeat(2), ...call }));
  });
  writeFileSync(join(cwd, 'screenshot.png'), PIXEL, 'base64');
  return [
    ...steps,
    { tool: 'Read', input: { file_path: join(cwd, 'screenshot.png') } },
    'All files are done.',
  ];
}

/** Calls `run` with the options for the coding run on the real CLI. */
export async function withCodingRun(run) {
  const { mockModel } = await import('claude-agent-native/testing');
  let script;
  const model = await mockModel(() => script.shift());
  try {
    const cwd = join(model.env.HOME, 'project');
    mkdirSync(cwd);
    script = codingRun(cwd);
    const allowedTools = ['Read', 'Edit', 'Bash', 'Write'];
    return await run({ cwd, env: model.env, allowedTools, includePartialMessages: true });
  } finally {
    await model.close();
  }
}

async function record(options) {
  const { query } = await import('@anthropic-ai/claude-agent-sdk');
  const chunks = [];
  const spawnClaudeCodeProcess = ({ command, args, cwd, env }) => {
    const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
    child.stdout.on('data', (chunk) => chunks.push(chunk));
    return child;
  };
  for await (const message of query({
    prompt: 'Review the files.',
    options: { ...options, spawnClaudeCodeProcess },
  })) {
    if (message.type === 'user') assert.ok(!message.message.content[0].is_error, JSON.stringify(message));
  }
  return Buffer.concat(chunks);
}

/** The recorded lines: the `body`, which may be repeated, and the `ending`, from the result on. */
export async function recording() {
  const path = cachePath('recording.jsonl');
  if (!existsSync(path)) writeFileSync(path, await withCodingRun(record));
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  const result = lines.findIndex((line) => JSON.parse(line).type === 'result');
  const isMessage = (line) => {
    const { type, sdk_host_only } = JSON.parse(line);
    return type !== 'control_response' && !sdk_host_only;
  };
  return { body: lines.slice(0, result).filter(isMessage), ending: lines.slice(result) };
}
