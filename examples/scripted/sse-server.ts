import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ({ turn }) =>
    turn === 0
      ? ['I will read it.', { tool: 'Read', input: { file_path: 'src/cart.js' } }]
      : 'It adds up the prices of the items in a cart.',
  pace: { deltaLength: 4, deltaDelayMs: 40 },
  prints: [/Open http:\/\/127\.0\.0\.1:\d+\//],
} satisfies ScriptedExample;
