// `npm run parity`: prints where the built declarations differ from those of the installed official SDK.
import { findDifferences, report } from './parity.js';

const lines = report(findDifferences());
console.log(lines.join('\n') || 'The declarations match, apart from the intended differences.');
process.exitCode = lines.length > 0 ? 1 : 0;
