import { PassThrough } from 'node:stream';
import type { SDKUserMessage } from 'claude-agent-native';

export function userMessage(text: string): SDKUserMessage {
  return { type: 'user', message: { role: 'user', content: text }, parent_tool_use_id: null };
}

/** A streamed prompt that the test feeds by hand. */
export function promptStream() {
  const stream = new PassThrough({ objectMode: true });
  return {
    prompt: stream as AsyncIterable<SDKUserMessage>,
    send: (text: string, fields?: Partial<SDKUserMessage>) =>
      void stream.write({ ...userMessage(text), ...fields }),
    end: () => void stream.end(),
  };
}

/** A promise with its `resolve`, to wait on an event. */
export function deferred<T = void>() {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => (resolve = settle));
  return { promise, resolve };
}
