// Takes the pictures in docs/images, on a copy of Coppice's own sources.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './support';
import { Workbench } from './workbench';

async function main(): Promise<void> {
  const folder = join(scratch, 'coppice');
  cpSync('../server/src/main/java/dev/coppice/server', join(folder, 'server'), { recursive: true });
  const code = await Workbench.open(folder, '--disable-workspace-trust');
  const take = async (name: string) => {
    await code.page.mouse.move(20, 600);
    await code.page.locator('.workbench-hover').waitFor({ state: 'detached' });
    await code.page.screenshot({ path: `../docs/images/${name}.png` });
  };
  try {
    await code.collapseView('coppice');
    await code.expandView('Dependencies');
    await code.edit('Engine.java', 30);
    await code.row('Dependencies', 'Snapshot.java').first().waitFor();
    await code.type('#Resol');
    await code.offered('PythonResolver').waitFor();
    await take('vscode');
    await code.page.keyboard.press('Escape');
    await code.run('Coppice: Show Map');
    await code.page.getByRole('tab', { name: /^Explorer/ }).click();
    await code.map.box('engine').waitFor();
    await take('vscode-map');
  } finally {
    await code.close();
  }
}

void main();
