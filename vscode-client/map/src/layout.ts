import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import type { Box, Link } from './box';
import { cached, groupBy, sum } from './collections';
import { clamp, type Point, type Rectangle, type Size } from './geometry';
import { routes } from './routes';
import { alignLeft, legsOf, type Slot, squeeze, straighten } from './rows';
import type { Skeleton } from './skeleton';

export interface Route {
  link: Link;
  up: boolean;
  points: Point[];
}

/** Boxes side by side, measured from the top left corner of them all. */
export interface Arrangement extends Size {
  places: Map<Box, Rectangle>;
  routes: Route[];
}

const COLUMN_GAP = 14;
const ROW_GAP = 36;
const WIDEST_ROW_GAP = 84;
const LANE = 12;
/** How much wider than high the boxes would be, were every row full. */
const ASPECT = 3;
/** How much wider than its boxes a row may get, for the links that pass through it. */
const SPREAD = 1.2;

/**
 * Puts users above what they use, and the boxes without links in rows beneath.
 *
 * @param room what to stay within, as far as that makes no tower
 */
export function arrange(sizes: Map<Box, Size>, skeleton: Skeleton, room: Size): Arrangement {
  const area = sum(
    [...sizes.values()],
    (size) => (size.width + COLUMN_GAP) * (size.height + ROW_GAP),
  );
  const ideal = Math.max(500, Math.sqrt(area * ASPECT));
  const rowWidth = Math.max(ideal / 3, Math.min(ideal, room.width / SPREAD));
  const result = layered(sizes, skeleton, { width: rowWidth, height: room.height });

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

function layered(sizes: Map<Box, Size>, skeleton: Skeleton, room: Size): Arrangement {
  const { order, down, up } = skeleton;
  if (order.length === 0) return { width: 0, height: 0, places: new Map(), routes: [] };
  const rows = rowsOf(sizes, skeleton, room.width);
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  // Each edge spans one row, so the cheapest ranker finds the rows again.
  graph.setGraph({
    nodesep: 0,
    edgesep: 0,
    ranksep: rowGap(sizes, rows, skeleton, room),
    ranker: 'tight-tree',
  });
  const keys = new Map<Slot, string>();
  const addSlot = (width: number, height: number): Slot => {
    const slot = { x: 0, y: 0, width, height };
    keys.set(slot, String(keys.size));
    graph.setNode(keys.get(slot) ?? '', slot);
    return slot;
  };
  const slots = new Map<Box, Slot>();
  const slotOf = (box: Box) => {
    const { width = 0, height = 0 } = sizes.get(box) ?? {};
    return cached(slots, box, () => addSlot(width + COLUMN_GAP, height));
  };
  order.forEach(slotOf);

  // Links to one box share a lane through each row, as branches do a trunk.
  const trunks = new Map<string, Slot>();
  const wayOf = (link: Link, up: boolean) => {
    const [above, below] = up ? [link.to, link.from] : [link.from, link.to];
    const lanes = [];
    for (let row = (rows.get(above) ?? 0) - 1; row > (rows.get(below) ?? 0); row--) {
      lanes.push(cached(trunks, `${row} ${link.to.id}`, () => addSlot(LANE, 0)));
    }
    const weight = Math.ceil(Math.sqrt(link.count));
    return { link, up, above: slotOf(above), lanes, below: slotOf(below), weight };
  };
  const ways = [...down.map((link) => wayOf(link, false)), ...up.map((link) => wayOf(link, true))];
  for (const [upper, lower] of ways.flatMap(legsOf)) {
    graph.setEdge(keys.get(upper) ?? '', keys.get(lower) ?? '', {});
  }
  layout(graph);

  const all = [...keys.keys()];
  straighten(ways, all, squeeze(all, SPREAD * room.width));
  return {
    width: alignLeft(all),
    height: graph.graph().height ?? 0,
    places: new Map(
      [...slots].map(([box, { x, y, width, height }]) => [
        box,
        { x: x - (width - COLUMN_GAP) / 2, y: y - height / 2, width: width - COLUMN_GAP, height },
      ]),
    ),
    routes: routes(ways, all),
  };
}

/** Many links need more height to be told apart, and get it where the window has some to spare. */
function rowGap(sizes: Map<Box, Size>, rows: Map<Box, number>, { down, up }: Skeleton, room: Size) {
  const boxesByRow = [...groupBy(rows.keys(), (box) => rows.get(box)).values()];
  const filled = sum(boxesByRow, (row) =>
    Math.max(...row.map((box) => sizes.get(box)?.height ?? 0)),
  );
  const wanted = ROW_GAP + down.length + up.length;
  const spare = (room.height - filled) / (boxesByRow.length + 1);
  return Math.round(clamp(Math.min(wanted, spare), ROW_GAP, WIDEST_ROW_GAP));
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
