import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: [
    { tool: 'mcp__shop__count_stock', input: { product: 'teapot' } },
    ({ toolResults: [count] }) => `We have ${count.text} teapots.`,
  ],
  prints: ['Looking up teapot', 'We have 4 teapots.'],
} satisfies ScriptedExample;
