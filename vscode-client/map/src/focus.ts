import type { Box } from './box';
import type { Emphasis, Role } from './drawing';
import type { Vertex } from './network';
import type { Scene } from './scene';

/** What the user is looking at. A cycle is named by one of its files. */
export type Focus<B = Box> =
  | { type: 'overview' }
  | { type: 'box' | 'pathStart' | 'cycle'; box: B }
  | { type: 'path' | 'link'; from: B; to: B };

export const OVERVIEW = { type: 'overview' } as const;

/** More arrows than this from or to one box would hide the boxes, whose colour says as much. */
const MOST_ARROWS = 30;

/** The same focus in other terms, such as ids for boxes; the overview if a box has no match. */
export function translate<A, B>(focus: Focus<A>, match: (box: A) => B | undefined): Focus<B> {
  if ('box' in focus) {
    const box = match(focus.box);
    if (box) return { ...focus, box };
  } else if ('from' in focus) {
    const [from, to] = [match(focus.from), match(focus.to)];
    if (from && to) return { ...focus, from, to };
  }
  return OVERVIEW;
}

export function edgesBetween(from: Box, to: Box) {
  const targets = new Set(to.vertices);
  return from.vertices.flatMap(({ imports }) => imports.filter((edge) => targets.has(edge.to)));
}

export function emphasisOf(focus: Focus, scene: Scene): Emphasis {
  const all = (vertices: Vertex[], role: Role) =>
    new Map(
      vertices.flatMap((vertex) => scene.visibleOwner(vertex) ?? []).map((box) => [box, role]),
    );
  switch (focus.type) {
    case 'overview':
    case 'pathStart':
    case 'path':
    case 'cycle':
      return { roles: new Map(), arrows: [] };
    case 'box': {
      const { imports, importers } = scene.neighboursOf(focus.box);
      const roles = all(focus.box.vertices, 'chosen').set(focus.box, 'chosen');
      for (const { to } of imports) roles.set(to, 'imported');
      for (const { from } of importers) roles.set(from, roles.has(from) ? 'mutual' : 'importer');
      const arrows = [
        ...imports.slice(0, MOST_ARROWS).map((link) => ({ ...link, role: 'imported' as const })),
        ...importers.slice(0, MOST_ARROWS).map((link) => ({ ...link, role: 'importer' as const })),
      ];
      return { roles, arrows };
    }
    case 'link': {
      const { from, to } = focus;
      const edges = edgesBetween(from, to);
      const roles = new Map([
        ...all(
          edges.map((edge) => edge.from),
          'importer',
        ).set(from, 'importer'),
        ...all(
          edges.map((edge) => edge.to),
          'imported',
        ).set(to, 'imported'),
      ]);
      return { roles, arrows: [{ from, to, count: edges.length, role: 'imported' }] };
    }
  }
}
