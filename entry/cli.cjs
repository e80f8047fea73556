#!/usr/bin/env node
require('./load.cjs')
  .doctor()
  .main(process.argv.slice(2))
  .then((code) => (process.exitCode = code));
