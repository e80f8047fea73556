import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ({ prompt }) => {
    if (prompt.startsWith('Say')) return { error: { status: 429 } };
    if (prompt.startsWith('Read')) return { tool: 'Read', input: { file_path: 'src/cart.js' } };
    return { delayMs: Infinity };
  },
  prints: ['The API answered 429', 'Stopped early: error_max_turns', 'No CLI:', 'Aborted: the user left'],
} satisfies ScriptedExample;
