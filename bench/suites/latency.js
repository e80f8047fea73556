// What the extra thread costs when there is nothing to batch.
import { fileURLToPath } from 'node:url';
import { quantile } from '../harness/meter.js';
import { saveStream, tokenEvents } from '../replay/streams.js';

const COUNT = 400;
const cli = fileURLToPath(new URL('../replay/latency-cli.mjs', import.meta.url));
const allow = async () => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' },
});

function latency(kind, title, options) {
  return {
    name: kind,
    title,
    rounds: 9,
    metrics: [
      { key: 'median', label: 'median, ms', allowance: 0.2 },
      { key: 'p99', label: 'p99, ms', floor: kind === 'hook' ? 1 : undefined },
    ],
    prepare: () => saveStream('token', (lines) => tokenEvents(lines).slice(10, 11)),
    async measure({ sdk, input }) {
      const env = {
        PATH: process.env.PATH,
        KIND: kind,
        COUNT: `${COUNT}`,
        BODY: input.body,
        ENDING: input.ending,
      };
      const query = sdk.query({
        prompt: 'Go.',
        options: { ...options, env, pathToClaudeCodeExecutable: cli },
      });
      const delays = [];
      for await (const message of query) {
        if (message.sentMs) delays.push(Number(process.hrtime.bigint()) / 1e6 - message.sentMs);
        if (message.roundTripsMs) delays.push(...message.roundTripsMs);
      }
      return { median: quantile(delays, 0.5), p99: quantile(delays, 0.99), check: delays.length };
    },
  };
}

export const workloads = [
  latency('message', 'One message on an idle stream', { includePartialMessages: true }),
  latency('hook', 'One hook round trip', { hooks: { PreToolUse: [{ hooks: [allow] }] } }),
];
