import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    [
      { tool: 'Bash', input: { command: 'rm backups/orders.csv' } },
      { tool: 'Bash', input: { command: 'rm -rf src' } },
    ],
    ({ toolResults }) =>
      ['I deleted nothing. I was told:', ...toolResults.map(({ text }) => `- ${text}`)].join('\n'),
  ],
  prints: [
    'Checking: rm backups/orders.csv',
    'The backups are off limits',
    'This project does not allow rm -rf',
  ],
} satisfies ScriptedExample;
