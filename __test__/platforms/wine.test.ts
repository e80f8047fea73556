// The `sdk` project under Wine, on the Windows addon of the tarball in release/ and on the CLI for Windows.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { checkout, exec, outsideFolder, releasedTarball, runIn } from '../support/installs.js';
import { notUnderWine } from './not-under-wine.js';

const program = join(checkout, '.tools/platforms/win32-x64/node');
const env = { CLAUDE_CODE_GIT_BASH_PATH: 'Z:\\usr\\bash\\bash.exe' };
const vitest = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--project=sdk',
  '--maxWorkers=1',
  '--testTimeout=180000',
];
const reporters = ['--reporter=default', '--reporter=json', '--outputFile=report.json'];
const copy = outsideFolder();

const filesIn = (folder: string) =>
  readdirSync(join(checkout, '__test__', folder)).filter((name) => name.endsWith('.test.ts'));
const folders = readdirSync(join(checkout, '__test__')).filter(
  (folder) => !['system', 'wasm', 'platforms'].includes(folder) && filesIn(folder).length > 0,
);

beforeAll(async () => {
  await exec('git', ['checkout-index', '--all', `--prefix=${copy}/`], checkout);
  await exec('npm', ['ci', '--os=win32', '--ignore-scripts', '--no-audit', '--no-fund'], copy);
  await exec(
    'tar',
    ['-xzf', releasedTarball(), '--strip-components=1', 'package/dist', 'package/native'],
    copy,
  );
});

test.for(folders)('%s', async (folder) => {
  const excluded = Object.values(notUnderWine[folder] ?? {}).flat();
  const files = filesIn(folder).filter((name) => !excluded.includes(name));
  const anyExcluded = excluded.map((part) => part.replace(/\W/g, '\\$&')).join('|');
  const only = anyExcluded ? ['-t', `^(?!.*(${anyExcluded}))`] : [];
  const paths = files.map((name) => `__test__/${folder}/${name}`);
  await runIn(copy, [...vitest, ...reporters, ...only, ...paths], { program, env });

  const report = JSON.parse(readFileSync(join(copy, 'report.json'), 'utf8'));
  console.log(`${folder}: ${report.numPassedTests} passed, ${report.numPendingTests} skipped`);
  expect(report.testResults).toHaveLength(files.length);
  expect(report.numPassedTests).toBeGreaterThan(0);
  const names = report.testResults.flatMap((file) => file.assertionResults.map((it) => it.fullName));
  const isStale = (part: string) => ![...names, ...filesIn(folder)].some((name) => name.includes(part));
  expect(excluded.filter(isStale), 'exclusions that match nothing').toEqual([]);
});
