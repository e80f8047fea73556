import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const root = fileURLToPath(new URL('../../', import.meta.url));

const pagesIn = (folder: string) =>
  readdirSync(join(root, folder), { recursive: folder !== '', encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name).replaceAll('\\', '/'));

export const docs = pagesIn('docs');
export const pages = new Map(
  [...pagesIn(''), ...docs].map((page) => [page, readFileSync(join(root, page), 'utf8')]),
);

/** The TypeScript blocks of a page as files, padded so that an error names the page and its line. */
export function modulesOf(page: string, text: string) {
  return [...text.matchAll(/^ *```(?:ts|typescript)\r?\n(.*?)^ *```/gms)].map((block, index) => {
    const padding = '\n'.repeat(text.slice(0, block.index).split('\n').length);
    return [`${page}.${index + 1}.ts`, padding + block[1]];
  });
}

/** Inside the checkout, where the package and the dev dependencies resolve by name. */
export function blocksFolder() {
  const folder = mkdtempSync(join(root, '__test__/docs/.blocks-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
