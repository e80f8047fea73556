// What both stored layouts share. Data outlives code: a change here needs a new FORMAT_VERSION.
import { createHash, randomUUID } from 'node:crypto';
import type { SessionKey, SessionStoreEntry } from '../../../index.js';
import { checkKey, checkKeyPart, serializeEntries } from '../store/key.js';

export const FORMAT_VERSION = 1;

export function checkFormat(found: unknown, where: string): void {
  if (String(found) === String(FORMAT_VERSION)) return;
  throw new Error(
    `${where} holds session store format ${String(found)}, and this version of claude-agent-native ` +
      `knows only format ${FORMAT_VERSION}. Upgrade the package, or choose another prefix.`,
  );
}

/** A key as it is stored: each part escaped, and an empty subpath for the main transcript. */
export interface StoredKey {
  project: string;
  session: string;
  subpath: string;
}

export function storedKey(key: SessionKey): StoredKey {
  checkKey(key);
  return {
    project: escapeName(key.projectKey),
    session: escapeName(key.sessionId),
    subpath: escapeName(key.subpath ?? ''),
  };
}

export function storedProject(projectKey: string): string {
  checkKeyPart('projectKey', projectKey);
  return escapeName(projectKey);
}

/** Works by UTF-16 unit: in UTF-8, all lone surrogates would become the same character. */
function escapeName(name: string): string {
  return name.replace(/[^\w./-]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function unescapeName(name: string): string {
  return name.replace(/%([0-9a-f]{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

export interface Row {
  entry: SessionStoreEntry;
  line: string;
  /** A transcript holds each fingerprint once, which is what makes a retry harmless. */
  fingerprint: string;
}

const batchIds = new WeakMap<SessionStoreEntry[], string>();

/**
 * Serializes and fingerprints a batch.
 *
 * An entry with a uuid is known by its text. One without may honestly recur (a mode set back, a title restored), so it
 * is known by its batch up to that point, with the batch's first uuid entry to say which batch that is. Where there is
 * no uuid at all, only the array itself tells a retry from a repeat.
 */
export function rowsOf(entries: SessionStoreEntry[]): Row[] {
  const lines = serializeEntries(entries);
  const hasUuid = (entry: SessionStoreEntry): boolean => typeof entry.uuid === 'string' && entry.uuid !== '';
  const anchor = lines[entries.findIndex(hasUuid)];
  if (anchor === undefined && !batchIds.has(entries)) batchIds.set(entries, randomUUID());

  const rows = new Map<string, Row>();
  let chain = digest(anchor ?? batchIds.get(entries)!);
  for (const [index, entry] of entries.entries()) {
    const line = lines[index]!;
    const own = digest(line);
    chain = digest(chain + own);
    const fingerprint = hasUuid(entry) ? own : chain;
    rows.set(fingerprint, { entry, line, fingerprint });
  }
  return [...rows.values()];
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}
