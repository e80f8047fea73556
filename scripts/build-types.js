// Type-checks js/ and writes its declarations to dist/.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';

// index.d.ts re-exports these files, so old ones would be read as input.
const built = existsSync('dist') ? readdirSync('dist', { recursive: true }) : [];
for (const file of built.filter((name) => name.endsWith('.d.ts'))) rmSync(`dist/${file}`);

const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist'];
execFileSync(process.execPath, ['node_modules/typescript7/bin/tsc', ...flags], { stdio: 'inherit' });
