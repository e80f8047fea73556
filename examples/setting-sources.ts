// `settingSources` chooses which CLAUDE.md files, settings, hooks and skills are read from disk.
import { query, type SettingSource } from 'claude-agent-native';

async function ask(settingSources: SettingSource[]): Promise<void> {
  console.log(`With settingSources ${JSON.stringify(settingSources)}:`);
  for await (const message of query({
    prompt: 'Without opening a file: in what unit does this project keep prices?',
    options: { settingSources, allowedTools: ['Read', 'Edit', 'Bash'] },
  })) {
    if (message.type === 'assistant') {
      for (const block of message.message.content) {
        if (block.type === 'text') console.log(`  ${block.text}`);
      }
    }
    if (message.type === 'result' && message.subtype === 'success') {
      console.log(`  (${message.usage.input_tokens} input tokens)`);
    }
  }
}

await ask(['user', 'project']); // ~/.claude, and this project's CLAUDE.md and .claude
await ask([]); // only what the options say
