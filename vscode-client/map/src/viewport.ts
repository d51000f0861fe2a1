import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Rectangle } from './layout';

const MARGIN = 16;
const LARGEST_FIT = 1.15;

/** Pans and zooms. Until the user does either, what was last framed stays framed on a resize. */
export class Viewport {
  private readonly behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.02, 3])
    .clickDistance(4);
  private framed: Rectangle[] = [];

  constructor(
    private readonly svg: SVGSVGElement,
    world: SVGGElement,
  ) {
    this.behaviour.on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      if (sourceEvent) this.framed = [];
      world.setAttribute('transform', transform.toString());
    });
    select(svg).call(this.behaviour).on('dblclick.zoom', null);
    new ResizeObserver(() => this.frame(this.framed)).observe(svg);
  }

  /** Shows all of the places, in the middle. */
  frame(places: Rectangle[]): void {
    this.framed = places;
    const { width, height } = this.svg.getBoundingClientRect();
    if (places.length === 0 || Math.min(width, height) <= 2 * MARGIN) return;
    const left = Math.min(...places.map((place) => place.x));
    const top = Math.min(...places.map((place) => place.y));
    const right = Math.max(...places.map((place) => place.x + place.width));
    const bottom = Math.max(...places.map((place) => place.y + place.height));
    const scale = Math.min(
      LARGEST_FIT,
      (width - 2 * MARGIN) / (right - left),
      (height - 2 * MARGIN) / (bottom - top),
    );
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-(left + right) / 2, -(top + bottom) / 2);
    this.behaviour.transform(select(this.svg), transform);
  }

  /** Whether the whole map would still be legible if it were framed. */
  suits(whole: Rectangle): boolean {
    const { width, height } = this.svg.getBoundingClientRect();
    return Math.min(width / whole.width, height / whole.height) >= 0.8;
  }

  /** Moves along with a box that a new layout has moved, so that it seems to stay. */
  follow(before: Rectangle, after: Rectangle): void {
    const transform = zoomTransform(this.svg).translate(before.x - after.x, before.y - after.y);
    this.framed = [];
    this.behaviour.transform(select(this.svg), transform);
  }
}
