// What differs from run to run, or must not be saved, stands in a recording as a placeholder such as {{$cwd}}.
import { join } from 'node:path';
import type { MockEnv } from '../model/environment.js';
import type { MockRequest } from '../model/request.js';

const CWD = /^ - Primary working directory: (.+)$/m;
const CREDENTIAL_HEADER = /key|token|auth|secret|cookie/;
const ANTHROPIC_KEY = /\bsk-ant-[\w-]+/g;
/** Anything shorter is a dummy, and may well be an ordinary word. */
const SHORTEST_CREDENTIAL = 8;
/** What a subagent's report says that it took. */
const FIGURE = /(?<=\b(?:subagent_tokens|duration_ms): )\d+/g;
/**
 * A UUID, an agent's id, the hash that names a project's temporary folder on Windows, or what may be the id of a
 * background task or of a saved output.
 */
const ID =
  /\b(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|a[\da-f]{16}|(?<=\$tmp\}\}\\)[\da-f]{16}|(b[\da-z]{8}))\b/g;
const TASK_ID = /(?<=with ID: |(?:tasks|tool-results)[\\/])b[\da-z]{8}\b/g;
export const ID_PLACEHOLDER = /\{\{\$id\d+\}\}/g;

export class Placeholders {
  readonly #secrets = new Set<string>();
  /** By session: a side request doesn't name its folder. */
  readonly #folders = new Map<unknown, Map<string, string>>();
  /** A task's id looks like a word, so it counts once the CLI has given it out. */
  readonly #taskIds = new Set<string>();
  readonly #names = new Map<string, string>();
  readonly #ids = new Map<string, string>();

  /** Notes the folders and credentials of a request. Call it before the other methods get that request. */
  learn(request: MockRequest, env: MockEnv): void {
    for (const [name, value] of Object.entries(request.headers)) {
      if (CREDENTIAL_HEADER.test(name)) this.addSecret(String(value).replace(/^Bearer /, ''));
    }
    if (this.#foldersOf(request).has('{{$cwd}}')) return;
    const cwd = CWD.exec(request.text)?.[1];
    const folders = {
      cwd,
      project: cwd?.replace(/[^a-z\d]/gi, '-'),
      config: env.CLAUDE_CONFIG_DIR,
      tmp: join(env.CLAUDE_CODE_TMPDIR!, process.getuid ? `claude-${process.getuid()}` : 'claude'),
      home: env.HOME,
    };
    const known = Object.entries(folders).flatMap(([name, path]): [string, string][] =>
      path && path.length > 1 ? [[`{{$${name}}}`, path]] : [],
    );
    // Longest first, since one may lie in another.
    this.#folders.set(sessionOf(request), new Map(known.sort(([, a], [, b]) => b.length - a.length)));
  }

  addSecret(secret: string): void {
    if (secret.length >= SHORTEST_CREDENTIAL) this.#secrets.add(secret);
  }

  /** Puts placeholders into all the strings of `value`. Only an input brings new ids: a reply's own stay. */
  conceal<T>(value: T, request: MockRequest, part: 'input' | 'reply'): T {
    const folders = [...this.#foldersOf(request)].map(([name, path]) => [name, wholePath(path)] as const);
    return mapStrings(value, (text) => {
      for (const secret of this.#secrets) text = text.replaceAll(secret, '[redacted]');
      text = text.replace(ANTHROPIC_KEY, '[redacted]');
      for (const [name, path] of folders) text = text.replace(path, () => name);
      if (part === 'reply') return text.replace(ID, (id) => this.#names.get(id) ?? id);
      for (const [id] of text.matchAll(TASK_ID)) this.#taskIds.add(id);
      return text
        .replace(FIGURE, '0')
        .replace(ID, (id, isWord) => (isWord && !this.#taskIds.has(id) ? id : this.#nameOf(id)));
    });
  }

  /** The reverse of `conceal`. `renamed` gives this run's name for each id of the recording. */
  reveal<T>(value: T, request: MockRequest, renamed: Map<string, string>): T {
    const valueOf = (name: string): string =>
      this.#foldersOf(request).get(name) ?? this.#ids.get(renamed.get(name) ?? '') ?? name;
    return mapStrings(value, (text) => text.replace(/\{\{\$\w+\}\}/g, valueOf));
  }

  #nameOf(id: string): string {
    const name = this.#names.get(id) ?? `{{$id${this.#names.size + 1}}}`;
    this.#names.set(id, name);
    this.#ids.set(name, id);
    return name;
  }

  #foldersOf(request: MockRequest): Map<string, string> {
    return this.#folders.get(sessionOf(request)) ?? new Map();
  }
}

function sessionOf({ headers }: MockRequest): unknown {
  return headers['x-claude-code-session-id'];
}

/** Finds `/app`, but not in `/apple` or `src/app`. */
function wholePath(path: string): RegExp {
  return new RegExp(`(?<![\\w.-])${path.replace(/[^\w/]/g, '\\$&')}(?![\\w-])`, 'g');
}

export function mapStrings<T>(value: T, map: (text: string) => string): T {
  return JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'string' ? map(item) : item));
}
