import type { BetaUsage } from '@anthropic-ai/sdk/resources/beta/messages/messages';

/** The Messages API's token counts, with the nulls filled in. */
export type NonNullableUsage = {
  [K in keyof BetaUsage]: K extends 'fallback_credit' ? BetaUsage[K] : NonNullable<BetaUsage[K]>;
};
