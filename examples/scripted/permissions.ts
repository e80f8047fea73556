import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    [
      { tool: 'Write', input: { file_path: 'src/tax.js', content: 'export const vat = 0.2;\n' } },
      { tool: 'Write', input: { file_path: 'NOTES.md', content: 'VAT is 20%.\n' } },
      { tool: 'Bash', input: { command: 'node check.js' } },
    ],
    ({ toolResults: [, notes, check] }) =>
      `I added src/tax.js.\nNOTES.md: ${notes.text}\nThe check: ${check.text.split('\n').at(-1)}`,
  ],
  prints: [
    'Write: allowed by canUseTool',
    'Write: denied by canUseTool',
    'NOTES.md: You may only write files in src',
    'The check: Check failed',
    /Denied: Write\n/,
  ],
} satisfies ScriptedExample;
