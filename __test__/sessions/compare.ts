// Asks both SDKs the same question about one config folder.
import { readFileSync } from 'node:fs';
import * as officialSdk from '@anthropic-ai/claude-agent-sdk';
import * as ours from 'claude-agent-native';
import { expect } from 'vitest';

export const official = officialSdk as unknown as typeof ours;
export type Sdk = typeof ours;

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** Returns the answer, which must be the same from both. */
export async function same<T>(ask: (sdk: Sdk) => Promise<T>, label?: string): Promise<T> {
  expect(process.env.CLAUDE_CONFIG_DIR, 'a temporary config folder').toBeTruthy();
  const expected = await ask(official);
  const actual = await ask(ours);
  expect(actual, label).toStrictEqual(expected);
  return actual;
}

export async function failure(call: Promise<unknown>) {
  const error = await call.then(
    () => expect.unreachable('the call should have been refused'),
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(Error);
  return { message: error.message, code: error.code };
}

export function parseLines(jsonl: string) {
  return jsonl.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}

/** A fork's entries without chance in them: a new uuid is named after its source, and a new time is `now`. */
export function readFork(file: string, sourceFile: string) {
  const [fork, source] = [readFileSync(file, 'utf8'), readFileSync(sourceFile, 'utf8')];
  const old = new Set(source.match(UUID));
  const copied = parseLines(fork).filter((entry) => entry.forkedFrom);
  const sources = new Map(copied.map((entry) => [entry.uuid, `copy of ${entry.forkedFrom.messageUuid}`]));
  const settled = fork
    .replace(UUID, (uuid) => (old.has(uuid) ? uuid : (sources.get(uuid) ?? 'new')))
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, (time) => (source.includes(time) ? time : 'now'));
  return parseLines(settled);
}
