import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { scratch, write } from './support';
import { Workbench } from './workbench';

const folder = write(join(scratch, 'shop'), {
  'books/Ledger.java':
    'package books;\n\npublic class Ledger {\n  public void recordSale() {}\n}\n',
  'front/Till.java': 'package front;\n\nclass Till {\n  Ledg ledger;\n}\n',
  'front/Desk.java': 'package front;\n\nclass Desk {\n  Ledger ledger;\n}\n',
  'page.html': '<script src="price.js"></script>\n',
  'price.js': 'export const price = 3;\n',
  'cart.js': "import { price } from './price.js';\n",
});

let code: Workbench;
before(async () => (code = await Workbench.open(folder, '--disable-workspace-trust')));
after(() => code.close());

const step = (name: string, run: () => Promise<void>) =>
  void test(name, () => code.pictured(name, run));

/** A line of the active editor, whose spaces are no plain ones. */
const line = (text: string) =>
  code.page.locator('.editor-group-container.active .view-line', { hasText: text });

async function edit(file: string, row: number, column: number): Promise<void> {
  await code.edit(file, row, column);
  await code.page
    .locator('.editor-group-container.active .monaco-editor.focused')
    .first()
    .waitFor();
}

async function renameInExplorer(name: string, to: string): Promise<void> {
  await code.row('shop', name).click();
  await code.row('shop', name).press('F2');
  await code.view('shop').locator('input').fill(to);
  await code.page.keyboard.press('Enter');
}

step('finds a symbol despite a typo', async () => {
  await code.type('#recrodSale');
  await code.offered('recordSale ≈ recrodSale').click();
  await code.arrivedAt('Ledger.java', 4);
});

step('completes a name with its import', async () => {
  await edit('Till.java', 4, 7);
  await code.page.keyboard.press('Control+Space');
  await code.page.locator('.suggest-widget .monaco-list-row', { hasText: /Ledger.*books/ }).click();
  await line('import books.Ledger;').waitFor();
});

step('imports a name as a quick fix', async () => {
  await edit('Desk.java', 4, 5);
  await code.page.keyboard.press('Control+.');
  await code.page.locator('.action-widget', { hasText: 'Import Ledger from books' }).waitFor();
  await code.page.keyboard.press('Enter');
  await line('import books.Ledger;').waitFor();
});

step('renames a class with its file, and says why it refuses', async () => {
  const input = code.page.locator('.editor-group-container.active .rename-input');
  await edit('Desk.java', 6, 5);
  await code.page.keyboard.press('F2');
  await input.fill('class');
  await input.press('Enter');
  await code.page
    .getByText(/class.* (keyword|not a valid|cannot)/)
    .first()
    .waitFor();
  await edit('Desk.java', 6, 5);
  await code.page.keyboard.press('F2');
  await input.fill('Journal');
  await input.press('Enter');
  await line('import books.Journal;').waitFor();
  await code.page.locator('.tab', { hasText: 'Journal.java' }).waitFor();
});

step('mends imports when a folder is renamed', async () => {
  await renameInExplorer('books', 'accounts');
  // VS Code asks before it lets an extension edit along.
  await code.page.getByRole('checkbox', { name: 'Do not ask me again' }).click();
  await code.page.getByRole('button', { name: 'OK', exact: true }).click();
  await line('import accounts.Journal;').waitFor();
  await code.row('shop', 'accounts').waitFor();
});

step('leaves scripts to their own extension in a move, and mends the page', async () => {
  await renameInExplorer('price.js', 'cost.js');
  await code.row('shop', 'cost.js').waitFor();
  await code.row('shop', 'page.html').click();
  await line('src="cost.js"').waitFor();
  await code.row('shop', 'cart.js').click();
  await line('import { price }').waitFor();
  assert.equal(await line('./price.js').count(), 1);
});
