import * as native from 'claude-agent-native';
import type { Options, SDKMessage, SDKUserMessage } from 'claude-agent-native';
import { mockModel, type MockModelOptions, type MockScript } from 'claude-agent-native/testing';
import { onTestFinished } from 'vitest';
import { type Files, tempProject, writeFiles } from './project.js';

export type Sdk = Pick<typeof native, 'query' | 'tool' | 'createSdkMcpServer' | 'startup' | 'prewarm'>;

export const officialSdk = async () => (await import('@anthropic-ai/claude-agent-sdk')) as unknown as Sdk;

/** The SDK under test. With TEST_SDK=official, the same tests show what the official one does. */
export const sdk: Sdk = process.env.TEST_SDK === 'official' ? await officialSdk() : native;

/** Runs `observe` on both SDKs at once. Gives our result, and then the official one. */
export async function onBothSdks<T>(observe: (sdk: Sdk) => Promise<T>) {
  const official = await officialSdk();
  return Promise.all([observe(native), observe(official)]);
}

export interface Scenario {
  script: MockScript;
  prompt?: string | AsyncIterable<SDKUserMessage>;
  /** `env` is added to the model's environment. `cwd` defaults to a new project that holds `files`. */
  options?: Options;
  files?: Files;
  /** Files for the CLI's home folder, such as `.claude/CLAUDE.md`. */
  homeFiles?: Files;
  sdk?: Sdk;
}

/** A scripted model, closed when the test ends. */
export async function startModel(script: MockScript, options?: MockModelOptions) {
  const model = await mockModel(script, options);
  onTestFinished(() => model.close());
  return model;
}

/** Starts the real CLI on a scripted model. All is cleaned up when the test ends. */
export async function startAgent({ script, prompt = 'Go', options, files, homeFiles, ...rest }: Scenario) {
  const model = await startModel(script);
  writeFiles(model.env.HOME, homeFiles ?? {});
  const cwd = options?.cwd ?? tempProject(files);
  const env = { ...model.env, ...options?.env };
  const query = (rest.sdk ?? sdk).query({ prompt, options: { ...options, cwd, env } });
  onTestFinished(async () => {
    query.close();
    await query.return();
  });
  return { query, model, requests: model.requests, cwd };
}

/** Runs a scenario to its end. `result` is the last one. Rejects if the query throws. */
export async function runAgent(scenario: Scenario) {
  const agent = await startAgent(scenario);
  const messages = await collect(agent.query);
  return { ...agent, messages, result: ofType(messages, 'result').at(-1)! };
}

/** Runs a scenario that must throw, and gives the error with the messages before it. */
export async function runFailingAgent(scenario: Scenario) {
  const agent = await startAgent(scenario);
  const messages: SDKMessage[] = [];
  try {
    for await (const message of agent.query) messages.push(message);
  } catch (error) {
    return { ...agent, messages, error };
  }
  throw new Error('The query ended without an error');
}

export async function collect<T>(source: AsyncIterable<T>) {
  const items: T[] = [];
  for await (const item of source) items.push(item);
  return items;
}

/** Reads up to and including the next result, and leaves the query open. */
export async function readTurn(query: AsyncIterator<SDKMessage, void>) {
  const messages: SDKMessage[] = [];
  while (messages.at(-1)?.type !== 'result') {
    const next = await query.next();
    if (next.done) throw new Error('The query ended before a result');
    messages.push(next.value);
  }
  return messages;
}

export function ofType<T extends SDKMessage['type']>(messages: SDKMessage[], type: T) {
  return messages.filter((message): message is Extract<SDKMessage, { type: T }> => message.type === type);
}

type SystemMessage = Extract<SDKMessage, { type: 'system' }>;

export function ofSubtype<T extends SystemMessage['subtype']>(messages: SDKMessage[], subtype: T) {
  return ofType(messages, 'system').filter(
    (message): message is Extract<SystemMessage, { subtype: T }> => message.subtype === subtype,
  );
}
