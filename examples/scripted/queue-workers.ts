import type { ScriptedExample } from '../../scripts/example.js';

export default {
  system: true,
  script: [
    'Noted.',
    // Only the first turn, read back from Redis, can put the number and the reply into this request.
    ({ text }) => `It is ${/number is (\d+).*Noted\./s.exec(text)?.[1] ?? 'unknown to me'}.`,
  ],
  prints: ['Worker A: Noted.', 'Worker A ended by SIGKILL', 'Worker B: It is 4711.'],
} satisfies ScriptedExample;
