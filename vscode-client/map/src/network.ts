import type { FileName, Graph, Import } from './messages';
import { distinctNames } from './names';

/** A file or an external package. */
export interface Vertex {
  readonly id: string;
  /** The folders above it, then its own name. */
  readonly segments: string[];
  /** No other file has this name. */
  readonly name: string;
  /** Absent for a package. */
  readonly file?: Graph['files'][number];
  /** Whether the filter keeps it off the map. */
  readonly hidden: boolean;
  readonly imports: Edge[];
  readonly importers: Edge[];
  /** The edges whose other end is hidden, which the two lists above leave out. */
  readonly hiddenImports: Edge[];
  readonly hiddenImporters: Edge[];
  cycle?: Cycle;
}

export interface Edge {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly kind: string;
}

/** An import and its line, counted from 0. */
export interface Step {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly line: number;
}

/** A cycle as the server describes it, hidden files included. */
export interface Cycle {
  readonly members: Vertex[];
  /** Empty, like the cuts, in a graph without details. */
  readonly loop: Step[];
  readonly cuts: (Step & { remaining: number })[];
}

export interface Filter {
  readonly tests: boolean;
  readonly external: boolean;
}

export const idOf = (file: FileName): string => `${file.root}:${file.path}`;

export const isCyclic = ({ from, to, kind }: Edge): boolean =>
  kind === 'import' && from.cycle !== undefined && from.cycle === to.cycle;

/** A graph linked in both directions, and split into what passes the filter and what does not. */
export class Network {
  readonly shown: Vertex[] = [];
  readonly hidden: Vertex[] = [];
  readonly cycles: Cycle[];

  constructor(
    readonly graph: Graph,
    readonly filter: Filter,
  ) {
    const rootNames = graph.roots.length > 1 ? graph.roots.map((root) => `${root.name}/`) : [];
    const paths = graph.files.map(({ root, path }) => ((rootNames[root] ?? '') + path).split('/'));
    const names = distinctNames(paths, (path) => path);
    const files = graph.files.map((file, index) => {
      const segments = paths[index] ?? [];
      const name = names.get(segments) ?? '';
      return this.add({ id: idOf(file), segments, name, file, hidden: file.test && !filter.tests });
    });
    const at = (index: number) => {
      const vertex = files[index];
      if (!vertex) throw new Error(`The graph has no file ${index}`);
      return vertex;
    };
    for (const edge of graph.edges) link(at(edge[0]), at(edge[1]), graph.kinds[edge[2]] ?? '');
    for (const { name, importers } of graph.external) {
      const users = importers.map(at);
      const hidden = !filter.external || users.every((user) => user.hidden);
      const segments = ['External packages', name];
      const vertex = this.add({ id: `package:${name}`, segments, name, hidden });
      for (const user of users) link(user, vertex, 'import');
    }

    const step = ([from, to, line]: [...Import, ...number[]]) => ({
      from: at(from),
      to: at(to),
      line,
    });
    this.cycles = graph.cycles.map((members, index) => {
      const { loop = [], cuts = [] } = graph.cycleDetails?.[index] ?? {};
      return {
        members: members.map(at),
        loop: loop.map(step),
        cuts: cuts.map((cut) => ({ ...step(cut), remaining: cut[3] })),
      };
    });
    for (const cycle of this.cycles) for (const vertex of cycle.members) vertex.cycle = cycle;
  }

  private add(known: Pick<Vertex, 'id' | 'segments' | 'name' | 'file' | 'hidden'>): Vertex {
    // Every vertex gets the same fields in the same order, which keeps the loops over them fast.
    const { id, segments, name, file, hidden } = known;
    const vertex = {
      id,
      segments,
      name,
      file,
      hidden,
      imports: [],
      importers: [],
      hiddenImports: [],
      hiddenImporters: [],
      cycle: undefined,
    };
    (hidden ? this.hidden : this.shown).push(vertex);
    return vertex;
  }
}

function link(from: Vertex, to: Vertex, kind: string): void {
  const edge = { from, to, kind };
  (to.hidden ? from.hiddenImports : from.imports).push(edge);
  (from.hidden ? to.hiddenImporters : to.importers).push(edge);
}

/** A shortest chain of imports from any of the sources to any of the targets, or none. */
export function shortestPath(
  sources: Vertex[],
  targets: Vertex[],
  importsOf = (vertex: Vertex) => vertex.imports,
): Vertex[] {
  const wanted = new Set(targets);
  const cameFrom = new Map<Vertex, Vertex | undefined>(
    sources.map((source) => [source, undefined]),
  );
  for (const vertex of cameFrom.keys()) {
    if (wanted.has(vertex)) {
      const path = [];
      for (let at: Vertex | undefined = vertex; at; at = cameFrom.get(at)) path.push(at);
      return path.reverse();
    }
    for (const { to } of importsOf(vertex)) if (!cameFrom.has(to)) cameFrom.set(to, vertex);
  }
  return [];
}
