import * as vscode from 'vscode';
import { findPath, showCycles } from './chains';
import { refreshOutlinesWithTheSetting } from './courtesy';
import { DependenciesView, type Row } from './dependencies';
import { activeSource, openAt } from './files';
import { MapPanel } from './map';
import * as protocol from './protocol';
import { Server } from './server';
import { createStatusItem, showStatus } from './status';

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.asAbsolutePath('out/server')));
  server.restart();
  const view = new DependenciesView(server);
  const page = context.asAbsolutePath('out/map.html');
  const commands = {
    findPath: withFile((file) => findPath(server, file)),
    openFile: withFile((file) => openAt(file)),
    openImport: view.openImport.bind(view),
    reindex: () => server.ask(protocol.reindex, {}),
    restart: () => server.restart(),
    showCycles: () => showCycles(server),
    showInMap: withFile((file) => MapPanel.show(server, page, file)),
    showLog: () => server.log.show(),
    showMap: () => MapPanel.show(server, page),
    showStatus: () => showStatus(server),
  };
  context.subscriptions.push(
    view,
    createStatusItem(server),
    refreshOutlinesWithTheSetting(),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration('coppice.javaHome')) server.restart();
      else if (event.affectsConfiguration('coppice')) void server.reconfigure();
    }),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`coppice.${name}`, run),
    ),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** A command on the file whose menu it was picked from, or else on the active one. */
function withFile(run: (file: vscode.Uri) => unknown) {
  return (target?: vscode.Uri | Row) => {
    const file = target instanceof vscode.Uri ? target : (target?.resourceUri ?? activeSource());
    return file
      ? run(file)
      : void vscode.window.showInformationMessage('First open a source file.');
  };
}
