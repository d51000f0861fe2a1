import type { Selection } from 'd3-selection';
import { curveBasis, curveBumpY, line } from 'd3-shape';
import { middleOf, overlap, type Point, type Rectangle } from './geometry';
import { HEAD } from './routes';
import { widthOf } from './text';

export type Layer = Selection<SVGGElement, unknown, null, undefined>;

const THICKEST = 5;
/** Among arrows that are all light, none is drawn at full thickness. */
const HEAVY = 40;
const CAPTION_HEIGHT = 14;

const curve = line<Point>()
  .x((point) => point.x)
  .y((point) => point.y);

/** From 0 for a single import to 1 for the heaviest arrow of its folder. */
export const weightOf = (count: number, heaviest: number): number =>
  Math.sqrt((count - 1) / Math.max(heaviest, HEAVY));

/** The way must end straight up or down. Returns the arrow's group. */
export function drawArrow(layer: Layer, way: Point[], weight: number): Layer {
  const arrow = layer.append('g');
  const [start, second] = way;
  const [before, tip] = way.slice(-2);
  if (!start || !second || !before || !tip) return arrow;
  const turnsBack = (second.y - start.y) * (tip.y - before.y) < 0;
  curve.curve(turnsBack ? curveBasis : curveBumpY);
  const thickness = 1 + (THICKEST - 1) * weight;
  const base = tip.y - Math.sign(tip.y - before.y) * HEAD;
  const wing = 2.8 + 0.75 * thickness;
  arrow
    .append('path')
    .attr('class', 'shaft')
    .attr('stroke-width', thickness)
    .attr('d', curve([...way.slice(0, -1), { x: tip.x, y: base }]));
  arrow.append('path').attr('d', `M${tip.x},${tip.y}L${tip.x - wing},${base}h${2 * wing}z`);
  return arrow;
}

/** A way between any two boxes, which may cross others. The two directions never coincide. */
export function swing(from: Rectangle, to: Rectangle): Point[] {
  const down = to.y >= from.y + from.height;
  const up = from.y >= to.y + to.height;
  const side = down || (!up && from.x < to.x) ? -5 : 5;
  const start = { x: from.x + from.width / 2 + side, y: up ? from.y : from.y + from.height };
  const end = { x: to.x + to.width / 2 + side, y: down ? to.y : to.y + to.height };
  const approach = { x: end.x, y: end.y + (down ? -HEAD : HEAD) };
  if (down || up) return [start, approach, end];
  const dip = Math.max(start.y, end.y) + 28 + side;
  return [start, { x: start.x, y: dip }, { x: end.x, y: dip }, approach, end];
}

/** Writes on arrows, each time where no earlier caption is. */
export class Captions {
  private readonly taken: Rectangle[] = [];

  constructor(private readonly layer: Layer) {}

  /** Writes on the way's first bend, where no box is and no other way has joined it yet. */
  write(text: string, [, start, end]: Point[]): void {
    if (!start || !end) return;
    const width = widthOf(text) + 2;
    const place = [0.5, 0.25, 0.75]
      .map((share) => along(start, end, share))
      .map(({ x, y }) => ({
        x: x - width / 2,
        y: y - CAPTION_HEIGHT / 2,
        width,
        height: CAPTION_HEIGHT,
      }))
      .find((candidate) => !this.taken.some((other) => overlap(other, candidate)));
    if (!place) return;
    this.taken.push(place);
    const caption = this.layer.append('g').attr('class', 'caption');
    const plate = caption.append('rect');
    for (const [name, value] of Object.entries(place)) plate.attr(name, value);
    const { x, y } = middleOf(place);
    caption.append('text').attr('x', x).attr('y', y).text(text);
  }
}

/** A point on the cubic curve that `curveBumpY` draws. */
function along(start: Point, end: Point, t: number): Point {
  return {
    x: start.x + (end.x - start.x) * t * t * (3 - 2 * t),
    y: start.y + (end.y - start.y) * t * (1.5 - 1.5 * t + t * t),
  };
}
