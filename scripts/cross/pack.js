// Packs the built JavaScript with the builds of the core in another folder: pack.js CORES DESTINATION
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const [cores, destination] = process.argv.slice(2).map((path) => resolve(path));
const stage = mkdtempSync(join(tmpdir(), 'pack-'));
process.on('exit', () => rmSync(stage, { recursive: true }));

// With no scripts, an install can't run any.
const { scripts: _, devDependencies: __, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
writeFileSync(join(stage, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
for (const path of ['README.md', 'LICENSE', ...manifest.files.filter((path) => !path.startsWith('native/'))])
  cpSync(path, join(stage, path), { recursive: true });
cpSync(cores, join(stage, 'native'), { recursive: true });

const wasm = [join(cores, 'claude-agent-native.wasm'), join(stage, 'dist/wasm.cjs')];
execFileSync(process.execPath, ['scripts/build-wasm.js', ...wasm], { stdio: 'inherit' });

mkdirSync(destination, { recursive: true });
const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', destination], { cwd: stage });
console.log(join(destination, `${name}`.trim()));
