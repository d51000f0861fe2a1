import { type Box, leafBox } from './box';
import { element } from './dom';
import { type Filtering, hiddenNotes } from './hidden';
import { entry, paged } from './lists';
import type { Filter, Vertex } from './network';
import { plural } from './numbers';
import type { Tree } from './tree';

export interface Searchable extends Filtering {
  readonly tree: Tree;
  readonly hidden: Vertex[];
  goTo(box: Box): void;
}

const FIRST_PAGE = 50;

/** Names that start with the query come first, then those that hold it, then paths that do. */
function find(boxes: Box[], query: string): Box[] {
  return boxes
    .filter((box) => box.path.toLowerCase().includes(query))
    .map((box) => {
      const path = box.path.toLowerCase();
      const name = path.slice(path.lastIndexOf('/') + 1);
      const at = name.indexOf(query);
      return { box, rank: at >= 0 ? Math.min(at, 1) : 2, length: name.length };
    })
    .sort((a, b) => a.rank - b.rank || a.length - b.length)
    .map((match) => match.box);
}

/** @param arrived is called once the map has gone to a result */
export function setUpSearch(
  input: HTMLInputElement,
  results: HTMLElement,
  map: Searchable,
  arrived: () => void,
): void {
  const clear = () => {
    input.value = '';
    results.replaceChildren();
  };
  const result = (box: Box) =>
    entry(map.tree.nameOf(box), box.path.replace(/\/?[^/]*$/, ''), box.path, () => {
      clear();
      map.goTo(box);
      arrived();
    });
  const setFilter = (change: Partial<Filter>) => {
    map.setFilter(change);
    input.focus();
    list();
  };
  const list = () => {
    const query = input.value.trim().toLowerCase();
    results.replaceChildren();
    if (!query) return;
    const found = find(map.tree.foldersAndLeaves, query);
    const hidden = find(map.hidden.map(leafBox), query).flatMap((box) => box.vertices);
    results.append(
      element(
        'p',
        '',
        found.length > 0 ? plural(found.length, 'result') : 'Nothing on the map has this name.',
      ),
      ...hiddenNotes(hidden, { setFilter }),
      ...paged(found, result, FIRST_PAGE),
    );
    results.scrollTop = 0;
  };
  input.addEventListener('input', list);
  input.addEventListener('focus', list);
  // Safari does not focus a button that is pressed, and the list would close before the click.
  results.addEventListener('mousedown', (event) => event.preventDefault());
  input.parentElement?.addEventListener('keydown', (event) => {
    const stops = [input, ...results.querySelectorAll('button')];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else if (event.key === 'Enter' && at === 0)
      results.querySelector<HTMLElement>('.entry')?.click();
    else if (event.key === 'Escape' && input.value) {
      clear();
      input.focus();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
