// The requests that Coppice adds to LSP, as docs/protocol.md describes them.
import {
  type Location,
  NotificationType,
  type Range,
  type ReferenceParams,
  RequestType,
} from 'vscode-languageclient/node';
import type { Graph } from '../map/src/messages';

export interface Status {
  files: number;
  symbols: number;
  pending: number;
  parser: string;
  failed: { uri: string; reason: string }[];
  libraries: Libraries[];
}

export interface Libraries {
  language: string;
  uri: string;
  found: string;
  missing: string[];
  remedy: string;
}

interface Qualified {
  /** The causes, if any, for which an answer may lack something. */
  incomplete: string[];
}

export interface References extends Qualified {
  exact: Location[];
  possible: Location[];
}

export interface Neighbours extends Qualified {
  files: { uri: string; kind: string; range: Range }[];
  external?: { name: string; range: Range }[];
  unresolved?: { specifier: string; reason: string; range: Range }[];
}

export interface Step {
  from: string;
  to: string;
  range: Range;
}

export interface Cycle {
  size: number;
  loop: Step[];
  cuts: (Step & { remaining: number })[];
}

const request = <Params, Result>(name: string) =>
  new RequestType<Params, Result, void>(`coppice/${name}`);

export const didChangeStatus = new NotificationType<Status>('coppice/didChangeStatus');
export const reindex = request<object, Status>('reindex');
export const libraries = request<object, Libraries[]>('libraries');
export const references = request<ReferenceParams, References | null>('references');
export const dependencies = request<{ uri: string }, Neighbours>('dependencies');
export const dependents = request<{ uri: string }, Neighbours>('dependents');
export const path = request<{ from: string; to: string }, Qualified & { steps: Step[] }>('path');
export const cycles = request<object, Qualified & { cycles: Cycle[] }>('cycles');
export const graph = request<{ cycleDetails?: boolean }, Graph>('graph');
