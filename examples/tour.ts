// What `npm start` runs: an agent fixes a bug in a project that has a CLAUDE.md, a skill and a hook.
import { relative } from 'node:path';
import { query } from 'claude-agent-native';

const prompt = process.argv.slice(2).join(' ') || 'The cart total is wrong. Fix it, then tidy up.';

function show(label: string, text: string): void {
  console.log(`${label.padEnd(8)}${text.trim().replaceAll('\n', `\n${' '.repeat(8)}`)}`);
}

function firstLines(text: string): string {
  // Drop the project's path, and the asides that the CLI adds for the model.
  const plain = text.replaceAll(`${process.cwd()}/`, '').replace(/ \(file state.*|\n\d+\t$/, '');
  const lines = plain.trim().replaceAll('\t', '  ').split('\n');
  const shown = lines.slice(0, 4).map((line) => (line.length > 90 ? `${line.slice(0, 87)}...` : line));
  return [...shown, ...(lines.length > 4 ? [`(${lines.length - 4} more)`] : [])].join('\n');
}

const agent = query({
  prompt,
  options: {
    systemPrompt: { type: 'preset', preset: 'claude_code' },
    settingSources: ['project'],
    skills: ['changelog'],
    permissionMode: 'acceptEdits',
    allowedTools: ['Bash(node check.js)'],
  },
});

show('You', prompt);
const { memoryFiles } = await agent.getContextUsage({ detail: 'summary' });
for (const file of memoryFiles) show('Loaded', relative('.', file.path));

for await (const message of agent) {
  if (message.type === 'assistant') {
    for (const block of message.message.content) {
      if (block.type === 'text') show('\nClaude'.padEnd(9), block.text);
      if (block.type !== 'tool_use') continue;
      const { command, file_path, skill } = block.input as Record<string, string | undefined>;
      show('Tool', `${block.name} ${firstLines(command ?? file_path ?? skill ?? '')}`);
    }
  } else if (message.type === 'user' && Array.isArray(message.message.content)) {
    for (const block of message.message.content) {
      if (block.type !== 'tool_result' || typeof block.content !== 'string') continue;
      show(block.is_error ? '  error' : '  ok', firstLines(block.content));
    }
  } else if (message.type === 'result') {
    console.log(
      `\nFinished in ${message.num_turns} turns. Tool calls denied: ${message.permission_denials.length}.`,
    );
  }
}
