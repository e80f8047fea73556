// Slips that show only once the CLI runs: in what it loaded, or in what a callback answers.
import type { Row } from './row.js';

export const cliRows: Row[] = [];
