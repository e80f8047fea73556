// First, as it explains a package that has not been built.
require('./load.cjs');
module.exports = require('../dist/stores.cjs');
