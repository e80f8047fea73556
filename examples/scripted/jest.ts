import { fileURLToPath } from 'node:url';
import type { ScriptedExample } from '../../scripts/example.js';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default {
  // The test starts a model of its own.
  script: [],
  nodeArgs: [
    path('../../node_modules/jest/bin/jest.js'),
    '--config',
    JSON.stringify({ rootDir: path('../testing'), testRegex: 'jest.test.cjs', transform: {} }),
    '--verbose',
  ],
  prints: ['a rate limit becomes a polite answer', /Tests: +1 passed/],
} satisfies ScriptedExample;
