import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { byId } from './dom';
import { clamp, middleOf, type Point, type Rectangle, type Size } from './geometry';

type ZoomEvent = D3ZoomEvent<HTMLElement, unknown>;

/** The point of the map in the middle of the window, and the scale. */
export interface Camera extends Point {
  scale: number;
}

const MARGIN = 12;
const SMALLEST = 0.02;
/** Only the user zooms out further. Names are 11 px high here. */
const LEGIBLE = 11 / 13;
const LARGEST_FIT = 1.15;
const ZOOM_STEP = 1.25;

/** Pans and zooms. Until the user does either, what was last framed stays framed on a resize. */
export class Viewport {
  private readonly behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent([SMALLEST, 3])
    .clickDistance(4);
  private readonly canvas = byId('canvas', HTMLElement);
  /** Kept, because asking for it after each drawing would force a layout. */
  private size: Size = this.canvas.getBoundingClientRect();
  private framed?: { place: Rectangle; anchor: Point; smallest: number };

  constructor(settled: () => void) {
    const sheet = byId('sheet', SVGSVGElement);
    const world = byId('world', SVGGElement);
    let drawn = zoomIdentity;
    this.behaviour.extent(() => [
      [0, 0],
      [this.size.width, this.size.height],
    ]);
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
      settled();
    });
    select(this.canvas).call(this.behaviour).on('dblclick.zoom', null);
    new ResizeObserver(() => {
      this.size = this.canvas.getBoundingClientRect();
      this.reframe();
      settled();
    }).observe(this.canvas);
  }

  /** The largest drawing that is legible without panning. */
  get room(): Size {
    const { width, height } = this.size;
    return { width: (width - 2 * MARGIN) / LEGIBLE, height: (height - 2 * MARGIN) / LEGIBLE };
  }

  /** The part of the map that is in the window. */
  get sight(): Rectangle {
    const { x, y, k } = zoomTransform(this.canvas);
    return { x: -x / k, y: -y / k, width: this.size.width / k, height: this.size.height / k };
  }

  get camera(): Camera {
    return { ...middleOf(this.sight), scale: zoomTransform(this.canvas).k };
  }

  moveTo(camera: Camera): void {
    this.framed = undefined;
    this.aim(camera);
  }

  /** Shows the place or, if its text would be too small, the part of it around the anchor. */
  frame(place: Rectangle, anchor: Point): void {
    this.framed = { place, anchor, smallest: LEGIBLE };
    this.reframe();
  }

  /** Shows all of the place, however small that makes it. */
  fit(place: Rectangle): void {
    this.framed = { place, anchor: place, smallest: SMALLEST };
    this.reframe();
  }

  /** Says what should stay in sight if the window shrinks. */
  anchorAt(place: Rectangle): void {
    if (this.framed) this.framed.anchor = middleOf(place);
  }

  /** Whether a drawing is legible when all of it is in the window. */
  suits(whole: Size): boolean {
    return this.scaleFor(whole) >= LEGIBLE;
  }

  /** Pans no further than is needed to show the place. */
  bringIntoSight(place: Rectangle): void {
    const { sight, camera } = this;
    const margin = (3 * MARGIN) / camera.scale;
    const near = (at: number, start: number, length: number, seen: number) =>
      Math.min(start - margin + seen / 2, Math.max(at, start + length + margin - seen / 2));
    const x = near(camera.x, place.x, place.width, sight.width);
    const y = near(camera.y, place.y, place.height, sight.height);
    if (x !== camera.x || y !== camera.y) this.moveTo({ ...camera, x, y });
  }

  /** Takes a distance in pixels of the window. */
  pan(right: number, down: number): void {
    const { x, y, scale } = this.camera;
    this.moveTo({ x: x + right / scale, y: y + down / scale, scale });
  }

  zoom(steps: number): void {
    this.framed = undefined;
    this.behaviour.scaleBy(select(this.canvas), ZOOM_STEP ** steps);
  }

  /** Moves along with a box that a new layout has moved, so that it seems to stay. */
  follow(before: Point, after: Point): void {
    const { x, y, scale } = this.camera;
    this.moveTo({ x: x + after.x - before.x, y: y + after.y - before.y, scale });
  }

  private scaleFor({ width, height }: Size): number {
    return Math.min(
      (this.size.width - 2 * MARGIN) / width,
      (this.size.height - 2 * MARGIN) / height,
    );
  }

  private reframe(): void {
    if (!this.framed || Math.min(this.size.width, this.size.height) <= 2 * MARGIN) return;
    const { place, anchor, smallest } = this.framed;
    const scale = clamp(this.scaleFor(place), smallest, LARGEST_FIT);
    const middle = (at: number, start: number, length: number, window: number) => {
      const half = Math.min(length, (window - 2 * MARGIN) / scale) / 2;
      return clamp(at, start + half, start + length - half);
    };
    this.aim({
      x: middle(anchor.x, place.x, place.width, this.size.width),
      y: middle(anchor.y, place.y, place.height, this.size.height),
      scale,
    });
  }

  private aim({ x, y, scale }: Camera): void {
    const { width, height } = this.size;
    const transform = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-x, -y);
    this.behaviour.transform(select(this.canvas), transform);
  }
}
