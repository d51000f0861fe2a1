// Properties of the map's model, on seeded random graphs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Box, heaviestFirst, isContainer, type Link, linksAmong } from '../map/src/box';
import { overlap, type Point } from '../map/src/geometry';
import { arrange } from '../map/src/layout';
import { distinctNames } from '../map/src/names';
import { Network } from '../map/src/network';
import { skeletonOf } from '../map/src/skeleton';
import { Tree } from '../map/src/tree';

function randomNetwork(seed: number, files: number, folders: number): Network {
  let state = seed;
  const below = (limit: number) => (state = (state * 48271) % 0x7fffffff) % limit;
  return new Network(
    {
      roots: [],
      kinds: ['import'],
      files: Array.from({ length: files }, (_, n) => ({
        path: `d${below(folders)}/f${n}.c`,
        root: 0,
        language: 'c',
        test: false,
        symbols: 0,
      })),
      edges: Array.from({ length: (seed % 5) * files }, () => [below(files), below(files), 0]),
      external: [],
      cycles: [],
    },
    { tests: true, external: true },
  );
}

/** Links of very different weights among folders. */
function randomFolders(seed: number): { boxes: Box[]; links: Link[] } {
  const tree = new Tree(randomNetwork(seed, 120, 5 + seed).shown);
  const boxes = tree.childrenOf(tree.root);
  const links = linksAmong(boxes).map((link, n) => ({ ...link, count: link.count + (n % 7) ** 3 }));
  return { boxes, links };
}

function reach(start: Box, links: Link[]): Set<Box> {
  const reached = new Set([start]);
  for (const box of reached) for (const { from, to } of links) if (from === box) reached.add(to);
  return reached;
}

void test('a link is left out only for a detour as heavy, or for many links as heavy', () => {
  for (let seed = 1; seed <= 25; seed++) {
    const { links } = randomFolders(seed);
    const { down, up } = skeletonOf(links);
    const drawn = [...down, ...up];
    for (const link of links.filter((each) => !drawn.includes(each))) {
      const asHeavy = drawn.filter(({ count }) => count >= link.count);
      assert.ok(asHeavy.length >= 20 || reach(link.from, asHeavy).has(link.to), `seed ${seed}`);
    }
    for (const link of heaviestFirst(links).slice(0, 10)) {
      assert.ok(link.count === 1 || drawn.includes(link), `seed ${seed}`);
    }
  }
});

void test('no boxes overlap, and every link leads from one box to the other', () => {
  for (let seed = 1; seed <= 25; seed++) {
    const { boxes, links } = randomFolders(seed);
    const sizes = new Map(
      boxes.map((box, n) => [box, { width: 40 + 9 * n, height: 28 + (n % 3) * 50 }]),
    );
    const room = { width: 300 + 40 * seed, height: 800 };
    const { places, routes, width } = arrange(sizes, skeletonOf(links), room);
    assert.equal(places.size, boxes.length);
    for (const place of places.values()) {
      const touched = [...places.values()].filter((other) => overlap(place, other));
      assert.deepEqual(touched, [place], `seed ${seed}`);
      assert.ok(place.x >= 0 && place.x + place.width <= width, `seed ${seed}`);
    }
    const touches = (box: Box, point?: Point) => {
      const place = places.get(box);
      return (
        place && point && overlap(place, { x: point.x - 1, y: point.y - 1, width: 2, height: 2 })
      );
    };
    for (const { link, up, points } of routes) {
      assert.ok(touches(link.from, points[0]) && touches(link.to, points.at(-1)), `seed ${seed}`);
      const heights = points.map(({ y }) => (up ? -y : y));
      assert.deepEqual(
        heights,
        [...heights].sort((a, b) => a - b),
        `seed ${seed}`,
      );
    }
  }
});

void test('namesakes get just the folders that tell them apart', () => {
  const names = {
    'a/b/only.ts': 'only.ts',
    'index.ts': 'index.ts',
    'src/cart/index.ts': 'cart/index.ts',
    'unix/nio/fs/Files.java': 'unix/…/Files.java',
    'windows/nio/fs/Files.java': 'windows/…/Files.java',
    'app/ui/mod.rs': 'app/ui/mod.rs',
    'lib/ui/mod.rs': 'lib/ui/mod.rs',
    'lib/mod.rs': 'lib/mod.rs',
  };
  const found = distinctNames(Object.keys(names), (path) => path.split('/'));
  assert.deepEqual(Object.fromEntries(found), names);
});

void test('every file is in one box, ids are unique, and no box is crowded', () => {
  for (let seed = 1; seed <= 15; seed++) {
    const tree = new Tree(randomNetwork(seed, 900, [1, 5, 300][seed % 3] ?? 1).shown);
    const boxes = [tree.root];
    for (const box of boxes) {
      assert.ok(tree.childrenOf(box).length <= 160, `seed ${seed}`);
      boxes.push(...tree.childrenOf(box));
    }
    assert.equal(boxes.filter((box) => !isContainer(box)).length, 900, `seed ${seed}`);
    assert.equal(new Set(boxes.map((box) => box.id)).size, boxes.length, `seed ${seed}`);
  }
});
