// The folders in which the CLI looks for things, and careful ways to read them.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Options, SettingSource } from '../../index.js';
import { configFolder, type Env, homeFolder } from '../native/cli-folders.js';
import type { DiagnosisProblem } from './index.js';

/** A file that the CLI might load, and the source that would bring it in. */
export interface Candidate {
  path: string;
  source: SettingSource;
}

/** Larger files are not read, nor deeper folders searched. */
const MAX_BYTES = 4 << 20;
const MAX_DEPTH = 6;
const SOURCES: Record<string, string> = {
  flag: 'options',
  policy: 'managed',
  dynamic: 'options',
  sdk: 'options',
};

export class Project {
  readonly options: Options;
  readonly problems: DiagnosisProblem[];
  readonly env: Env;
  readonly cwd: string;
  /** Holds the project's `.claude` and `.mcp.json`. */
  readonly root: string;
  readonly home: string;
  readonly configDir: string;
  /** Every JSON file that was read, since any may hold secrets. */
  readonly parsed: unknown[] = [];

  constructor(options: Options, problems: DiagnosisProblem[]) {
    this.options = options;
    this.problems = problems;
    this.env = options.env ?? process.env;
    this.cwd = real(resolve(options.cwd ?? ''));
    this.root = real(resolve(this.cwd, options.projectConfigRoot ?? ''));
    this.home = homeFolder(this.env);
    this.configDir = configFolder(this.env, this.cwd);
  }

  report(path: string, reason: string, fix: string): void {
    this.problems.push({ path, reason, fix });
  }

  reads(source: SettingSource): boolean {
    return this.options.settingSources?.includes(source) ?? true;
  }

  /** Reports a file whose source is not in `settingSources`, and says whether it is one. */
  reportIfExcluded({ path, source }: Candidate): boolean {
    if (this.reads(source)) return false;
    this.report(path, `settingSources leaves out '${source}'`, `Add '${source}' to settingSources`);
    return true;
  }

  /** The root and the folders above it, up to the repository's if there is one. The home folder is the user's. */
  folders(): string[] {
    const all = ancestors(this.root);
    const top = all.findIndex((folder) => existsSync(join(folder, '.git')));
    const home = all.indexOf(real(this.home));
    return all.filter((_, index) => (top < 0 || index <= top) && (home < 0 || index < home));
  }

  /** The folders that hold `skills`, `commands` and `agents`. */
  claudeFolders(): Candidate[] {
    const added = (this.options.additionalDirectories ?? []).map((folder) => resolve(this.cwd, folder));
    return distinct<Candidate>([
      { path: this.configDir, source: 'user' },
      ...[...this.folders(), ...added].map((folder): Candidate => ({
        path: join(folder, '.claude'),
        source: 'project',
      })),
    ]);
  }

  /** `undefined` unless the file holds a JSON object. */
  readJson<T extends object>(path: string): T | undefined {
    const value = parseObject<T>(readText(path));
    this.parsed.push(value);
    return value;
  }
}

/** The parser's error is dropped, since it quotes the text. */
export function parseObject<T extends object>(json: string): T | undefined {
  const value: unknown = orElse(undefined, () => JSON.parse(json));
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as T) : undefined;
}

/** One name for what the CLI's answers call `Project`, `project` and `projectSettings`. */
export function sourceOf(name: string): string {
  const short = name.replace(/(Settings|Hook)$/, '').toLowerCase();
  return SOURCES[short] ?? short;
}

export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

/** The first of those that are the same file. */
export function distinct<T extends Candidate>(candidates: T[]): T[] {
  const seen = new Set<string>();
  return candidates.filter(({ path }) => seen.size < seen.add(real(path)).size);
}

/** Tells whether a path leads to one of `paths`, through whatever links. */
export function among(paths: (string | undefined)[]): (path: string) => boolean {
  const known = new Set(paths.flatMap((path) => (path ? [real(path)] : [])));
  return (path) => known.has(real(path));
}

function real(path: string): string {
  return orElse(path, () => realpathSync.native(path));
}

export function isFile(path: string): boolean {
  return orElse(false, () => statSync(path).isFile());
}

/** The files in a folder, and in those up to `depth` levels below it. */
export function filesIn(folder: string, depth = MAX_DEPTH): string[] {
  return orElse([], () => readdirSync(folder)).flatMap((name) => {
    const path = join(folder, name);
    if (isFile(path)) return [path];
    return depth > 0 && name !== 'node_modules' && !name.startsWith('.') ? filesIn(path, depth - 1) : [];
  });
}

export function readText(path: string): string {
  return orElse('', () =>
    isFile(path) && statSync(path).size <= MAX_BYTES ? new TextDecoder().decode(readFileSync(path)) : '',
  );
}

/** The text between the `---` lines at the very top of a file. */
export function frontMatter(path: string): string | undefined {
  return /^---[ \t]*\r?\n(.*?)^---/ms.exec(readText(path).replace(/^(?!---).*/s, ''))?.[1];
}

function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}
