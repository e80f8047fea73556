// The streams that the fake CLIs print, all derived from the recording.
import { randomBytes, randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { cachePath } from '../harness/meter.js';
import { recording } from './recording.js';

const TEXT_FIELDS = new Set(['text', 'thinking', 'partial_json', 'content', 'stdout', 'originalFile']);

export const wholeRun = (lines) => lines;

export const tokenEvents = (lines) => lines.filter((line) => JSON.parse(line).type === 'stream_event');

/** The recorded image result, grown to `megabytes`. The CLI prints the image twice in it. */
export const imageResult = (megabytes) => (lines) => {
  const line = lines.find((candidate) => candidate.includes('"type":"image"'));
  const { data } = JSON.parse(line).message.content[0].content[0].source;
  return [line.replaceAll(data, randomBytes((megabytes * 1e6 * 3) / 8).toString('base64'))];
};

/** The run, with a Han character for each letter of its text. */
export function cjkRun(lines) {
  const han = (letter) => String.fromCharCode(0x4e00 + letter.charCodeAt(0) * 37);
  const translate = (key, value) =>
    TEXT_FIELDS.has(key) && typeof value === 'string' ? value.replace(/[a-z]/gi, han) : value;
  return lines.map((line) => JSON.stringify(JSON.parse(line, translate)));
}

/** Tool calls whose inputs have eight keys that never come again. */
export const everNewKeys = (count) => (lines) => {
  const call = lines
    .map((line) => JSON.parse(line))
    .find((line) => line.message?.content?.[0].type === 'tool_use');
  return Array.from({ length: count }, () => {
    const fields = Array.from({ length: 8 }, (_, index) => [`field_${randomUUID().slice(-12)}`, index]);
    call.message.content[0].input = Object.fromEntries(fields);
    return JSON.stringify({ ...call, uuid: randomUUID() });
  });
};

/** Saves the lines that `derive` makes of the recording. Returns what `replay` takes, less `repeats`. */
export async function saveStream(name, derive) {
  const { body, ending } = await recording();
  const save = (file, lines) => {
    writeFileSync(cachePath(file), `${lines.join('\n')}\n`);
    return cachePath(file);
  };
  return { body: save(`${name}.jsonl`, derive(body)), ending: save('ending.jsonl', ending) };
}
