import { type Box, fileOf } from './box';
import { byId } from './dom';
import { Drawing, type Pointing } from './drawing';
import { emphasisOf, excerptOf, type Focus } from './focus';
import type { Send } from './host';
import type { FileName, OutlineRow } from './messages';
import { idOf, type Network, shortestPath } from './network';
import { Panel, type PanelActions } from './panel';
import { Scene } from './scene';
import { type Groupings, Tree } from './tree';
import { Viewport } from './viewport';

/** Holds what is open and what has the focus, and keeps both when the graph changes. */
export class Explorer implements Pointing, PanelActions {
  private readonly groupings: Groupings = new Map();
  private readonly drawing = new Drawing(byId('world', SVGGElement), this);
  private readonly viewport = new Viewport();
  private readonly panel = new Panel(byId('panel', HTMLElement), this);
  private focus: Focus = { type: 'overview' };
  private whole: Scene;
  /** Drawn in place of the whole while a path or a cycle has the focus. */
  private excerpt?: Scene;

  constructor(
    private network: Network,
    private readonly send: Send,
  ) {
    this.whole = Scene.fresh(new Tree(network.vertices.values(), this.groupings));
    this.redraw(this.whole.tree.root);
  }

  get searchable(): Box[] {
    return this.whole.tree.foldersAndLeaves;
  }

  private get scene(): Scene {
    return this.excerpt ?? this.whole;
  }

  reset(): void {
    this.whole = Scene.fresh(this.whole.tree);
    this.setFocus({ type: 'overview' });
    this.redraw(this.whole.tree.root);
  }

  update(network: Network): void {
    const { tree, open } = this.whole;
    const before = this.focusedPlace();
    this.network = network;
    // A toggle can put a new root around the old one.
    open.containers.add(tree.root.id);
    this.whole = new Scene(new Tree(network.vertices.values(), this.groupings), open);
    if (tree.root.vertices.length === 0) this.whole = Scene.fresh(this.whole.tree);
    const wasExcerpt = this.excerpt !== undefined;
    this.setFocus(this.renewed(this.focus));
    this.redraw();
    const after = this.focusedPlace();
    if (wasExcerpt || tree.root.id !== this.whole.tree.root.id || this.isLegibleAsWhole())
      this.fit();
    else if (before && after) this.viewport.follow(before, after);
    for (const id of open.outlines.keys()) {
      const file = network.vertices.get(id)?.file;
      if (file && !this.excerpt) this.send({ type: 'outline', file });
    }
  }

  fit(): void {
    this.frame(this.scene.tree.root);
  }

  choose(box: Box, line?: number): void {
    if (this.focus.type === 'pathStart') {
      this.focusOn(path(this.focus.box, box));
      return;
    }
    if (!this.excerpt) this.focusOn({ type: 'box', box });
    const file = fileOf(box);
    if (file) this.send({ type: 'open', file, line });
  }

  goTo(target: Box): void {
    const box = this.current(target);
    if (!box) return;
    if (this.focus.type !== 'pathStart') this.bringIntoSight(box);
    this.choose(box);
  }

  reveal(file: FileName): void {
    const box = this.boxOf(file, this.whole);
    if (box) this.bringIntoSight(box);
  }

  toggle(box: Box): void {
    const file = fileOf(box);
    if (file && !this.scene.isOpen(box)) {
      this.send({ type: 'outline', file });
      return;
    }
    if (this.scene.isOpen(box)) this.scene.collapse(box);
    else this.scene.expand(box);
    if (!file && this.focus.type === 'box') this.setFocus({ type: 'overview' });
    this.redraw(box);
  }

  showOutline(file: FileName, rows: OutlineRow[]): void {
    const box = this.boxOf(file, this.scene);
    if (!box) return;
    const wasOpen = this.scene.isOpen(box);
    this.scene.expand(box, rows);
    this.redraw(wasOpen ? undefined : box);
  }

  focusOn(focus: Focus): void {
    const before = this.scene;
    this.setFocus(focus);
    if (this.scene === before) this.showFocus();
    else this.redraw(this.scene.tree.root);
  }

  private setFocus(focus: Focus): void {
    const vertices = excerptOf(focus);
    this.focus = focus;
    this.excerpt = vertices.length > 0 ? Scene.fresh(new Tree(vertices)) : undefined;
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
    return vertex && this.whole.tree.boxesAround(vertex).find(({ id }) => id === box.id);
  }

  private boxOf(file: FileName, { tree }: Scene): Box | undefined {
    const vertex = this.network.vertices.get(idOf(file));
    return vertex && tree.boxesAround(vertex).find(({ id }) => id === vertex.id);
  }

  private focusedPlace() {
    return 'box' in this.focus ? this.drawing.placeOf(this.focus.box) : undefined;
  }

  private bringIntoSight(box: Box): void {
    this.setFocus({ type: 'box', box });
    this.whole.reveal(box);
    this.redraw(box);
  }

  private redraw(framed?: Box): void {
    this.drawing.draw(this.scene);
    this.showFocus();
    if (framed) this.frame(this.isLegibleAsWhole() ? this.scene.tree.root : framed);
  }

  private isLegibleAsWhole(): boolean {
    return this.viewport.suits(this.scene.shapeOf(this.scene.tree.root));
  }

  private frame(box: Box): void {
    this.viewport.frame(this.drawing.placeOf(box));
  }

  private showFocus(): void {
    this.drawing.emphasize(emphasisOf(this.focus, this.scene));
    this.panel.show(this.focus, this.network, this.scene);
  }
}

function path(from: Box, to: Box): Focus {
  return { type: 'path', from, to, steps: shortestPath(from.vertices, to.vertices) };
}
