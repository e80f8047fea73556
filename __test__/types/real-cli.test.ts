// The core passes most of the CLI's output on without parsing it, so only this notices if our types drift.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { HOOK_EVENTS } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readTurn, runFailingAgent, sdk, startAgent } from '../support/agent.js';
import { misfits } from '../support/declared-types.js';
import { promptStream } from '../support/prompts.js';

const misfitsOf = (values, typeName) => [...new Set(values.flatMap((value) => misfits(value, typeName)))];
const kindsOf = (messages) => messages.map(({ type, subtype }) => (subtype ? `${type}/${subtype}` : type));

/** Options that record every hook input, and every control request that the CLI prints. */
function recorder() {
  const hookInputs = [];
  const controlRequests = [];
  const record = async (input) => {
    hookInputs.push(input);
    return {};
  };
  const options = {
    hooks: Object.fromEntries(HOOK_EVENTS.map((event) => [event, [{ hooks: [record] }]])),
    spawnClaudeCodeProcess({ command, args, cwd, env }) {
      const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
      createInterface({ input: child.stdout }).on('line', (line) => {
        if (line.startsWith('{"type":"control_request"')) controlRequests.push(JSON.parse(line));
      });
      return child;
    },
  };
  return { hookInputs, controlRequests, options };
}

test('the messages, hook inputs and control requests of a busy session fit their types', async () => {
  const { hookInputs, controlRequests, options } = recorder();
  const { prompt, send } = promptStream();
  const { query } = await startAgent({
    prompt,
    files: {
      'CLAUDE.md': 'Be brief.',
      '.claude/commands/greet.md': 'Greet $ARGUMENTS',
      '.claude/settings.json': JSON.stringify({
        hooks: { Stop: [{ hooks: [{ type: 'command', command: 'echo stopping' }] }] },
      }),
    },
    script: {
      main: [
        [
          { thinking: 'Three things to try.' },
          { tool: 'Bash', input: { command: 'touch allowed' } },
          { tool: 'Bash', input: { command: 'touch refused' } },
          { tool: 'Bash', input: { command: 'ls absent' } },
        ],
        { tool: 'Agent', input: { description: 'Look', prompt: 'Look around', run_in_background: false } },
        'Done',
        'Hello',
      ],
      subagent: [{ tool: 'Bash', input: { command: 'ls' } }, 'Nothing here'],
      side: () => 'A summary',
    },
    options: {
      ...options,
      permissionMode: 'default',
      includePartialMessages: true,
      includeHookEvents: true,
      extraArgs: { 'replay-user-messages': null },
      canUseTool: async (_, { command }) =>
        command === 'touch refused' ? { behavior: 'deny', message: 'No' } : { behavior: 'allow' },
    },
  });

  const messages = [];
  for (const text of ['Work', '/greet Ada', '/context', '/usage', '/compact', '/clear']) {
    send(text, { uuid: randomUUID() });
    messages.push(...(await readTurn(query)));
  }
  await query.setModel('haiku');

  // The official union leaves this kind out too. Adding it would break apps' exhaustive switches.
  const declared = messages.filter(({ type }) => type !== 'command_lifecycle');
  expect(misfitsOf(declared, 'SDKMessage')).toEqual([]);
  expect(misfitsOf(hookInputs, 'HookInput')).toEqual([]);
  expect(misfitsOf(controlRequests, 'SDKControlRequest')).toEqual([]);

  expect(kindsOf(messages)).toEqual(
    expect.arrayContaining([
      'system/init',
      'system/status',
      'user',
      'stream_event',
      'assistant',
      'system/task_started',
      'system/task_progress',
      'system/task_notification',
      'system/hook_response',
      'system/compact_boundary',
      'conversation_reset',
      'result/success',
    ]),
  );
  for (const field of ['isReplay', 'context_usage'])
    expect(messages.some((message) => field in message)).toBe(true);
  expect(hookInputs.map((input) => input.hook_event_name)).toEqual(
    expect.arrayContaining([
      'UserPromptSubmit',
      'UserPromptExpansion',
      'PreToolUse',
      'PermissionRequest',
      'PostToolUse',
      'PostToolUseFailure',
      'PostToolBatch',
      'SubagentStart',
      'SubagentStop',
      'MessageDisplay',
      'Stop',
      'PreCompact',
      'PostCompact',
      'SessionStart',
      'SessionEnd',
      'InstructionsLoaded',
      'PreModelSwitch',
    ]),
  );
  expect(controlRequests.map(({ request }) => request.subtype)).toEqual(
    expect.arrayContaining(['hook_callback', 'can_use_tool']),
  );
});

test('the messages and hook inputs of failed turns fit their types', async () => {
  const { hookInputs, options } = recorder();
  const runs = await Promise.all([
    runFailingAgent({
      script: () => ({ error: { status: 500 } }),
      options: { ...options, env: { CLAUDE_CODE_MAX_RETRIES: '1' } },
    }),
    runFailingAgent({
      script: () => ({ tool: 'Bash', input: { command: 'touch refused' } }),
      options: { maxTurns: 1, permissionMode: 'dontAsk' },
    }),
  ]);
  const messages = runs.flatMap((run) => run.messages);

  expect(misfitsOf(messages, 'SDKMessage')).toEqual([]);
  expect(misfitsOf(hookInputs, 'HookInput')).toEqual([]);
  expect(kindsOf(messages)).toEqual(
    expect.arrayContaining(['system/api_retry', 'system/permission_denied', 'result/error_max_turns']),
  );
  expect(hookInputs.map((input) => input.hook_event_name)).toContain('StopFailure');
});

test('control answers fit their types', async () => {
  const { prompt, send } = promptStream();
  const echo = sdk.tool('echo', 'Echoes', { text: z.string() }, async () => ({ content: [] }));
  const { query } = await startAgent({
    prompt,
    files: { 'CLAUDE.md': 'Be brief.', 'notes.txt': 'Notes' },
    script: [{ tool: 'Write', input: { file_path: 'new.txt', content: 'New' } }, 'Done'],
    options: {
      enableFileCheckpointing: true,
      allowedTools: ['Write'],
      mcpServers: {
        local: sdk.createSdkMcpServer({ name: 'local', tools: [echo] }),
        broken: { command: process.execPath, args: ['--eval', ''] },
      },
    },
  });
  const uuid = randomUUID();
  send('Write', { uuid });
  await readTurn(query);

  const servers = await query.mcpServerStatus();
  expect(servers.map(({ status }) => status).sort()).toEqual(['connected', 'failed']);
  expect(misfitsOf(servers, 'McpServerStatus')).toEqual([]);

  const { response: permissionRules } = await query.request({ subtype: 'list_permission_rules' });
  const answers = {
    SDKControlInitializeResponse: await query.initializationResult(),
    SDKControlGetContextUsageResponse: await query.getContextUsage(),
    SDKControlGetUsageResponse: await query.usage_EXPERIMENTAL_MAY_CHANGE_DO_NOT_RELY_ON_THIS_API_YET(),
    SDKControlReadFileResponse: await query.readFile('notes.txt'),
    SDKControlListPermissionRulesResponse: permissionRules,
    SDKControlSetPermissionModeResponse: await query.setPermissionMode('acceptEdits'),
    SDKControlReloadPluginsResponse: await query.reloadPlugins(),
    SDKControlReloadSkillsResponse: await query.reloadSkills(),
    SDKControlReloadOutputStylesResponse: await query.reloadOutputStyles(),
    SDKControlInterruptResponse: await query.interrupt(),
    RewindFilesResult: await query.rewindFiles(uuid, { dryRun: true }),
    McpSetServersResult: await query.setMcpServers({}),
  };
  expect(Object.entries(answers).flatMap(([typeName, answer]) => misfits(answer, typeName))).toEqual([]);
});

test('a value that does not fit is caught', () => {
  const message = {
    type: 'system',
    subtype: 'compact_boundary',
    compact_metadata: { trigger: 'timer', preserved_messages: { anchor_uuid: randomUUID(), uuids: [7] } },
    uuid: randomUUID(),
    session_id: 'id',
    undeclared: true,
  };
  expect(misfits(message, 'SDKMessage')).toEqual([
    'SDKMessage.compact_metadata.pre_tokens: missing',
    'SDKMessage.compact_metadata.trigger: "timer" is not "auto" | "manual"',
    'SDKMessage.compact_metadata.preserved_messages.uuids[]: 7 is not `${string}-${string}-${string}-${string}-${string}`',
  ]);
  expect(misfits({ ...message, subtype: 'unheard_of' }, 'SDKMessage')).toHaveLength(1);
});
