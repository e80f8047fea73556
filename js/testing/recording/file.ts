// The file that holds a recording.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../../common/warn.js';
import type { MockRequest } from '../model/request.js';
import { toParts, type MockPart } from '../model/script.js';
import type { Input } from './input.js';

const FORMAT = 1;

/** The requests of one main loop, one subagent, or the CLI's errands in one session. */
export interface Conversation {
  kind: MockRequest['kind'];
  exchanges: Exchange[];
}

export interface Exchange {
  request: Input;
  reply: MockPart[];
  /** The CLI hung up before the reply was complete. */
  interrupted?: true;
}

export async function writeRecording(file: string | URL, conversations: Conversation[]): Promise<void> {
  // One line of text to a line of the file, so that a change to it is a small diff.
  const split = (_: string, value: unknown): unknown =>
    typeof value === 'string' && value.includes('\n') ? { $lines: value.split('\n') } : value;
  await mkdir(dirname(file instanceof URL ? fileURLToPath(file) : file), { recursive: true });
  await writeFile(file, `${JSON.stringify({ format: FORMAT, conversations }, split, 2)}\n`);
}

export async function readRecording(file: string | URL): Promise<Conversation[]> {
  const join = (_: string, value: { $lines?: string[] } | null): unknown =>
    value?.$lines?.join('\n') ?? value;
  try {
    return check(JSON.parse(new TextDecoder().decode(await readFile(file)), join));
  } catch (cause) {
    const advice = 'Make it with mockModel.record()';
    throw new Error(`mockModel: cannot replay ${file}: ${messageOf(cause)}. ${advice}`, { cause });
  }
}

function check(recording: { format?: number; conversations?: Conversation[] } | null): Conversation[] {
  if (recording?.format !== FORMAT || !Array.isArray(recording.conversations)) {
    throw new Error(`it is not a recording of format ${FORMAT}`);
  }
  for (const [index, conversation] of recording.conversations.entries()) {
    if (!Array.isArray(conversation?.exchanges)) throw new Error(`conversations[${index}] has no exchanges`);
    for (const [step, exchange] of conversation.exchanges.entries()) {
      const place = `conversations[${index}].exchanges[${step}]`;
      if (typeof exchange?.request?.turn !== 'number') throw new Error(`${place} has no request with a turn`);
      exchange.reply = toParts(exchange.reply, place);
    }
  }
  return recording.conversations;
}
