// Hand-made transcripts, for what the real CLI can't be made to write on demand.
import { randomUUID } from 'node:crypto';
import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { vi } from 'vitest';
import { tempProject } from '../support/project.js';

export const CWD = resolve('/srv/app');

export class Transcript {
  readonly id = randomUUID();
  readonly entries: any[] = [];
  /** The parent of the next linked entry. */
  leaf: string | null = null;
  clock = Date.now() - 3_600_000;

  constructor(readonly common: object = {}) {}

  note(type: string, fields: object) {
    this.entries.push({ type, ...fields, sessionId: this.id });
    return this;
  }

  link(type: string, fields: object = {}) {
    const uuid = randomUUID();
    const timestamp = new Date((this.clock += 1000)).toISOString();
    const place = { cwd: CWD, sessionId: this.id, gitBranch: 'main', entrypoint: 'cli', ...this.common };
    this.entries.push({
      parentUuid: this.leaf,
      isSidechain: false,
      type,
      uuid,
      timestamp,
      ...place,
      ...fields,
    });
    this.leaf = this.entries.at(-1).uuid;
    return this;
  }

  user(content: unknown, fields?: object) {
    return this.link('user', { message: { role: 'user', content }, ...fields });
  }

  assistant(block: string | object, message?: object, fields?: object) {
    const content = [typeof block === 'string' ? { type: 'text', text: block } : block];
    return this.link('assistant', {
      message: { id: `msg_${randomUUID()}`, role: 'assistant', content, ...message },
      ...fields,
    });
  }

  turn(prompt: unknown = 'question', answer = 'answer') {
    return this.user(prompt).assistant(answer);
  }

  get lines() {
    return this.entries.map((entry) => JSON.stringify(entry));
  }

  get jsonl() {
    return `${this.lines.join('\n')}\n`;
  }
}

interface Saving {
  content?: string | Uint8Array;
  dir?: string;
  /** In epoch seconds. */
  modified?: number;
}

/** An empty config folder, which both SDKs use from now on. */
export function configFolder() {
  const configDir = join(tempProject(), 'config');
  vi.stubEnv('CLAUDE_CONFIG_DIR', configDir);
  const fileOf = (id: string, dir = CWD) =>
    join(configDir, 'projects', dir.replace(/[^a-z0-9]/gi, '-'), `${id}.jsonl`);
  function save(transcript: Transcript, { content = transcript.jsonl, dir, modified }: Saving = {}) {
    const [id, file] = [transcript.id, fileOf(transcript.id, dir)];
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    if (modified !== undefined) utimesSync(file, modified, modified);
    return { id, file, folder: file.slice(0, -'.jsonl'.length) };
  }
  return { configDir, fileOf, save };
}

export const textsOf = (messages: { message: any }[]) =>
  messages.map(({ message: { content } }) => content[0]?.text ?? content);
