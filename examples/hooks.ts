// Callbacks in your process run beside the hooks of .claude/settings.json. Either can deny a tool call.
import { type HookInput, type HookJSONOutput, query } from 'claude-agent-native';

async function protectBackups(input: HookInput): Promise<HookJSONOutput> {
  if (input.hook_event_name !== 'PreToolUse') return {};
  const { command = '' } = input.tool_input as { command?: string };
  console.log(`Checking: ${command}`);
  if (!command.includes('backups')) return {}; // no objection

  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: 'The backups are off limits', // the model reads this
    },
  };
}

for await (const message of query({
  prompt: 'Free some disk space in this project',
  options: {
    settingSources: ['project'], // its settings.json has a hook that blocks rm -rf
    hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [protectBackups] }] },
  },
})) {
  if (message.type === 'result' && message.subtype === 'success') console.log(message.result);
}
