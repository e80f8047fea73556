import type { SessionKey, SessionStoreEntry, SessionSummaryEntry } from '../../../index.js';
import { checkKey, leaseEnded, serializeEntries, sessionName } from './key.js';
import { foldSessionSummary } from './summary.js';
import type { SessionLease, SessionStore } from './types.js';

interface Session {
  /** Lines of JSON by subpath, so that no caller shares an object with the store. */
  transcripts: Map<string | undefined, string[]>;
  /** Present once the main transcript is. */
  summary?: SessionSummaryEntry;
}

/** A session store for tests and development. Its content ends with the process. */
export class InMemorySessionStore implements SessionStore {
  // Not `#private`: tests wrap stores in proxies, which cannot reach such fields.
  private readonly projects = new Map<string, Map<string, Session>>();
  /** The id of each session's lease. */
  private readonly leases = new Map<string, string>();
  private clock = 0;

  async append(key: SessionKey, entries: SessionStoreEntry[], options?: { lease?: string }): Promise<void> {
    checkKey(key);
    if (options?.lease && options.lease !== this.leases.get(sessionName(key))) throw leaseEnded(key);
    const lines = serializeEntries(entries);
    if (lines.length === 0) return;

    const project = this.projects.get(key.projectKey) ?? new Map<string, Session>();
    const session: Session = project.get(key.sessionId) ?? { transcripts: new Map() };
    if (key.subpath === undefined) {
      // Never the same twice, so that "the latest session" has one answer.
      this.clock = Math.max(Date.now(), this.clock + 1);
      session.summary = foldSessionSummary(session.summary, key, entries, { mtime: this.clock });
    }
    const transcript = session.transcripts.get(key.subpath) ?? [];
    for (const line of lines) transcript.push(line);
    session.transcripts.set(key.subpath, transcript);
    this.projects.set(key.projectKey, project.set(key.sessionId, session));
  }

  async load(key: SessionKey): Promise<SessionStoreEntry[] | null> {
    const entries = this.getEntries(key);
    return entries.length > 0 ? entries : null;
  }

  async listSessions(projectKey: string): Promise<Array<{ sessionId: string; mtime: number }>> {
    return this.summariesOf(projectKey).map(({ sessionId, mtime }) => ({ sessionId, mtime }));
  }

  async listSessionSummaries(projectKey: string): Promise<SessionSummaryEntry[]> {
    return structuredClone(this.summariesOf(projectKey));
  }

  async delete(key: SessionKey): Promise<void> {
    const session = this.sessionAt(key);
    session?.transcripts.delete(key.subpath);
    if (key.subpath !== undefined && session?.transcripts.size) return;
    const project = this.projects.get(key.projectKey);
    project?.delete(key.sessionId);
    if (project?.size === 0) this.projects.delete(key.projectKey);
  }

  async listSubkeys(key: { projectKey: string; sessionId: string }): Promise<string[]> {
    return [...(this.sessionAt(key)?.transcripts.keys() ?? [])].filter((subpath) => subpath !== undefined);
  }

  /** Its holder can't die before the store does, so the lease never runs out. */
  async acquire(key: { projectKey: string; sessionId: string }): Promise<SessionLease | null> {
    checkKey(key);
    const [name, id] = [sessionName(key), crypto.randomUUID()];
    if (this.leases.has(name)) return null;
    this.leases.set(name, id);
    const isHeld = (): boolean => this.leases.get(name) === id;
    return {
      id,
      ttlMs: Infinity,
      renew: async () => isHeld(),
      release: async () => void (isHeld() && this.leases.delete(name)),
    };
  }

  /** A copy of what a key holds, without waiting. Empty for an unknown key. */
  getEntries(key: SessionKey): SessionStoreEntry[] {
    const lines = this.sessionAt(key)?.transcripts.get(key.subpath) ?? [];
    return lines.map((line) => JSON.parse(line));
  }

  /** How many main transcripts there are, in all projects. */
  get size(): number {
    return [...this.projects.keys()].reduce(
      (sum, projectKey) => sum + this.summariesOf(projectKey).length,
      0,
    );
  }

  /** Forgets everything. */
  clear(): void {
    this.projects.clear();
  }

  private sessionAt(key: SessionKey): Session | undefined {
    checkKey(key);
    return this.projects.get(key.projectKey)?.get(key.sessionId);
  }

  private summariesOf(projectKey: string): SessionSummaryEntry[] {
    return [...(this.projects.get(projectKey)?.values() ?? [])].flatMap(({ summary }) => summary ?? []);
  }
}
