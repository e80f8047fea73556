import type { ScriptedExample } from '../../scripts/example.js';

const cart = { tool: 'Read', input: { file_path: 'src/cart.js' } };
const check = { tool: 'Bash', input: { command: 'node check.js' } };

export default {
  // Whatever is asked, it reads a file, asks to run a command, and reports on that.
  script: ({ toolResults: [last], prompt }) => {
    const isNewPrompt = !last || (last.tool === 'Bash' && !prompt.startsWith('Continue from'));
    if (isNewPrompt) return ['I will look at the cart first.', cart];
    if (last.tool === 'Read') return ['It adds up the prices of the items. May I run its check?', check];
    if (last.text.includes('The user said no')) return 'All right, I have not run it.';
    return `The check ${last.isError ? 'failed' : 'passed'}. It printed:\n${last.text}`;
  },
  pace: { deltaLength: 3, deltaDelayMs: 60 },
  stdin: '\n',
  prints: [/Open http:\/\/127\.0\.0\.1:\d+\//, 'Killed, and started again.'],
} satisfies ScriptedExample;
