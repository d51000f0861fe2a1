// Takes the pictures in docs/images, on a copy of Coppice's own sources.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './support';
import { Workbench } from './workbench';

async function main(): Promise<void> {
  const folder = join(scratch, 'coppice');
  cpSync('../server/src/main/java/dev/coppice/server', join(folder, 'server'), { recursive: true });
  const code = await Workbench.open(folder, '--disable-workspace-trust');
  const take = (name: string) => code.page.screenshot({ path: `../docs/images/${name}.png` });
  try {
    await code.expandView('Dependencies');
    await code.edit('Snapshot.java', 20);
    await code.row('Dependencies', 'SourceFile.java').first().waitFor();
    await code.type('#SymSea');
    await code.offered('SymbolSearch').waitFor();
    await take('vscode');
    await code.page.keyboard.press('Escape');
    await code.run('Coppice: Show Map');
    await code.map.box('index').waitFor();
    await take('vscode-map');
  } finally {
    await code.close();
  }
}

void main();
