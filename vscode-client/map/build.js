// Writes out/map.html: the whole page in one file, still without a graph.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { chdir } from 'node:process';
import { fileURLToPath } from 'node:url';
import { bundle } from './bundle.js';

/** @param {string} text */
const hash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

chdir(dirname(fileURLToPath(import.meta.url)));
const script = await bundle('src/main.ts', { target: 'es2022' });
const style = await bundle('src/map.css');
const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; script-src ${hash(script.code)}; style-src ${hash(style.code)}`;

const page = readFileSync('src/map.html', 'utf8')
  .replace('<!-- policy -->', `<meta http-equiv="Content-Security-Policy" content="${policy}" />`)
  .replace('<!-- style -->', () => `<style>${style.code}</style>`)
  .replace('<!-- licences -->', () => `<!--\n${script.licences}\n-->`)
  .replace('<!-- script -->', () => `<script>${script.code}</script>`);
mkdirSync('out', { recursive: true });
writeFileSync('out/map.html', page);
