import { type Box, leafBox } from '../box';
import { button, element } from '../dom';
import { edgesBetween } from '../focus';
import { hiddenNote, hiddenNotes } from '../hidden';
import { heading, paged, section } from '../lists';
import { shortestPath, type Vertex } from '../network';
import { type Context, fileEntry, importEntry, remarkOn, withTests } from './context';

const allImports = (vertex: Vertex) => [...vertex.imports, ...vertex.hiddenImports];

const titleOf = (from: Box, to: Box, { scene: { tree } }: Context) =>
  `${tree.nameOf(from)} → ${tree.nameOf(to)}`;

export function describePath(from: Box, to: Box, context: Context): HTMLElement[] {
  const { actions } = context;
  const title = titleOf(from, to, context);
  const steps = shortestPath(from.vertices, to.vertices);
  const unfiltered = shortestPath(withTests(from, context), withTests(to, context), allImports);
  const note = (text: string) => hiddenNote(text, { tests: true }, actions);
  if (steps.length > 0) {
    const rows = paged(steps, (step) => fileEntry(step, context));
    return [
      ...heading(title, 'A shortest chain of imports.'),
      ...(unfiltered.length < steps.length
        ? [note('A shorter one leads through hidden tests.')]
        : []),
      section('Files', rows, { count: steps.length }),
    ];
  }
  if (unfiltered.length > 0) {
    return [element('h1', '', title), note('Every chain leads through hidden tests.')];
  }
  const result = heading(title, 'No chain of imports leads this way.');
  if (shortestPath(to.vertices, from.vertices).length > 0) {
    const reverse = () => actions.focusOn({ type: 'path', from: to, to: from });
    result.push(button('action', reverse, 'Show the other direction'));
  }
  return result;
}

export function describeLink(from: Box, to: Box, context: Context): HTMLElement[] {
  const { actions } = context;
  const edges = edgesBetween(from, to);
  const targets = new Set(withTests(to, context));
  const hidden = withTests(from, context)
    .flatMap(allImports)
    .filter((edge) => targets.has(edge.to))
    .flatMap((edge) => [edge.from, edge.to].filter((end) => end.hidden));
  const rows = paged(edges, (edge) =>
    importEntry(edge, remarkOn(edge) ?? '', () => actions.goTo(leafBox(edge.from))),
  );
  const content = [...hiddenNotes(hidden, actions), ...rows];
  return [
    ...heading(titleOf(from, to, context), 'The imports that this arrow stands for.'),
    section('Imports', content, { count: edges.length, role: 'imported' }),
  ];
}
