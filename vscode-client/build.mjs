// Gathers what the .vsix holds: the bundled extension, and the server and map that Maven built.
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const server = join('..', 'server', 'target', 'coppice');
const map = join('map', 'out', 'map.html');
if (!existsSync(server) || !existsSync(map)) {
  throw new Error('The extension holds the server. First run `mvn package` in the folder above.');
}

const { bundle } = await import('./map/bundle.js');
const extension = await bundle('src/extension.ts', {
  platform: 'node',
  target: 'node20',
  external: ['vscode'],
});
mkdirSync('out', { recursive: true });
writeFileSync('out/extension.js', extension.code);
writeFileSync('out/licenses.txt', extension.licences);
cpSync(map, 'out/map.html');
cpSync('../server/src/main/resources/coppice.schema.json', 'out/coppice.schema.json');
cpSync('../LICENSE', 'LICENSE');

// Class archives serve only the Java and the folder that they were made for.
rmSync('out/server', { recursive: true, force: true });
cpSync(server, 'out/server', {
  recursive: true,
  dereference: true,
  filter: (path) => !path.endsWith(join('lib', 'archives')),
});
