import { button, element } from './dom';
import { number } from './numbers';

const PAGE = 100;

export function entry(name: string, note: string, tooltip: string, act: () => void): HTMLElement {
  const result = button('entry', act, element('span', '', name), element('small', '', note));
  result.title = tooltip;
  return result;
}

/** The first few items, and a button that puts the next ones in its own place. */
export function paged<T>(
  items: T[],
  render: (item: T) => HTMLElement,
  count = PAGE,
  start = 0,
): HTMLElement[] {
  const end = start + count;
  const page = items.slice(start, end).map((item) => render(item));
  if (end >= items.length) return page;
  const showNext = () => {
    const next = paged(items, render, PAGE, end);
    more.after(...next);
    next[0]?.focus();
    more.remove();
  };
  const more = button('more', showNext, `${number(items.length - end)} more`);
  return [...page, more];
}

export const heading = (title: string, text: string): HTMLElement[] => [
  element('h1', '', title),
  element('p', '', text),
];

export function section(
  title: string,
  content: HTMLElement[],
  { count, role = '' }: { count?: number; role?: string } = {},
): HTMLElement {
  const counter = element('small', '', count === undefined ? '' : number(count));
  const result = element('section', '', element('h2', role, title, counter), ...content);
  result.ariaLabel = title;
  return result;
}
