// Has the real CLI save a session of each kind in one config folder.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Options } from 'claude-agent-native';
import { mockModel, type MockRequest } from 'claude-agent-native/testing';
import { collect, ofType, readTurn } from '../support/agent.js';
import { promptStream } from '../support/prompts.js';
import { official } from './compare.js';

const bash = (command: string) => ({ tool: 'Bash', input: { command } });
const delegate = (prompt: string) => ({
  tool: 'Agent',
  input: { description: 'Look around', prompt, subagent_type: 'general-purpose', run_in_background: false },
});

const file = (tool: string, file_path: string, input = {}) => ({ tool, input: { file_path, ...input } });

const firstReplies = {
  'use tools': [
    file('Write', 'new.txt', { content: 'a' }),
    file('Edit', 'new.txt', { old_string: 'absent', new_string: 'b' }),
    file('Read', 'missing.txt'),
    file('Read', '.'),
    file('Read', 'secret.txt'),
    { tool: 'Read' },
    { tool: 'Unknown' },
    bash('echo blocked'),
    bash('echo rewritten'),
    bash('exit 3'),
  ],
  'in parallel': [
    { thinking: 'Three at once.' },
    'Looking.',
    bash('sleep 0.2; echo a'),
    bash('echo b'),
    bash('echo c'),
  ],
  delegate: [delegate('in parallel'), delegate('delegate again')],
  'delegate again': delegate('just answer'),
  'be denied': { tool: 'Write', input: { file_path: 'denied.txt', content: 'x' } },
  'take a while': bash('sleep 0.5'),
};

/** Gets a tool result of each kind out of `use tools`. */
const meddling: Options = {
  permissionMode: 'default',
  allowedTools: [],
  disallowedTools: ['Read(secret.txt)'],
  canUseTool: async (tool, input) => ({
    behavior: 'allow',
    updatedInput: tool === 'Write' ? { ...input, content: 'changed' } : input,
  }),
  hooks: {
    PreToolUse: [
      {
        matcher: 'Bash',
        hooks: [
          async ({ tool_input: { command } }: any) => {
            if (command === 'echo blocked') return { decision: 'block', reason: 'No' };
            const updatedInput = { command: command.replace('rewritten', 'changed') };
            return { hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput } };
          },
        ],
      },
    ],
  },
};

export async function record() {
  let whileBusy = () => {};
  const reply = ({ prompt, toolResults }: MockRequest) => {
    if (toolResults.length > 0) return 'Done.';
    if (prompt === 'take a while') whileBusy();
    return firstReplies[prompt] ?? `About ${prompt.slice(0, 40)} 🙂`;
  };
  const model = await mockModel({ main: reply, subagent: reply });
  const folder = (...names: string[]) => {
    mkdirSync(join(model.env.HOME, ...names), { recursive: true });
    return join(model.env.HOME, ...names);
  };
  const dirs = {
    repository: folder('repository'),
    worktree: join(model.env.HOME, 'worktree'),
    emoji: folder('cafe\u0301 🦀'),
    // On Windows a working directory has at most 258 characters.
    long: folder('long 🦀'.repeat(12), 'longer'.repeat(process.platform === 'win32' ? 13 : 25)),
  };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: dirs.repository,
      env: model.env,
      stdio: 'pipe',
    });
  writeFileSync(join(dirs.repository, 'a.txt'), 'a');
  if (process.platform === 'win32') {
    // Wine has no Git.
    folder('worktree');
  } else {
    git('init', '--initial-branch=trunk');
    git('add', '.');
    git('commit', '-m', 'Start');
    git('worktree', 'add', '-b', 'feature', dirs.worktree);
  }

  /** Sends each prompt once the one before is answered. Returns the session's id. */
  async function talk(prompts: string[], options: Options = {}) {
    const input = promptStream();
    whileBusy = () => input.send('and one more thing');
    const query = official.query({
      prompt: input.prompt,
      options: {
        cwd: dirs.repository,
        env: model.env,
        allowedTools: ['Bash', 'Agent'],
        permissionMode: 'dontAsk',
        ...options,
      },
    });
    let id = '';
    for (const prompt of prompts) {
      input.send(prompt);
      id = ofType(await readTurn(query), 'result')[0].session_id;
    }
    input.end();
    await collect(query);
    return id;
  }

  async function branchAndFork() {
    const branched = await talk(['first', 'abandoned']);
    const [, answer] = await official.getSessionMessages(branched);
    await talk(['instead'], { resume: branched, resumeSessionAt: answer.uuid });
    return { branched, forked: await talk(['on the fork'], { resume: branched, forkSession: true }) };
  }

  const sessions = async () => ({
    busy: await talk(['hello\nthere', 'in parallel', 'be denied', 'delegate', 'take a while', 'goodbye']),
    compacted: await talk(['one', 'in parallel', '/compact', 'after'], { cwd: dirs.worktree }),
    ...(await branchAndFork()),
    emoji: await talk([`${'é'.repeat(199)}🦀 and more`], { cwd: dirs.emoji }),
    tools: await talk(['/context', 'use tools', '/cost', '/unknown'], { ...meddling, cwd: dirs.emoji }),
    long: await talk(['far away'], { cwd: dirs.long }),
  });
  return { model, dirs, talk, sessions };
}
