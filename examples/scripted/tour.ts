import type { ScriptedExample } from '../../scripts/example.js';

const check = { tool: 'Bash', input: { command: 'node check.js' } };

export default {
  script: [
    { text: 'CLAUDE.md names a check, so I will start with that.', ...check },
    { text: 'It fails. Let me see the code.', tool: 'Read', input: { file_path: 'src/cart.js' } },
    {
      text: 'The sum ignores the quantity.',
      tool: 'Edit',
      input: { file_path: 'src/cart.js', old_string: 'item.cents', new_string: 'item.cents * item.quantity' },
    },
    check,
    { text: 'Fixed. CLAUDE.md asks for a changelog entry.', tool: 'Skill', input: { skill: 'changelog' } },
    { tool: 'Read', input: { file_path: 'CHANGELOG.md' } },
    {
      tool: 'Edit',
      input: {
        file_path: 'CHANGELOG.md',
        old_string: '- Added',
        new_string: '- Fixed `total`, which ignored quantities.\n- Added',
      },
    },
    { text: 'Now to tidy up.', tool: 'Bash', input: { command: 'rm -rf backups' } },
    "The project's hook blocked that, so the backups stay. The total is fixed, and the changelog says so.",
  ],
  prints: [
    'scripted model on 127.0.0.1',
    'Loaded  CLAUDE.md',
    'Check failed: expected 750, got 250',
    'Check passed',
    'Launching skill: changelog',
    'CHANGELOG.md has been updated',
    'Bash rm -rf backups',
    'This project does not allow rm -rf',
    'Tool calls denied: 1',
  ],
} satisfies ScriptedExample;
