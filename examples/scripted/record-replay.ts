import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    { tool: 'Read', input: { file_path: 'src/cart.js' } },
    { text: 'total() ignores quantities.', usage: { input_tokens: 900, output_tokens: 8 } },
  ],
  pace: { failOnUnused: true },
  prints: [
    'Recorded: total() ignores quantities.',
    'Replayed: total() ignores quantities.',
    /\+ Read result: .*has not seen/,
  ],
} satisfies ScriptedExample;
