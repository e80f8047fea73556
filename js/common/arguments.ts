// Checks what callers pass, so that a mistake is named before it reaches the core.

interface Kinds {
  string: string;
  number: number;
  function: (...args: never[]) => unknown;
}

export function required<K extends keyof Kinds>(kind: K, name: string, value: unknown): Kinds[K] {
  if (typeof value === kind) return value as Kinds[K];
  throw new TypeError(`${name} must be a ${kind}, not ${value === null ? 'null' : typeof value}`);
}

export function optional<K extends keyof Kinds>(kind: K, name: string, value: unknown): Kinds[K] | undefined {
  return value === undefined || value === null ? undefined : required(kind, name, value);
}

/** A path in place of the options would otherwise mean every project. */
export function optionsOf<T extends object>(options: T | undefined): Partial<T> {
  if (options === undefined || typeof options === 'object') return options ?? {};
  throw new TypeError(`options must be an object, not ${typeof options}`);
}
