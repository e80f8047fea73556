#!/usr/bin/env node
// First, as it explains a package that has not been built.
require('./load.cjs');
const { main } = require('../dist/doctor.cjs');

main(process.argv.slice(2)).then((code) => (process.exitCode = code));
