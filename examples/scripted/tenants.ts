import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ({ text }) => (text.includes('cents') ? 'Yes, I have it.' : 'No, I was not.'),
  prints: ['north: No, I was not. (saved sessions: 1)', 'south: No, I was not. (saved sessions: 1)'],
} satisfies ScriptedExample;
