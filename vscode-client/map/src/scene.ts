import { type Box, isContainer, linksAmong } from './box';
import { cached } from './collections';
import { arrange, type Arrangement, type Size } from './layout';
import type { OutlineRow } from './messages';
import type { Vertex } from './network';
import { number } from './numbers';
import { type Row, tabulate } from './outline';
import { type Skeleton, skeletonOf } from './skeleton';
import { shorten, widthOf } from './text';
import type { Tree } from './tree';

export const HEADER = 28;
export const PADDING = 12;
export const HANDLE = 22;

/** How a box looks now. An open container has contents, and an open file has rows. */
export interface Shape extends Size {
  label: string;
  /** How many files or symbols opening it shows. */
  count: string;
  contents?: Arrangement;
  rows?: Row[];
}

/** What is open, by box id. It outlives each graph. */
export interface Openness {
  readonly containers: Set<string>;
  readonly outlines: Map<string, OutlineRow[]>;
}

/** Lays each open box out by itself, so opening one costs only it and the boxes around it. */
export class Scene {
  private readonly skeletons = new Map<Box, Skeleton>();
  private readonly shapes = new Map<string, Shape>();

  constructor(
    readonly tree: Tree,
    readonly open: Openness,
  ) {}

  /** Opens the tree as far as its first sight, and no further. */
  static fresh(tree: Tree): Scene {
    return new Scene(tree, {
      containers: new Set(tree.firstSight().map((box) => box.id)),
      outlines: new Map(),
    });
  }

  isOpen(box: Box): boolean {
    return (
      box === this.tree.root || this.open.containers.has(box.id) || this.open.outlines.has(box.id)
    );
  }

  expand(box: Box, outline?: OutlineRow[]): void {
    if (outline) this.open.outlines.set(box.id, outline);
    else this.open.containers.add(box.id);
    this.reshape(box);
  }

  collapse(box: Box): void {
    this.open.outlines.delete(box.id);
    this.open.containers.delete(box.id);
    this.reshape(box);
  }

  reveal(box: Box): void {
    for (const ancestor of this.tree.ancestorsOf(box))
      if (!this.isOpen(ancestor)) this.expand(ancestor);
  }

  /** The innermost box in sight that holds the vertex, not looking inside `whole`. */
  visibleOwner(vertex: Vertex, whole?: Box): Box | undefined {
    let box: Box | undefined = this.tree.root;
    while (box && box !== whole && isContainer(box) && this.isOpen(box)) {
      box = this.tree.childHolding(box, vertex);
    }
    return box;
  }

  shapeOf(box: Box): Shape {
    return cached(this.shapes, box.id, () => this.measure(box));
  }

  private reshape(box: Box): void {
    for (const { id } of [...this.tree.ancestorsOf(box), box]) this.shapes.delete(id);
  }

  private measure(box: Box): Shape {
    const label = shorten(box.label);
    const inside = isContainer(box) ? box.vertices.length : (box.vertices[0]?.file?.symbols ?? 0);
    const count = inside > 0 ? number(inside) : '';
    const width = widthOf(label) + (count ? HANDLE + widthOf(count) + 14 : 2 * PADDING);
    const outline = this.open.outlines.get(box.id);
    if (outline) {
      const table = tabulate(outline, PADDING);
      return {
        label,
        count,
        rows: table.rows,
        width: Math.max(width, table.width),
        height: HEADER + table.height,
      };
    }
    if (!this.isOpen(box)) return { label, count, width, height: HEADER };

    const children = this.tree.childrenOf(box);
    const contents = arrange(
      new Map(children.map((child) => [child, this.shapeOf(child)])),
      cached(this.skeletons, box, () => skeletonOf(linksAmong(children))),
    );
    return {
      label,
      count,
      contents,
      width: Math.max(width, contents.width + 2 * PADDING),
      height: HEADER + contents.height + PADDING,
    };
  }
}
