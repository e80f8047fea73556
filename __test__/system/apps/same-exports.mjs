import assert from 'node:assert';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

for (const entry of ['', '/core', '/testing', '/stores', '/host'].map(
  (path) => `claude-agent-native${path}`,
)) {
  const imported = await import(entry);
  const required = require(entry);
  assert.notDeepStrictEqual(Object.keys(imported), []);
  assert.deepStrictEqual(Object.keys(imported), Object.keys(required).sort());
  for (const name of Object.keys(imported)) assert.strictEqual(imported[name], required[name], name);
}
assert.strictEqual(require('claude-agent-native/core').AbortError, require('claude-agent-native').AbortError);
console.log('same');
