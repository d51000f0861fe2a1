import type { FromPage, Graph, OutlineRow, ToPage } from './messages';

declare const acquireVsCodeApi: (() => { postMessage(message: FromPage): void }) | undefined;

export type Send = (message: FromPage) => void;

export const inEditor = typeof acquireVsCodeApi !== 'undefined';

/** Connects to the editor, or in a file of its own to the data that the file holds. */
export function connect(receive: (message: ToPage) => void): Send {
  if (typeof acquireVsCodeApi === 'undefined') return embeddedHost(receive);
  const editor = acquireVsCodeApi();
  addEventListener('message', (event: MessageEvent<ToPage>) => {
    if (event.origin === origin) receive(event.data);
  });
  return (message) => {
    editor.postMessage(message);
  };
}

function embeddedHost(receive: (message: ToPage) => void): Send {
  const text = (id: string) => document.getElementById(id)?.textContent ?? '';
  const graph = JSON.parse(text('graph')) as Graph;
  // One line for each file, so that only the outlines that are opened get parsed.
  let outlines: string[] | undefined;
  return (message) => {
    if (message.type === 'ready') receive({ type: 'graph', graph });
    if (message.type !== 'outline') return;
    const { file } = message;
    const index = graph.files.findIndex(
      ({ root, path }) => root === file.root && path === file.path,
    );
    outlines ??= text('outlines').split('\n');
    receive({ type: 'outline', file, rows: JSON.parse(outlines[index] ?? '[]') as OutlineRow[] });
  };
}
