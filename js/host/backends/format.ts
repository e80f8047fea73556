import { hostError } from './errors.js';

/** The version of all that a backend stores, the state of a conversation included. */
export const FORMAT = '1';

export function checkFormat(found: unknown, where: string): void {
  if (found === FORMAT) return;
  throw hostError(
    'host_format',
    `${where} holds conversations in format ${String(found)}, and this version of claude-agent-native ` +
      `knows only format ${FORMAT}. Upgrade the package.`,
  );
}
