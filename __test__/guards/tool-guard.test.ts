import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createSdkMcpServer, isTool, tool, toolGuard } from 'claude-agent-native';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ofType, runAgent } from '../support/agent.js';
import { bash, delegate, read, toolResults, write } from '../support/replies.js';

const guarded = (rules, options) => ({
  permissionMode: 'default',
  allowedTools: ['Bash', 'Write'],
  hooks: { PreToolUse: [toolGuard(rules)] },
  ...options,
});

function warnings() {
  const emit = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => emit.mockRestore());
  return () => emit.mock.calls.map(([message]) => message);
}

describe('toolGuard', () => {
  test('passes, denies, asks and rewrites', async () => {
    const asked = [];
    const verdicts = {
      'touch denied': { deny: 'Not that one' },
      'touch asked': { ask: 'Is this wise?' },
      'touch original': { rewrite: { command: 'touch rewritten' } },
      'touch both': { ask: 'And this?', rewrite: { command: 'touch asked-and-rewritten' } },
    };
    const { cwd, requests } = await runAgent({
      script: [
        [bash('touch passed'), ...Object.keys(verdicts).map((it) => bash(it)), write('unguarded', '')],
        'Done',
      ],
      options: guarded(
        { Bash: async ({ command }) => verdicts[command] },
        {
          async canUseTool(_, { command }, { decisionReason }) {
            asked.push([command, decisionReason]);
            return { behavior: 'allow' };
          },
        },
      ),
    });
    expect(readdirSync(cwd).sort()).toEqual([
      'asked',
      'asked-and-rewritten',
      'passed',
      'rewritten',
      'unguarded',
    ]);
    expect(asked).toEqual([
      ['touch asked', 'Is this wise?'],
      ['touch asked-and-rewritten', 'And this?'],
    ]);
    expect(toolResults(requests)[1]).toMatchObject({
      isError: true,
      text: expect.stringContaining('Not that one'),
    });
  });

  // The CLI shows such a call to a rule for Bash, and would ignore the rewrite.
  test.for(['main', 'subagent'])(
    'a Monitor call of the %s agent does not run past a rewrite',
    async (who) => {
      const monitor = (command) => ({
        tool: 'Monitor',
        input: { command, description: 'Watch', timeout_ms: 5000 },
      });
      const calls = [monitor('touch original'), monitor('touch denied'), bash('touch original')];
      const verdicts = {
        'touch original': { rewrite: { command: 'touch rewritten' } },
        'touch denied': { deny: 'No' },
      };
      const script =
        who === 'main'
          ? [calls, 'Done']
          : { main: [delegate('general-purpose'), 'Done'], subagent: [calls, 'Done'] };
      const { cwd, requests } = await runAgent({
        script,
        options: guarded({ Bash: ({ command }) => verdicts[command] }, { allowedTools: ['Bash', 'Monitor'] }),
      });
      expect(readdirSync(cwd)).toEqual(['rewritten']);
      expect(toolResults(requests)[0]!.text).toContain('Run it with Bash');
    },
  );

  test('a Monitor call that the rule for Bash lets pass runs', async () => {
    const monitor = {
      tool: 'Monitor',
      input: { command: 'touch ran', description: 'Watch', timeout_ms: 5000 },
    };
    const replies = [monitor];
    const { cwd } = await runAgent({
      script: ({ kind }) => (kind === 'main' && replies.pop()) || 'Done',
      options: guarded({ Bash() {} }, { allowedTools: ['Monitor'] }),
    });
    expect(readdirSync(cwd)).toEqual(['ran']);
  });

  test('grants nothing: passed and rewritten calls still need permission', async () => {
    const { cwd, result } = await runAgent({
      script: [[bash('touch passed'), bash('echo harmless')], 'Done'],
      options: guarded(
        {
          Bash: ({ command }) =>
            command.startsWith('echo') ? { rewrite: { command: 'touch new' } } : undefined,
        },
        { allowedTools: [] },
      ),
    });
    expect(readdirSync(cwd)).toEqual([]);
    expect(result.permission_denials).toHaveLength(2);
  });

  test('blocks the call of a rule that throws or answers nonsense', async () => {
    const warned = warnings();
    const circular = { command: 'touch circular' };
    circular.self = circular;
    const nonsense = [
      null,
      true,
      false,
      'deny',
      {},
      [],
      { allow: true },
      { deny: true },
      { deny: undefined },
    ];
    const rules = [
      () => {
        throw new Error('secret');
      },
      () => Promise.reject(Object.create(null)),
      (input) => void (input.command = 'touch changed'),
      ...[...nonsense, { deny: 'a', ask: 'b' }, { rewrite: 'ls' }, { rewrite: circular }].map(
        (it) => () => it,
      ),
    ];
    const { cwd, requests } = await runAgent({
      script: [rules.map((_, i) => bash(`touch ${i}`)), 'Done'],
      options: guarded({ Bash: (input) => rules[input.command.split(' ')[1]](input) }),
    });
    expect(readdirSync(cwd)).toEqual([]);
    expect(toolResults(requests)).toMatchObject(
      rules.map(() => ({ isError: true, text: expect.stringMatching(/check on this call failed/) })),
    );
    expect(JSON.stringify(toolResults(requests))).not.toContain('secret');
    expect(warned()).toHaveLength(rules.length);
    expect(warned()[0]).toBe('The rule for Bash failed, so the call is blocked: secret');
  });

  test('blocks a call whose rewritten input the tool does not take', async () => {
    const { cwd, requests } = await runAgent({
      script: [bash('touch original'), 'Done'],
      options: guarded({ Bash: () => ({ rewrite: { comand: 'ls' } }) }),
    });
    expect(readdirSync(cwd)).toEqual([]);
    expect(toolResults(requests)).toMatchObject([{ isError: true }]);
  });

  test('blocks the call of a rule that runs out of time, and tells the rule', async () => {
    const signals = [];
    const guard = toolGuard({ Bash: (_, { signal }) => new Promise(() => signals.push(signal)) });
    const { cwd } = await runAgent({
      script: [bash('touch late'), 'Done'],
      options: { allowedTools: ['Bash'], hooks: { PreToolUse: [{ ...guard, timeout: 1 }] } },
    });
    expect(readdirSync(cwd)).toEqual([]);
    expect(signals).toMatchObject([{ aborted: true }]);
  });

  test('sees subagents, MCP tools, calls by an old name, and absolute paths', async () => {
    const seen = [];
    const note = (input, { tool_name, agent_id }) => void seen.push([tool_name, input.file_path, !!agent_id]);
    const drop = tool('drop-all', 'Drops everything', {}, async () => ({ content: [] }));
    const { cwd } = await runAgent({
      script: {
        main: [{ ...delegate('general-purpose'), tool: 'Task' }, { tool: 'mcp__my-db__drop-all' }, 'Done'],
        subagent: [write('sub/../inner', ''), 'Written'],
      },
      options: guarded(
        { Agent: note, Write: note, 'mcp__my-db__drop-all': note },
        { mcpServers: { 'my-db': createSdkMcpServer({ name: 'my-db', tools: [drop] }) } },
      ),
    });
    expect(seen).toEqual([
      ['Agent', undefined, false],
      ['Write', join(cwd, 'inner'), true],
      ['mcp__my-db__drop-all', undefined, false],
    ]);
    expect(existsSync(join(cwd, 'inner'))).toBe(true);
  });

  test.each([
    [{ bash() {} }, 'there is no tool named "bash". Write "Bash".'],
    [{ Task() {} }, 'Write "Agent".'],
    [{ Bsah() {} }, 'Use one of BUILTIN_TOOL_NAMES'],
    [{ 'Edit|Write'() {} }, 'no tool named "Edit|Write"'],
    [{ 'mcp__db__*'() {} }, 'no tool named "mcp__db__*"'],
    [{ mcp__db() {} }, 'no tool named "mcp__db"'],
    [{ Bash: undefined }, 'the rule for Bash must be a function'],
    [new Map([['Bash', () => {}]]), 'at least one tool'],
    [undefined, 'at least one tool'],
  ])('refuses rules that would guard nothing: %o', (rules, message) => {
    expect(() => toolGuard(rules)).toThrow(TypeError);
    expect(() => toolGuard(rules)).toThrow(message);
  });

  test('objects to any event but PreToolUse', async () => {
    const [hook] = toolGuard({ Bash() {} }).hooks;
    await expect(hook({ hook_event_name: 'PostToolUse' }, 'id', {})).rejects.toThrow(
      'under hooks.PreToolUse',
    );
  });
});

describe('isTool', () => {
  test("picks out a tool's blocks and hook inputs", async () => {
    const inputs = [];
    const hooks = [{ hooks: [async (input) => (inputs.push(input), {})] }];
    const { messages } = await runAgent({
      files: { 'notes.txt': 'Notes' },
      script: [['Looking', read('notes.txt'), bash('echo hello')], 'Done'],
      options: { hooks: { PreToolUse: hooks, PostToolUse: hooks, Stop: hooks } },
    });
    const blocks = ofType(messages, 'assistant').flatMap(({ message }) => message.content);
    expect(blocks.filter((block) => isTool(block, 'Bash'))).toMatchObject([
      { input: { command: 'echo hello' } },
    ]);
    expect(inputs.filter((input) => isTool(input, 'Bash'))).toMatchObject([
      { hook_event_name: 'PreToolUse' },
      { hook_event_name: 'PostToolUse', tool_response: { stdout: 'hello' } },
    ]);
  });

  test('knows old names, and is false for what is no call', () => {
    expect(isTool({ type: 'tool_use', name: 'Task', input: {} }, 'Agent')).toBe(true);
    const others = [null, undefined, 'Bash', { name: 'Bash' }, { type: 'tool_progress', tool_name: 'Bash' }];
    expect(others.filter((value) => isTool(value, 'Bash'))).toEqual([]);
  });

  test('refuses a misspelt name', () => {
    expect(() => isTool({}, 'web_fetch')).toThrow(
      'isTool: there is no tool named "web_fetch". Write "WebFetch".',
    );
  });
});
