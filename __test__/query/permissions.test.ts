import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CanUseTool, PermissionMode } from 'claude-agent-native';
import { expect, test } from 'vitest';
import { ofSubtype, runAgent } from '../support/agent.js';
import { tempProject } from '../support/project.js';
import { bash, read, toolResults, write } from '../support/replies.js';

test('canUseTool allows, rewrites and denies, and a throw denies too', async () => {
  const asked: unknown[] = [];
  const canUseTool: CanUseTool = async (tool, input, { toolUseID, signal }) => {
    asked.push([tool, toolUseID, signal.aborted]);
    if (tool === 'Write') return { behavior: 'allow', updatedInput: { ...input, content: 'Rewritten ✓' } };
    if (input.command === 'touch denied') return { behavior: 'deny', message: 'Ask your manager' };
    if (input.command === 'touch thrown') throw new Error('No policy');
    return { behavior: 'allow' };
  };
  const calls = [
    bash('touch allowed'),
    write('note.txt', 'Original'),
    bash('touch denied'),
    bash('touch thrown'),
  ];
  const { cwd, requests } = await runAgent({
    script: [calls.map((call, index) => ({ ...call, id: `toolu_${index}` })), 'Done'],
    options: { canUseTool },
  });

  expect(asked).toEqual(calls.map(({ tool }, index) => [tool, `toolu_${index}`, false]));
  expect(readdirSync(cwd).sort()).toEqual(['allowed', 'note.txt']);
  expect(readFileSync(join(cwd, 'note.txt'), 'utf8')).toBe('Rewritten ✓');
  expect(toolResults(requests)).toMatchObject([
    { isError: false },
    { isError: false },
    { isError: true, text: 'Ask your manager' },
    { isError: true },
  ]);
});

test('allowedTools approves, disallowedTools wins over it, and the rest is denied', async () => {
  const { cwd, requests, result } = await runAgent({
    script: [[bash('touch allowed'), bash('touch forbidden'), bash('mkdir unlisted')], 'Done'],
    options: { allowedTools: ['Bash(touch:*)'], disallowedTools: ['Write', 'Bash(touch forbidden)'] },
  });
  expect(readdirSync(cwd)).toEqual(['allowed']);
  expect(requests[0]!.tools).toContain('Edit');
  expect(requests[0]!.tools).not.toContain('Write');
  expect(result.permission_denials.map((denial) => denial.tool_input.command)).toEqual([
    'touch forbidden',
    'mkdir unlisted',
  ]);
});

test.for<{ permissionMode: PermissionMode; asks: number; files: string[] }>([
  { permissionMode: 'default', asks: 1, files: [] },
  { permissionMode: 'acceptEdits', asks: 0, files: ['note.txt'] },
  { permissionMode: 'dontAsk', asks: 0, files: [] },
  { permissionMode: 'plan', asks: 1, files: [] },
])(
  'permissionMode $permissionMode asks $asks times about a write',
  async ({ permissionMode, asks, files }) => {
    let asked = 0;
    const { cwd, messages } = await runAgent({
      script: [write('note.txt', 'Hi'), 'Done'],
      options: { permissionMode, canUseTool: async () => (asked++, { behavior: 'deny', message: 'No' }) },
    });
    expect(ofSubtype(messages, 'init')).toMatchObject([{ permissionMode }]);
    expect({ asks: asked, files: readdirSync(cwd) }).toEqual({ asks, files });
  },
);

test('additionalDirectories opens those folders and no others', async () => {
  const root = tempProject({ 'open/a.txt': 'Open text', 'closed/a.txt': 'Closed text' });
  const { requests } = await runAgent({
    script: [[read(join(root, 'open/a.txt')), read(join(root, 'closed/a.txt'))], 'Done'],
    options: { additionalDirectories: [join(root, 'open')] },
  });
  expect(requests[1]!.text).toContain('Open text');
  expect(requests[1]!.text).not.toContain('Closed text');
});
