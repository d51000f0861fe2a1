import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { byId } from './dom';
import type { Rectangle, Size } from './layout';

type ZoomEvent = D3ZoomEvent<HTMLElement, unknown>;

const MARGIN = 16;
const LARGEST_FIT = 1.15;

/** Pans and zooms. Until the user does either, what was last framed stays framed on a resize. */
export class Viewport {
  private readonly behaviour = zoom<HTMLElement, unknown>().scaleExtent([0.02, 3]).clickDistance(4);
  private readonly canvas = byId('canvas', HTMLElement);
  private framed?: Rectangle;

  constructor() {
    const sheet = byId('sheet', SVGSVGElement);
    const world = byId('world', SVGGElement);
    let drawn = zoomIdentity;
    // Scaling SVG lays all its text out again, so a gesture only moves the picture until it ends.
    this.behaviour.on('zoom', ({ transform: { x, y, k }, sourceEvent }: ZoomEvent) => {
      if (!sourceEvent) return;
      this.framed = undefined;
      const scale = k / drawn.k;
      sheet.classList.add('moving');
      sheet.style.transform = `translate(${x - scale * drawn.x}px, ${y - scale * drawn.y}px) scale(${scale})`;
    });
    this.behaviour.on('end', ({ transform }: ZoomEvent) => {
      drawn = transform;
      sheet.classList.remove('moving');
      sheet.style.transform = '';
      world.setAttribute('transform', transform.toString());
    });
    select(this.canvas).call(this.behaviour).on('dblclick.zoom', null);
    new ResizeObserver(() => this.frame(this.framed)).observe(this.canvas);
  }

  frame(place?: Rectangle): void {
    this.framed = place;
    const { width, height } = this.canvas.getBoundingClientRect();
    if (!place || Math.min(width, height) <= 2 * MARGIN) return;
    const scale = Math.min(
      LARGEST_FIT,
      (width - 2 * MARGIN) / place.width,
      (height - 2 * MARGIN) / place.height,
    );
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-place.x - place.width / 2, -place.y - place.height / 2);
    this.behaviour.transform(select(this.canvas), transform);
  }

  /** Whether the whole map would still be legible if it were framed. */
  suits(whole: Size): boolean {
    const { width, height } = this.canvas.getBoundingClientRect();
    return Math.min(width / whole.width, height / whole.height) >= 0.8;
  }

  /** Moves along with a box that a new layout has moved, so that it seems to stay. */
  follow(before: Rectangle, after: Rectangle): void {
    const transform = zoomTransform(this.canvas).translate(before.x - after.x, before.y - after.y);
    this.framed = undefined;
    this.behaviour.transform(select(this.canvas), transform);
  }
}
