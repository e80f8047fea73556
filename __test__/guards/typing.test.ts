import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { root } from '../support/examples.js';

test.each(['typescript', 'typescript7'])(
  'isTool and toolGuard are typed as promised under %s',
  (compiler) => {
    const tsc = [`node_modules/${compiler}/bin/tsc`, '--project', '__test__/guards'];
    const { status, stdout } = spawnSync(process.execPath, tsc, { cwd: root, encoding: 'utf8' });
    expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  },
);
