// What our Redis and PostgreSQL stores can do beyond the public interface, for sessions of any size.
import type { SessionKey } from '../../../index.js';
import type { SessionStore } from './types.js';

interface Shortcuts {
  /** A transcript's lines as they are stored, unparsed. */
  loadPages(key: SessionKey): AsyncIterable<string>;
  /** Makes a subpath of a new session its main transcript, in one step. `summary` is its `data` as JSON. */
  publish(draft: SessionKey, summary: string): Promise<void>;
}

let plain: Pick<SessionStore, 'append' | 'load'> | undefined;

/** Stores that have these very methods have the shortcuts too. */
export function offerShortcuts({ append, load }: SessionStore & Shortcuts): void {
  plain = { append, load };
}

/** A subclass or a wrapper may encrypt or redact entries, so it must see every one of them. */
export function shortcutsOf(store: SessionStore): Shortcuts | undefined {
  const isPlain = plain && store.append === plain.append && store.load === plain.load;
  return isPlain ? (store as SessionStore & Shortcuts) : undefined;
}
