import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkExample, examples, root, runExample } from '../support/examples.js';

test.each(examples.filter((example) => !example.system))(
  'the example $name prints what it should',
  checkExample,
);

test('every example has a scripted model', () => {
  const programs = readdirSync(`${root}examples`).filter((file) => file.endsWith('.ts'));
  expect(examples.map(({ name }) => `${name}.ts`)).toEqual(expect.arrayContaining(programs));
});

test('the examples compile under tsc --strict', () => {
  const tsc = ['node_modules/typescript7/bin/tsc', '--project', 'examples'];
  const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: root, encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});

test('an unknown name is answered with the known ones', async () => {
  await expect(runExample('hoks')).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/no example named "hoks".*\bhooks\b/s),
  });
});
