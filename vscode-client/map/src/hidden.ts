import { button, element } from './dom';
import type { Filter, Vertex } from './network';
import { plural } from './numbers';

export interface Filtering {
  setFilter(change: Partial<Filter>): void;
}

/** Says that the filter changes an answer, and offers the whole answer. */
export function hiddenNote(
  text: string,
  change: Partial<Filter>,
  filtering: Filtering,
): HTMLElement {
  const show = button('more', () => filtering.setFilter(change), 'Show');
  show.ariaLabel = change.external ? 'Show external packages' : 'Show tests';
  return element('p', 'hidden-note', `${text} `, show);
}

/** One note for the tests among some hidden vertices, and one for the packages. */
export function hiddenNotes(hidden: Vertex[], filtering: Filtering): HTMLElement[] {
  const distinct = [...new Set(hidden)];
  const tests = distinct.filter(({ file }) => file);
  const packages = distinct.filter(({ file }) => !file);
  const note = (count: number, noun: string, change: Partial<Filter>) =>
    count > 0 ? [hiddenNote(`${plural(count, noun)} hidden.`, change, filtering)] : [];
  // A package that only tests use needs both switches.
  const needsTests = packages.some(({ importers }) => importers.length === 0);
  return [
    ...note(tests.length, 'test file', { tests: true }),
    ...note(packages.length, 'external package', {
      external: true,
      ...(needsTests && { tests: true }),
    }),
  ];
}
