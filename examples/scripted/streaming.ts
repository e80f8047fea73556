import type { ScriptedExample } from '../../scripts/example.js';

const answer = 'Floating point cannot hold 0.10 exactly, so sums of prices drift. Whole cents always add up.';

export default {
  script: [answer],
  pace: { deltaLength: 4, deltaDelayMs: 30 },
  prints: [answer, '(23 deltas)'],
} satisfies ScriptedExample;
