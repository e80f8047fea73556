// Checks what callers pass, so that a mistake is named before it reaches the core.
import type { ForkSessionOptions } from '../../index.js';
import type { ForkRequest, LabelRequest, PageRequest } from '../generated/binding.js';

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

export function pageOf({ limit, offset }: PageRequest): PageRequest {
  return { limit: optional('number', 'limit', limit), offset: optional('number', 'offset', offset) };
}

export function forkRequestOf({ upToMessageId, title }: ForkSessionOptions): ForkRequest {
  return {
    upToMessageId: optional('string', 'upToMessageId', upToMessageId),
    title: optional('string', 'title', title),
  };
}

export function titleOf(title: string): LabelRequest {
  return { title: required('string', 'title', title) };
}

export function tagOf(tag: string | null): LabelRequest {
  return tag === null ? {} : { tag: required('string', 'tag', tag) };
}
