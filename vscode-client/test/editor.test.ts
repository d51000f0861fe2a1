import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PATIENCE_MS, scratch, write } from './support';
import { Workbench } from './workbench';

const folder = join(scratch, 'my shop');
write(folder, {
  'web/app.ts': "import { Cart } from './cart';\n\nexport const cart = new Cart();\n",
  'web/cart.ts':
    "import React from 'react';\nimport { price } from './price';\n\nexport class Cart {\n  total = price;\n}\n",
  'web/price.ts': 'export const price = 3;\n',
  'web/package.json': '{ "dependencies": { "react": "19.0.0" } }',
  'web/tax.ts': 'export const tax = 1;\n',
  'web/shop.css': '.shelf {\n  color: red;\n}\n',
  'web/huge.js': '// filler\n'.repeat(150_000),
  'store/Till.java': 'package store;\n\nclass Till {\n  Ledger ledger;\n}\n',
  'store/Ledger.java':
    'package store;\n\n' +
    '/** Keeps {@code Sale}s <b>safe</b>, <a href="https://example.invalid">here</a>. <img src=x> */\n' +
    'class Ledger {\n  void recordSale() {}\n}\n',
  'jdk/bin/java': `#!/bin/sh\ntouch '${folder}/ran'\n`,
  '.coppiceignore': 'jdk/\n',
  '.vscode/settings.json': JSON.stringify({ 'coppice.javaHome': join(folder, 'jdk') }),
});
chmodSync(join(folder, 'jdk/bin/java'), 0o755);

let code: Workbench;
before(async () => (code = await Workbench.open(folder)));
after(() => code.close());

const step = (name: string, run: () => Promise<void>) =>
  void test(name, () => code.pictured(name, run));

const dependency = (text: string | RegExp) => code.row('Dependencies', text);

step('works in Restricted Mode, and not on the Java that the workspace names', async () => {
  await code.status('Restricted Mode').waitFor();
  await code.status('Coppice: 8 files').waitFor();
  assert.equal(existsSync(join(folder, 'ran')), false);
});

step('finds a symbol', async () => {
  await code.type('#recSale');
  await code.offered('recordSale').click();
  await code.arrivedAt('Ledger.java', 5);
});

step('goes to a definition in another file', async () => {
  await code.edit('Till.java', 4, 5);
  await code.page.keyboard.press('F12');
  await code.arrivedAt('Ledger.java', 4);
});

step('the Dependencies view follows the active file, expands, and opens imports', async () => {
  await code.collapseView('my shop');
  await code.expandView('Dependencies');
  await code.edit('price.ts');
  await dependency('cart.ts').locator('.monaco-tl-twistie').click();
  await dependency('app.ts').waitFor();
  await dependency('cart.ts').getByText('cart.ts').click();
  await code.arrivedAt('cart.ts', 2);
  await code.edit('app.ts');
  await code.edit('cart.ts', 4);
  await dependency('react').click();
  await code.arrivedAt('cart.ts', 1);
});

step('a row of the Dependencies view opens its import while the view is renewed', async () => {
  await code.edit('cart.ts', 4);
  await dependency('react').waitFor();
  for (let round = 0; round < 4; round++) {
    // Each edit moves the imports, so the rows are made anew while they are clicked.
    await code.edit('cart.ts', 2);
    await code.page.locator('.editor-group-container.active .monaco-editor.focused').waitFor();
    await code.page.keyboard.press('Space');
    await code.page.keyboard.press('Control+End');
    await code.arrivedAt('cart.ts', 7);
    await dependency('react').click();
    await code.arrivedAt('cart.ts', 1);
  }
  await code.run('File: Revert File');
  assert.equal(await code.toast('not found').count(), 0);
});

step('the Dependencies view follows a file that a row opened, once it is worked in', async () => {
  await code.edit('price.ts');
  await dependency('cart.ts').getByText('cart.ts').click();
  await code.arrivedAt('cart.ts', 2);
  await code.page.locator('.view-line', { hasText: 'total' }).click();
  await dependency('react').waitFor();
  await code.run('View: Close All Editors');
});

step('renders a doc comment, with no link or image', async () => {
  await code.edit('Till.java', 4, 5);
  await code.run('Show or Focus Hover');
  const text = code.page.locator('.monaco-hover p', { hasText: 'Keeps Sales safe, here.' });
  assert.equal(await text.locator('code').textContent(), 'Sale');
  assert.equal(await text.locator('strong').textContent(), 'safe');
  assert.equal(await text.locator('a, img').count(), 0);
  await code.page.keyboard.press('Escape');
});

step('lists possible references beside exact ones, and says what may be missing', async () => {
  write(folder, {
    'mail/mailer.py': 'class Mailer:\n    def dispatch(self): pass\n\nMailer().dispatch()\n',
    'mail/job.py': 'def work(sender):\n    sender.dispatch()\n',
    'mail/binary.py': '\0'.repeat(1000),
  });
  await code.status('Coppice: 10 files, 1 left out').waitFor();
  await code.edit(join(folder, 'mail/mailer.py'), 2, 10);
  await code.run('Coppice: Find Exact and Possible References');
  const panel = code.page.locator('.part.panel');
  const row = (text: string | RegExp) => panel.getByRole('treeitem').filter({ hasText: text });
  await row(/^Exact references to dispatch\s*2/).waitFor();
  await row(/^Possible references\s*1/).waitFor();
  await panel.getByText('May be incomplete').waitFor();
  await row('sender.dispatch()').click();
  await code.arrivedAt('job.py', 2);
  await code.run('Coppice: Close References');
  await row('Exact').waitFor({ state: 'hidden' });
  await code.run('View: Toggle Panel Visibility');
  await panel.waitFor({ state: 'hidden' });
});

step('forgets deleted files, though the editor has loaded them', async () => {
  rmSync(join(folder, 'mail'), { recursive: true });
  await code.status(/Coppice: 8 files\s*$/).waitFor();
  await code.type('#Mailer');
  await code.offered('No matching workspace symbols').waitFor();
  await code.page.keyboard.press('Escape');
  await code.run('View: Close All Editors');
});

step('the status menu names a missing library and its remedy', async () => {
  await code.status('Coppice: 8 files').click();
  await code.offered(/npm install.*Not found: react/).click();
  await code.arrivedAt('package.json', 1);
});

step('lists the path to another file', async () => {
  await code.edit('app.ts');
  await code.run('Coppice: Find Path to Another File');
  await code.offered('Till.java').waitFor();
  await code.page.keyboard.type('web/pr');
  await code.offered('Till.java').waitFor({ state: 'hidden' });
  await code.offered('price.ts').click();
  await code.offered('cart.ts:2 → price.ts').click();
  await code.arrivedAt('cart.ts', 2);
});

step('the map shows the active file, and a click opens a file or a symbol', async () => {
  await code.edit('price.ts');
  await code.run('Coppice: Show in Map');
  await code.map.listed('Imported by').getByText('cart.ts').waitFor();
  await code.map.box('Till.java').click();
  await code.page.locator('.tab.active', { hasText: 'Till.java' }).waitFor();
  await code.map.box('Expand Ledger.java').click();
  await code.map.box('recordSale').click();
  await code.page.locator('.tab.active', { hasText: 'Ledger.java' }).click();
  await code.arrivedAt('Ledger.java', 5);
});

step('a save changes the Dependencies view and the map', async () => {
  await code.map.box('price.ts').click();
  await code.page.locator('.tab.active', { hasText: 'price.ts' }).waitFor();
  await code.edit('price.ts');
  await dependency(/^Imports\s*0/).waitFor();
  await code.page.keyboard.type("import './tax';\n");
  await code.page.keyboard.press('Control+S');
  await code.page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await dependency('tax.ts').waitFor();
  await code.map.listed('Imports').getByText('tax.ts').waitFor();
});

step('re-indexes, restarts and shows its log', async () => {
  await code.run('Coppice: Re-index');
  await code.run('Coppice: Restart');
  await code.run('Coppice: Show Log');
  await code.page
    .locator('.panel .view-line', { hasText: /Starting.with/ })
    .nth(1)
    .waitFor();
  await code.run('View: Toggle Panel Visibility');
  await code.type('#recSale');
  await code.offered('recordSale').click();
});

step('the map follows the theme', async () => {
  code.configure({ 'workbench.colorTheme': 'Default Light Modern' });
  const body = code.map.frame.locator('body.vscode-light');
  assert.equal(
    await body.evaluate((it) => getComputedStyle(it).backgroundColor),
    'rgb(255, 255, 255)',
  );
  await code.page.getByRole('tab', { name: 'Dependency Map' }).click({ button: 'middle' });
});

step('an import that closes a cycle is marked, until the other half goes', async () => {
  const mark = code.page.locator('.editor-group-container.active .squiggly-warning');
  await code.edit('tax.ts', 2);
  assert.equal(await mark.count(), 0);
  await code.page.keyboard.type("import './price';");
  await mark.waitFor();
  await code.page.keyboard.press('Alt+F8');
  await code.page.locator('.marker-widget', { hasText: /cycle/i }).waitFor();
  await code.arrivedAt('tax.ts', 2);
  await code.page.keyboard.press('Escape');

  await code.run('Coppice: Show Cycles');
  await code.offered('among 2 files').click();
  await code.offered('price.ts:1 → tax.ts').click();
  await code.arrivedAt('price.ts', 1);
  await code.run('Delete Line');
  await code.page.getByRole('button', { name: 'No Problems' }).first().waitFor();
});

step('leaves the outline to a dedicated extension, unless told otherwise', async () => {
  await code.expandView('Outline');
  await code.edit('shop.css');
  await code.row('Outline', 'shelf').waitFor();
  assert.equal(await code.row('Outline', 'shelf').count(), 1);
  code.configure({ '[css]': { 'coppice.languageFeatures': 'on' } });
  await code.row('Outline', 'Coppice').waitFor();
  code.configure({});
  await code.row('Outline', 'Coppice').waitFor({ state: 'detached' });
});

step('a setting applies at once, and the status item leads to the file left out', async () => {
  code.configure({ 'coppice.maxFileSizeMB': 1 });
  await code.status('Coppice: 7 files, 1 left out').click();
  await code.offered('huge.js').click();
  await code.arrivedAt('huge.js', 1);
});

step('knows the schema of .coppice.json', async () => {
  write(folder, { '.coppice.json': '{  "cycles": true }' });
  await code.expandView('my shop');
  await code.row('my shop', '.coppice.json').waitFor();
  await code.edit(join(folder, '.coppice.json'), 1, 3);
  await code.row('Outline', 'cycles').waitFor();
  await code.page.keyboard.press('Control+Space');
  await code.page
    .locator('.suggest-widget .monaco-list-row', { hasText: 'brokenImports' })
    .waitFor();
  await code.page.keyboard.press('Escape');
});

/** A Java home whose `java` is this shell script. */
function javaHome(name: string, script: string): string {
  const home = write(join(scratch, name), { 'bin/java': `#!/bin/sh\n${script}\n` });
  chmodSync(join(home, 'bin/java'), 0o755);
  return home;
}

step('says what is wrong with the Java, and starts again once that is mended', async () => {
  code.configure({ 'coppice.javaHome': javaHome('old', `echo 'java full version "1.8.0_402"'`) });
  await code.toast(/needs Java 17 .* is Java 8/).waitFor();
  await code.status('Coppice: stopped').waitFor();

  const script = `[ "$1" != -fullversion ] || exec echo 'java full version "21"'
    echo 'Error: could not open jvm.cfg' >&2; exit 1`;
  code.configure({ 'coppice.javaHome': javaHome('broken', script) });
  await code.toast(/exit code 1.*could not open jvm.cfg.*coppice.javaHome/).waitFor();
  await code.status('Coppice: stopped').waitFor();
  code.configure({});
  await code.status('Coppice: 8 files').waitFor();
});

const serverIds = join(write(scratch, { servers: '' }), 'servers');
const started = () => readFileSync(serverIds, 'utf8').split('\n').filter(Boolean).map(Number);

/** The process id of the server with this index, once it is up. */
async function server(run: number): Promise<number> {
  await until(() => started().length > run);
  // A count that no earlier server has given shows that this one answers.
  write(folder, { [`store/run${run}.py`]: '' });
  await code.status(`Coppice: ${9 + run} files`).waitFor();
  return Number(started()[run]);
}

step('the Dependencies view ends on the last file, however late the answers come', async () => {
  const java = execFileSync('sh', ['-c', 'command -v java'], { encoding: 'utf8' }).trim();
  const script = `case "$*" in *' lsp') echo $$ >>'${serverIds}' ;; esac; exec '${java}' "$@"`;
  code.configure({ 'coppice.javaHome': javaHome('watched', script) });
  await code.collapseView('my shop');
  await code.edit('Ledger.java');
  const id = await server(0);
  await dependency('Till.java').waitFor();
  process.kill(id, 'SIGSTOP');
  try {
    for (const file of ['app.ts', 'price.ts', 'cart.ts']) await code.edit(file);
  } finally {
    process.kill(id, 'SIGCONT');
  }
  await code.view('Dependencies').locator('.pane-header', { hasText: 'cart.ts' }).waitFor();
  await dependency('react').waitFor();
});

step('says that it has given up on a server that keeps ending, and offers Restart', async () => {
  await code.run('Coppice: Show Map');
  await code.map.box('cart.ts').waitFor();
  for (let run = 0; run < 3; run++) {
    process.kill(await server(run), 'SIGKILL');
  }
  await code.toast(/ended 3 times.*SIGKILL/).waitFor();
  await code.status('Coppice: stopped').waitFor();
  await code.view('Dependencies').getByText('Coppice has stopped').waitFor();
  await code.view('Dependencies').getByRole('button', { name: 'Restart' }).waitFor();
  const notice = code.map.frame.getByRole('alert').filter({ hasText: 'Coppice has stopped' });
  await notice.getByRole('button', { name: 'Restart' }).click();
  await notice.waitFor({ state: 'hidden' });
  await dependency('react').waitFor();
});

/** Waits for something that happens outside the page. */
async function until(holds: () => boolean): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!holds()) {
    assert.ok(Date.now() < deadline, `never: ${holds.toString()}`);
    await code.page.evaluate(() => new Promise(requestAnimationFrame));
  }
}
