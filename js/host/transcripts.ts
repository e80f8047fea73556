// How a conversation's processes see the transcript store.
import type { Options, SessionStore, SessionStoreEntry } from '../../index.js';
import { configFolder } from '../native/cli-folders.js';
import { deleteSession } from '../index.js';

/** Stores file sessions by working directory. The host does not, so that a conversation may move to another. */
const projectKey = 'host';

/**
 * The CLI runs a deferred call at each resume until the transcript has its result: also one that was withdrawn, or that
 * was running at a crash. So it is shown no deferral but that of `resumedCallId`, and takes the others as interrupted.
 */
export function transcriptsFor(
  store: SessionStore,
  resumedCallId: string | undefined,
  isMuted: () => boolean,
): SessionStore {
  const settle = (entry: SessionStoreEntry): SessionStoreEntry => {
    const mark = entry.attachment as { type?: string; toolUseID?: string } | undefined;
    if (mark?.type !== 'hook_deferred_tool' || mark.toolUseID === resumedCallId) return entry;
    // Later entries name this one as their parent, so it stays, as a hook that had nothing to say.
    return { ...entry, attachment: { ...mark, type: 'hook_success', content: '' } };
  };
  return {
    append: async (key, entries, options) => {
      if (!isMuted()) await store.append({ ...key, projectKey }, entries, options);
    },
    load: async (key) => (await store.load({ ...key, projectKey }))?.map(settle) ?? null,
    listSubkeys: (key) => store.listSubkeys!({ ...key, projectKey }),
    ...(store.acquire && { acquire: (key) => store.acquire!({ ...key, projectKey }) }),
  };
}

export async function hasTranscript(store: SessionStore, sessionId: string): Promise<boolean> {
  return (await store.load({ projectKey, sessionId }))?.some(({ type }) => type === 'user') ?? false;
}

export async function deleteTranscript(
  store: SessionStore,
  sessionId: string,
  options?: Options,
): Promise<void> {
  await store.delete!({ projectKey, sessionId });
  if (options) await deleteLocalCopy(sessionId, options);
}

/** A session's first process also writes it to the config folder. */
export async function deleteLocalCopy(sessionId: string, options: Options): Promise<void> {
  const configDir = configFolder(options.env ?? process.env, options.cwd);
  await deleteSession(sessionId, { configDir }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'SESSION_NOT_FOUND') throw error;
  });
}
