import { cached, groupBy, sum } from './collections';
import { clamp } from './geometry';

const STRAIGHTENING_ROUNDS = 8;

/** A box, or the lane that a link takes through a row of boxes, by its middle. */
export interface Slot {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The slots that a link passes, from the top. */
export interface Way {
  above: Slot;
  lanes: Slot[];
  below: Slot;
  up: boolean;
  weight: number;
}

/** The parts of a way from one row to the next. */
export const legsOf = ({ above, lanes, below }: Way): [Slot, Slot][] =>
  [...lanes, below].map((slot, index) => [lanes[index - 1] ?? above, slot]);

/** Moves the slots so that they start at 0, and returns their width. */
export function alignLeft(slots: Slot[]): number {
  const left = slots.reduce((x, slot) => Math.min(x, slot.x - slot.width / 2), Infinity);
  for (const slot of slots) slot.x -= left;
  return slots.reduce((x, slot) => Math.max(x, slot.x + slot.width / 2), 0);
}

/**
 * Narrows a layered drawing, keeping each row's order. Dagre straightens long links at any cost
 * in width. Slots are as wide as they need to be, gaps included. Returns the new width.
 */
export function squeeze(slots: Slot[], wanted: number): number {
  const rows = [...groupBy(slots, (slot) => slot.y).values()];
  const natural = alignLeft(slots);
  const width = Math.max(
    Math.min(wanted, natural),
    ...rows.map((row) => sum(row, (slot) => slot.width)),
  );
  for (const row of rows) {
    for (const slot of row) slot.x = (slot.x * width) / natural;
    separate(row, 0, width);
  }
  return width;
}

/** Moves each slot towards those it is linked with, since squeezing makes long links zigzag. */
export function straighten(ways: Way[], slots: Slot[], width: number): void {
  const neighbours = new Map<Slot, { slot: Slot; weight: number }[]>();
  for (const way of ways) {
    for (const [upper, lower] of legsOf(way)) {
      cached(neighbours, upper, () => []).push({ slot: lower, weight: way.weight });
      cached(neighbours, lower, () => []).push({ slot: upper, weight: way.weight });
    }
  }
  const rows = [...groupBy(slots, (slot) => slot.y)].sort(([a], [b]) => a - b);
  for (let round = 0; round < STRAIGHTENING_ROUNDS; round++) {
    for (const [, row] of rows.reverse()) {
      for (const slot of row) {
        const pulls = neighbours.get(slot);
        if (!pulls) continue;
        slot.x =
          sum(pulls, (pull) => pull.slot.x * pull.weight) / sum(pulls, (pull) => pull.weight);
      }
      // Boxes first, or all those that feed a lane would crowd it out of their middle.
      separate(
        row.filter((slot) => slot.height > 0),
        0,
        width,
      );
      separate(row, 0, width);
    }
  }
}

/** Pushes items apart until none overlap and all lie between the two edges, keeping their order. */
export function separate(items: { x: number; width: number }[], left: number, right: number): void {
  // Items that touch form a run, which lies where its items want to be on average.
  const runs: { start: number; width: number; count: number }[] = [];
  for (const { x, width } of items.sort((a, b) => a.x - b.x)) {
    let run = { start: x - width / 2, width, count: 1 };
    for (let last = runs.at(-1); last && last.start + last.width > run.start; last = runs.at(-1)) {
      runs.pop();
      const count = last.count + run.count;
      const start = (last.start * last.count + (run.start - last.width) * run.count) / count;
      run = { start, width: last.width + run.width, count };
    }
    runs.push(run);
  }
  let [edge, needed, next] = [left, sum(items, (item) => item.width), 0];
  for (const { start, count } of runs) {
    edge = clamp(start, edge, right - needed);
    for (const item of items.slice(next, (next += count))) {
      item.x = edge + item.width / 2;
      edge += item.width;
      needed -= item.width;
    }
  }
}
