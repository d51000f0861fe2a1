// Takes the pictures in docs/images, on a copy of Coppice's own sources.
import { cpSync, readFileSync } from 'node:fs';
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
    const lines = readFileSync(join(folder, 'server/lsp/TextSync.java'), 'utf8').split('\n');
    const line = lines.findIndex((text) => text.includes('engine.change('));
    const column = (lines[line] ?? '').indexOf('change(');
    await code.edit('TextSync.java', line + 1, column + 2);
    await code.row('Dependencies', 'Engine.java').first().waitFor();
    await code.run('Coppice: Find Exact and Possible References');
    await code.page.locator('.part.panel').getByText('engine.').first().waitFor();
    await code.page.keyboard.press('Control+1');
    await code.run('Show or Focus Hover');
    await code.page.locator('.monaco-hover', { hasText: 'Parameters' }).waitFor();
    await take('vscode');
    await code.page.keyboard.press('Escape');
    await code.run('View: Toggle Panel Visibility');
    await code.run('Coppice: Show Map');
    await code.page.getByRole('tab', { name: /^Explorer/ }).click();
    await code.map.box('engine').waitFor();
    await take('vscode-map');
  } finally {
    await code.close();
  }
}

void main();
