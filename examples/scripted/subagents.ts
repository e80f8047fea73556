import type { ScriptedExample } from '../../scripts/example.js';

export default {
  script: {
    main: [
      {
        tool: 'Agent',
        input: {
          subagent_type: 'reviewer',
          description: 'Review the cart',
          prompt: 'Review src/cart.js',
          run_in_background: false,
        },
      },
      ({ toolResults: [report] }) => `The reviewer says: ${/Bug: .*/.exec(report.text)}`,
    ],
    subagent: [{ tool: 'Read', input: { file_path: 'src/cart.js' } }, 'Bug: total() ignores quantities.'],
  },
  prints: [
    'main agent calls Agent',
    'reviewer calls Read',
    'The reviewer says: Bug: total() ignores quantities.',
  ],
} satisfies ScriptedExample;
