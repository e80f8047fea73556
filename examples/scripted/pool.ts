import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ['Hello', 'Hi'],
  prints: [/cold: Hello \(first message after \d+ ms\)/, /warm: Hi \(first message after \d+ ms\)/],
} satisfies ScriptedExample;
