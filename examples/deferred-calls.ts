// A call that needs a person's approval ends the turn. No process has to wait for the answer.
import { ResultError, run, toolGuard } from 'claude-agent-native';

const approved = new Set<string>();
const guard = toolGuard({
  Bash: (_, { tool_use_id }) => (approved.has(tool_use_id) ? undefined : { defer: 'A person must approve' }),
});
const options = { allowedTools: ['Bash'], hooks: { PreToolUse: [guard] } };

async function* noPrompt(): AsyncGenerator<never> {}

try {
  console.log((await run({ prompt: 'Run the checks', options })).text);
} catch (error) {
  if (!(error instanceof ResultError) || !error.deferredToolUse) throw error;
  console.log('Waiting for approval:', error.deferredToolUse.input.command);

  // This could be days later, in another process.
  approved.add(error.deferredToolUse.id);
  console.log((await run({ prompt: noPrompt(), options: { ...options, resume: error.sessionId } })).text);
}
