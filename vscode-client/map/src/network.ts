import type { FileName, Graph } from './messages';

/** A file or an external package. */
export interface Vertex {
  readonly id: string;
  /** The folders above it, then its own name. */
  readonly segments: string[];
  /** Absent for a package. */
  readonly file?: Graph['files'][number];
  readonly imports: Edge[];
  readonly importers: Edge[];
  cycle?: Vertex[];
}

export interface Edge {
  readonly from: Vertex;
  readonly to: Vertex;
  readonly kind: string;
}

export interface Filter {
  tests: boolean;
  external: boolean;
}

export const idOf = (file: FileName): string => `${file.root}:${file.path}`;

export const isCyclic = ({ from, to, kind }: Edge): boolean =>
  kind === 'import' && from.cycle !== undefined && from.cycle === to.cycle;

/** The part of a graph that passes the filter, linked in both directions. */
export class Network {
  readonly vertices = new Map<string, Vertex>();
  readonly cycles: Vertex[][];

  constructor(graph: Graph, filter: Filter) {
    const rootNames = graph.roots.length > 1 ? graph.roots.map((root) => [root.name]) : [];
    const files = graph.files.map((file) =>
      file.test && !filter.tests
        ? undefined
        : this.add(idOf(file), [...(rootNames[file.root] ?? []), ...file.path.split('/')], file),
    );
    const shown = (indexes: number[]) => indexes.flatMap((index) => files[index] ?? []);
    for (const [from, to, kind] of graph.edges) link(files[from], files[to], graph.kinds[kind]);
    for (const { name, importers } of filter.external ? graph.external : []) {
      const users = shown(importers);
      if (users.length === 0) continue;
      const vertex = this.add(`package:${name}`, ['External packages', name]);
      for (const user of users) link(user, vertex, 'import');
    }
    this.cycles = graph.cycles.map(shown).filter((cycle) => cycle.length > 1);
    for (const cycle of this.cycles) for (const vertex of cycle) vertex.cycle = cycle;
  }

  private add(id: string, segments: string[], file?: Vertex['file']): Vertex {
    const vertex = { id, segments, file, imports: [], importers: [], cycle: undefined };
    this.vertices.set(id, vertex);
    return vertex;
  }
}

function link(from?: Vertex, to?: Vertex, kind?: string): void {
  if (!from || !to || !kind) return;
  const edge = { from, to, kind };
  from.imports.push(edge);
  to.importers.push(edge);
}

/** A shortest chain of imports from any of the sources to any of the targets, or none. */
export function shortestPath(sources: Vertex[], targets: Vertex[]): Vertex[] {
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
    for (const { to } of vertex.imports) if (!cameFrom.has(to)) cameFrom.set(to, vertex);
  }
  return [];
}
