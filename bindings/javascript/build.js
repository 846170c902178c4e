// Usage: node build.js
//
// Makes the package in build/js from the sources and build/wasm/fifteen.wasm, and the contents of its
// tarball in build/npm.
//
// The package has no file to fetch at run time: the module and the worker's script are strings in
// its code. That code is a classic script, which a page may load even from a file, and the ES module
// exports its functions again, so that the tarball holds it once.

import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const path = (name) => fileURLToPath(new URL(name, import.meta.url));
const built = (name) => path(`../../build/${name}`);
const bundle = (options) =>
  buildSync({ bundle: true, write: false, target: 'es2022', metafile: true, ...options });

// xz makes the module a sixth smaller than the tarball's gzip would.
const XZ = ['--stdout', '--check=none', '--lzma2=preset=9e,dict=1M,lc=4,pb=0'];
const embedded = {
  packedModule: execFileSync('xz', [...XZ, built('wasm/fifteen.wasm')]).toString('base64'),
  workerScript: bundle({ entryPoints: [path('src/worker.js')], minify: true }).outputFiles[0].text,
};
const constants = Object.entries(embedded).map(
  ([name, text]) => `export const ${name} = ${JSON.stringify(text)};\n`,
);
const licences = ['../../LICENSE', 'NOTICE'].map((name) => readFileSync(path(name))).join('\n');
// esbuild keeps a comment that begins with /*!, so the licences go wherever the module does.
writeFileSync(built('wasm/embedded.js'), `/*!\n${licences}*/\n${constants.join('')}`);

const EXPORTS = 'globalThis[Symbol.for("libfifteen")]';
const script = bundle({
  stdin: {
    resolveDir: path('src'),
    contents: `import * as fifteen from './index.js';
      ${EXPORTS} = fifteen;
      if (globalThis.document?.currentScript) globalThis.fifteen = fifteen;`,
  },
});
const { outputs } = bundle({ entryPoints: [path('src/index.js')], format: 'esm' }).metafile;
const names = Object.values(outputs)[0].exports.join(', ');

mkdirSync(built('js'), { recursive: true });
writeFileSync(built('js/fifteen.js'), script.outputFiles[0].text);
writeFileSync(
  built('js/index.js'),
  `import "./fifteen.js";\nexport const { ${names} } = ${EXPORTS};\n`,
);
copyFileSync(path('src/api.d.ts'), built('js/index.d.ts'));

// The root's manifest has a script that builds the package, of which npm would warn at each install.
const manifest = JSON.parse(readFileSync(path('../../package.json'), 'utf8'));
for (const key of ['scripts', 'devDependencies', 'prettier']) delete manifest[key];
cpSync(built('js'), built('npm/build/js'), { recursive: true });
writeFileSync(built('npm/package.json'), JSON.stringify(manifest, null, 2));
copyFileSync(path('../../docs/javascript.md'), built('npm/README.md'));
writeFileSync(built('npm/LICENSE'), licences);
