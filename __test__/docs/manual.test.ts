import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { tempProject, writeFiles } from '../support/project.js';
import { INTENDED } from '../types/intended.js';
import { blocksFolder, docs, modulesOf, pages, root } from './pages.js';

function compile(modules: string[][]) {
  const folder = blocksFolder();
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

test('the index links to every page', () => {
  const index = pages.get('docs/README.md')!;
  expect(docs.filter((page) => !index.includes(`](${posix.relative('docs', page)})`))).toEqual([
    'docs/README.md',
  ]);
});

test("the tarball that the pages name is this version's", () => {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const named = [...pages.values()].flatMap(
    (text) => text.match(/(?<=claude-agent-native-)[\d.]+(?=\.tgz)/g) ?? [],
  );
  expect([...new Set(named)]).toEqual([version]);
});

const unmentioned = (names: string[], text: string) =>
  [...new Set(names)].filter((name) => !new RegExp(`\\b${name}\\b`).test(text));

test('the API reference builds with no warning, and has every addition to the official API', () => {
  const json = join(tempProject(), 'api.json');
  const typedoc = [join(root, 'node_modules/typedoc/bin/typedoc'), '--json', json, '--treatWarningsAsErrors'];
  const { status, stdout, stderr } = spawnSync(process.execPath, typedoc, { cwd: root, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);

  const added = INTENDED.filter((line) => line.startsWith('extra')).map(
    (line) => /\w+(?=(\(\d\))?$)/.exec(line)![0],
  );
  expect(added).toContain('createPool');
  expect(unmentioned(added, readFileSync(json, 'utf8'))).toEqual([]);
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
  expect(unmentioned(codes, pages.get('docs/reference/errors.md')!)).toEqual([]);
});
