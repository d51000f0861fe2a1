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
