import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    { tool: 'Bash', input: { command: 'echo checked' } },
    ({ toolResults }) => `The command said: ${toolResults[0]?.text}`,
  ],
  prints: ['Waiting for approval: echo checked', 'The command said: checked'],
} satisfies ScriptedExample;
