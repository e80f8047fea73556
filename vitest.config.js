import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const common = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // Tests load the built package as Node would.
  server: { deps: { external: [/\/(dist|entry)\//] } },
};

export default defineConfig({
  test: {
    // Tests mostly wait for a CLI, so no core needs to be left for Vitest itself.
    maxWorkers: availableParallelism(),
    projects: [
      {
        test: {
          ...common,
          name: 'sdk',
          include: ['__test__/**/*.test.ts'],
          exclude: ['__test__/{system,wasm,platforms}/**'],
        },
      },
      {
        test: {
          ...common,
          name: 'wasm',
          include: [
            '__test__/{query,decode,wasm}/**/*.test.ts',
            '__test__/{client/client,warm/warm,guards/isolated,sessions/editing,settings/real-cli,stores/query}.test.ts',
          ],
          execArgv: ['--no-addons'],
        },
      },
      {
        test: {
          ...common,
          name: 'platforms',
          include: ['__test__/platforms/**/*.test.ts'],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      { test: { ...common, name: 'system', include: ['__test__/system/**/*.test.ts'] } },
    ],
  },
});
