// One call, with a typed and validated answer.
import { run } from 'claude-agent-native';
import { z } from 'zod';

const { output, result } = await run({
  prompt: 'List the functions that src/cart.js exports.',
  options: { tools: ['Read'] },
  schema: z.array(z.object({ name: z.string(), purpose: z.string().describe('In a few words') })),
});

for (const { name, purpose } of output) console.log(`${name}: ${purpose}`);
console.log(`Took ${result.num_turns} turns.`);
