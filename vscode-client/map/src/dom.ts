import type { Box } from './box';

/** Names that mean nothing without their folder. */
const FOLDER_FILE = /^(__init__|index|lib|mod)\.\w+$/;

export function byId<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page lacks #${id}`);
  return found;
}

/** Strings become text nodes, never markup. */
export function element(
  tag: string,
  className: string,
  ...children: (Node | string)[]
): HTMLElement {
  const result = document.createElement(tag);
  result.className = className;
  result.append(...children);
  return result;
}

export function button(
  className: string,
  act: () => void,
  ...children: (Node | string)[]
): HTMLElement {
  const result = element('button', className, ...children);
  result.addEventListener('click', act);
  return result;
}

export function entry(box: Box, note: string, act: () => void): HTMLElement {
  const name = FOLDER_FILE.test(box.label) ? box.path.split('/').slice(-2).join('/') : box.label;
  const result = button('entry', act, element('span', '', name), element('small', '', note));
  result.title = box.path;
  return result;
}
