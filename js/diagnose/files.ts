// Careful ways to read a project's files: what can't be read counts as absent.
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Larger files are not read, nor deeper folders searched. */
const MAX_BYTES = 4 << 20;
const MAX_DEPTH = 6;

/** The parser's error is dropped, since it quotes the text. */
export function parseObject<T extends object>(json: string): T | undefined {
  const value: unknown = orElse(undefined, () => JSON.parse(json));
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as T) : undefined;
}

export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}

/** The first of those that are the same file. */
export function distinct<T extends { path: string }>(files: T[]): T[] {
  const seen = new Set<string>();
  return files.filter(({ path }) => seen.size < seen.add(real(path)).size);
}

/** Tells whether a path leads to one of `paths`, through whatever links. */
export function among(paths: (string | undefined)[]): (path: string) => boolean {
  const known = new Set(paths.flatMap((path) => (path ? [real(path)] : [])));
  return (path) => known.has(real(path));
}

export function real(path: string): string {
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
