// The folders in which the CLI looks for things, and the problems that were found in them.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Options, SettingSource } from '../../index.js';
import { configFolder, type Env, homeFolder } from '../native/cli-folders.js';
import { ancestors, distinct, parseObject, readText, real } from './files.js';
import type { DiagnosisProblem } from './index.js';

/** A file that the CLI might load, and the source that would bring it in. */
export interface Candidate {
  path: string;
  source: SettingSource;
}

/** What is wrong, and what to do about it. */
export type Finding = [reason: string, fix: string];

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
    const paths = [...this.folders(), ...added].map((folder) => join(folder, '.claude'));
    const own = paths.map((path): Candidate => ({ path, source: 'project' }));
    return distinct<Candidate>([{ path: this.configDir, source: 'user' }, ...own]);
  }

  /** `undefined` unless the file holds a JSON object. */
  readJson<T extends object>(path: string): T | undefined {
    const value = parseObject<T>(readText(path));
    this.parsed.push(value);
    return value;
  }
}

/** One name for what the CLI's answers call `Project`, `project` and `projectSettings`. */
export function sourceOf(name: string): string {
  const short = name.replace(/(Settings|Hook)$/, '').toLowerCase();
  return SOURCES[short] ?? short;
}
