import type { ScriptedExample } from '../../scripts/example.js';

const usage = { input_tokens: 1000, output_tokens: 100 };

export default {
  script: ({ text }) =>
    text.includes('Hmm')
      ? { text: 'I cannot tell.', usage }
      : { tool: 'StructuredOutput', input: { mood: text.includes('Lovely') ? 'happy' : 'angry' }, usage },
  prints: [/Lovely tea: happy \(\$0\.0*[1-9]/, 'The lid broke: angry', /Hmm: missing_output \(\$0\.0*[1-9]/],
} satisfies ScriptedExample;
