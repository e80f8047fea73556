import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ['Noted.', ({ text }) => `It is called ${/Kettle & Co\./.exec(text)}`],
  prints: [
    'Noted.',
    'It is called Kettle & Co.',
    /Saved: "Naming the shop", \d+ messages/,
    /false starts with.*being continued/,
    /true starts with.*For this chat only/,
  ],
} satisfies ScriptedExample;
