import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createHost, type HostOptions } from 'claude-agent-native/host';
import { describe, expect, test } from 'vitest';
import { root } from '../support/examples.js';
import { tempProject } from '../support/project.js';
import { approvals } from './approvals.js';
import { places } from './places.js';
import { setUp } from './support.js';
import { turns } from './turns.js';

const storage = () => ({ dir: join(tempProject(), 'data') });

describe('turns', () => turns(storage));
describe('places', () => places(storage));
describe('approvals', () => approvals(storage));

test('a second host on the folder is refused, in this process or another', async () => {
  const { open, spawn } = await setUp(storage, []);
  const refusal = { errorClass: 'host_in_use', message: expect.stringContaining('host.redb') };
  const other = await spawn();
  await expect(open()).rejects.toMatchObject(refusal);
  await other.kill();
  await open();
  await expect(open()).rejects.toMatchObject(refusal);
});

test('a later format is refused, and left as it is', async () => {
  const dir = tempProject();
  const { native } = createRequire(root)('./entry/load.cjs')['native/addon'];
  const database = await native.openDatabase(join(dir, 'host.redb'));
  await database.write([], [['format', '2']]);
  await database.close();
  for (const _ of [1, 2])
    await expect(createHost({ dir })).rejects.toMatchObject({ errorClass: 'host_format' });
});

test('a file that is no database is named', async () => {
  const dir = tempProject();
  writeFileSync(join(dir, 'host.redb'), 'Something else. '.repeat(100));
  await expect(createHost({ dir })).rejects.toThrow(/Could not open .*host\.redb/);
});

test.each([
  [{}, /either dir/],
  [{ dir: 'data', redis: {} }, /either dir/],
  [{ redis: 'redis://127.0.0.1' }, /ioredis client/],
  [{ dir: 'data', needApproval: () => true }, /no option needApproval/],
  [{ dir: 'data', options: { tools: [] } }, /options must be a function/],
  [{ dir: 'data', maxRunning: 0 }, /maxRunning must be a whole number from 1/],
  [{ dir: 'data', idleMs: '30s' }, /idleMs must be/],
])('%j is refused', async (options, message) => {
  await expect(createHost(options as HostOptions)).rejects.toThrow(message);
});

test('the package loads the host only for its users, and BullMQ only for redis', () => {
  const program = `
    const loaded = (part) => Object.keys(require.cache).some((path) => part.test(path));
    require('claude-agent-native');
    const before = loaded(/host\\.cjs$/);
    require('claude-agent-native/host').createHost(${JSON.stringify(storage())}).then(() => {
      console.log(before, loaded(/host\\.cjs$/), loaded(/bullmq|ioredis/));
    });`;
  const args = ['--input-type=commonjs', '-e', program];
  expect(execFileSync(process.execPath, args, { cwd: root, env: {}, encoding: 'utf8' })).toBe(
    'false true false\n',
  );
});
