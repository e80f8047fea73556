// The script of a worker that runs one of the core's threads.
import { parentPort, workerData } from 'node:worker_threads';
import { MessageHandler } from '@emnapi/core';
import { instantiate } from './instance.js';

const postMessage = (message: unknown): void => parentPort!.postMessage(message);
const handler = new MessageHandler({
  postMessage,
  onLoad: ({ wasmModule, wasmMemory }) =>
    instantiate(wasmModule, wasmMemory, workerData, { childThread: true, postMessage }),
});
parentPort!.on('message', (data) => handler.handle({ data }));
