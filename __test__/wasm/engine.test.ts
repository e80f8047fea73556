// What the WebAssembly build does differently. The rest of this project is the suites that the addon runs.
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { engine, forkSession } from 'claude-agent-native';
import { expect, test } from 'vitest';
import load from '../../entry/load.cjs';
import { runAgent } from '../support/agent.js';
import { checkout } from '../support/installs.js';
import { tempProject } from '../support/project.js';

const { native } = load['native/addon'];

test('is the engine of these tests', () => {
  expect(engine).toBe('wasm');
});

// Only the optimised build has a function that the fault in Node 20 breaks, and these tests run on a quick one.
test('once it has loaded, a wait leaves the locals of its function alone', () => {
  // (func (export "f") (param i32) (result i32)
  //   (drop (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const 0))) (local.get 0))
  const hex =
    '0061736d0100000001060160017f017f03020100050401030101070501016600000a11010f00410041004200fe0102001a20000b';
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(hex, 'hex')));
  expect(exports.f(7)).toBe(7);
});

test("its lock keeps out another holder, the addon's included", () => {
  const path = join(tempProject(), 'session.lock');
  const script = `require('./entry/load.cjs')['native/addon'].native.tryLock(process.argv[1]) !== null`;
  const addonGetsIt = () => execFileSync(process.execPath, ['-p', script, path], { cwd: checkout, env: {} });
  const lock = native.tryLock(path);
  expect([native.tryLock(path), `${addonGetsIt()}`]).toEqual([null, 'false\n']);
  lock.release();
  expect(`${addonGetsIt()}`).toBe('true\n');
});

test('the files that it writes are private', async () => {
  const { model, cwd, result } = await runAgent({ script: ['Hello'] });
  const configDir = model.env.CLAUDE_CONFIG_DIR;
  const { sessionId } = await forkSession(result.session_id, { configDir, dir: cwd });
  const file = join(configDir, 'projects', native.projectKey(cwd), `${sessionId}.jsonl`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('the embedded database is refused, with the cause', async () => {
  await expect(native.openDatabase(join(tempProject(), 'host.db'))).rejects.toThrow('needs the native addon');
});
