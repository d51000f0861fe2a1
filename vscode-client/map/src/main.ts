import { byId } from './dom';
import { Explorer } from './explorer';
import { connect } from './host';
import type { Graph, ToPage } from './messages';
import { idOf, Network } from './network';
import { setUpSearch } from './search';

const tests = byId('tests', HTMLInputElement);
const external = byId('external', HTMLInputElement);
let graph: Graph | undefined;
let explorer: Explorer | undefined;

function rebuild(): void {
  if (!graph) return;
  const network = new Network(graph, { tests: tests.checked, external: external.checked });
  if (explorer) explorer.update(network);
  else explorer = new Explorer(network, send);
}

function receive(message: ToPage): void {
  switch (message.type) {
    case 'graph':
      graph = message.graph;
      tests.checked ||= graph.files.length > 0 && graph.files.every((file) => file.test);
      rebuild();
      break;
    case 'reveal':
      if (
        !tests.checked &&
        graph?.files.some((file) => file.test && idOf(file) === idOf(message.file))
      ) {
        tests.click();
      }
      explorer?.reveal(message.file);
      break;
    case 'outline':
      explorer?.showOutline(message.file, message.rows);
  }
}

const send = connect(receive);
const unfocus = () => explorer?.focusOn({ type: 'overview' });

for (const toggle of [tests, external]) {
  toggle.addEventListener('change', () => {
    rebuild();
    explorer?.fit();
  });
}
byId('fit', HTMLElement).addEventListener('click', () => explorer?.fit());
byId('reset', HTMLElement).addEventListener('click', () => explorer?.reset());
byId('canvas', HTMLElement).addEventListener('click', unfocus);
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') unfocus();
});
setUpSearch(
  byId('search', HTMLInputElement),
  byId('results', HTMLElement),
  () => explorer?.searchable ?? [],
  (box) => explorer?.goTo(box),
);
send({ type: 'ready' });
