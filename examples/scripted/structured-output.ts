import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    { tool: 'Read', input: { file_path: 'src/cart.js' } },
    { tool: 'StructuredOutput', input: { value: [{ name: 'total', purpose: 'Adds up a cart' }] } },
  ],
  prints: ['total: Adds up a cart', /Took \d turns/],
} satisfies ScriptedExample;
