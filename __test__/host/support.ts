import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from 'claude-agent-native';
import {
  type Conversation,
  type ConversationEvent,
  createHost,
  type Host,
  type HostOptions,
} from 'claude-agent-native/host';
import type { MockModelOptions, MockScript } from 'claude-agent-native/testing';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { startModel } from '../support/agent.js';
import { clis } from '../support/processes.js';
import { tempProject } from '../support/project.js';

/** Where hosts keep their data, as JSON, so that it can go to another process. */
export type Storage = { dir: string } | { url: string; prefix: string; takeoverMs: number };
export type NewStorage = () => Storage;

export { clis };
export const allow = { behavior: 'allow' } as const;
export const bash = (command: string, more?: object) => ({ tool: 'Bash', input: { command, ...more } });
export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 30_000, interval: 20 });

function connect(storage: Storage) {
  if ('dir' in storage) return storage;
  const { url, ...rest } = storage;
  const redis = new Redis(url).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  return { redis, ...rest };
}

/** A scripted model, a project and a place for data. Bash is allowed, so only the host can hold a call back. */
export async function setUp(newStorage: NewStorage, script: MockScript, pace?: MockModelOptions) {
  const { env, requests } = await startModel(script, pace);
  const cwd = tempProject();
  const storage = newStorage();
  const base: Options = { cwd, env, allowedTools: ['Bash'] };

  /** A call needs approval if its input mentions `approved`. */
  async function open(settings: Partial<HostOptions> = {}, options: Options | (() => Options) = {}) {
    const host = await createHost({
      ...connect(storage),
      options: async () => ({ ...base, ...(typeof options === 'function' ? options() : options) }),
      needsApproval: (call) => JSON.stringify(call.input).includes('approved'),
      ...settings,
    } as HostOptions);
    onTestFinished(() => host.close({ graceMs: 0 }));
    return { host, chat: host.conversation('chat') };
  }

  const lines = (name = 'approved') =>
    existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), 'utf8').split('\n').slice(0, -1) : [];
  return {
    open,
    spawn: (settings?: object) => spawnHost(storage, base, settings),
    requests,
    cwd,
    env,
    lines,
    storage,
  };
}

/** A host in a process of its own. `call` runs a method of a conversation there, and rejects if the process dies. */
export async function spawnHost(storage: Storage, options: Options, settings?: object) {
  const child = fork(
    new URL('process.js', import.meta.url),
    [JSON.stringify({ storage, options, settings })],
    {
      env: { PATH: process.env.PATH, TMPDIR: options.env!.CLAUDE_CODE_TMPDIR },
      execArgv: [],
    },
  );
  const exited = once(child, 'exit');
  child.on('error', () => {}).setMaxListeners(0);
  const kill = async () => void (child.kill('SIGKILL'), await exited);
  onTestFinished(kill);
  const reply = async (name: string) => {
    const died = exited.then(() => [{ error: 'The host died' }]);
    const [{ value, error }] = await Promise.race([once(child, name), died]);
    if (error) throw new Error(error);
    return value;
  };
  child.on('message', (message: { name: string }) => child.emit(message.name, message));
  await reply('ready');
  let calls = 0;
  const call = (id: string, method: keyof Conversation, ...args: unknown[]) => {
    const name = `call ${calls++}`;
    child.send({ name, id, method, args }, () => {});
    return reply(name);
  };
  return { call, kill, child };
}

/** Reads from `after` up to and including the first event that `isLast` accepts. */
export async function readUntil(
  chat: Conversation,
  isLast: (event: ConversationEvent) => unknown,
  after?: string,
) {
  const events: ConversationEvent[] = [];
  for await (const event of chat.events({ after })) {
    events.push(event);
    if (isLast(event)) return events;
  }
  throw new Error('The events ended');
}

export const ofType = <T extends ConversationEvent['type']>(events: ConversationEvent[], type: T) =>
  events.filter((event): event is Extract<ConversationEvent, { type: T }> => event.type === type);

export const isToken = (event: ConversationEvent) =>
  event.type === 'message' && event.message.type === 'stream_event';

export const untilEnd = (chat: Conversation, promptId: string | null, after?: string) =>
  readUntil(chat, (event) => event.type === 'turn_end' && event.promptId === promptId, after);

export const endOf = async (chat: Conversation, promptId: string | null) =>
  ofType(await untilEnd(chat, promptId), 'turn_end').at(-1)!;

/** Sends a prompt, and gives its `turn_end`. */
export const ask = async (chat: Conversation, prompt: string) => endOf(chat, await chat.send(prompt));

export async function pendingCall(chat: Conversation) {
  await eventually(() => chat.pending()).toHaveLength(1);
  return (await chat.pending())[0]!;
}

export async function untilAsleep(host: Host) {
  await eventually(() => host.load()).toEqual({ running: 0, idle: 0, queued: 0 });
  expect(clis()).toEqual([]);
}
