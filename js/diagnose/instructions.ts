// CLAUDE.md files, rules, and what they import.
import { basename, dirname, join, relative, resolve } from 'node:path';
import { among, ancestors, distinct, filesIn, frontMatter, isFile, readText } from './files.js';
import type { Diagnosis } from './index.js';
import type { Answers } from './probe.js';
import { type Candidate, type Finding, type Project, sourceOf } from './project.js';

const NAMES = ['CLAUDE.md', 'CLAUDE.local.md'];
const CODE_OR_COMMENT = /```.*?```|~~~.*?~~~|`[^`\n]*`|<!--.*?-->/gs;
const MENTION = /(?<=^|\s)@((?:\\ |[^\s#])+)/g;
/** Tells a missing file from `@alice` and `@types/node`. */
const LIKE_A_PATH = /^(\.\.?|~)?\/|\.(md|txt|json|ya?ml|toml)$/i;

export function instructions(project: Project, answers: Answers): Diagnosis['loaded']['instructions'] {
  const { memoryFiles } = answers.context;
  const loaded: Diagnosis['loaded']['instructions'] = memoryFiles.map(({ path, type }) => ({
    source: sourceOf(type),
    path,
  }));
  const isLoaded = among(memoryFiles.map(({ path }) => path));

  for (const candidate of candidates(project)) {
    const { path, source, isRule } = candidate;
    if (isLoaded(path) || isBlank(path) || project.reportIfExcluded(candidate)) continue;
    const finding = whyLeftOut(path, isRule, answers);
    if (finding) project.report(path, ...finding);
    else loaded.push({ source, path, onDemand: true });
  }
  for (const { path } of memoryFiles) checkImports(project, path, isLoaded);
  return loaded;
}

function isBlank(path: string): boolean {
  return !/\S/.test(readText(path).replace(/<!--.*?-->/gs, ''));
}

/** `undefined` for a rule that waits for a matching file. */
function whyLeftOut(path: string, isRule: boolean | undefined, { settings }: Answers): Finding | undefined {
  const name = NAMES.find((name) => name.toLowerCase() === basename(path).toLowerCase());
  if (!isRule && name !== basename(path))
    return [`The name must be ${name}, in that letter case`, `Rename it to ${name}`];
  if (!path.endsWith('.md')) return ['Only .md files are rules', 'Give it the extension .md'];
  if (isRule && /^paths:/m.test(frontMatter(path) ?? '')) return undefined;
  return settings.effective.claudeMdExcludes?.length
    ? ['The CLI left it out, and claudeMdExcludes is set', 'Take it out of claudeMdExcludes']
    : ['The CLI left it out', 'Check for --bare, and for CLAUDE_CODE_DISABLE_CLAUDE_MDS in env'];
}

function candidates({ configDir, cwd }: Project): (Candidate & { isRule?: boolean })[] {
  const named = (folder: string, pattern: RegExp, source: Candidate['source']): Candidate[] =>
    filesIn(folder, 0).flatMap((path) => (pattern.test(basename(path)) ? [{ path, source }] : []));
  const inClaudeFolder = (folder: string, source: Candidate['source']): Candidate[] => [
    ...named(folder, /^claude\.md$/i, source),
    ...filesIn(join(folder, 'rules'))
      .filter((path) => /\.(mdc?|markdown|txt)$/i.test(path))
      .map((path) => ({ path, source, isRule: true })),
  ];
  return distinct([
    ...inClaudeFolder(configDir, 'user'),
    ...ancestors(cwd).flatMap((folder) => [
      ...named(folder, /^claude\.md$/i, 'project'),
      ...named(folder, /^claude\.local\.md$/i, 'local'),
      ...inClaudeFolder(join(folder, '.claude'), 'project'),
    ]),
  ]);
}

function checkImports(project: Project, file: string, isLoaded: (path: string) => boolean): void {
  if (!file.endsWith('.md')) return;
  for (const [, written = ''] of readText(file).replace(CODE_OR_COMMENT, ' ').matchAll(MENTION)) {
    const name = written.replace(/[.,;:!?)*]+$/, '');
    const path = resolve(dirname(file), name.replace(/^~(?=\/)/, () => project.home).replaceAll('\\ ', ' '));
    if (isLoaded(path)) continue;
    const report = (reason: string, fix: string): void => project.report(file, `@${name} ${reason}`, fix);
    if (!isFile(path)) {
      if (LIKE_A_PATH.test(name)) report('names no file', `Create ${path}, or correct the path`);
    } else if (relative(project.cwd, path).startsWith('..')) {
      const fix = 'Move it into the project, or run from a folder above it';
      report('is not imported, since it lies outside cwd', fix);
    } else if (readText(path).trim() !== '') {
      const fix = 'Check that it is a text file, and not at the end of a long chain of imports';
      report('is not imported', fix);
    }
  }
}
