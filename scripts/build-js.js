// Bundles each entry as CommonJS, with an ES module face: `import` and `require` share one copy of each class.
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

const entries = { index: 'js/index.ts', testing: 'js/testing/index.ts', stores: 'js/stores/index.ts' };
const common = { bundle: true, platform: 'node', target: 'node20', packages: 'external' };

for (const [name, source] of Object.entries(entries).filter(([, source]) => existsSync(source))) {
  await build({ ...common, entryPoints: [source], format: 'cjs', outfile: `dist/${name}.cjs` });

  // Only an ES module build lists the exports without loading the addon.
  const { metafile } = await build({ ...common, entryPoints: [source], format: 'esm', write: false, metafile: true });
  const [{ exports }] = Object.values(metafile.outputs);
  await writeFile(`dist/${name}.js`, `import entry from './${name}.cjs';\nexport const { ${exports.join(', ')} } = entry;\n`);
}
