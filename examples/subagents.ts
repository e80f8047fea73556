// A subagent works in a context of its own, with its own prompt and tools, and reports back.
import { query } from 'claude-agent-native';

for await (const message of query({
  prompt: 'Have the reviewer look at src/cart.js, wait for it, and tell me what it found',
  options: {
    agents: {
      reviewer: {
        description: 'Reviews code for bugs',
        prompt: 'You review code. Report each bug in one sentence.',
        tools: ['Read'],
      },
    },
    allowedTools: ['Agent', 'Read'],
  },
})) {
  if (message.type === 'assistant') {
    // A subagent's messages name the Agent call that started it.
    const who = message.parent_tool_use_id ? '  reviewer' : 'main agent';
    for (const block of message.message.content) {
      if (block.type === 'tool_use') console.log(`${who} calls ${block.name}`);
    }
  }
  if (message.type === 'result' && message.subtype === 'success') console.log(message.result);
}
