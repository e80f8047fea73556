// Rules settle the easy cases, and `canUseTool` decides the rest.
import { resolve, sep } from 'node:path';
import { type CanUseTool, query } from 'claude-agent-native';

const canUseTool: CanUseTool = async (tool, input) => {
  const isSource = tool === 'Write' && resolve(String(input.file_path)).startsWith(resolve('src') + sep);
  console.log(`${tool}: ${isSource ? 'allowed' : 'denied'} by canUseTool`);
  return isSource ? { behavior: 'allow' } : { behavior: 'deny', message: 'You may only write files in src' };
};

for await (const message of query({
  prompt: 'Add src/tax.js with a VAT rate of 20%, note it in NOTES.md, and run the check',
  options: {
    permissionMode: 'default',
    allowedTools: ['Bash(node check.js)'], // runs without asking
    disallowedTools: ['WebFetch', 'WebSearch'], // never offered to the model
    canUseTool,
  },
})) {
  if (message.type === 'result' && message.subtype === 'success') {
    console.log(message.result);
    console.log(`Denied: ${message.permission_denials.map((denial) => denial.tool_name).join(', ')}`);
  }
}
