import { fileURLToPath } from 'node:url';
import type { ScriptedExample } from '../../scripts/example.js';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

export default {
  // The test starts a model of its own.
  script: [],
  nodeArgs: [
    path('../../node_modules/vitest/vitest.mjs'),
    'run',
    '--root',
    path('../testing'),
    '--config',
    path('../testing/vitest.config.js'),
    '--reporter=verbose',
    '--no-color',
    '--no-cache',
  ],
  prints: ['the agent can write to notes/ and nowhere else', /Tests +1 passed/],
} satisfies ScriptedExample;
