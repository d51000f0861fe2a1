import { type Box, heaviestFirst, isContainer, type Link, linksAmong, linksOf } from './box';
import { cached, sum } from './collections';
import type { Size } from './geometry';
import { arrange, type Arrangement } from './layout';
import type { Vertex } from './network';
import { number } from './numbers';
import { type Outline, type Row, tabulate } from './outline';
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
  count: number;
  contents?: Arrangement;
  rows?: Row[];
}

/** What is open, by box id. It outlives each graph. */
export interface Openness {
  readonly containers: Set<string>;
  readonly outlines: Map<string, Outline>;
}

/** Lays each open box out by itself, so opening one costs only it and the boxes around it. */
export class Scene {
  private readonly skeletons = new Map<Box, Skeleton>();
  private readonly neighbours = new Map<Box, { imports: Link[]; importers: Link[] }>();
  private readonly shapes = new Map<string, Shape>();

  constructor(
    readonly tree: Tree,
    readonly open: Openness,
    private readonly room: () => Size,
    private readonly findSkeleton = (box: Box) => skeletonOf(linksAmong(tree.childrenOf(box))),
  ) {}

  /** Opens the tree as far as its first sight, and no further. */
  static fresh(tree: Tree, room: () => Size): Scene {
    return new Scene(
      tree,
      {
        containers: new Set(tree.firstSight().map((box) => box.id)),
        outlines: new Map(),
      },
      room,
    );
  }

  isOpen(box: Box): boolean {
    return (
      box === this.tree.root || this.open.containers.has(box.id) || this.open.outlines.has(box.id)
    );
  }

  expand(box: Box, outline?: Outline): void {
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

  /** The box's links to and from the boxes in sight, heaviest first. */
  neighboursOf(box: Box): { imports: Link[]; importers: Link[] } {
    const owners = new Map<Vertex, Box | undefined>();
    const ownerOf = (vertex: Vertex) =>
      cached(owners, vertex, () => this.visibleOwner(vertex, box));
    return cached(this.neighbours, box, () => ({
      imports: linksOf(box, 'imports', ownerOf),
      importers: linksOf(box, 'importers', ownerOf),
    }));
  }

  /** The box, and all that are drawn inside it. */
  boxesWithin(box: Box): Box[] {
    const children = this.isOpen(box) ? this.tree.childrenOf(box) : [];
    return [box, ...children.flatMap((child) => this.boxesWithin(child))];
  }

  /** The links inside a box, heaviest first, and how many of them are drawn. */
  linksWithin(box: Box): { links: Link[]; drawn: number } {
    const skeletons = this.boxesWithin(box)
      .filter((each) => isContainer(each) && this.isOpen(each))
      .map((each) => this.skeletonIn(each));
    return {
      links: heaviestFirst(skeletons.flatMap(({ links }) => links)),
      drawn: sum(skeletons, ({ down, up }) => down.length + up.length),
    };
  }

  shapeOf(box: Box): Shape {
    return cached(this.shapes, box.id, () => this.measure(box));
  }

  private skeletonIn(box: Box): Skeleton {
    return cached(this.skeletons, box, () => this.findSkeleton(box));
  }

  private reshape(box: Box): void {
    this.neighbours.clear();
    for (const { id } of [...this.tree.ancestorsOf(box), box]) this.shapes.delete(id);
  }

  private measure(box: Box): Shape {
    const label = shorten(box.label);
    const inside = isContainer(box) ? box.vertices.length : (box.vertices[0]?.file?.symbols ?? 0);
    const count = box.fixed ? 0 : inside;
    const width = widthOf(label) + (count ? HANDLE + widthOf(number(count)) + 14 : 2 * PADDING);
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
    const room = this.room();
    const contents = arrange(
      new Map(children.map((child) => [child, this.shapeOf(child)])),
      this.skeletonIn(box),
      { width: room.width - 2 * PADDING, height: room.height - HEADER - PADDING },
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
