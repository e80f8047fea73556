// Checks what the real CLI prints against the TypeScript declarations, and against the Rust types behind them.
// The addon passes that output on without parsing it, so only this notices if the types drift.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import {
  forkSession,
  getSessionMessages,
  HOOK_EVENTS,
  listSessions,
  readUsageStats,
} from 'claude-agent-native';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readTurn, runAgent, runFailingAgent, sdk, startAgent } from '../support/agent.js';
import { misfits } from '../support/declared-types.js';
import { promptStream } from '../support/prompts.js';
import { expectChangesToSurvive } from './mutations.js';
import { expectRecognized } from './rust-types.js';

const misfitsOf = (values, typeName) => [...new Set(values.flatMap((value) => misfits(value, typeName)))];
const samples = (type, values) => values.map((value) => [type, value]);
/** What the core writes as `null` reaches the app as `undefined`. */
const withNulls = (rows) => JSON.parse(JSON.stringify(rows, (_, value) => value ?? null));
const kindsOf = (messages) => messages.map(({ type, subtype }) => (subtype ? `${type}/${subtype}` : type));

/** Options that record every hook input, and every control frame that the CLI prints. */
function recorder() {
  const hookInputs = [];
  const controlRequests = [];
  const controlResponses = [];
  const record = async (input) => {
    hookInputs.push(input);
    return {};
  };
  const options = {
    hooks: Object.fromEntries(HOOK_EVENTS.map((event) => [event, [{ hooks: [record] }]])),
    spawnClaudeCodeProcess({ command, args, cwd, env }) {
      const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
      createInterface({ input: child.stdout }).on('line', (line) => {
        const frame = JSON.parse(line);
        if (frame.type === 'control_request') controlRequests.push(frame);
        if (frame.type === 'control_response') controlResponses.push(frame);
      });
      return child;
    },
  };
  return { hookInputs, controlRequests, controlResponses, options };
}

test('the messages, hook inputs and control frames of a busy session fit their types', async () => {
  const { hookInputs, controlRequests, controlResponses, options } = recorder();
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
  await expect(query.request({ subtype: 'unheard_of' })).rejects.toThrow('unheard_of');

  const lifecycle = messages.filter(({ type }) => type === 'command_lifecycle');
  const listed = messages.filter((message) => !lifecycle.includes(message));
  expect(misfitsOf(listed, 'SDKMessage')).toEqual([]);
  expect(misfitsOf(lifecycle, 'SDKCommandLifecycleMessage')).toEqual([]);
  expect(misfitsOf(controlResponses, 'SDKControlResponse')).toEqual([]);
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

  expect(await expectRecognized(samples('SDKMessage', messages))).toEqual(
    expect.arrayContaining([
      'System',
      'User',
      'UserMessageReplay',
      'Assistant',
      'CommandLifecycle',
      'Result',
    ]),
  );
  expect(await expectRecognized(samples('HookInput', hookInputs))).toEqual(
    hookInputs.map((input) => input.hook_event_name),
  );
  await expectRecognized([
    ...samples('SDKControlRequest', controlRequests),
    ...samples('SDKControlResponse', controlResponses),
  ]);
  await expectChangesToSurvive([...samples('SDKMessage', messages), ...samples('HookInput', hookInputs)]);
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
  await expectRecognized([...samples('SDKMessage', messages), ...samples('HookInput', hookInputs)]);
});

test('a saved session and its attachments fit their types', async () => {
  const { hookInputs, options } = recorder();
  const { model, result } = await runAgent({
    prompt: 'Read @notes.txt',
    files: { 'notes.txt': 'Notes' },
    script: ['Done'],
    options,
  });
  const entries = readFileSync(hookInputs[0].transcript_path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const attachments = entries.filter(({ type }) => type === 'attachment');

  expect(attachments.map(({ attachment }) => attachment.type)).toContain('file');
  expect(misfitsOf(attachments, 'SDKAttachmentMessage')).toEqual([]);

  const place = { configDir: model.env.CLAUDE_CONFIG_DIR };
  const sessions = await listSessions(place);
  const messages = await getSessionMessages(result.session_id, place);
  expect([sessions.length, messages.length]).toEqual([1, 2]);
  await expectRecognized([
    ...samples('SDKMessage', attachments),
    ...samples('SessionStoreEntry', entries),
    ...samples('SDKSessionInfo', withNulls(sessions)),
    ...samples('SessionMessage', messages),
    ['UsageStats', await readUsageStats({ ...place, recent: true })],
    ['ForkSessionResult', await forkSession(result.session_id, place)],
  ]);
});

test('control answers fit their types', async () => {
  const { prompt, send } = promptStream();
  const echo = sdk.tool('echo', 'Echoes', { text: z.string() }, async () => ({ content: [] }));
  const { query } = await startAgent({
    prompt,
    files: { 'CLAUDE.md': 'Be brief.', 'notes.txt': 'Notes', '.claude/settings.json': { model: 'haiku' } },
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
    SDKControlGetSettingsResponse: await query.getSettings(),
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
  expect(answers.SDKControlGetSettingsResponse.sources).toContainEqual({
    source: 'projectSettings',
    settings: { model: 'haiku' },
  });
  await expectRecognized([...Object.entries(answers), ...samples('McpServerStatus', servers)]);
});

test('a value that does not fit is caught', async () => {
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
  await expect(expectRecognized([['SDKMessage', message]])).rejects.toThrow('Unknown');
});
