// A CLI that does whatever its script says, for faults that the real one can't be made to show.
// `fakeCli()` in fake-cli.ts passes the script.
import * as childProcess from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { runInThisContext } from 'node:vm';

/** Standard input is not read until the script asks for a frame. */
const frames = (async function* () {
  let pieces = [];
  for await (const chunk of process.stdin) {
    let rest = chunk;
    for (let end; (end = rest.indexOf(10)) >= 0; rest = rest.subarray(end + 1)) {
      yield JSON.parse(Buffer.concat([...pieces, rest.subarray(0, end)]).toString());
      pieces = [];
    }
    pieces.push(rest);
  }
})();
let requests = 0;

const cli = {
  fs,
  childProcess,
  sleep,

  /** Writes text or bytes as they are, at the pace of the reader. */
  async write(data, stream = process.stdout) {
    if (!stream.write(data)) await once(stream, 'drain');
  },
  send: (frame) => cli.write(`${JSON.stringify(frame)}\n`),
  /** A message of no special meaning. */
  note: (fields) => cli.send({ type: 'note', ...fields }),
  result: (fields) =>
    cli.send({ type: 'result', subtype: 'success', is_error: false, result: 'ok', ...fields }),
  answer: ({ request_id }, response = {}) =>
    cli.send({ type: 'control_response', response: { subtype: 'success', request_id, response } }),

  /** The next frame of this type or request subtype, or of any. Undefined at the end of input. */
  async read(kind) {
    for (;;) {
      const { value } = await frames.next();
      if (!value || !kind || value.type === kind || value.request?.subtype === kind) return value;
    }
  },
  /** `report` and `settings` are added to its answers to `initialize` and `get_settings`. */
  async handshake(report, settings) {
    const lists = { commands: [], models: [], agents: [], account: {} };
    const version = { claude_code_version: '9.0.0', settings_applied: true };
    await cli.answer(await cli.read('initialize'), { ...lists, ...version, ...report });
    await cli.answer(await cli.read('get_settings'), { effective: {}, sources: [], ...settings });
  },
  /** Shakes hands and takes the first prompt. */
  async begin() {
    await cli.handshake();
    return cli.read('user');
  },
  /** Asks the app something, and gives its answer. */
  async ask(request) {
    await cli.send({ type: 'control_request', request_id: `ask_${requests++}`, request });
    return (await cli.read('control_response'))?.response;
  },
  askPermission: () => cli.ask({ subtype: 'can_use_tool', tool_name: 'Bash', input: {}, tool_use_id: 'use' }),
  eof: () => cli.read('no such kind'),

  ignoreSigterm: () => process.on('SIGTERM', () => {}),
  /** Stays alive, though not for good, in case a test fails to end it. */
  hang: () => sleep(120_000),
  /** Starts a shell command in a session of its own, as the real CLI does. Gives its pid. */
  shell(command, options) {
    const child = childProcess.spawn('sh', ['-c', command], { detached: true, stdio: 'ignore', ...options });
    child.unref();
    return child.pid;
  },
  /** The same with no shell: a program that does nothing for a minute. */
  sleeper(options) {
    const args = ['-e', 'setTimeout(() => {}, 60_000)'];
    const child = childProcess.spawn(process.execPath, args, { detached: true, stdio: 'ignore', ...options });
    child.unref();
    return child.pid;
  },
};

const exitCode = await runInThisContext(process.env.FAKE_CLI_SCRIPT)(
  cli,
  JSON.parse(process.env.FAKE_CLI_DATA),
);
process.stdout.write('', () => process.stderr.write('', () => process.exit(exitCode ?? 0)));
