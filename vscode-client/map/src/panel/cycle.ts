import { element } from '../dom';
import { outcomeOf } from '../excerpt';
import { heading, paged, section } from '../lists';
import type { Cycle, Step } from '../network';
import { plural } from '../numbers';
import { type Context, FEW, fileEntry, importEntry, SOME } from './context';

export function describeCycle({ members, loop, cuts }: Cycle, context: Context): HTMLElement[] {
  const title = `Cycle of ${plural(members.length, 'file')}`;
  if (loop.length === 0) return heading(title, 'Looking for its shortest loop…');
  const row = (step: Step, note = '') =>
    importEntry(step, note, () => context.actions.visit(step.from, step.line));
  const cutRows = cuts.map((cut) => row(cut, outcomeOf(cut)));
  const cutTitle = cuts.length > 1 ? 'Worth cutting, in this order' : 'Worth cutting';
  const memberRows = paged(members, (member) => fileEntry(member, context), FEW);
  const tests = members.filter(({ hidden }) => hidden).length;
  const note = `It includes ${plural(tests, 'test file')}, hidden elsewhere.`;
  return [
    ...heading(title, 'Each leads to every other through imports.'),
    ...(tests > 0 ? [element('p', 'hidden-note', note)] : []),
    section('Shortest loop', paged(loop, row, SOME)),
    section(cutTitle, cutRows, { role: 'member' }),
    section('Files', memberRows, { count: members.length }),
  ];
}
