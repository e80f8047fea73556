import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../harness/meter.js';

const cli = fileURLToPath(new URL('replay-cli.sh', import.meta.url));
const home = cachePath('home');

function environment({ body, ending, repeats = 1, pauseSeconds = '' }) {
  return {
    PATH: process.env.PATH,
    HOME: home,
    BODY: body,
    ENDING: ending,
    REPEATS: `${repeats}`,
    PAUSE: `${pauseSeconds}`,
  };
}

/** A query whose CLI prints `stream`. */
export function replay(sdk, stream, options = {}, prompt = 'Review the files.') {
  const fake = { pathToClaudeCodeExecutable: cli, env: environment(stream), includePartialMessages: true };
  return sdk.query({ prompt, options: { ...fake, ...options } });
}

function textLength(block) {
  const text =
    block.text ?? block.thinking ?? block.partial_json ?? block.source?.data ?? block.content ?? '';
  return typeof text === 'string' ? text.length : text.reduce((sum, inner) => sum + textLength(inner), 0);
}

/** Reads of a message what an app that shows it would. */
function read(message, totals) {
  totals.messages++;
  totals.characters += message.uuid.length + message.session_id.length;
  if (message.type === 'stream_event') {
    if (message.event.type === 'content_block_delta') totals.characters += textLength(message.event.delta);
  } else if (message.type === 'assistant' || message.type === 'user') {
    for (const block of message.message.content) totals.characters += textLength(block);
  }
}

export async function consume(messages) {
  const totals = { messages: 0, characters: 0 };
  for await (const message of messages) read(message, totals);
  return totals;
}

function start(stream) {
  const child = spawn(cli, { env: environment(stream), stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.end('{}\n');
  return child.stdout;
}

const ended = (output) => new Promise((resolve) => output.on('end', resolve));

/** What Node can do with no SDK: no protocol, no iterator, and no care for bad input. */
export const limits = {
  async discard(stream) {
    await ended(start(stream).resume());
  },

  async parse(stream) {
    const totals = { messages: 0, characters: 0 };
    let rest = '';
    const output = start(stream).setEncoding('utf8');
    output.on('data', (chunk) => {
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop();
      for (const line of lines) {
        const message = JSON.parse(line);
        if (message.type !== 'control_response') read(message, totals);
      }
    });
    await ended(output);
  },
};
