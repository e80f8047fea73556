import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ({ text }) =>
    text.includes('Prices are whole cents')
      ? 'In whole cents, says CLAUDE.md.'
      : 'Nothing that I was given says.',
  prints: ['["user","project"]', 'In whole cents', 'settingSources []', 'Nothing that I was given'],
} satisfies ScriptedExample;
