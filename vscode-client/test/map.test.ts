import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser, mapIn, PATIENCE_MS, scratch, write } from './support';

const MARKUP = '<!--<script>&lt;<img src=x onerror=alert(1)>é.ts';
const MARKUP_SYMBOL = '</script><img src=x onerror=alert(2)>';
const many = Array.from(
  { length: 60 },
  (_, n) => [`many/part${n}.ts`, `import './part${n - (n % 10)}';`] as const,
);
const folder = write(join(scratch, 'shop'), {
  'app/main.ts': "import '../core/cart';\nimport 'react';",
  'app/main.test.ts': "import './main';",
  [`app/${MARKUP}`]: `export class Odd { '${MARKUP_SYMBOL}'() {} }`,
  'core/cart.ts': "import './price';\nexport class Cart { total() {} }",
  'core/price.ts': "import './cart';\nimport '../many/part7';",
  ...Object.fromEntries(many.slice(0, 30)),
  ...Object.fromEntries(many.slice(30).map(([name, text]) => [name.replace('many', 'more'), text])),
});

let browser: Browser;
let page: Page;
let map: ReturnType<typeof mapIn>;
let complaints: string[];

before(async () => {
  const html = execFileSync('../coppice', ['graph', '--format', 'html', '--root', folder]);
  write(scratch, { 'map.html': String(html) });
  browser = await launchBrowser();
});
after(() => browser.close());

beforeEach(async () => {
  page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(PATIENCE_MS);
  complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  await page.goto(pathToFileURL(join(scratch, 'map.html')).href);
  map = mapIn(page);
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints, []);
});

void test('opens on folders, which expand to files and symbols', async () => {
  assert.equal(await page.locator('.box.folder').count(), 4);
  assert.equal(await page.locator('.box.file').count(), 0);
  await map.box('core').dblclick();
  await map.box('Expand cart.ts').click();
  await map.box('total').waitFor();
  await map.box('Collapse core').click();
  assert.equal(await page.locator('.box.file').count(), 0);
});

void test('a crowded folder opens on its communities', async () => {
  await map.box('Expand many').click();
  assert.equal(await page.locator('.box.group').count(), 3);
  await map.box('Expand part10 & co.').click();
  await map.box('part19.ts').waitFor();
});

void test('search leads to a file, with its imports and importers', async () => {
  await map.find('PRICE');
  assert.deepEqual(await map.listed('Imports').allTextContents(), ['cart.ts', 'part7.ts']);
  assert.deepEqual(await map.listed('Imported by').allTextContents(), ['cart.ts']);
});

void test('shows the path between two nodes, or that there is none', async () => {
  await map.box('app').click();
  await page.getByRole('button', { name: 'Path to' }).click();
  await map.find('part0.ts');
  assert.deepEqual(await map.listed('Files').allTextContents(), [
    'main.ts',
    'cart.ts',
    'price.ts',
    'part7.ts',
    'part0.ts',
  ]);
  assert.equal(await page.locator('.box.file').count(), 5);
  await page.keyboard.press('Escape');
  await map.box('more').click();
  await page.getByRole('button', { name: 'Path to' }).click();
  await map.box('app').click();
  await page.getByText('No chain of imports').waitFor();
});

void test('a box can be clicked where a drag has left it', async () => {
  const before = await map.box('core').boundingBox();
  await page.mouse.move(20, 100);
  await page.mouse.down();
  await page.mouse.move(70, 120, { steps: 2 });
  const during = await map.box('core').boundingBox();
  await page.mouse.up();
  const after = await map.box('core').boundingBox();
  assert.deepEqual(
    [during, after].map((place) => Math.round((place?.x ?? 0) - (before?.x ?? 0))),
    [50, 50],
  );
  await map.box('core').click();
  assert.deepEqual(await map.listed('Imported by').allTextContents(), ['app']);
});

void test('highlights a cycle', async () => {
  await map.listed('Cycles').click();
  assert.equal(await page.locator('.file[data-role=member]').count(), 2);
  assert.equal(await page.locator('.link.cyclic').count(), 1);
});

void test('toggles tests and external packages', async () => {
  await map.find('main.ts');
  assert.deepEqual(await map.listed('Imported by').allTextContents(), []);
  await page.getByLabel('Tests').check();
  assert.deepEqual(await map.listed('Imported by').allTextContents(), ['main.test.ts']);
  await page.getByRole('checkbox', { name: 'External packages' }).check();
  assert.deepEqual(await map.listed('Imports').allTextContents(), ['cart.ts', 'react']);
});

void test('names that look like markup stay text', async () => {
  await map.find('onerror');
  assert.equal(await page.locator('h1').textContent(), MARKUP);
  await map.box(`Expand ${MARKUP}`).click();
  await page.locator('#canvas').getByText(MARKUP_SYMBOL).waitFor();
  assert.equal(await page.locator('img').count(), 0);
});

void test('the policy lets no other script run', async () => {
  await assert.rejects(page.addScriptTag({ content: 'document.title = "ran"' }));
  assert.equal(await page.title(), 'Dependency map');
  page.removeAllListeners('console');
  complaints = [];
});
