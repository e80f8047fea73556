// The options of the session functions, as the core takes them.
import { required } from '../../common/arguments.js';

type Kind = 'boolean' | 'number' | 'string';

export const PAGE = { limit: 'number', offset: 'number' } as const;

/** The options that `kinds` names, checked, as JSON. Any value will do for a flag. */
export function toJson<T>(options: T | undefined, kinds: { [Name in keyof T]?: Kind }): string {
  const checked = Object.entries(kinds as Record<string, Kind>).flatMap(([name, kind]) => {
    const value = options?.[name as keyof T];
    if (value === undefined || value === null) return [];
    return [[name, kind === 'boolean' ? Boolean(value) : finite(required(kind, name, value))]];
  });
  return JSON.stringify(Object.fromEntries(checked));
}

/** JSON has no infinities. As a count, `NaN` has the effect of the negative one. */
function finite(value: unknown): unknown {
  if (typeof value !== 'number' || Number.isFinite(value)) return value;
  return value > 0 ? Number.MAX_SAFE_INTEGER : Number.MIN_SAFE_INTEGER;
}
