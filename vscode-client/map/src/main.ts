import { byId } from './dom';
import { Explorer } from './explorer';
import { OVERVIEW } from './focus';
import { connect } from './host';
import type { ToPage } from './messages';
import { setUpSearch } from './search';

let explorer: Explorer | undefined;

function receive(message: ToPage): void {
  switch (message.type) {
    case 'graph':
      if (explorer) explorer.update(message.graph);
      else setUpControls((explorer = new Explorer(message.graph, send)));
      break;
    case 'server':
      byId('stopped', HTMLElement).hidden = !message.isStopped;
      break;
    case 'reveal':
      explorer?.reveal(message.file);
      break;
    case 'outline':
      explorer?.showOutline(message.file, message.rows);
  }
}

function setUpControls(explorer: Explorer): void {
  const { viewport, keyboard } = explorer.stage;
  const search = byId('search', HTMLInputElement);
  setUpSearch(search, byId('results', HTMLElement), explorer, () => keyboard.focus());
  byId('zoom-in', HTMLElement).addEventListener('click', () => viewport.zoom(1));
  byId('zoom-out', HTMLElement).addEventListener('click', () => viewport.zoom(-1));
  byId('fit', HTMLElement).addEventListener('click', () => explorer.fit());
  byId('canvas', HTMLElement).addEventListener('click', ({ detail }) => {
    if (detail < 2) explorer.focusOn(OVERVIEW);
  });

  const shortcuts = new Map([
    ['+', () => viewport.zoom(1)],
    ['=', () => viewport.zoom(1)],
    ['-', () => viewport.zoom(-1)],
    ['0', () => explorer.fit()],
    ['/', () => search.focus()],
    ['Backspace', () => explorer.back()],
    ['Escape', () => explorer.focusOn(OVERVIEW)],
  ]);
  addEventListener('keydown', (event) => {
    const act = shortcuts.get(event.key);
    const isTyping = event.target === search && event.key !== 'Escape';
    if (!act || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
}

const send = connect(receive);
byId('restart', HTMLElement).addEventListener('click', () => send({ type: 'restart' }));
send({ type: 'ready' });
