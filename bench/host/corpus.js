// A host's database with many conversations: one that the real CLI has held, copied under other ids.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createHost } from 'claude-agent-native/host';
import { mockModel } from 'claude-agent-native/testing';
import load from '../../entry/load.cjs';
import { cachePath } from '../harness/meter.js';

export const REPLY = 'A reply of the length that a chat has. '.repeat(15);
export const optionsFor = ({ env }) => ({ env, cwd: env.HOME, includePartialMessages: true });
export const idOf = (index) => `conversation-${index}`;
const keyOf = (id) => createHash('sha256').update(id, 'utf16le').digest('hex').slice(0, 32);

/** Sends a prompt, reads its turn, and calls `onMessage` with each message. Returns the last event's id. */
export async function takeTurn(chat, after, onMessage) {
  const promptId = await chat.send('Tell me more.');
  for await (const event of chat.events({ after })) {
    if (event.promptId !== promptId) continue;
    if (event.type === 'message') onMessage?.(event.message);
    if (event.type !== 'turn_end') continue;
    if (event.status !== 'success') throw new Error(`A turn ended as ${event.status}: ${event.error}`);
    return event.id;
  }
}

export async function buildCorpus(count) {
  const dir = cachePath('host');
  rmSync(dir, { recursive: true, force: true });
  mkdirSync(dir);
  const model = await mockModel(() => REPLY);
  const host = await createHost({ dir, options: () => optionsFor(model) });
  for (let turn = 0; turn < 2; turn++) await takeTurn(host.conversation(idOf(0)));
  await host.close();
  await model.close();

  const database = await load['native/addon'].native.openDatabase(join(dir, 'host.redb'));
  const rows = (await database.range('', '\x7f', 1e6)).filter(([key]) => key.includes('/'));
  const [sessionId] = JSON.parse(rows.find(([key]) => key.startsWith('state/'))[1]).sessions;
  const batch = [];
  for (let index = 1; index < count; index++) {
    const [key, session] = [keyOf(idOf(index)), randomUUID()];
    const renamed = (text) => text.replaceAll(sessionId, session).replace(idOf(0), idOf(index));
    batch.push(...rows.map(([name, value]) => [renamed(name).replace(keyOf(idOf(0)), key), renamed(value)]));
    if (index % 200 === 0 || index === count - 1) await database.write([], batch.splice(0));
  }
  await database.close();
  return dir;
}
