import {
  type EdgeLabel,
  Graph,
  type GraphLabel,
  layout,
  type NodeLabel,
  type Point,
} from '@dagrejs/dagre';
import type { Box, Link } from './box';
import { cached, groupBy, sum } from './collections';
import { route, type Slot, squeeze } from './rows';
import type { Skeleton } from './skeleton';

export type { Point };

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = Point & Size;

/** Boxes side by side, measured from the top left corner of them all. */
export interface Arrangement extends Size {
  places: Map<Box, Rectangle>;
  routes: { link: Link; up: boolean; points: Point[] }[];
}

const COLUMN_GAP = 14;
const ROW_GAP = 36;
const LANE = 6;
/** How much wider than high the boxes would be, were every row full. */
const ASPECT = 2;

/** Puts users above what they use, and the boxes without links in rows beneath. */
export function arrange(sizes: Map<Box, Size>, skeleton: Skeleton): Arrangement {
  const area = sum(
    [...sizes.values()],
    (size) => (size.width + COLUMN_GAP) * (size.height + ROW_GAP),
  );
  const rowWidth = Math.max(500, Math.sqrt(area * ASPECT));
  const result = layered(sizes, skeleton, rowWidth);

  const limit = Math.max(rowWidth, result.width);
  let [x, y] = [0, result.height && result.height + ROW_GAP];
  for (const [box, size] of sizes) {
    if (result.places.has(box)) continue;
    if (x > 0 && x + size.width > limit) [x, y] = [0, result.height + COLUMN_GAP];
    result.places.set(box, { ...size, x, y });
    result.width = Math.max(result.width, x + size.width);
    result.height = Math.max(result.height, y + size.height);
    x += size.width + COLUMN_GAP;
  }
  return result;
}

function layered(sizes: Map<Box, Size>, skeleton: Skeleton, rowWidth: number): Arrangement {
  const { order, down, up } = skeleton;
  if (order.length === 0) return { width: 0, height: 0, places: new Map(), routes: [] };
  const rows = rowsOf(sizes, skeleton, rowWidth);
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ nodesep: 0, ranksep: ROW_GAP, edgesep: LANE });
  const key = (box: Box) => String(order.indexOf(box));
  const slots = new Map<Box, Slot>();
  for (const box of order) {
    const { width = 0, height = 0 } = sizes.get(box) ?? {};
    const node = { x: 0, y: 0, width: width + COLUMN_GAP, height };
    graph.setNode(key(box), node);
    slots.set(box, node);
  }
  const edges = [...down, ...up].map((link, index) => {
    const isUp = index >= down.length;
    const [above, below] = isUp ? [link.to, link.from] : [link.from, link.to];
    const edge: EdgeLabel = { minlen: (rows.get(above) ?? 0) - (rows.get(below) ?? 0) };
    graph.setEdge(key(above), key(below), edge, String(index));
    return { link, isUp, edge, above, below };
  });
  layout(graph);

  const rowHeights = new Map<number, number>();
  for (const { y, height } of slots.values())
    rowHeights.set(y, Math.max(height, rowHeights.get(y) ?? 0));
  // Links to one box share a lane wherever they pass between the same two boxes.
  const lanes = new Map<string, Slot>();
  const laneAt = ({ x, y }: Point, link: Link, isUp: boolean) => {
    const gap = [...slots.values()].filter((slot) => slot.y === y && slot.x < x).length;
    return cached(lanes, [y, gap, isUp, key(link.to)].join(), () => ({
      x,
      y,
      width: LANE,
      height: 0,
    }));
  };
  const ways = edges.map(({ edge: { points = [] }, ...way }) => ({
    ...way,
    lanes: points
      .filter(({ y }) => rowHeights.has(y))
      .map((point) => laneAt(point, way.link, way.isUp)),
  }));
  const width = squeeze([...slots.values(), ...lanes.values()], 1.2 * rowWidth);
  return {
    width,
    height: graph.graph().height ?? 0,
    places: new Map(
      [...slots].map(([box, { x, y, width, height }]) => [
        box,
        { x: x - (width - COLUMN_GAP) / 2, y: y - height / 2, width: width - COLUMN_GAP, height },
      ]),
    ),
    routes: ways.flatMap(({ link, isUp, above, below, lanes }) => {
      const [start, end] = [slots.get(above), slots.get(below)];
      return start && end
        ? { link, up: isUp, points: route(start, lanes, end, rowHeights, isUp) }
        : [];
    }),
  };
}

/** Counts rows from the bottom. Dagre alone would put all users of one box in a single long row. */
function rowsOf(sizes: Map<Box, Size>, { order, down, up }: Skeleton, rowWidth: number) {
  const beneath = groupBy(
    [...down, ...up.map(({ from, to }) => ({ from: to, to: from }))],
    (link) => link.from,
  );
  const rows = new Map<Box, number>();
  const filled: number[] = [];
  for (const box of [...order].reverse()) {
    const width = (sizes.get(box)?.width ?? 0) + COLUMN_GAP;
    let row = 1 + Math.max(-1, ...(beneath.get(box) ?? []).map(({ to }) => rows.get(to) ?? 0));
    while ((filled[row] ?? -Infinity) + width > rowWidth) row++;
    filled[row] = (filled[row] ?? 0) + width;
    rows.set(box, row);
  }
  return rows;
}
