import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: ({ prompt, turn }) =>
    /story/.test(prompt)
      ? ['Once upon a time', { delayMs: 20_000 }, ' they all lived happily.']
      : `You said "${prompt}". Earlier replies that I can see: ${turn}. Ask for a story, and interrupt it.`,
  pace: { deltaLength: 4, deltaDelayMs: 10 },
  stdin: 'Hello\nAgain\nnew\nWho am I?\nexit\n',
  prints: [
    '[Turn 1] Claude: You said "Hello"',
    /\[Turn 2\] .*"Again".*see: 1/,
    'Started a new conversation.',
    /\[Turn 1\] .*"Who am I\?".*see: 0/,
    'Goodbye',
  ],
} satisfies ScriptedExample;
