import { groupBy } from './collections';
import { separate, type Slot, type Way } from './rows';

/** The length of an arrow's head. */
export const HEAD = 8;
/** The distance between two links where they meet a box. */
const PORT = 16;

/** Adds each way's points, which go straight through each row and bend only between rows. */
export function routes<T extends Way>(ways: T[], slots: Slot[]) {
  const rowHeights = new Map<number, number>();
  for (const { y, height } of slots) rowHeights.set(y, Math.max(height, rowHeights.get(y) ?? 0));
  const half = (slot: Slot) => (rowHeights.get(slot.y) ?? 0) / 2;
  const starts = ports(
    ways,
    (way) => way.above,
    (way) => way.lanes[0] ?? way.below,
  );
  const ends = ports(
    ways,
    (way) => way.below,
    (way) => way.lanes.at(-1) ?? way.above,
  );
  return ways.map((way) => {
    const { above, lanes, below, up } = way;
    const [start = above.x, end = below.x] = [starts.get(way), ends.get(way)];
    const points = [
      { x: start, y: above.y + above.height / 2 },
      { x: start, y: above.y + half(above) + (up ? HEAD : 0) },
      ...lanes.flatMap((lane) =>
        [-1, 1].map((side) => ({ x: lane.x, y: lane.y + side * half(lane) })),
      ),
      { x: end, y: below.y - half(below) - (up ? 0 : HEAD) },
      { x: end, y: below.y - below.height / 2 },
    ];
    return { ...way, points: up ? points.reverse() : points };
  });
}

/**
 * Where links meet one edge of their boxes: on the side that they head for, and apart from each
 * other, so that their heads do not pile up. Links that share a lane share the place.
 */
function ports(ways: Way[], boxOf: (way: Way) => Slot, nextOf: (way: Way) => Slot) {
  const result = new Map<Way, number>();
  for (const [box, own] of groupBy(ways, boxOf)) {
    const reach = Math.max(1, box.width / 2 - 12);
    const bundles = [false, true].flatMap((up) => [
      ...groupBy(
        own.filter((way) => way.up === up),
        nextOf,
      ),
    ]);
    const width = Math.min(PORT, (2 * reach) / bundles.length);
    const places = bundles.map(([next, bundle]) => ({
      x: box.x + reach * Math.tanh((next.x - box.x) / (reach + 120)),
      width,
      bundle,
    }));
    separate(places, box.x - reach, box.x + reach);
    for (const { x, bundle } of places) for (const way of bundle) result.set(way, x);
  }
  return result;
}
