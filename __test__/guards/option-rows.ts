// Slips that show in the options, and so are refused before anything is spawned.
import type { Row } from './row.js';

export const optionRows: Row[] = [
  { name: 'a deny rule', options: { disallowedTools: ['Bash(touch:*)'] }, outcome: { blocked: 'denied' } },
  {
    name: 'an option in the wrong case',
    options: { disallowed_tools: ['Bash'] },
    outcome: { error: 'options.disallowed_tools is misspelt: write disallowedTools' },
  },
];
