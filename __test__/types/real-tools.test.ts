// Runs the built-in tools for real, and checks what goes in and comes out against their TypeScript and Rust types.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runAgent } from '../support/agent.js';
import { toolMisfits } from '../support/declared-types.js';
import { tempProject } from '../support/project.js';
import { bash, delegate, read, toolResults, write } from '../support/replies.js';
import { expectRecognized } from './rust-types.js';

const call = (tool, input = {}) => ({ tool, input });

/** Runs the calls one by one. Each must succeed and fit its types. A function gets the outputs so far. */
async function outputsOf(calls, { options, script, ...scenario } = {}) {
  const seen = [];
  const next = [...calls];
  const record = async (input) => (seen.push(input), {});
  const outputs = () => seen.map(({ tool_response }) => tool_response);
  const { requests } = await runAgent({
    ...scenario,
    script: {
      ...script,
      main() {
        const reply = next.shift() ?? 'Done';
        return typeof reply === 'function' ? reply(outputs()) : reply;
      },
    },
    options: {
      permissionMode: 'default',
      canUseTool: async (_, input) => ({ behavior: 'allow', updatedInput: input }),
      hooks: { PostToolUse: [{ hooks: [record] }] },
      ...options,
    },
  });
  expect(toolResults(requests).filter(({ isError }) => isError)).toEqual([]);
  expect(seen).toHaveLength(calls.length);
  expect(seen.flatMap(toolMisfits)).toEqual([]);
  await expectRecognized(
    seen.flatMap(({ tool_name, tool_input, tool_response }) => [
      [`${tool_name} input`, tool_input],
      [`${tool_name} output`, tool_response],
    ]),
  );
  return outputs();
}

test('Read, Write, Edit and NotebookEdit', async () => {
  const cell = {
    id: 'a',
    cell_type: 'code',
    source: ['1'],
    metadata: {},
    outputs: [],
    execution_count: null,
  };
  const cwd = tempProject({
    'notes.txt': 'one\ntwo\n',
    'book.ipynb': { cells: [cell], metadata: {}, nbformat: 4, nbformat_minor: 5 },
    'paper.pdf': '%PDF-1.4\n%%EOF\n',
  });
  const pixel =
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
  writeFileSync(join(cwd, 'pixel.png'), Buffer.from(pixel, 'base64'));
  const notebook_path = join(cwd, 'book.ipynb');
  const outputs = await outputsOf(
    [
      ...['notes.txt', 'pixel.png', 'book.ipynb', 'paper.pdf'].map(read),
      write('new.txt', 'new'),
      write('new.txt', 'newer'),
      call('Edit', { file_path: 'notes.txt', old_string: 'one', new_string: 'uno' }),
      call('NotebookEdit', { notebook_path, cell_id: 'a', new_source: '2' }),
      call('NotebookEdit', {
        notebook_path,
        new_source: '# Title',
        cell_type: 'markdown',
        edit_mode: 'insert',
      }),
      call('NotebookEdit', { notebook_path, cell_id: 'a', new_source: '', edit_mode: 'delete' }),
    ],
    { options: { cwd } },
  );
  expect(outputs.map((output) => output.type ?? output.edit_mode ?? output.newString).join(' ')).toBe(
    'text image notebook pdf create update uno replace insert delete',
  );
});

test('Glob and Grep', async () => {
  const grep = (output_mode) => call('Grep', { pattern: 'two', output_mode, '-n': true });
  const outputs = await outputsOf(
    [call('Glob', { pattern: '*.txt' }), ...['files_with_matches', 'content', 'count'].map(grep)],
    { files: { 'notes.txt': 'one\ntwo\n' }, options: { tools: ['Glob', 'Grep'] } },
  );
  expect(outputs).toMatchObject([
    { filenames: ['notes.txt'] },
    { filenames: ['notes.txt'] },
    { content: 'notes.txt:2:two' },
    { numMatches: 1 },
  ]);
});

test('Bash, Monitor and TaskStop', async () => {
  const outputs = await outputsOf([
    bash('echo hello'),
    bash('seq 100000'),
    bash('sleep 60', { run_in_background: true }),
    (outputs) => call('TaskStop', { task_id: outputs.at(-1).backgroundTaskId }),
    call('Monitor', { command: 'sleep 60', description: 'Wait', timeout_ms: 60_000 }),
    (outputs) => call('TaskStop', { task_id: outputs.at(-1).taskId }),
  ]);
  expect(outputs[0].stdout).toBe('hello');
  expect(outputs[1].persistedOutputSize).toBeGreaterThan(500_000);
});

test('Agent, in the foreground and the background', async () => {
  const outputs = await outputsOf(
    [delegate('general-purpose'), delegate('general-purpose', { run_in_background: true })],
    { script: { subagent: () => 'Helped' } },
  );
  expect(outputs.map(({ status }) => status)).toEqual(['completed', 'async_launched']);
});

test('TaskCreate, TaskUpdate, TaskGet and TaskList', async () => {
  const outputs = await outputsOf(
    [
      call('TaskCreate', { subject: 'Sweep', description: 'Sweep the floor' }),
      call('TaskUpdate', { taskId: '1', status: 'in_progress' }),
      call('TaskGet', { taskId: '1' }),
      call('TaskGet', { taskId: '2' }),
      call('TaskList'),
    ],
    { options: { env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } } },
  );
  expect(outputs.slice(3)).toMatchObject([{ task: null }, { tasks: [{ status: 'in_progress' }] }]);
});

test('TodoWrite', async () => {
  const todos = [{ content: 'Sweep', status: 'pending', activeForm: 'Sweeping' }];
  const outputs = await outputsOf([call('TodoWrite', { todos })], {
    options: { allowedTools: ['TodoWrite'], canUseTool: undefined, env: { CLAUDE_CODE_ENABLE_TASKS: '0' } },
  });
  expect(outputs).toMatchObject([{ oldTodos: [], newTodos: todos }]);
});

test('AskUserQuestion, EnterPlanMode and ExitPlanMode', async () => {
  const options = ['Red', 'Blue'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which?', header: 'Colour', options, multiSelect: false }];
  const answers = { 'Which?': 'Blue' };
  const canUseTool = async (name, input) => ({
    behavior: 'allow',
    updatedInput: name === 'AskUserQuestion' ? { ...input, answers } : input,
  });
  const outputs = await outputsOf(
    [call('AskUserQuestion', { questions }), call('EnterPlanMode'), call('ExitPlanMode')],
    { options: { canUseTool } },
  );
  expect(outputs).toMatchObject([{ answers }, {}, { isAgent: false }]);
});

test('the MCP resource tools', async () => {
  const args = [fileURLToPath(new URL('../support/resource-server.js', import.meta.url))];
  const outputs = await outputsOf(
    [call('ListMcpResourcesTool'), call('ReadMcpResourceTool', { server: 'notes', uri: 'notes://today' })],
    { options: { mcpServers: { notes: { command: process.execPath, args, alwaysLoad: true } } } },
  );
  expect(outputs).toMatchObject([[{ uri: 'notes://today' }], { contents: [{ text: 'Water the plants' }] }]);
});

// The search is a request to the model, so it needs no network.
test('WebSearch', async () => {
  const outputs = await outputsOf([call('WebSearch', { query: 'tide tables' })], {
    script: { side: () => 'High tide is at noon' },
  });
  expect(outputs).toMatchObject([{ query: 'tide tables', results: ['High tide is at noon'] }]);
});

test('a call that does not fit is caught', () => {
  const seen = { tool_name: 'Bash', tool_input: { command: 5 }, tool_response: { stdout: '', stderr: '' } };
  expect(toolMisfits(seen)).toEqual([
    'Bash input.command: 5 is not string',
    'Bash output.interrupted: missing',
  ]);
});
