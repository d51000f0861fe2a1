import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cwd } from 'node:process';
import { build } from 'esbuild';

/**
 * Bundles one entry point, and gathers the licences of the packages that ended up in it.
 *
 * @param {string} entry
 * @param {import('esbuild').BuildOptions} [options]
 */
export async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    ...options,
    absWorkingDir: cwd(),
    entryPoints: [entry],
    bundle: true,
    minify: true,
    legalComments: 'none',
    metafile: true,
    write: false,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
  );
  return {
    code: outputFiles.map((file) => file.text).join(''),
    licences: [...new Set(packages)].sort().map(licenceOf).join('\n\n'),
  };
}

/** @param {string} folder */
function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${folder} has no licence file`);
  const name = folder.replace(/.*node_modules\//, '');
  return `${name}\n\n${readFileSync(join(folder, file), 'utf8').trim()}`;
}
