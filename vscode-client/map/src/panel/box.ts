import { type Box, isContainer, type Link } from '../box';
import { button, element } from '../dom';
import { hiddenNotes } from '../hidden';
import { entry, heading, paged, section } from '../lists';
import type { Vertex } from '../network';
import { number } from '../numbers';
import { type Context, fileEntry, remarkOn, SOME, testsIn } from './context';

const SIDES = [
  { title: 'Imports', role: 'imported', shown: 'imports', hidden: 'hiddenImports', end: 'to' },
  {
    title: 'Imported by',
    role: 'importer',
    shown: 'importers',
    hidden: 'hiddenImporters',
    end: 'from',
  },
] as const;

type Side = (typeof SIDES)[number];

/** What a box imports, and what imports it. */
export function describeBox(box: Box, context: Context): HTMLElement[] {
  const action = (name: string, type: 'pathStart' | 'cycle') =>
    button('action', () => context.actions.focusOn({ type, box }), name);
  const actions = element('div', 'actions', action('Path to…', 'pathStart'));
  if (!isContainer(box) && box.vertices[0]?.cycle)
    actions.append(action('Show its cycle', 'cycle'));
  return [
    ...heading(context.scene.tree.nameOf(box), box.path),
    actions,
    ...SIDES.map((side) => {
      const { count, rows } = (isContainer(box) ? boxesOn : filesOn)(side, box, context);
      const notes = hiddenNotes(hiddenOn(side, box, context), context.actions);
      return section(side.title, [...notes, ...rows], { count, role: side.role });
    }),
  ];
}

function filesOn({ shown, end }: Side, box: Box, context: Context) {
  const edges = box.vertices[0]?.[shown] ?? [];
  const rows = paged(edges, (edge) => fileEntry(edge[end], context, remarkOn(edge)), SOME);
  return { count: edges.length, rows };
}

function boxesOn({ shown, end }: Side, box: Box, { scene, actions }: Context) {
  const links = scene.neighboursOf(box)[shown];
  const row = ({ [end]: other, count }: Link) =>
    entry(scene.tree.nameOf(other), number(count), other.path, () => actions.goTo(other));
  return { count: links.length, rows: paged(links, row, SOME) };
}

/** The hidden ends of the imports that cross the box's border on one side. */
function hiddenOn({ shown, hidden, end }: Side, box: Box, context: Context): Vertex[] {
  const tests = new Set(testsIn(box, context));
  const files = new Set(tests.size > 0 ? box.vertices : []);
  const outside = [...box.vertices, ...tests]
    .filter((vertex) => vertex[hidden].length > 0)
    .flatMap((vertex) => vertex[hidden].map((edge) => edge[end]))
    .filter((other) => !tests.has(other));
  const inside = [...tests].filter((test) => test[shown].some((edge) => !files.has(edge[end])));
  return [...outside, ...inside];
}
