import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../support/project.js';
import { INTENDED } from '../types/intended.js';

const root = fileURLToPath(new URL('../../', import.meta.url));
const docs = readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name.replaceAll('\\', '/')}`);
const pages = new Map(['README.md', ...docs].map((page) => [page, readFileSync(join(root, page), 'utf8')]));

/** The TypeScript blocks of a page as files, padded so that an error names the page and its line. */
function modulesOf(page: string, text: string) {
  return [...text.matchAll(/^ *```(?:ts|typescript)\r?\n(.*?)^ *```/gms)].map((block, index) => {
    const padding = '\n'.repeat(text.slice(0, block.index).split('\n').length);
    return [`${page}.${index + 1}.ts`, padding + block[1]];
  });
}

function compile(modules: string[][]) {
  // Inside the checkout, where the package and the dev dependencies resolve by name.
  const folder = mkdtempSync(join(root, '__test__/docs/.blocks-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, {
    ...Object.fromEntries(modules),
    'tsconfig.json': { extends: '../../../examples/tsconfig.json' },
  });
  const tsc = join(root, 'node_modules/typescript7/bin/tsc');
  const { status, stdout } = spawnSync(process.execPath, [tsc, '--strict'], {
    cwd: folder,
    encoding: 'utf8',
  });
  return { status, stdout };
}

test('every TypeScript block compiles under tsc --strict', () => {
  const modules = [...pages].flatMap(([page, text]) => modulesOf(page, text));
  expect(modules.map(([name]) => name)).toContain('README.md.1.ts');
  expect(compile(modules)).toEqual({ status: 0, stdout: '' });
});

test('a block that does not compile is named by page and line', () => {
  const page = "# Title\n\n```ts\nimport { missing } from 'claude-agent-native';\n```\n";
  expect(compile(modulesOf('docs/bad.md', page)).stdout).toMatch(/^docs\/bad\.md\.1\.ts\(4,.*'missing'/);
});

function anchorsOf(text: string) {
  return [...text.matchAll(/^#+ (.*?)\r?$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link within the project leads somewhere', () => {
  const broken = [...pages].flatMap(([page, text]) =>
    [...text.replace(/```.*?```/gs, '').matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const file = path ? join(root, dirname(page), path) : join(root, page);
        return !existsSync(file) || (anchor && !anchorsOf(readFileSync(file, 'utf8')).includes(anchor));
      })
      .map(([link]) => `${page}: ${link.slice(1)}`),
  );
  expect(broken).toEqual([]);
});

test('the README links to every page', () => {
  expect(docs.filter((page) => !pages.get('README.md')!.includes(`](${page})`))).toEqual([]);
});

const unmentioned = (names: string[], page: string) =>
  [...new Set(names)].filter((name) => !new RegExp(`\\b${name}\\b`).test(pages.get(page)!));

test('every addition to the official API is in the reference', () => {
  const added = INTENDED.filter((line) => line.startsWith('extra')).map(
    (line) => /\w+(?=(\(\d\))?$)/.exec(line)![0],
  );
  expect(added).toContain('createPool');
  expect(unmentioned(added, 'docs/reference/api.md')).toEqual([]);
});

test('every warning code is explained', () => {
  const codes = ['js', 'src', 'crates']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
        .filter((file) => /\.(ts|rs)$/.test(file))
        .map((file) => readFileSync(join(root, folder, file), 'utf8')),
    )
    .flatMap((source) => source.match(/(?<=['"]CLAUDE_SDK_)\w+/g) ?? []);
  expect(codes).toContain('HOOK_THREW');
  expect(unmentioned(codes, 'docs/reference/errors.md')).toEqual([]);
});
