// Bash runs in a sandbox that can write only to the project. Linux needs bubblewrap and socat.
import { type CanUseTool, query, ResultError } from 'claude-agent-native';

// Sandboxed commands are approved without asking. A request to leave the sandbox comes here.
const canUseTool: CanUseTool = async (tool, input) => {
  const what = input.dangerouslyDisableSandbox ? `leaving the sandbox for: ${input.command}` : tool;
  console.log(`Refused ${what}`);
  return { behavior: 'deny', message: 'Stay inside the sandbox' };
};

try {
  for await (const message of query({
    prompt: 'Use Bash to copy src/cart.js to cart.bak, both here and in my home folder',
    options: {
      sandbox: { enabled: true, autoAllowBashIfSandboxed: true, allowUnsandboxedCommands: true },
      canUseTool,
    },
  })) {
    if (message.type === 'result' && message.subtype === 'success') console.log(message.result);
  }
} catch (error) {
  if (!(error instanceof ResultError && error.startupFailureReason === 'sandbox_required_unavailable'))
    throw error;
  console.error(`No sandbox here, so nothing ran. ${error.errors.join(' ')}`);
  process.exitCode = 1;
}
