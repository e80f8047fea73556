// Rules with typed input guard the tools, and `isTool` gives their calls and results types too.
import { basename } from 'node:path';
import { type HookCallback, isTool, query, toolGuard } from 'claude-agent-native';

const guard = toolGuard({
  Read({ file_path }) {
    if (basename(file_path) === 'orders.csv') return { deny: 'Orders hold personal data' };
  },
  Bash: (input) => ({ rewrite: { ...input, timeout: Math.min(input.timeout ?? Infinity, 10_000) } }),
});

const report: HookCallback = async (input) => {
  if (input.hook_event_name === 'PostToolUse' && isTool(input, 'Bash')) {
    console.log(`Ran within ${input.tool_input.timeout} ms: ${input.tool_response.stdout}`);
  }
  return {};
};

for await (const message of query({
  prompt: 'What is in the backups?',
  options: { hooks: { PreToolUse: [guard], PostToolUse: [{ hooks: [report] }] } },
})) {
  if (message.type === 'assistant') {
    for (const block of message.message.content) {
      if (isTool(block, 'Read')) console.log(`Wants to read ${block.input.file_path}`);
    }
  }
  if (message.type === 'result' && message.subtype === 'success') console.log(message.result);
}
