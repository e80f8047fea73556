// A stand-in for the CLI that sends COUNT messages or hook calls, one at a time, with the stream idle between.
import { readFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';

const { KIND, COUNT, BODY, ENDING } = process.env;
const IDLE_MS = 2;

const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const receive = async () => JSON.parse((await input.next()).value);
const send = (message) => writeSync(1, `${JSON.stringify(message)}\n`);
/** The monotonic clock, which all processes share. */
const nowMs = () => Number(process.hrtime.bigint()) / 1e6;

let request;
for (let frame; (frame = await receive()).type !== 'user'; request ??= frame.request) {
  const response = {
    subtype: 'success',
    request_id: frame.request_id,
    response: { claude_code_version: '9.0.0' },
  };
  send({ type: 'control_response', response });
}

const event = JSON.parse(readFileSync(BODY, 'utf8'));
const hookInput = {
  session_id: event.session_id,
  transcript_path: `/home/user/.claude/projects/-project/${event.session_id}.jsonl`,
  cwd: '/project',
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command: 'npm test', description: 'Run the tests' },
};

const roundTripsMs = [];
for (let index = 0; index < Number(COUNT); index++) {
  await setTimeout(IDLE_MS);
  const sentMs = nowMs();
  if (KIND === 'message') {
    send({ ...event, sentMs });
    continue;
  }
  const [callback_id] = request.hooks.PreToolUse[0].hookCallbackIds;
  const call = { subtype: 'hook_callback', callback_id, input: hookInput, tool_use_id: `toolu_${index}` };
  send({ type: 'control_request', request_id: `call_${index}`, request: call });
  const { response } = await receive();
  roundTripsMs.push(nowMs() - sentMs);
  if (response.subtype !== 'success') throw new Error(response.error);
}
await setTimeout(IDLE_MS);
send({ type: 'system', subtype: 'round_trips', roundTripsMs });
writeSync(1, readFileSync(ENDING));
