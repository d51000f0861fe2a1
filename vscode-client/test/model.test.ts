// Properties of the map's model, on seeded random graphs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type Box, isContainer, leafBox, type Link, linksAmong } from '../map/src/box';
import { arrange } from '../map/src/layout';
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

function reach(start: Box, links: Link[]): string[] {
  const reached = new Set([start]);
  for (const box of reached) for (const { from, to } of links) if (from === box) reached.add(to);
  return [...reached].map((box) => box.id).sort();
}

void test('the drawn links reach what all links reach, and no boxes overlap', () => {
  for (let seed = 1; seed <= 25; seed++) {
    const boxes = [...randomNetwork(seed, 20, 1).vertices.values()].map(leafBox);
    const links = linksAmong(boxes);
    const skeleton = skeletonOf(links);
    for (const box of boxes)
      assert.deepEqual(
        reach(box, [...skeleton.down, ...skeleton.up]),
        reach(box, links),
        `seed ${seed}`,
      );

    const sizes = new Map(
      boxes.map((box, n) => [box, { width: 40 + 9 * n, height: 28 + (n % 3) * 50 }]),
    );
    const places = [...arrange(sizes, skeleton).places.values()];
    for (const a of places) {
      const touched = places.filter(
        (b) =>
          a.x < b.x + b.width &&
          b.x < a.x + a.width &&
          a.y < b.y + b.height &&
          b.y < a.y + a.height,
      );
      assert.deepEqual(touched, [a], `seed ${seed}`);
    }
    assert.equal(places.length, boxes.length);
  }
});

void test('every file is in one box, ids are unique, and no box is crowded', () => {
  for (let seed = 1; seed <= 15; seed++) {
    const tree = new Tree(randomNetwork(seed, 900, [1, 5, 300][seed % 3] ?? 1).vertices.values());
    const boxes = [tree.root];
    for (const box of boxes) {
      assert.ok(tree.childrenOf(box).length <= 160, `seed ${seed}`);
      boxes.push(...tree.childrenOf(box));
    }
    assert.equal(boxes.filter((box) => !isContainer(box)).length, 900, `seed ${seed}`);
    assert.equal(new Set(boxes.map((box) => box.id)).size, boxes.length, `seed ${seed}`);
  }
});
