export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = Point & Size;

export const DIRECTIONS = {
  Up: { x: 0, y: -1 },
  Down: { x: 0, y: 1 },
  Left: { x: -1, y: 0 },
  Right: { x: 1, y: 0 },
} satisfies Record<string, Point>;

export const middleOf = ({ x, y, width, height }: Rectangle): Point => ({
  x: x + width / 2,
  y: y + height / 2,
});

export const overlap = (a: Rectangle, b: Rectangle): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** How far `to` lies beyond the edge of `from` in a direction; negative if it starts before that. */
export function gap(from: Rectangle, to: Rectangle, { x, y }: Point): number {
  const [a, b] = [middleOf(from), middleOf(to)];
  const extent = x ? from.width + to.width : from.height + to.height;
  return (b.x - a.x) * x + (b.y - a.y) * y - extent / 2;
}

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));
