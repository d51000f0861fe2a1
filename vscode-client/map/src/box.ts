import { isCyclic, type Vertex } from './network';

/** What the map draws: a file or package, a folder, or a group within a crowded folder. */
export interface Box {
  /** The same from one graph to the next. */
  readonly id: string;
  readonly kind: 'folder' | 'group' | 'file' | 'package';
  readonly label: string;
  readonly path: string;
  readonly vertices: Vertex[];
  /** Set in a path or a cycle, where boxes neither open nor close. The line is an import's. */
  readonly fixed?: { line?: number };
}

/** All the imports from one box to another. */
export interface Link {
  readonly from: Box;
  readonly to: Box;
  count: number;
  /** How many of them take effect at load time. */
  loading: number;
  cyclic: boolean;
  /** What it is in a path or a cycle that is drawn by itself. */
  mark?: 'step' | 'cut';
}

export const heaviestFirst = (links: Link[]): Link[] =>
  [...links].sort((a, b) => b.count - a.count);

export const isContainer = (box: Box): boolean => box.kind === 'folder' || box.kind === 'group';

export const fileOf = (box: Box): Vertex['file'] =>
  box.kind === 'file' ? box.vertices[0]?.file : undefined;

export function leafBox(vertex: Vertex): Box {
  const label = vertex.name;
  return vertex.file
    ? { id: vertex.id, kind: 'file', label, path: vertex.segments.join('/'), vertices: [vertex] }
    : { id: vertex.id, kind: 'package', label, path: label, vertices: [vertex] };
}

export function ownersOf(boxes: Box[]): Map<Vertex, Box> {
  const owners = new Map<Vertex, Box>();
  for (const box of boxes) for (const vertex of box.vertices) owners.set(vertex, box);
  return owners;
}

export function linksAmong(boxes: Box[]): Link[] {
  const owners = ownersOf(boxes);
  return boxes.flatMap((box) => linksOf(box, 'imports', (vertex) => owners.get(vertex)));
}

/** The box's imports or importers, summed up by the box that holds their other end. */
export function linksOf(
  box: Box,
  direction: 'imports' | 'importers',
  ownerOf: (vertex: Vertex) => Box | undefined,
): Link[] {
  const outgoing = direction === 'imports';
  const links = new Map<Box, Link>();
  for (const vertex of box.vertices) {
    for (const edge of vertex[direction]) {
      const other = ownerOf(outgoing ? edge.to : edge.from);
      if (!other || other === box) continue;
      let link = links.get(other);
      if (!link) {
        link = {
          from: outgoing ? box : other,
          to: outgoing ? other : box,
          count: 0,
          loading: 0,
          cyclic: false,
        };
        links.set(other, link);
      }
      link.count++;
      if (edge.kind === 'import') link.loading++;
      link.cyclic ||= isCyclic(edge);
    }
  }
  return heaviestFirst([...links.values()]);
}
