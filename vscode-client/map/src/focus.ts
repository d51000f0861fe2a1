import { type Box, linksOf } from './box';
import type { Emphasis, Role } from './drawing';
import type { Vertex } from './network';
import type { Scene } from './scene';

/** What the user is looking at. */
export type Focus =
  | { type: 'overview' }
  | { type: 'box'; box: Box }
  | { type: 'pathStart'; box: Box }
  | { type: 'path'; from: Box; to: Box; steps: Vertex[] }
  | { type: 'cycle'; members: Vertex[] };

/** More arrows than this from or to one box would hide the boxes, whose colour says as much. */
const MOST_ARROWS = 30;

export function neighboursOf(box: Box, scene: Scene) {
  const ownerOf = (vertex: Vertex) => scene.visibleOwner(vertex, box);
  return {
    imports: linksOf(box, 'imports', ownerOf),
    importers: linksOf(box, 'importers', ownerOf),
  };
}

export function emphasisOf(focus: Focus, scene: Scene): Emphasis {
  const visible = (vertices: Vertex[]) =>
    vertices.flatMap((vertex) => scene.visibleOwner(vertex) ?? []);
  const all = (boxes: Box[], role: Role) => new Map(boxes.map((box) => [box, role]));
  switch (focus.type) {
    case 'overview':
    case 'pathStart':
      return { roles: new Map(), arrows: [] };
    case 'box': {
      const { imports, importers } = neighboursOf(focus.box, scene);
      const roles = all([focus.box, ...visible(focus.box.vertices)], 'chosen');
      for (const { to } of imports) roles.set(to, 'imported');
      for (const { from } of importers) roles.set(from, roles.has(from) ? 'mutual' : 'importer');
      const arrows = [
        ...imports.slice(0, MOST_ARROWS).map((link) => ({ ...link, role: 'imported' as const })),
        ...importers.slice(0, MOST_ARROWS).map((link) => ({ ...link, role: 'importer' as const })),
      ];
      return { roles, arrows };
    }
    case 'path': {
      const boxes = visible(focus.steps);
      const arrows = boxes.flatMap((to, index) => {
        const from = boxes[index - 1];
        return from && from !== to ? { from, to, role: 'imported' as const } : [];
      });
      return { roles: all(boxes, 'imported'), arrows };
    }
    case 'cycle':
      return { roles: all(visible(focus.members), 'member'), arrows: [] };
  }
}

/** A path or a cycle is drawn by itself, without the files around it. */
export const excerptOf = (focus: Focus): Vertex[] =>
  focus.type === 'path' ? focus.steps : focus.type === 'cycle' ? focus.members : [];
