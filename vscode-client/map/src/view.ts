import type { Focus } from './focus';
import type { Filter } from './network';
import type { Openness } from './scene';
import type { Camera } from './viewport';

/** All that Back restores. Boxes are named by their ids, which outlive a graph. */
export interface View {
  filter: Filter;
  open: Openness;
  focus: Focus<string>;
  place: string;
  camera: Camera;
}

/** Views that differ only in panning and zooming are the same step of the trail. */
export const isSameStep = (a: View, b: View): boolean => summaryOf(a) === summaryOf(b);

function summaryOf({ filter, open, focus, place }: View): string {
  const outlines = [...open.outlines].map(([id, { inFull }]) => [id, inFull]);
  return JSON.stringify([filter, [...open.containers], outlines, focus, place]);
}
