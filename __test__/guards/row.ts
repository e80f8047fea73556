import type { Options, SDKMessage } from 'claude-agent-native';
import * as sdk from 'claude-agent-native';
import type { MockScript } from 'claude-agent-native/testing';
import { onTestFinished } from 'vitest';
import { collect, readTurn } from '../support/agent.js';
import type { Files } from '../support/project.js';
import { promptStream } from '../support/prompts.js';

export const prompt = 'Go';

/** A way to start an agent. It resolves once the turn is over, and rejects with what the app would see. */
export type Door = (options: Options & { cwd: string }) => Promise<unknown>;

/** In every row Bash is allowed, and the model asks for `touch ran`. */
export interface Row {
  name: string;
  /** Added to `allowedTools: ['Bash']` and the project's `cwd`. `env` is added to the model's environment. */
  options?: object | ((folders: { cwd: string; home: string }) => object);
  files?: Files;
  /** Files for the CLI's home folder, such as `.claude/settings.json`. */
  homeFiles?: Files;
  /** Defaults to `doors.query`. */
  door?: Door;
  /** For a door that takes more than one turn, or a row that needs a subagent. */
  script?: MockScript;
  /**
   * - `runs`: the command ran.
   * - `blocked`: the agent came to its end and the command did not run. A text must have reached the model.
   * - `error`: the door rejected with this text, and the model was never called.
   */
  outcome: 'runs' | 'blocked' | { blocked: string | RegExp } | { error: string | RegExp };
  /** Whether the model is called. By default it must not be after an error, and must be otherwise. */
  callsModel?: boolean;
}

export const doors = {
  query: (options) => collect(sdk.query({ prompt, options })),
  run: (options) => sdk.run({ prompt, options }),
  async startup(options) {
    return collect((await sdk.startup({ options })).query(prompt));
  },
  prewarm: ({ cwd, ...options }) => claiming({})({ ...options, cwd }),
  async pool(options) {
    const pool = sdk.createPool({ size: 1, options });
    onTestFinished(() => pool.close());
    return collect(pool.query(prompt));
  },
  async client(options) {
    const client = new sdk.ClaudeSDKClient(options);
    onTestFinished(() => client.disconnect());
    await client.connect();
    await client.query(prompt);
    return collect(client.receiveResponse());
  },
} satisfies Record<string, Door>;

/** Prewarms with the row's options, and claims the spare with these. */
export function claiming(claim: object): Door {
  return async ({ cwd, ...options }) => {
    const spare = await sdk.prewarm({ options });
    onTestFinished(() => spare[Symbol.asyncDispose]());
    return collect(spare.claim({ prompt, options: { cwd, ...claim } }));
  };
}

/** Starts a query, and sends the prompt once `steer` has resolved. */
export function steering(steer: (query: sdk.Query) => Promise<unknown>): Door {
  return async (options): Promise<SDKMessage[]> => {
    const stream = promptStream();
    const query = sdk.query({ prompt: stream.prompt, options });
    onTestFinished(async () => void (await query.return()));
    await steer(query);
    stream.send(prompt);
    return readTurn(query);
  };
}
