import { type Box, isContainer } from './box';
import { byId } from './dom';
import { Drawing, type Emphasis, type Pointing } from './drawing';
import { middleOf, type Rectangle } from './geometry';
import { Keyboard } from './keyboard';
import type { Scene } from './scene';
import { Signposts } from './signposts';
import { Viewport } from './viewport';

/** The drawing and the window on it: decides what of a scene comes into sight. */
export class Stage {
  readonly viewport = new Viewport(() => this.signposts.refresh());
  readonly keyboard = new Keyboard(this.viewport);
  private readonly signposts: Signposts = new Signposts(this.viewport);
  private readonly drawing: Drawing;

  constructor(pointing: Pointing) {
    this.drawing = new Drawing(byId('world', SVGGElement), pointing);
  }

  placeOf(box: Box): Rectangle | undefined {
    return this.drawing.placeOf(box);
  }

  /** Draws the scene and lets `aim` move the window. The keyboard stays, or else goes to `place`. */
  draw(scene: Scene, place: Box, aim: () => void): void {
    const hadFocus = this.keyboard.hasFocus;
    this.drawing.draw(scene);
    aim();
    this.keyboard.renew(this.drawing.stops, place.id, hadFocus);
  }

  /** The signposts count what stands out or, if nothing does, the boxes in the folder. */
  emphasize(emphasis: Emphasis, scene: Scene, folder: Box): void {
    this.drawing.emphasize(emphasis);
    const boxes =
      emphasis.arrows.length > 0 ? [...emphasis.roles.keys()] : scene.boxesWithin(folder);
    this.signposts.watch(
      boxes.flatMap((box) =>
        isContainer(box) && scene.isOpen(box) ? [] : (this.placeOf(box) ?? []),
      ),
    );
  }

  /** Shows the box with as much around it as stays legible. */
  frame(scene: Scene, box: Box): void {
    const place = this.placeOf(box);
    if (!place) return;
    const around = scene.tree.ancestorsOf(box).flatMap((ancestor) => this.placeOf(ancestor) ?? []);
    const legible = around.find((outer) => this.viewport.suits(outer));
    if (!scene.isOpen(box)) {
      this.viewport.frame(legible ?? around.at(-1) ?? place, middleOf(place));
    } else {
      // An outline is read from the left, and a folder's boxes spread from the middle.
      const x = isContainer(box) ? middleOf(place).x : place.x;
      this.viewport.frame(legible ?? place, { x, y: place.y });
    }
  }
}
