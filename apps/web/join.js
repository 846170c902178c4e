// Usage: node join.js PAGE
//
// Writes the one file that is the whole site: markup, styles, and scripts, with the package in them.

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const [pagePath] = process.argv.slice(2);
const source = (name) => fileURLToPath(new URL(`page/${name}`, import.meta.url));

function bundle(name) {
  const built = buildSync({
    entryPoints: [source(name)],
    bundle: true,
    minify: true,
    write: false,
  });
  return built.outputFiles[0].text;
}

const hash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

const script = bundle('main.js');
const style = bundle('styles/index.css');
const parts = {
  // The browser itself holds the page to its word: no network, and no code but its own.
  policy:
    `default-src 'none'; script-src ${hash(script)} 'wasm-unsafe-eval'; ` +
    `style-src ${hash(style)}; worker-src blob:; img-src blob: data:; base-uri 'none'`,
  script,
  style,
};

/** Replaces each {{name}} with that part, icon, or file of markup. */
function expand(name) {
  const markup = readFileSync(source(name), 'utf8').replace(/^ +/gm, '');
  return markup
    .replace(/{{icon (\w+)}}/g, '<svg class="icon" aria-hidden="true"><use href="#i-$1"/></svg>')
    .replace(/{{(.+?)}}/g, (_, part) => parts[part] ?? expand(part));
}

const page = expand('index.html');
mkdirSync(dirname(pagePath), { recursive: true });
writeFileSync(pagePath, page);
console.log(`${pagePath}: ${Buffer.byteLength(page).toLocaleString('en')} bytes`);
