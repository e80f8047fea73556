// A batch on a pool, with typed answers, and what each run cost whether or not it succeeded.
import { createPool, ResultError } from 'claude-agent-native';
import { z } from 'zod';

await using pool = createPool({ size: 2, options: { tools: [] } });
const schema = z.object({ mood: z.enum(['happy', 'angry']) });

async function rate(review: string): Promise<string> {
  try {
    const { output, costUsd } = await pool.run({
      prompt: `What is the mood of this review? ${review}`,
      schema,
    });
    return `${review}: ${output.mood} ($${costUsd.toFixed(4)})`;
  } catch (error) {
    if (!(error instanceof ResultError)) throw error;
    return `${review}: ${error.errorClass} ($${error.costUsd.toFixed(4)})`;
  }
}

for (const line of await Promise.all(['Lovely tea', 'The lid broke', 'Hmm'].map(rate))) console.log(line);
