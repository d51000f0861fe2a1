import { leafBox, type Link } from '../box';
import { best, sum } from '../collections';
import { element } from '../dom';
import { hiddenNote, hiddenNotes } from '../hidden';
import { entry, heading, paged, section } from '../lists';
import type { Cycle, Vertex } from '../network';
import { number, plural } from '../numbers';
import { type Context, FEW, fileEntry, testsIn } from './context';

const LEGEND =
  'Arrows lead down to what is used, and are thicker for more imports. Dashed ones lead back up. ' +
  'Large parts are shaded, and a red dot marks a cycle. Double-click a box to look inside.';

/** The folder that the user is in, at a glance. */
export function describeFolder(context: Context): HTMLElement[] {
  const { scene, folder, rootName, actions } = context;
  if (folder.vertices.length === 0) return heading('No source files', 'There is nothing to draw.');
  const files = folder.vertices.filter((vertex) => vertex.file);
  const tests = testsIn(folder, context);
  const imports = sum(files, (file) => file.imports.length);
  const size =
    files.length > 0
      ? `${plural(files.length, 'file')}, ${plural(imports, 'import')}`
      : plural(folder.vertices.length, 'package');
  const { links, drawn } = scene.linksWithin(folder);
  const leftOut =
    `Left out, as light or implied by others: ${number(links.length - drawn)} of ` +
    `${plural(links.length, 'arrow')}. Choose a box to see its own.`;
  const sections = [heaviest(links, context), cycles([...files, ...tests], context), hubs(context)];
  return [
    ...heading(folder === scene.tree.root ? rootName : scene.tree.nameOf(folder), size),
    ...hiddenNotes(tests, actions),
    ...sections.filter((each) => each.childElementCount > 1),
    element('p', 'hint', LEGEND),
    ...(drawn < links.length ? [element('p', 'hint', leftOut)] : []),
  ];
}

function heaviest(links: Link[], { actions }: Context): HTMLElement {
  const row = ({ from, to, count }: Link) =>
    entry(`${from.label} → ${to.label}`, number(count), `${from.path} → ${to.path}`, () =>
      actions.focusOn({ type: 'link', from, to }),
    );
  const heavy = links.filter(({ count }) => count > 1);
  return section('Heaviest arrows', paged(heavy, row, FEW));
}

function cycles(files: Vertex[], { actions }: Context): HTMLElement {
  const all = [...new Set(files.map(({ cycle }) => cycle))].filter((cycle) => cycle !== undefined);
  const shown = all
    .filter(({ members }) => members.some(({ hidden }) => !hidden))
    .sort((a, b) => b.members.length - a.members.length);
  const row = ({ members }: Cycle) => {
    const box = leafBox(best(members, ({ hidden, importers }) => (hidden ? -1 : importers.length)));
    const show = () => actions.focusOn({ type: 'cycle', box });
    return entry(box.label, plural(members.length, 'file'), box.path, show);
  };
  const rows = paged(shown, row, FEW);
  if (shown.length < all.length) {
    const text = `${plural(all.length - shown.length, 'cycle')} among tests hidden.`;
    rows.push(hiddenNote(text, { tests: true }, actions));
  }
  return section('Cycles', rows, { count: shown.length, role: 'member' });
}

function hubs(context: Context): HTMLElement {
  const used = context.folder.vertices
    .filter((vertex) => vertex.importers.length > 0)
    .sort((a, b) => b.importers.length - a.importers.length);
  const lacksTests = used.some(({ hiddenImporters }) => hiddenImporters.length > 0);
  const rows = paged(used, (hub) => fileEntry(hub, context, number(hub.importers.length)), FEW);
  return section(lacksTests ? 'Most imported, without tests' : 'Most imported', rows);
}
