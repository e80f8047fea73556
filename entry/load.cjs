// This folder is committed, so that an install which skipped the build can still say what is wrong.
try {
  // In two steps: Node would take one for a re-export, and scan the whole bundle for names on each `import`.
  const bundle = require('../dist/bundle.cjs');
  module.exports = bundle;
} catch (cause) {
  if (cause.code !== 'MODULE_NOT_FOUND') throw cause;
  throw new Error(
    'claude-agent-native has not been built, because its `prepare` script did not run. Install it again ' +
      'without --ignore-scripts (this needs Rust), or install a tarball made by `npm pack`. ' +
      'In a clone, run `npm install`.',
    { cause },
  );
}
