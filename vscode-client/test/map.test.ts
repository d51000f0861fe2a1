import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Browser, Locator, Page } from 'playwright-core';
import type { FromPage, Graph, ToPage } from '../map/src/messages';
import { launchBrowser, mapIn, PATIENCE_MS, scratch, write } from './support';

const MARKUP = '<!--<script>&lt;<img src=x onerror=alert(1)>é.ts';
const MARKUP_SYMBOL = '</script><img src=x onerror=alert(2)>';
const many = Array.from(
  { length: 60 },
  (_, n) => [`many/part${n}.ts`, `import './part${n - (n % 10)}';`] as const,
);
const SHOP = {
  'app/main.ts': "import '../core/cart';\nimport 'react';",
  'app/main.test.ts': "import './main';",
  [`app/${MARKUP}`]: `export class Odd { '${MARKUP_SYMBOL}'() {} }`,
  'core/cart.ts': "import './price';\nexport class Cart { total() {} }",
  'core/price.ts': "import './cart';\nimport '../many/part7';",
  ...Object.fromEntries(many.slice(0, 30)),
  ...Object.fromEntries(many.slice(30).map(([name, text]) => [name.replace('many', 'more'), text])),
};

const numbered = (count: number, file: (n: number) => [name: string, text: string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

const WORKSPACES = {
  shop: SHOP,
  // Forty imports from `ui` to `base`, and a detour of single ones through `glue`.
  layers: {
    ...numbered(40, (n) => [`ui/view${n}.ts`, `import '../base/unit${n}';`]),
    ...numbered(40, (n) => [`base/unit${n}.ts`, '']),
    'ui/index.ts': "import '../glue/index';",
    'glue/index.ts': "import '../base/index';",
    'base/index.ts': Array.from({ length: 200 }, (_, n) => `export const name${n} = 0;`).join('\n'),
  },
  // A chain of folders, which is far higher than a window.
  tower: numbered(30, (n) => [`floor${n}/room.ts`, n > 0 ? `import '../floor${n - 1}/room';` : '']),
  // A ring of twelve files, with a short loop in it.
  ring: {
    ...numbered(12, (n) => [`f${n}.ts`, `import './f${(n + 1) % 12}';`]),
    'f2.ts': "import './f3';\n\nimport './f0';",
  },
  tested: {
    'main.ts': "import './setup.test';\nimport './near';",
    'near.ts': "import './far';",
    'far.ts': "import './end';",
    'end.ts': '',
    'seed.ts': '',
    'setup.test.ts': "import './seed';\nimport './end';\nimport './other.test';",
    'other.test.ts': "import './setup.test';",
  },
};

let browser: Browser;
let page: Page;
let map: ReturnType<typeof mapIn>;
let complaints: string[];

before(async () => {
  for (const [name, files] of Object.entries(WORKSPACES)) {
    const root = write(join(scratch, name), files);
    const html = execFileSync('../coppice', ['graph', '--format', 'html', '--root', root]);
    write(scratch, { [`${name}.html`]: String(html) });
  }
  browser = await launchBrowser();
});
after(() => browser.close());

beforeEach(async () => {
  page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(PATIENCE_MS);
  complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => {
    if (!request.isNavigationRequest()) complaints.push(request.url());
  });
  map = mapIn(page);
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(complaints, []);
});

const open = (name: keyof typeof WORKSPACES) =>
  page.goto(pathToFileURL(join(scratch, `${name}.html`)).href);
const button = (name: string) => page.getByRole('button', { name, exact: true });
const region = (name: string) => page.getByRole('region', { name, exact: true });
const crumbs = () => page.getByRole('navigation').getByRole('button');
const arrivedAt = (name: string) =>
  page.locator('[aria-current]').getByText(name, { exact: true }).waitFor();
const focused = () => page.evaluate(() => document.activeElement?.getAttribute('aria-label'));

async function placeOf(locator: Locator) {
  const place = await locator.boundingBox();
  assert.ok(place);
  return place;
}

async function isInSight(name: string): Promise<boolean> {
  const [box, canvas] = [await placeOf(map.box(name)), await placeOf(page.locator('#canvas'))];
  return (
    box.y >= canvas.y &&
    box.y + box.height <= canvas.y + canvas.height &&
    box.x >= canvas.x &&
    box.x + box.width <= canvas.x + canvas.width
  );
}

async function press(...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

async function findPath(from: string, to: string): Promise<void> {
  await map.find(from);
  await button('Path to…').click();
  await map.find(to);
}

void test('opens on folders, which expand to files and symbols', async () => {
  await open('shop');
  assert.equal(await page.locator('.box.folder').count(), 4);
  assert.equal(await page.locator('.box.file').count(), 0);
  await map.box('core').dblclick();
  await map.box('Expand cart.ts').click();
  await map.box('total').waitFor();
  await map.box('Collapse core').click();
  assert.equal(await page.locator('.box.file').count(), 0);
});

void test('a crowded folder opens on its communities', async () => {
  await open('shop');
  await map.box('Expand many').click();
  assert.equal(await page.locator('.box.group').count(), 3);
  await map.box('Expand part10 & co.').click();
  await map.box('part19.ts').waitFor();
});

void test('search leads to a file, with its imports and importers', async () => {
  await open('shop');
  await map.find('PRICE');
  assert.deepEqual(await map.listed('Imports').allTextContents(), ['cart.ts', 'part7.ts']);
  assert.deepEqual(await map.listed('Imported by').allTextContents(), ['cart.ts']);
});

void test('shows the path between two nodes, or that there is none', async () => {
  await open('shop');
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
  await open('shop');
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

void test('a heavy arrow is drawn, thick and numbered, though a light detour implies it', async () => {
  await open('layers');
  const thickness = async (title: string) =>
    Number(
      await page
        .locator('.link', { hasText: title })
        .locator('.shaft')
        .getAttribute('stroke-width'),
    );
  assert.ok((await thickness('ui → base: 40 imports')) > 3 * (await thickness('ui → glue')));
  assert.deepEqual(await page.locator('.caption').allTextContents(), ['40']);
  await map.listed('Heaviest arrows').getByText('ui → base').click();
  assert.equal(await map.listed('Imports').count(), 40);
});

void test('a cycle shows its shortest loop and its cuts, as the command line does', async () => {
  await open('ring');
  await map.listed('Cycles').click();
  const printed = String(execFileSync('../coppice', ['cycles', '--root', join(scratch, 'ring')]));
  const [loop, cuts] = printed
    .split('Worth cutting')
    .map((part) => part.match(/f\d+\.ts:\d+/g) ?? []);
  assert.deepEqual(loop, ['f0.ts:1', 'f1.ts:1', 'f2.ts:3']);
  assert.deepEqual(await map.listed('Shortest loop').allTextContents(), loop);
  assert.deepEqual(await map.listed('Worth cutting').allTextContents(), cuts);
  await region('Worth cutting').getByText('leaves no cycle').waitFor();
  assert.equal(await page.locator('.link').count(), 4);
  assert.equal(await page.locator('.link.cyclic').count(), 1);
  await map.box('f2.ts:3').click();
  await arrivedAt('f2.ts');
});

void test('importers, cycles and search say that tests are hidden', async () => {
  await open('tested');
  await region('Cycles').getByText('1 cycle among tests hidden').waitFor();
  await page.getByRole('searchbox').fill('setup');
  await page.locator('#results').getByText('1 test file hidden').waitFor();
  await map.find('seed');
  await region('Imported by').getByText('1 test file hidden').waitFor();
  await button('Show tests').click();
  assert.deepEqual(await map.listed('Imported by').allTextContents(), ['setup.test.ts']);
  assert.ok(await page.getByRole('checkbox', { name: 'Tests' }).isChecked());
  assert.equal(await page.getByText('hidden').count(), 0);
});

void test('a path says where hidden tests change it', async () => {
  await open('tested');
  await findPath('main', 'end');
  await page.getByText('A shorter one leads through hidden tests').waitFor();
  await findPath('main', 'seed');
  await page.getByText('Every chain leads through hidden tests').waitFor();
  await button('Show tests').click();
  assert.deepEqual(await map.listed('Files').allTextContents(), [
    'main.ts',
    'setup.test.ts',
    'seed.ts',
  ]);
});

void test('text stays legible in a small window, and signposts lead to the rest', async () => {
  await page.setViewportSize({ width: 400, height: 600 });
  await open('tower');
  const smallest = await page
    .locator('#world text')
    .evaluateAll((texts: SVGTextElement[]) =>
      Math.min(
        ...texts.map(
          (text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0),
        ),
      ),
    );
  assert.ok(smallest > 10.9, `${smallest} px`);
  assert.equal(await page.evaluate(() => document.body.scrollWidth), 400);
  assert.ok(await isInSight('floor29'));
  const down = page.getByRole('button', { name: /↓ \d+ more/ });
  for (let clicks = 0; clicks < 30 && (await down.isVisible()); clicks++) await down.click();
  assert.ok(await isInSight('floor0'));
});

void test('files of one name are told apart', async () => {
  await open('layers');
  await findPath('ui/index', 'base/index');
  const names = ['ui/index.ts', 'glue/index.ts', 'base/index.ts'];
  assert.deepEqual(await page.locator('.box.file text').allTextContents(), names);
  assert.deepEqual(await map.listed('Files').allTextContents(), names);
  await map.find('glue/index');
  await map.box('glue/index.ts').waitFor();
});

void test('the breadcrumb says where one is, and leads up', async () => {
  await open('shop');
  await map.find('part19');
  assert.deepEqual(await crumbs().allTextContents(), ['shop', 'many', 'part10 & co.', 'part19.ts']);
  await crumbs().getByText('many').click();
  assert.deepEqual(await crumbs().allTextContents(), ['shop', 'many']);
  assert.equal(await page.locator('.box.file').count(), 0);
  assert.equal(await page.locator('.box.group').count(), 3);
});

void test('Back and Forward restore what was open, the choice, the filter and the window', async () => {
  await open('shop');
  await map.box('Expand core').click();
  await map.box('cart.ts').click();
  await press('Shift+ArrowLeft', '+');
  const left = await placeOf(map.box('cart.ts'));
  await page.getByRole('checkbox', { name: 'Tests' }).check();
  await map.find('part19');

  await page.goBack();
  await arrivedAt('cart.ts');
  await page.goBack();
  await page.getByRole('checkbox', { name: 'Tests', checked: false }).waitFor();
  const restored = await placeOf(map.box('cart.ts'));
  assert.ok(Math.hypot(restored.x - left.x, restored.y - left.y, restored.width - left.width) < 1);
  await button('Back').click();
  await arrivedAt('core');
  await page.goBack();
  await arrivedAt('shop');
  assert.equal(await page.locator('.box.file').count(), 0);
  assert.ok(await button('Back').isDisabled());
  await page.goForward();
  await map.box('cart.ts').waitFor();
});

void test('the rest of a long outline can be shown', async () => {
  await open('layers');
  await map.find('base/index');
  await map.box('Expand base/index.ts').click();
  await map.box('51 more').press('Enter');
  await map.box('name199').waitFor();
});

void test('search counts all its results, and shows them all', async () => {
  await open('layers');
  await page.getByRole('searchbox').fill('.ts');
  await page.getByText('83 results').waitFor();
  await button('33 more').click();
  assert.equal(await page.locator('#results .entry').count(), 83);
  await page.locator('#results .entry').last().click();
  await arrivedAt('view39.ts');
});

void test('the keyboard moves between boxes, and opens and chooses them', async () => {
  await open('shop');
  await page.getByRole('checkbox', { name: 'External packages' }).press('Tab');
  assert.equal(await focused(), 'app');
  await press('ArrowDown', 'Space');
  await map.box('Collapse core').waitFor();
  assert.equal(await focused(), 'core');
  await press('ArrowDown', 'Enter');
  assert.equal(await page.locator('h1').textContent(), await focused());
  assert.match((await focused()) ?? '', /\.ts$/);
  await press('Tab');
  assert.equal(await focused(), 'Zoom out');
  await press('Backspace');
  await arrivedAt('core');
  await press('/', 'p', 'r', 'i', 'Enter');
  assert.equal(await focused(), 'price.ts');
});

void test('the keyboard pans and zooms, and the window follows it', async () => {
  await open('tower');
  await map.box('floor29').focus();
  await press(...Array<string>(29).fill('ArrowDown'));
  assert.equal(await focused(), 'floor0');
  assert.ok(await isInSight('floor0'));
  const before = await placeOf(map.box('floor0'));
  await press('Shift+ArrowRight');
  assert.ok((await placeOf(map.box('floor0'))).x < before.x - 50);
  await press('+');
  assert.ok((await placeOf(map.box('floor0'))).width > 1.1 * before.width);
  await press('0');
  assert.ok((await isInSight('floor0')) && (await isInSight('floor29')));
});

void test("in an editor a cut opens at its line, and Back leaves the editor's history alone", async () => {
  const sent: FromPage[] = [];
  await page.exposeFunction('toEditor', (message: FromPage) => sent.push(message));
  await page.addInitScript(
    'acquireVsCodeApi = () => ({ postMessage: (message) => toEditor(message) })',
  );
  const post = (data: ToPage) =>
    page.evaluate((data) => dispatchEvent(new MessageEvent('message', { data, origin })), data);
  await open('ring');
  const graph = JSON.parse((await page.locator('#graph').textContent()) ?? '') as Graph;
  await post({ type: 'graph', graph: { ...graph, cycleDetails: undefined } });
  await map.listed('Cycles').click();
  await page.getByText('Looking for its shortest loop').waitFor();
  assert.deepEqual(sent.at(-1), { type: 'cycleDetails' });
  await post({ type: 'graph', graph });
  await map.box('f2.ts:3').click();
  await post({ type: 'graph', graph });
  await region('Shortest loop').waitFor();
  assert.deepEqual(sent.at(-1), {
    type: 'open',
    file: graph.files.find(({ path }) => path === 'f2.ts'),
    line: 2,
  });

  await button('Back').click();
  await region('Cycles').waitFor();
  assert.equal(await page.evaluate(() => history.state as unknown), null);
  await map.listed('Cycles').click();
  await post({ type: 'graph', graph: { ...graph, edges: [], cycles: [], cycleDetails: [] } });
  await page.getByText('12 files, 0 imports').waitFor();
});

void test('toggles tests and external packages', async () => {
  await open('shop');
  await map.find('main.ts');
  assert.deepEqual(await map.listed('Imported by').allTextContents(), []);
  await page.getByRole('checkbox', { name: 'Tests' }).check();
  assert.deepEqual(await map.listed('Imported by').allTextContents(), ['main.test.ts']);
  await page.getByRole('checkbox', { name: 'External packages' }).check();
  assert.deepEqual(await map.listed('Imports').allTextContents(), ['cart.ts', 'react']);
});

void test('names that look like markup stay text', async () => {
  await open('shop');
  await map.find('onerror');
  assert.equal(await page.locator('h1').textContent(), MARKUP);
  await map.box(`Expand ${MARKUP}`).click();
  await page.locator('#canvas').getByText(MARKUP_SYMBOL).waitFor();
  assert.equal(await page.locator('img').count(), 0);
});

void test('the policy lets no other script run', async () => {
  await open('shop');
  await assert.rejects(page.addScriptTag({ content: 'document.title = "ran"' }));
  assert.equal(await page.title(), 'Dependency map');
  page.removeAllListeners('console');
  complaints = [];
});
