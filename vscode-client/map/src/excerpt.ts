import { type Box, leafBox, type Link } from './box';
import type { Focus } from './focus';
import type { Size } from './geometry';
import { type Cycle, shortestPath, type Step, type Vertex } from './network';
import { plural } from './numbers';
import { Scene } from './scene';
import { skeletonOfAll } from './skeleton';
import { Tree } from './tree';

/** Boxes and the links among them. */
interface Figure {
  boxes: Box[];
  links: Link[];
}

/** Holds the boxes that it is given, whatever their folders. */
class FixedTree extends Tree {
  constructor(
    private readonly top: Box[],
    private readonly frames: Map<Box, Figure>,
  ) {
    super([]);
  }

  override childrenOf(box: Box): Box[] {
    return box === this.root ? this.top : (this.frames.get(box)?.boxes ?? []);
  }
}

export const outcomeOf = ({ remaining }: Cycle['cuts'][number]): string =>
  `leaves ${remaining === 0 ? 'no cycle' : plural(remaining, 'file')}`;

/** A path or a cycle is drawn by itself, with only the imports that make its point. */
export function excerptOf(focus: Focus, room: () => Size): Scene | undefined {
  if (focus.type === 'path') {
    const steps = shortestPath(focus.from.vertices, focus.to.vertices);
    const boxes = steps.map((vertex) => fixedBox('path', vertex));
    return steps.length > 0 ? sceneOf(chain(boxes), new Map(), room) : undefined;
  }
  const cycle = focus.type === 'cycle' && focus.box.vertices[0]?.cycle;
  if (!cycle || cycle.loop.length === 0) return undefined;
  const frames = new Map([
    loopFrame(cycle.loop),
    ...cycle.cuts.map((cut, index) =>
      cutFrame(`Cut${cycle.cuts.length > 1 ? ` ${index + 1}` : ''}: ${outcomeOf(cut)}`, cut),
    ),
  ]);
  return sceneOf({ boxes: [...frames.keys()], links: [] }, frames, room);
}

function sceneOf(top: Figure, frames: Map<Box, Figure>, room: () => Size): Scene {
  const open = { containers: new Set([...frames.keys()].map(({ id }) => id)), outlines: new Map() };
  return new Scene(new FixedTree(top.boxes, frames), open, room, (box) => {
    const { boxes, links } = frames.get(box) ?? top;
    return skeletonOfAll(links, links.length > 0 ? boxes : []);
  });
}

function loopFrame(loop: Step[]): [Box, Figure] {
  const title = 'Shortest loop';
  const boxes = loop.map(({ from, line }) => fixedBox(title, from, line));
  return [frame(title), { boxes, links: chain([...boxes, ...boxes.slice(0, 1)]).links }];
}

function cutFrame(title: string, { from, to, line }: Step): [Box, Figure] {
  return [frame(title), chain([fixedBox(title, from, line), fixedBox(title, to)], 'cut')];
}

function chain(boxes: Box[], mark: Link['mark'] = 'step'): Figure {
  const links = boxes.flatMap((to, index) => {
    const from = boxes[index - 1];
    return from ? { from, to, count: 1, loading: 1, cyclic: false, mark } : [];
  });
  return { boxes, links };
}

function frame(label: string): Box {
  return { id: label, kind: 'group', label, path: label, vertices: [], fixed: {} };
}

/** In place of a frame for its folder, the label names it. */
function fixedBox(figure: string, vertex: Vertex, line?: number): Box {
  const { id, name, segments, file } = vertex;
  const label = file && !name.includes('/') ? segments.slice(-2).join('/') : name;
  return {
    ...leafBox(vertex),
    id: `${figure}\0${id}`,
    label: line === undefined ? label : `${label}:${line + 1}`,
    fixed: { line },
  };
}
