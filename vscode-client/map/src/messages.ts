/** The result of `coppice/graph`. */
export interface Graph {
  roots: { name: string; uri: string }[];
  kinds: string[];
  files: { path: string; root: number; language: string; test: boolean; symbols: number }[];
  edges: [from: number, to: number, kind: number][];
  external: { name: string; importers: number[] }[];
  cycles: number[][];
  /** An editor leaves them out until the page asks. */
  cycleDetails?: { loop: Import[]; cuts: [...Import, remaining: number][] }[];
}

export type Import = [from: number, to: number, line: number];

export interface FileName {
  root: number;
  path: string;
}

export type OutlineRow = [name: string, kind: string, line: number, depth: number];

export type ToPage =
  | { type: 'graph'; graph: Graph }
  | { type: 'server'; isStopped: boolean }
  | { type: 'reveal'; file: FileName }
  | { type: 'outline'; file: FileName; rows: OutlineRow[] };

export type FromPage =
  | { type: 'ready' }
  | { type: 'restart' }
  | { type: 'cycleDetails' }
  | { type: 'open'; file: FileName; line?: number }
  | { type: 'outline'; file: FileName };
