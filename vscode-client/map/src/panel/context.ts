import { type Box, leafBox } from '../box';
import { element } from '../dom';
import type { Focus } from '../focus';
import type { Filtering } from '../hidden';
import { entry } from '../lists';
import type { Edge, Network, Step, Vertex } from '../network';
import type { Scene } from '../scene';

export interface PanelActions extends Filtering {
  goTo(box: Box): void;
  visit(vertex: Vertex, line?: number): void;
  focusOn(focus: Focus): void;
}

/** What each page of the panel is written from. */
export interface Context {
  network: Network;
  scene: Scene;
  /** The open folder that the user is in. */
  folder: Box;
  rootName: string;
  actions: PanelActions;
}

// How many entries a list starts with where other lists follow it.
export const FEW = 5;
export const SOME = 15;

export const remarkOn = ({ kind }: Edge): string | undefined =>
  kind === 'import' ? undefined : kind;

/** Without a note, it gives the folder, unless the name already does. */
export function fileEntry(vertex: Vertex, { actions }: Context, note?: string): HTMLElement {
  const box = leafBox(vertex);
  const folder = vertex.name.includes('/') ? undefined : vertex.segments.at(-2);
  return entry(box.label, note ?? folder ?? '', box.path, () => actions.goTo(box));
}

/** On two lines, as the names of two files seldom fit on one. */
export function importEntry(step: Edge | Step, note: string, act: () => void): HTMLElement {
  const { from, to } = step;
  const name = 'line' in step ? `${from.name}:${step.line + 1}` : from.name;
  const result = entry(name, note, `${leafBox(from).path} → ${leafBox(to).path}`, act);
  result.classList.add('pair');
  result.firstChild?.after(element('span', 'target', `→ ${to.name}`));
  return result;
}

/** The hidden tests that a folder would hold. */
export function testsIn(box: Box, { network, scene }: Context): Vertex[] {
  if (box.kind !== 'folder') return [];
  const start = box === scene.tree.root ? '' : `${box.path}/`;
  return network.hidden.filter(
    ({ file, segments }) => file && segments.join('/').startsWith(start),
  );
}

export const withTests = (box: Box, context: Context): Vertex[] => [
  ...box.vertices,
  ...testsIn(box, context),
];
