import { type Box, isContainer, leafBox, ownersOf } from './box';
import { best, cached, groupBy } from './collections';
import { type Group, split } from './communities';
import { distinctNames } from './names';
import type { Vertex } from './network';

// Beyond these, the contents of a box are grouped, so that no single layout is large.
const MOST_FILES = 24;
const MOST_FOLDERS = 80;

/** The groups of each crowded box by id, kept across graphs so that a save reshuffles nothing. */
export type Groupings = Map<string, { label: string; ids: string[] }[]>;

/** Which box holds which. Groups are detected when their folder is first looked into. */
export class Tree {
  readonly root: Box;
  readonly foldersAndLeaves: Box[] = [];
  private readonly members = new Map<Box, Box[]>();
  private readonly children = new Map<Box, Box[]>();
  private readonly owners = new Map<Box, Map<Vertex, Box>>();
  private readonly foldersByName = new Map<string | undefined, Box[]>();

  constructor(
    vertices: Iterable<Vertex>,
    private readonly groupings: Groupings = new Map(),
  ) {
    this.root = this.folder([...vertices], 0, 0);
  }

  /** The box with this id. That of a group ends in the id of its first member. */
  find(id: string): Box | undefined {
    if (id === this.root.id) return this.root;
    const last = id.slice(id.lastIndexOf('\0') + 1);
    const vertex = this.foldersAndLeaves.find((box) => box.id === last)?.vertices[0];
    return vertex && this.boxesAround(vertex).find((box) => box.id === id);
  }

  /** A name that is clear away from the drawing, where no frame says which `util` is meant. */
  nameOf(box: Box): string {
    if (box.kind !== 'folder') return box.label;
    const namesakes = this.foldersByName.get(box.path.slice(box.path.lastIndexOf('/') + 1)) ?? [];
    const name = distinctNames(namesakes, ({ path }) => path.split('/')).get(box) ?? '';
    return box.label.endsWith(name) ? box.label : name;
  }

  childrenOf(box: Box): Box[] {
    return cached(this.children, box, () => {
      const members = this.members.get(box) ?? [];
      const folders = members.filter(isContainer);
      const files = members.filter((member) => !isContainer(member));
      return [...this.fold(box, folders, MOST_FOLDERS), ...this.fold(box, files, MOST_FILES)];
    });
  }

  childHolding(box: Box, vertex: Vertex): Box | undefined {
    return cached(this.owners, box, () => ownersOf(this.childrenOf(box))).get(vertex);
  }

  /** From the root down to the vertex's own box. */
  boxesAround(vertex: Vertex): Box[] {
    const boxes = [];
    for (let at: Box | undefined = this.root; at; at = this.childHolding(at, vertex))
      boxes.push(at);
    return boxes;
  }

  ancestorsOf(box: Box): Box[] {
    const chain = box.vertices.slice(0, 1).flatMap((vertex) => this.boxesAround(vertex));
    return chain.slice(0, chain.indexOf(box));
  }

  /** The boxes to open at first: down to where the code spreads out, or all of a small project. */
  firstSight(): Box[] {
    const total = this.root.vertices.length;
    if (total <= MOST_FILES) return [this.root, ...this.foldersAndLeaves.filter(isContainer)];
    const open = [this.root];
    for (let box = this.root; ; open.push(box)) {
      box = best(this.childrenOf(box), (child) => child.vertices.length);
      if (box.kind !== 'folder' || box.vertices.length < 0.6 * total) return open;
    }
  }

  /** A chain of folders that hold nothing else is one box, labelled from the depth `start` on. */
  private folder(vertices: Vertex[], start: number, depth: number): Box {
    const inside = groupBy(vertices, (vertex) =>
      vertex.segments.length > depth + 1 ? (vertex.segments[depth] ?? '') : vertex,
    );
    if (inside.size === 1 && typeof [...inside.keys()][0] === 'string') {
      return this.folder(vertices, start, depth + 1);
    }
    const segments = vertices[0]?.segments.slice(0, depth) ?? [];
    const path = segments.join('/');
    const label = segments.slice(start).join('/');
    const box: Box = { id: `folder:${path}`, kind: 'folder', label, path, vertices };
    const members = [...inside].map(([key, held]) =>
      typeof key === 'string' ? this.folder(held, depth, depth + 1) : leafBox(key),
    );
    this.members.set(box, members);
    cached(this.foldersByName, segments.at(-1), () => []).push(box);
    for (const member of members) this.foldersAndLeaves.push(member);
    return box;
  }

  private fold(parent: Box, boxes: Box[], limit: number): Box[] {
    if (boxes.length <= limit) return boxes;
    const key = `${parent.id}\0${limit}`;
    const groups = this.remembered(key, boxes) ?? split(boxes, limit);
    this.groupings.set(
      key,
      groups.map(({ label, members }) => ({ label, ids: members.map((member) => member.id) })),
    );
    return groups.flatMap(({ label, members }) => {
      if (members.length === 1) return members;
      const vertices = members.flatMap((member) => member.vertices);
      const box: Box = {
        id: `${key}\0${members[0]?.id ?? ''}`,
        kind: 'group',
        label,
        path: parent.path,
        vertices,
      };
      this.members.set(box, members);
      return box;
    });
  }

  private remembered(key: string, boxes: Box[]): Group[] | undefined {
    const byId = new Map(boxes.map((box) => [box.id, box]));
    const groups = this.groupings.get(key);
    const ids = groups?.flatMap((group) => group.ids);
    if (ids?.length !== boxes.length || !ids.every((id) => byId.has(id))) return undefined;
    return groups?.map(({ label, ids }) => ({
      label,
      members: ids.flatMap((id) => byId.get(id) ?? []),
    }));
  }
}
