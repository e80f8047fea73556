import { EventEmitter, once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  HOOK_EVENTS,
  type HookCallback,
  type HookEvent,
  type HookInput,
  type HookJSONOutput,
} from 'claude-agent-native';
import { expect, onTestFinished, test } from 'vitest';
import { ofSubtype, readTurn, type Scenario, startAgent } from '../support/agent.js';
import { commandHook, gitInit, tempProject, withFrontMatter, writeFiles } from '../support/project.js';
import { deferred, promptStream } from '../support/prompts.js';
import { bash, delegate, skill, toolResults } from '../support/replies.js';

/** Opens a conversation with a callback on every event. */
async function listen(scenario: Scenario, outputs: Partial<Record<HookEvent, HookJSONOutput>> = {}) {
  const inputs: HookInput[] = [];
  const arrivals = new EventEmitter();
  const record: HookCallback = async (input) => {
    inputs.push(input);
    arrivals.emit(input.hook_event_name, input);
    return outputs[input.hook_event_name] ?? {};
  };
  const hooks = Object.fromEntries(HOOK_EVENTS.map((event) => [event, [{ hooks: [record] }]]));
  const { prompt, send } = promptStream();
  const agent = await startAgent({ ...scenario, prompt, options: { ...scenario.options, hooks } });
  const all = (event: HookEvent) => inputs.filter((input) => input.hook_event_name === event);
  return {
    ...agent,
    all,
    /** The first input of this event, whenever it comes. */
    first: async (event: HookEvent): Promise<HookInput> => all(event)[0] ?? (await once(arrivals, event))[0],
    say: (text: string) => (send(text), readTurn(agent.query)),
  };
}

/** A file watcher starts at its own pace, so the change is repeated until the test ends. */
function keepChanging(change: (count: number) => void, everyMs: number) {
  let count = 0;
  change(count);
  const timer = setInterval(() => change(++count), everyMs);
  onTestFinished(() => clearInterval(timer));
}

test('a turn with tools, a subagent, tasks and a skill', async () => {
  const { say, first, all, cwd, requests } = await listen({
    files: {
      'CLAUDE.md': 'Be brief.',
      '.claude/commands/greet.md': 'Greet $ARGUMENTS',
      '.claude/skills/today/SKILL.md': withFrontMatter('today', 'Tells the day', 'It is !`echo Tuesday`'),
    },
    script: {
      main: [
        [bash('echo fine'), bash('exit 3')],
        delegate('general-purpose'),
        { tool: 'TaskCreate', input: { subject: 'Ship', description: 'Ship it' } },
        { tool: 'TaskUpdate', input: { taskId: '1', status: 'completed' } },
        skill('today'),
        'Hello, Ada',
      ],
      subagent: ['Helped'],
    },
    // Without this flag, the CLI may load CLAUDE.md before it has heard of the callbacks.
    options: { allowedTools: ['Bash', 'TaskCreate', 'Skill'], extraArgs: { 'await-initialize': null } },
  });
  await say('/greet Ada');

  const expected: Partial<Record<HookEvent, object>> = {
    // Under Wine the CLI does not send this one here, to either SDK.
    ...(process.platform !== 'win32' && {
      InstructionsLoaded: { file_path: join(cwd, 'CLAUDE.md'), memory_type: 'Project' },
    }),
    UserPromptExpansion: { command_name: 'greet', command_args: 'Ada' },
    UserPromptSubmit: { prompt: '/greet Ada', cwd },
    PreToolUse: { tool_name: 'Bash', tool_input: { command: 'echo fine' } },
    PostToolUse: { tool_response: { stdout: 'fine' } },
    PostToolUseFailure: { tool_input: { command: 'exit 3' }, error: expect.stringContaining('3') },
    PostToolBatch: { tool_calls: [{ tool_name: 'Bash' }, { tool_name: 'Bash' }] },
    SubagentStart: { agent_type: 'general-purpose' },
    SubagentStop: { agent_type: 'general-purpose', last_assistant_message: 'Helped' },
    TaskCreated: { task_subject: 'Ship' },
    TaskCompleted: { task_id: '1' },
    PreSkillShellCommand: { command_name: 'today', tool_input: { command: 'echo Tuesday' } },
    Stop: { last_assistant_message: 'Hello, Ada' },
  };
  for (const [event, fields] of Object.entries(expected))
    expect(all(event as HookEvent)[0], event).toMatchObject(fields);
  expect(await first('MessageDisplay')).toMatchObject({ delta: 'Hello, Ada' });
  expect(requests.at(-1)!.text).toContain('It is Tuesday');
});

test('switching the model, compacting and clearing', async () => {
  const { say, first, all, query, requests } = await listen({ script: ['One', 'Two'] });
  await say('Start');

  await query.setModel('claude-haiku-4-5');
  expect(await first('PreModelSwitch')).toMatchObject({ requested_model: 'claude-haiku-4-5', source: 'sdk' });
  expect(await first('PostModelSwitch')).toMatchObject({ to_model: expect.stringContaining('haiku') });

  expect(ofSubtype(await say('/compact'), 'compact_boundary')).toHaveLength(1);
  expect(await first('PreCompact')).toMatchObject({ trigger: 'manual' });
  expect(await first('PostCompact')).toMatchObject({
    compact_summary: expect.stringContaining('A scripted conversation'),
  });

  await say('/clear');
  await say('Again');
  expect(all('SessionEnd')).toMatchObject([{ reason: 'clear' }]);
  expect(all('SessionStart')).toMatchObject([{ source: 'compact' }, { source: 'clear' }]);
  expect(requests.filter(({ kind }) => kind === 'main')).toMatchObject([
    { prompt: 'Start' },
    { prompt: 'Again', turn: 0, model: expect.stringContaining('haiku') },
  ]);
});

test('an API error and an interrupt', async () => {
  const asked = deferred();
  const { say, first, query } = await listen({
    script: [{ error: { status: 429 } }, () => (asked.resolve(), { delayMs: Infinity })],
  });
  await say('Fail');
  expect(await first('StopFailure')).toMatchObject({ error: 'rate_limit' });

  const turn = say('Hang');
  await asked.promise;
  await query.interrupt();
  await turn;
  expect(await first('Interrupt')).toMatchObject({ reason: 'stop' });
});

test('a permission prompt left unanswered, while files and settings change', async () => {
  const answer = deferred<{ behavior: 'allow' }>();
  const { say, first, cwd } = await listen({
    files: { '.claude/settings.json': {}, 'watched.txt': '', 'sub/file.txt': '' },
    script: [bash('touch made'), bash('cd sub'), 'Done'],
    options: {
      canUseTool: () => answer.promise,
      // The CLI watches for these two events only if a command hook wants them.
      settings: {
        hooks: { ...commandHook('CwdChanged', 'true'), ...commandHook('FileChanged', 'true', 'watched.txt') },
      },
    },
  });
  const turn = say('Go');
  expect(await first('PermissionRequest')).toMatchObject({ tool_input: { command: 'touch made' } });

  keepChanging((count) => {
    appendFileSync(join(cwd, 'watched.txt'), 'more');
    writeFiles(cwd, { '.claude/settings.json': { env: { COUNT: String(count) } } });
  }, 4000);
  expect(await first('FileChanged')).toMatchObject({ file_path: join(cwd, 'watched.txt') });
  expect(await first('ConfigChange')).toMatchObject({ source: 'project_settings' });
  expect(await first('Notification')).toMatchObject({ notification_type: 'permission_prompt' });

  answer.resolve({ behavior: 'allow' });
  await turn;
  expect(await first('CwdChanged')).toMatchObject({ old_cwd: cwd, new_cwd: join(cwd, 'sub') });
});

test('a command that auto mode cannot clear', async () => {
  const { say, all } = await listen({
    script: [bash('node -e 0'), 'It was not run'],
    options: { permissionMode: 'auto' },
  });
  await say('Go');
  expect(all('PermissionDenied')).toMatchObject([{ tool_input: { command: 'node -e 0' } }]);
});

test('an MCP server asks a question', async () => {
  const server = fileURLToPath(new URL('../support/eliciting-server.js', import.meta.url));
  const { say, all, requests } = await listen({
    script: [{ tool: 'mcp__survey__ask' }, 'Done'],
    options: {
      mcpServers: { survey: { command: process.execPath, args: [server], alwaysLoad: true } },
      allowedTools: ['mcp__survey__ask'],
      onElicitation: async () => ({ action: 'accept', content: { colour: 'teal' } }),
    },
  });
  await say('Go');
  expect(all('Elicitation')).toMatchObject([{ mcp_server_name: 'survey', message: 'Which colour?' }]);
  expect(all('ElicitationResult')).toMatchObject([{ action: 'accept', content: { colour: 'teal' } }]);
  expect(toolResults(requests)[0]!.text).toContain('teal');
});

test('worktrees and added directories', async () => {
  const cwd = tempProject({ 'vendor/lib/file.txt': '' });
  gitInit(cwd);
  const directory = join(cwd, 'vendor/lib');
  gitInit(directory);
  const worktreePath = tempProject();
  const { say, first, all, query } = await listen(
    {
      script: [
        { tool: 'EnterWorktree', input: { name: 'trial' } },
        { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } },
        'Done',
      ],
      options: { cwd, canUseTool: async () => ({ behavior: 'allow' }) },
    },
    { WorktreeCreate: { hookSpecificOutput: { hookEventName: 'WorktreeCreate', worktreePath } } },
  );
  await say('Go');
  expect(all('WorktreeCreate')).toMatchObject([{ name: 'trial' }]);
  expect(all('WorktreeRemove')).toMatchObject([{ worktree_path: worktreePath }]);

  await query.request({ subtype: 'register_repo_root', directory });
  expect(await first('DirectoryAdded')).toMatchObject({ directory });
});
