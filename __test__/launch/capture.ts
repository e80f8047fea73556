import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { SpawnOptions } from 'claude-agent-native';
import { onTestFinished } from 'vitest';

const CONFIRMATIONS = {
  mcp_servers_applied: true,
  settings_applied: true,
  hook_on_failure_supported: true,
  claude_code_version: '9.0.0',
};

/** What an SDK asks of the CLI for these options. No process is started. */
export async function capture(sdk: any, options: any, mode = 'query') {
  const [stdin, stdout] = [new PassThrough(), new PassThrough()];
  const child = Object.assign(new EventEmitter(), { stdin, stdout, exitCode: null, kill: () => true });
  let spawned!: SpawnOptions;
  const spawnClaudeCodeProcess = (given: SpawnOptions) => ((spawned = given), child);
  const all = Object.assign(Object.create(Object.getPrototypeOf(options)), options, {
    spawnClaudeCodeProcess,
  });
  const started = sdk[mode]({ prompt: 'Go', options: all });

  const frames: any[] = [];
  const reading = (async () => {
    for await (const line of createInterface(stdin)) {
      const frame = JSON.parse(line);
      frames.push(frame);
      if (frame.type === 'user') return;
      const { agents } = frames[0].request;
      const names = [...Object.keys(agents ?? {}), options.agent, options.extraArgs?.agent];
      const report = { ...CONFIRMATIONS, agents: names.map((name) => ({ name })) };
      const response = { subtype: 'success', request_id: frame.request_id, response: report };
      stdout.write(`${JSON.stringify({ type: 'control_response', response })}\n`);
    }
  })();
  const [handle] = await Promise.all([started, mode === 'query' && reading]);
  const { command, args, cwd, env } = spawned;
  const end = () => {
    handle.close();
    stdout.end();
    Object.assign(child, { exitCode: 0 }).emit('exit', 0, null);
  };
  if (mode === 'query') end();
  else onTestFinished(end);
  return {
    command,
    args,
    cwd,
    env,
    initialize: frames[0].request,
    prompt: frames.find(({ type }) => type === 'user'),
    end,
  };
}

/** The process warnings emitted from now until the test ends. They arrive a tick late. */
export function recordWarnings() {
  const warnings: (Error & { code?: string })[] = [];
  const listeners = process.listeners('warning');
  process.removeAllListeners('warning').on('warning', (warning) => warnings.push(warning));
  onTestFinished(() => {
    process.removeAllListeners('warning');
    for (const listener of listeners) process.on('warning', listener);
  });
  return warnings;
}
