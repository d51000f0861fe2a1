import { type Box, fileOf, isContainer, leafBox, type Link } from './box';
import type { Pointing } from './drawing';
import { excerptOf } from './excerpt';
import { emphasisOf, type Focus, OVERVIEW, translate } from './focus';
import { inEditor, type Send } from './host';
import type { FileName, Graph, OutlineRow } from './messages';
import { type Filter, idOf, Network, type Vertex } from './network';
import type { PanelActions } from './panel/context';
import { showPanel } from './panel/panel';
import { Scene } from './scene';
import type { Searchable } from './search';
import { Stage } from './stage';
import { Toolbar, type ToolbarActions } from './toolbar';
import { browserTrail, privateTrail } from './trail';
import { type Groupings, Tree } from './tree';
import { isSameStep, type View } from './view';

/** Holds what is open and what has the focus, and keeps both when the graph changes. */
export class Explorer implements Pointing, PanelActions, ToolbarActions, Searchable {
  readonly stage = new Stage(this);
  private readonly toolbar = new Toolbar(this);
  private readonly trail = (inEditor ? privateTrail : browserTrail)((view) => this.restore(view));
  private readonly groupings: Groupings = new Map();
  private readonly room = () => this.stage.viewport.room;
  /** The files that open once their outlines arrive. */
  private readonly opening = new Set<string>();
  private network: Network;
  private whole: Scene;
  /** Drawn in place of the whole while a path or a cycle has the focus. */
  private excerpt?: Scene;
  private focus: Focus = OVERVIEW;
  /** Where the breadcrumb ends: the box last chosen or opened. */
  private place: Box;

  constructor(
    graph: Graph,
    private readonly send: Send,
  ) {
    this.network = new Network(graph, { tests: hasOnlyTests(graph), external: false });
    this.whole = Scene.fresh(new Tree(this.network.shown, this.groupings), this.room);
    this.place = this.whole.tree.root;
    this.redraw(this.place);
    this.toolbar.showBack(this.trail.canGoBack);
  }

  get tree(): Tree {
    return this.whole.tree;
  }

  get hidden(): Vertex[] {
    return this.network.hidden;
  }

  update(graph: Graph): void {
    const { tests, external } = this.network.filter;
    this.replaceNetwork(new Network(graph, { tests: tests || hasOnlyTests(graph), external }));
    this.renewOutlines();
  }

  setFilter(change: Partial<Filter>): void {
    this.navigate(() => this.applyFilter(change));
  }

  back(): void {
    this.trail.back();
  }

  reset(): void {
    this.navigate(() => {
      this.whole = Scene.fresh(this.tree, this.room);
      this.setFocus(OVERVIEW, this.tree.root);
      this.redraw(this.place);
    });
  }

  fit(): void {
    const whole = this.stage.placeOf(this.scene.tree.root);
    if (whole) this.stage.viewport.fit(whole);
  }

  choose(box: Box, line?: number): void {
    const [vertex] = box.vertices;
    if (box.fixed && vertex) {
      this.visit(vertex, box.fixed.line);
      return;
    }
    const { focus } = this;
    this.focusOn(
      focus.type === 'pathStart'
        ? { type: 'path', from: focus.box, to: box }
        : { type: 'box', box },
    );
    const file = fileOf(box);
    if (file && focus.type !== 'pathStart') this.send({ type: 'open', file, line });
  }

  chooseLink({ from, to }: Link): void {
    if (from.fixed) this.choose(from);
    else this.focusOn({ type: 'link', from, to });
  }

  /** Opens a file in the editor and leaves the map as it is. Without an editor, goes to its box. */
  visit(vertex: Vertex, line?: number): void {
    if (inEditor && vertex.file) this.send({ type: 'open', file: vertex.file, line });
    else this.goTo(leafBox(vertex));
  }

  goTo(box: Box): void {
    if (this.focus.type === 'pathStart') {
      this.choose(box);
      return;
    }
    this.bringIntoSight(box);
    const file = fileOf(box);
    if (file) this.send({ type: 'open', file });
  }

  reveal(file: FileName): void {
    const hidden = this.hidden.find(({ id }) => id === idOf(file));
    const box = hidden ? leafBox(hidden) : this.tree.find(idOf(file));
    if (box) this.bringIntoSight(box);
  }

  /** Closes what was opened on the way down from the box. */
  goUpTo(box: Box): void {
    this.navigate(() => {
      const chain = this.chain();
      const kept = this.tree.firstSight();
      for (const below of chain.slice(chain.indexOf(box) + 1)) {
        if (!kept.includes(below)) this.whole.collapse(below);
      }
      this.setFocus(this.isOpenFolder(box) ? OVERVIEW : { type: 'box', box }, box);
      this.redraw(box);
    });
  }

  toggle(box: Box): void {
    const file = fileOf(box);
    if (this.whole.isOpen(box)) this.reshape(box, () => this.whole.collapse(box));
    else if (!file) this.reshape(box, () => this.whole.expand(box));
    else {
      this.opening.add(box.id);
      this.send({ type: 'outline', file });
    }
  }

  showOutline(file: FileName, rows: OutlineRow[]): void {
    const box = this.tree.find(idOf(file));
    if (!box) return;
    const known = this.whole.open.outlines.get(box.id);
    if (known) {
      this.whole.expand(box, { ...known, rows });
      this.redraw();
    } else if (this.opening.delete(box.id)) {
      this.reshape(box, () => this.whole.expand(box, { rows, inFull: false }));
    }
  }

  showAllSymbols(box: Box): void {
    const known = this.whole.open.outlines.get(box.id);
    if (known) this.reshape(box, () => this.whole.expand(box, { ...known, inFull: true }));
  }

  focusOn(focus: Focus): void {
    this.navigate(() => {
      const before = this.scene;
      this.setFocus(focus, focus.type === 'box' ? focus.box : this.folder());
      if (this.scene !== before) this.redraw(this.excerpt?.tree.root ?? this.place);
      else this.showFocus();
      const chosen = focus.type === 'box' && this.stage.placeOf(focus.box);
      if (chosen) this.stage.viewport.anchorAt(chosen);
    });
  }

  private get scene(): Scene {
    return this.excerpt ?? this.whole;
  }

  private chain(): Box[] {
    return [...this.tree.ancestorsOf(this.place), this.place];
  }

  private isOpenFolder(box: Box): boolean {
    return isContainer(box) && this.whole.isOpen(box);
  }

  /** The open folder or group that the user is in. */
  private folder(): Box {
    return this.chain().findLast((box) => this.isOpenFolder(box)) ?? this.tree.root;
  }

  private view(): View {
    return {
      filter: this.network.filter,
      open: structuredClone(this.whole.open),
      focus: translate(this.focus, ({ id }) => id),
      place: this.place.id,
      camera: this.stage.viewport.camera,
    };
  }

  /** Makes a change that Back can undo, unless it changes nothing. */
  private navigate(change: () => void): void {
    const left = this.view();
    change();
    const reached = this.view();
    if (!isSameStep(left, reached)) this.trail.push(left, reached);
    this.toolbar.showBack(this.trail.canGoBack);
  }

  private restore(view: View): void {
    const { graph, filter } = this.network;
    if (filter.tests === view.filter.tests && filter.external === view.filter.external) {
      this.adopt(this.tree, view);
    } else {
      this.network = new Network(graph, view.filter);
      this.adopt(new Tree(this.network.shown, this.groupings), view);
    }
    this.redraw(() => this.stage.viewport.moveTo(view.camera));
    if (inEditor) this.renewOutlines();
    this.toolbar.showBack(this.trail.canGoBack);
  }

  private renewOutlines(): void {
    for (const id of this.whole.open.outlines.keys()) {
      const box = this.tree.find(id);
      const file = box && fileOf(box);
      if (file) this.send({ type: 'outline', file });
    }
  }

  private adopt(tree: Tree, { open, focus, place }: View): void {
    this.whole = new Scene(tree, structuredClone(open), this.room);
    this.setFocus(
      translate(focus, (id) => tree.find(id)),
      tree.find(place) ?? tree.root,
    );
    // A box may have moved into another group.
    this.whole.reveal(this.place);
  }

  private applyFilter(change: Partial<Filter>): void {
    this.replaceNetwork(new Network(this.network.graph, { ...this.network.filter, ...change }));
  }

  private replaceNetwork(network: Network): void {
    const view = this.view();
    const { root } = this.tree;
    const before = this.stage.placeOf(this.place);
    const wasExcerpt = this.excerpt !== undefined;
    const tree = new Tree(network.shown, this.groupings);
    // Tests or packages can put a new root around the old one.
    view.open.containers.add(root.id);
    if (root.vertices.length === 0) view.open = Scene.fresh(tree, this.room).open;
    if (view.place === root.id) view.place = tree.root.id;
    this.network = network;
    this.adopt(tree, view);
    this.redraw(() => {
      const after = this.stage.placeOf(this.place);
      const isFamiliar =
        !wasExcerpt && !this.excerpt && view.place === this.place.id && root.id === tree.root.id;
      const fits = this.stage.viewport.suits(this.whole.shapeOf(tree.root));
      if (before && after && isFamiliar && !fits) this.stage.viewport.follow(before, after);
      else this.stage.frame(this.scene, this.excerpt?.tree.root ?? this.place);
    });
  }

  private reshape(box: Box, change: () => void): void {
    this.navigate(() => {
      change();
      if (this.focus.type === 'box' && !isContainer(box)) {
        this.setFocus({ type: 'box', box }, box);
      } else {
        this.setFocus(this.focus.type === 'pathStart' ? this.focus : OVERVIEW, box);
        this.place = this.whole.isOpen(box) ? box : this.folder();
      }
      this.redraw(box);
    });
  }

  private bringIntoSight(target: Box): void {
    this.navigate(() => {
      if (target.vertices[0]?.hidden) this.applyFilter({ tests: true });
      const box = this.tree.find(target.id);
      if (!box) return;
      this.setFocus({ type: 'box', box }, box);
      this.whole.reveal(box);
      this.redraw(box);
    });
  }

  private setFocus(focus: Focus, place: Box): void {
    this.excerpt = excerptOf(focus, this.room);
    this.focus = focus.type === 'cycle' && !focus.box.vertices[0]?.cycle ? OVERVIEW : focus;
    this.place = place;
    if (this.focus.type === 'cycle' && !this.excerpt) this.send({ type: 'cycleDetails' });
  }

  /** @param aim a box to frame, or another way to move the window */
  private redraw(aim?: Box | (() => void)): void {
    this.stage.draw(this.scene, this.place, () => {
      if (typeof aim === 'function') aim();
      else if (aim) this.stage.frame(this.scene, aim);
    });
    this.showFocus();
  }

  private showFocus(): void {
    const { focus, scene, network, tree } = this;
    const folder = this.folder();
    const [only, ...others] = network.graph.roots;
    const rootName = tree.root.path || (only && others.length === 0 ? only.name : 'Workspace');
    this.stage.emphasize(emphasisOf(focus, scene), scene, this.excerpt?.tree.root ?? folder);
    showPanel(focus, { network, scene: this.whole, folder, rootName, actions: this });
    this.toolbar.showCrumbs(this.chain(), rootName);
    this.toolbar.showFilter(network.filter);
  }
}

const hasOnlyTests = ({ files }: Graph) => files.length > 0 && files.every((file) => file.test);
