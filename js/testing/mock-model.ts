import { Recorder, type MockRecordOptions } from './recording/record.js';
import { readRecording } from './recording/file.js';
import { Replay } from './recording/replay.js';
import type { MockRequest } from './model/request.js';
import { ReplyWriter, type Pace } from './model/response.js';
import { Script, type MockPart, type MockScript } from './model/script.js';
import { serve, type MockModel } from './model/server.js';

export interface MockModelOptions extends Pace {
  /** Makes `close()` reject if a reply was never asked for. Off for a script, and on for a recording. */
  failOnUnused?: boolean;
}

export interface MockReplayOptions extends MockModelOptions {
  /** Text in prompts and tool results that may differ from the recording's, such as times. */
  ignore?: readonly RegExp[];
}

interface Replies {
  replyTo(request: MockRequest, env: MockModel['env']): MockPart[] | Promise<MockPart[]>;
  unused(): string[];
}

/**
 * Starts a stand-in for the Messages API that plays `script`. The CLI, its tools and your hooks all run
 * for real against it, with no key and no network.
 *
 * @example
 * const model = await mockModel([{ tool: 'Bash', input: { command: 'ls' } }, 'All done.']);
 * for await (const message of query({ prompt: 'List the files', options: { env: model.env } })) console.log(message);
 * await model.close();
 */
export async function mockModel(script: MockScript, options: MockModelOptions = {}): Promise<MockModel> {
  return play(new Script(script), options);
}

export namespace mockModel {
  /** Passes each request on to `upstream`. `close()` saves the exchanges in `file`, for {@link replay}. */
  export async function record(file: string | URL, options: MockRecordOptions): Promise<MockModel> {
    return serve(new Recorder(file, options));
  }

  /** Plays what {@link record} saved. A request that the recording lacks fails with a diff, and so does `close()`. */
  export async function replay(file: string | URL, options: MockReplayOptions = {}): Promise<MockModel> {
    const { ignore = [], failOnUnused = true } = options;
    return play(new Replay(await readRecording(file), ignore), { ...options, failOnUnused });
  }
}

function play(replies: Replies, options: MockModelOptions): Promise<MockModel> {
  const pace = checkPace(options);
  return serve({
    async respond(request, response, env) {
      await new ReplyWriter(response, request, pace).play(await replies.replyTo(request, env));
    },
    finish() {
      const unused = options.failOnUnused ? replies.unused() : [];
      if (unused.length > 0) throw new Error(`mockModel: no request came for ${unused.join(', ')}`);
    },
  });
}

function checkPace({ deltaLength = 12, deltaDelayMs = 0 }: Pace): Required<Pace> {
  if (!Number.isSafeInteger(deltaLength) || deltaLength < 1) {
    throw new TypeError('mockModel: deltaLength must be a whole number, 1 or more');
  }
  if (typeof deltaDelayMs !== 'number' || !(deltaDelayMs >= 0)) {
    throw new TypeError('mockModel: deltaDelayMs must be a number, 0 or more');
  }
  return { deltaLength, deltaDelayMs };
}
