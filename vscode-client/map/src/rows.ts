import { groupBy, sum } from './collections';

const HEAD = 7;

/** A box, or the lane that a link takes through a row of boxes, by its middle. */
export interface Slot {
  x: number;
  y: number;
  width: number;
  height: number;
}

/**
 * Narrows a layered drawing, keeping each row's order. Dagre straightens long links at any cost
 * in width. Slots are as wide as they need to be, gaps included. Returns the new width.
 */
export function squeeze(slots: Slot[], wanted: number): number {
  const rows = [...groupBy(slots, (slot) => slot.y).values()];
  const left = slots.reduce((x, slot) => Math.min(x, slot.x - slot.width / 2), Infinity);
  const natural = slots.reduce((x, slot) => Math.max(x, slot.x + slot.width / 2), -Infinity) - left;
  const width = Math.max(
    Math.min(wanted, natural),
    ...rows.map((row) => sum(row, (slot) => slot.width)),
  );
  for (const row of rows) {
    row.sort((a, b) => a.x - b.x);
    let edge = 0;
    for (const slot of row) {
      slot.x = Math.max(((slot.x - left) * width) / natural, edge + slot.width / 2);
      edge = slot.x + slot.width / 2;
    }
    edge = width;
    for (const slot of row.reverse()) {
      slot.x = Math.min(slot.x, edge - slot.width / 2);
      edge = slot.x - slot.width / 2;
    }
  }
  return width;
}

/** The way between two boxes, straight through each row and bending only between rows. */
export function route(
  above: Slot,
  lanes: Slot[],
  below: Slot,
  rowHeights: Map<number, number>,
  up: boolean,
) {
  const half = (slot: Slot) => (rowHeights.get(slot.y) ?? 0) / 2;
  const shift = up ? 8 : 0;
  const start = port(above, lanes[0] ?? below) + shift;
  const end = port(below, lanes.at(-1) ?? above) + shift;

  const points = [
    { x: start, y: above.y + above.height / 2 },
    { x: start, y: above.y + half(above) + (up ? HEAD : 0) },
    ...lanes.flatMap((lane) =>
      [-1, 1].map((side) => ({ x: lane.x, y: lane.y + side * half(lane) })),
    ),
    { x: end, y: below.y - half(below) - (up ? 0 : HEAD) },
    { x: end, y: below.y - below.height / 2 },
  ];
  return up ? points.reverse() : points;
}

/** Links leave a box on the side that they head for, so that their heads do not pile up. */
function port(box: Slot, towards: Slot): number {
  const reach = Math.max(1, box.width / 2 - 22);
  return box.x + reach * Math.tanh((towards.x - box.x) / (reach + 120));
}
