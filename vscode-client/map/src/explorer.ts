import { type Box, fileOf, leafBox } from './box';
import { byId } from './dom';
import { Drawing, type Pointing } from './drawing';
import { emphasisOf, type Focus } from './focus';
import type { Send } from './host';
import type { FileName, OutlineRow } from './messages';
import { idOf, type Network, shortestPath, type Vertex } from './network';
import { Panel, type PanelActions } from './panel';
import { type Openness, Scene } from './scene';
import { type Groupings, Tree } from './tree';
import { Viewport } from './viewport';

/** A longer cycle is marked on the folders that hold it, which stay closed. */
const LARGEST_OPENED_CYCLE = 24;

/** Holds what is open and what has the focus, and keeps both when the graph changes. */
export class Explorer implements Pointing, PanelActions {
  private readonly open: Openness = { containers: new Set(), outlines: new Map() };
  private readonly groupings: Groupings = new Map();
  private readonly drawing = new Drawing(byId('world', SVGGElement), this);
  private readonly viewport = new Viewport(
    byId('canvas', SVGSVGElement),
    byId('world', SVGGElement),
  );
  private readonly panel = new Panel(byId('panel', HTMLElement), this);
  private focus: Focus = { type: 'overview' };
  private scene: Scene;

  constructor(
    private network: Network,
    private readonly send: Send,
  ) {
    this.scene = new Scene(new Tree(network, this.groupings), this.open);
    this.reset();
  }

  get searchable(): Box[] {
    return this.scene.tree.foldersAndLeaves;
  }

  /** Goes back to the first sight. */
  reset(): void {
    const { tree } = this.scene;
    this.open.containers.clear();
    this.open.outlines.clear();
    for (const box of tree.firstSight()) this.open.containers.add(box.id);
    this.scene = new Scene(tree, this.open);
    this.focus = { type: 'overview' };
    this.redraw([tree.root]);
  }

  update(network: Network): void {
    const before = this.scene.tree.root;
    const anchor = this.focusedPlace();
    this.network = network;
    this.scene = new Scene(new Tree(network, this.groupings), this.open);
    if (before.vertices.length === 0) {
      this.reset();
      return;
    }
    // A toggle can put a new root around the old one.
    this.open.containers.add(before.id);
    this.focus = this.renewed(this.focus);
    this.redraw([]);
    const moved = this.focusedPlace();
    const whole = this.drawing.placeOf(this.scene.tree.root);
    if (whole && this.viewport.suits(whole)) this.fit();
    else if (anchor && moved) this.viewport.follow(anchor, moved);
    for (const id of this.open.outlines.keys()) {
      const file = network.vertices.get(id)?.file;
      if (file) this.send({ type: 'outline', file });
    }
  }

  fit(): void {
    this.frame([this.scene.tree.root]);
  }

  choose(box: Box, line?: number): void {
    if (this.focus.type === 'pathStart') {
      this.focusOn(path(this.focus.box, box));
      return;
    }
    this.focusOn({ type: 'box', box });
    const file = fileOf(box);
    if (file) this.send({ type: 'open', file, line });
  }

  goTo(target: Box): void {
    const box = this.current(target);
    if (!box) return;
    if (this.focus.type !== 'pathStart') this.bringIntoSight([box]);
    this.choose(box);
  }

  reveal(file: FileName): void {
    const [box] = this.leaves([this.network.vertices.get(idOf(file))]);
    if (!box) return;
    this.focus = { type: 'box', box };
    this.bringIntoSight([box]);
  }

  toggle(box: Box): void {
    const file = fileOf(box);
    if (file && !this.scene.isOpen(box)) {
      this.send({ type: 'outline', file });
      return;
    }
    if (this.scene.isOpen(box)) this.scene.collapse(box);
    else this.scene.expand(box);
    if (!file && this.focus.type === 'box') this.focus = { type: 'overview' };
    this.redraw([box]);
  }

  showOutline(file: FileName, rows: OutlineRow[]): void {
    const [box] = this.leaves([this.network.vertices.get(idOf(file))]);
    if (!box) return;
    const wasOpen = this.scene.isOpen(box);
    this.scene.expand(box, rows);
    this.redraw(wasOpen ? [] : [box]);
  }

  focusOn(focus: Focus): void {
    this.focus = focus;
    if (focus.type === 'path') this.bringIntoSight(this.leaves(focus.steps));
    else if (focus.type !== 'cycle') this.showFocus();
    else if (focus.members.length <= LARGEST_OPENED_CYCLE)
      this.bringIntoSight(this.leaves(focus.members));
    else this.redraw([...emphasisOf(focus, this.scene).roles.keys()]);
  }

  private renewed(focus: Focus): Focus {
    if (focus.type === 'box' || focus.type === 'pathStart') {
      const box = this.current(focus.box);
      if (box) return { ...focus, box };
    } else if (focus.type === 'path') {
      const [from, to] = [this.current(focus.from), this.current(focus.to)];
      if (from && to) return path(from, to);
    } else if (focus.type === 'cycle') {
      const [members] = focus.members
        .flatMap(({ id }) => [this.network.vertices.get(id)?.cycle])
        .filter(Boolean);
      if (members) return { ...focus, members };
    }
    return { type: 'overview' };
  }

  /** The tree's own box for one that was made elsewhere, or for an earlier graph. */
  private current(box: Box): Box | undefined {
    const vertex = box.vertices.map(({ id }) => this.network.vertices.get(id)).find(Boolean);
    return vertex && this.scene.tree.boxesAround(vertex).find(({ id }) => id === box.id);
  }

  private leaves(vertices: (Vertex | undefined)[]): Box[] {
    return vertices.flatMap((vertex) => (vertex && this.current(leafBox(vertex))) ?? []);
  }

  private focusedPlace() {
    return 'box' in this.focus ? this.drawing.placeOf(this.focus.box) : undefined;
  }

  private bringIntoSight(boxes: Box[]): void {
    for (const box of boxes) this.scene.reveal(box);
    this.redraw(boxes);
  }

  private redraw(framed: Box[]): void {
    this.drawing.draw(this.scene);
    this.showFocus();
    if (framed.length > 0) this.frame(framed);
  }

  private frame(boxes: Box[]): void {
    const whole = this.drawing.placeOf(this.scene.tree.root);
    const places = boxes.flatMap((box) => this.drawing.placeOf(box) ?? []);
    this.viewport.frame(whole && this.viewport.suits(whole) ? [whole] : places);
  }

  private showFocus(): void {
    this.drawing.emphasize(emphasisOf(this.focus, this.scene));
    this.panel.show(this.focus, this.network, this.scene);
  }
}

function path(from: Box, to: Box): Focus {
  return { type: 'path', from, to, steps: shortestPath(from.vertices, to.vertices) };
}
