import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    { tool: 'Bash', input: { command: 'ls backups', timeout: 600_000 } },
    { tool: 'Read', input: { file_path: 'backups/orders.csv' } },
    ({ toolResults }) => `There is one file, which I could not open: ${toolResults[0]!.text}`,
  ],
  prints: [
    'Ran within 10000 ms: orders.csv',
    'Wants to read backups/orders.csv',
    'Orders hold personal data',
  ],
} satisfies ScriptedExample;
