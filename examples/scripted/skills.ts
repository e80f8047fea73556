import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    { tool: 'Skill', input: { skill: 'changelog' } },
    ({ text }) => `The skill says: ${/Add one line.*/.exec(text)}`,
  ],
  prints: ['Skill {"skill":"changelog"}', 'The skill says: Add one line to the top'],
} satisfies ScriptedExample;
