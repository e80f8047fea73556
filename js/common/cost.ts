// What turns cost. A result's `total_cost_usd` won't do: a resume takes it over, and `/clear` resets it.
import type { ModelUsage, SDKResultMessage } from '../../index.js';

/** What some turns cost by themselves, subagents included. The CLI's estimate, not a bill. */
export interface Cost {
  /** In US dollars. */
  costUsd: number;
  /** Tokens, over all models. */
  usage: Pick<
    ModelUsage,
    'inputTokens' | 'outputTokens' | 'cacheReadInputTokens' | 'cacheCreationInputTokens'
  >;
}

type Result = SDKResultMessage & { model_usage_since_last_result?: Record<string, ModelUsage> };

/** @internal What was spent since the result before this one, added to `earlier`. */
export function costOf(result: Result, earlier?: Cost): Cost {
  const parts = Object.values(result.model_usage_since_last_result ?? {});
  const sum = (field: keyof Cost['usage']): number =>
    parts.reduce((total, part) => total + part[field], earlier?.usage[field] ?? 0);
  return {
    costUsd: parts.reduce((total, part) => total + part.costUSD, earlier?.costUsd ?? 0),
    usage: {
      inputTokens: sum('inputTokens'),
      outputTokens: sum('outputTokens'),
      cacheReadInputTokens: sum('cacheReadInputTokens'),
      cacheCreationInputTokens: sum('cacheCreationInputTokens'),
    },
  };
}
