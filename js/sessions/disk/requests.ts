// The options of the session functions, as the core takes them.
import type { ForkSessionOptions, GetSessionMessagesOptions } from '../../../index.js';
import { optional, required } from '../../common/arguments.js';
import type { ForkRequest, IncludeRequest, LabelRequest, PageRequest } from '../../generated/binding.js';

export function pageOf({ limit, offset }: PageRequest): PageRequest {
  return { limit: optional('number', 'limit', limit), offset: optional('number', 'offset', offset) };
}

export function includeOf(options: GetSessionMessagesOptions): IncludeRequest {
  return { system: Boolean(options.includeSystemMessages), compacted: Boolean(options.includeCompacted) };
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
