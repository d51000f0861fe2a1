import { best } from './collections';
import { button, byId } from './dom';
import { DIRECTIONS, gap, middleOf, type Point, type Rectangle } from './geometry';
import { number } from './numbers';
import type { Viewport } from './viewport';

const SIGNS = [
  ['up', '↑', DIRECTIONS.Up],
  ['down', '↓', DIRECTIONS.Down],
  ['left', '←', DIRECTIONS.Left],
  ['right', '→', DIRECTIONS.Right],
] as const;

/** Buttons at the window's edges that count the boxes beyond them, and lead there. */
export class Signposts {
  private places: Rectangle[] = [];
  private readonly posts = SIGNS.map(([side, sign, direction]) => ({
    sign,
    direction,
    element: button(`action signpost ${side}`, () => this.go(direction)),
  }));

  constructor(private readonly viewport: Viewport) {
    byId('canvas', HTMLElement).after(...this.posts.map(({ element }) => element));
  }

  watch(places: Rectangle[]): void {
    this.places = places;
    this.refresh();
  }

  refresh(): void {
    for (const { sign, direction, element } of this.posts) {
      const { length } = this.beyond(direction);
      element.hidden = length === 0;
      element.textContent = `${sign} ${number(length)} more`;
    }
  }

  private beyond(direction: Point) {
    const { sight } = this.viewport;
    return this.places
      .map((place) => ({
        place,
        distance: gap(sight, { ...middleOf(place), width: 0, height: 0 }, direction),
      }))
      .filter(({ distance }) => distance > 0);
  }

  /** Goes about half a window, so that something familiar stays in sight. */
  private go(direction: Point): void {
    const { width, height } = this.viewport.sight;
    const stride = 0.6 * (direction.x ? width : height);
    const { place } = best(this.beyond(direction), ({ distance }) => -Math.abs(distance - stride));
    this.viewport.bringIntoSight(place);
  }
}
