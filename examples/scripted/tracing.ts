import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ['Hello', 'Hi'],
  prints: [
    'claude_code.interaction is in the trace of request 1',
    'claude_code.interaction is in the trace of request 2',
  ],
} satisfies ScriptedExample;
