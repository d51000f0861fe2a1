import type { Box } from './box';
import { element, entry } from './dom';

const MOST_RESULTS = 12;

/** Names that start with the query come first, then those that hold it, then paths that do. */
function find(boxes: Box[], query: string): Box[] {
  const rank = ({ label, path }: Box) => {
    const at = label.toLowerCase().indexOf(query);
    return at >= 0 ? Math.min(at, 1) : path.toLowerCase().includes(query) ? 2 : -1;
  };
  return boxes
    .map((box) => ({ box, rank: rank(box) }))
    .filter((match) => match.rank >= 0)
    .sort((a, b) => a.rank - b.rank || a.box.label.length - b.box.label.length)
    .slice(0, MOST_RESULTS)
    .map((match) => match.box);
}

export function setUpSearch(
  input: HTMLInputElement,
  results: HTMLElement,
  boxes: () => Box[],
  goTo: (box: Box) => void,
): void {
  const clear = () => {
    input.value = '';
    results.replaceChildren();
  };
  input.addEventListener('input', () => {
    const query = input.value.trim().toLowerCase();
    results.replaceChildren();
    if (!query) return;
    for (const box of find(boxes(), query)) {
      results.append(
        entry(box, box.path.slice(0, -box.label.length - 1), () => {
          clear();
          goTo(box);
        }),
      );
    }
    if (!results.firstChild) results.append(element('p', '', 'Nothing on the map has this name.'));
  });
  input.parentElement?.addEventListener('keydown', (event) => {
    const stops = [input, ...results.querySelectorAll('button')];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else if (event.key === 'Enter' && at === 0) stops[1]?.click();
    else if (event.key === 'Escape' && input.value) clear();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
