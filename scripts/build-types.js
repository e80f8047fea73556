// Type-checks js/ and writes its declarations to dist/.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';

function builtDeclarations() {
  const files = existsSync('dist') ? readdirSync('dist', { recursive: true }) : [];
  return files.filter((name) => name.endsWith('.d.ts')).map((name) => `dist/${name}`);
}

// index.d.ts re-exports these files, so old ones would be read as input.
for (const file of builtDeclarations()) rmSync(file);

const flags = ['--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist'];
execFileSync(process.execPath, ['node_modules/typescript7/bin/tsc', ...flags], { stdio: 'inherit' });

// For `require`, the same files again in a CommonJS scope, where they import the CommonJS types of our peers.
for (const file of ['index.d.ts', 'sdk-tools.d.ts', ...builtDeclarations()]) cpSync(file, `dist/cjs/${file}`);
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs" }\n');
