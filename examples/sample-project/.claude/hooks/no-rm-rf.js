// A PreToolUse hook: the tool call arrives on stdin, and the verdict leaves on stdout.
import { json } from 'node:stream/consumers';

const call = await json(process.stdin);
if (/\brm\s+-(rf|fr)/.test(call.tool_input.command)) {
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: 'This project does not allow rm -rf',
  };
  console.log(JSON.stringify({ hookSpecificOutput }));
}
