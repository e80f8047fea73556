// The esbuild options that every file in dist/ is built with.
import { readFileSync } from 'node:fs';

/** An app that esbuild bundles as an ES module has no `require`, so Node's own modules get a second way in. */
const builtins = {
  name: 'builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, namespace }) =>
      namespace === 'builtin' ? { path, external: true } : { path, namespace: 'builtin' },
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `try { module.exports = require('${path}') } catch { module.exports = process.getBuiltinModule('${path}') }`,
    }));
  },
};

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));

export const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  packages: 'external',
  external: ['./wasm.cjs', './diagnose.cjs', './features.cjs'],
  define: { PACKAGE_VERSION: JSON.stringify(version) },
  plugins: [builtins],
};
