// The model sees each skill's description from the start, and loads its SKILL.md when it needs it.
import { query } from 'claude-agent-native';

for await (const message of query({
  prompt: 'How should I word the changelog entry for a bug fix here?',
  options: {
    settingSources: ['user', 'project'], // finds .claude/skills/changelog/SKILL.md
    skills: 'all', // or a list of names
    allowedTools: ['Read', 'Grep', 'Glob'],
  },
})) {
  if (message.type === 'assistant') {
    for (const block of message.message.content) {
      if (block.type === 'tool_use') console.log(`${block.name} ${JSON.stringify(block.input)}`);
    }
  }
  if (message.type === 'result' && message.subtype === 'success') console.log(message.result);
}
