import { best } from './collections';
import { byId } from './dom';
import type { Stop } from './drawing';
import { DIRECTIONS, gap, middleOf, overlap, type Point } from './geometry';
import type { Viewport } from './viewport';

const PAN_STEP = 80;
const ARROW_KEYS = new Map(Object.entries(DIRECTIONS).map(([name, way]) => [`Arrow${name}`, way]));

/** Makes the drawing a single stop for Tab, within which the arrow keys go from box to box. */
export class Keyboard {
  private readonly canvas = byId('canvas', HTMLElement);
  private stops: Stop[] = [];
  private current?: Stop;

  constructor(private readonly viewport: Viewport) {
    this.canvas.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.press(event)) event.preventDefault();
    });
    this.canvas.addEventListener('focusin', ({ target }) => {
      const stop = this.stopAt(target);
      if (stop) this.makeCurrent(stop);
    });
    // Not on every focus: a click would move its box from under the pointer.
    this.canvas.addEventListener('keyup', ({ key, target }) => {
      const stop = key === 'Tab' && this.stopAt(target);
      if (stop) this.viewport.bringIntoSight(stop.place);
    });
  }

  get hasFocus(): boolean {
    return document.hasFocus() && this.canvas.contains(document.activeElement);
  }

  /** Takes the stops of a new drawing, and stays on the same one if that is still there. */
  renew(stops: Stop[], fallbackKey: string, keepFocus: boolean): void {
    const { sight } = this.viewport;
    const find = (key?: string) => stops.find((stop) => stop.key === key);
    const inSight = stops.filter(({ place }) => overlap(place, sight));
    const topmost = inSight.length > 0 ? best(inSight, ({ place }) => -place.y) : stops[0];
    const stop = (keepFocus ? find(this.current?.key) : undefined) ?? find(fallbackKey) ?? topmost;
    this.stops = stops;
    if (stop) this.makeCurrent(stop);
    if (keepFocus) this.focus();
  }

  focus(): void {
    (this.current?.element ?? this.canvas).focus({ preventScroll: true });
  }

  private press({ key, shiftKey, target }: KeyboardEvent): boolean {
    const stop = this.stopAt(target);
    const direction = ARROW_KEYS.get(key);
    if (direction && stop && !shiftKey) this.step(stop, direction);
    else if (direction) this.viewport.pan(PAN_STEP * direction.x, PAN_STEP * direction.y);
    else if (key === 'Enter' && stop) stop.choose();
    else if (key === ' ' && stop) (stop.toggle ?? stop.choose)();
    else return false;
    return true;
  }

  /** Goes to the next row, or along this one, so that every box can be reached. */
  private step({ place: from }: Stop, direction: Point): void {
    const ahead = this.stops.filter(({ place }) => gap(from, place, direction) > -1);
    if (ahead.length === 0) return;
    const [x, y] = [middleOf(from).x, from.y];
    const next = best(ahead, ({ place }) => {
      const across = Math.max(0, place.x - x, x - place.x - place.width);
      return -(across + 20 * Math.abs(place.y - y));
    });
    this.makeCurrent(next);
    this.focus();
    this.viewport.bringIntoSight(next.place);
  }

  private stopAt(target: EventTarget | null): Stop | undefined {
    return this.stops.find(({ element }) => element === target);
  }

  private makeCurrent(stop: Stop): void {
    this.current?.element?.setAttribute('tabindex', '-1');
    this.current = stop;
    stop.element?.setAttribute('tabindex', '0');
  }
}
