import * as vscode from 'vscode';
import { findPath, showCycles } from './chains';
import { refreshOutlinesWithTheSetting } from './courtesy';
import { DependenciesView } from './dependencies';
import { activeSource } from './files';
import { MapPanel } from './map';
import * as protocol from './protocol';
import { ReferencesView } from './references';
import type { Row } from './rows';
import { Server } from './server';
import { createStatusItem, showStatus } from './status';

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.asAbsolutePath('out/server')));
  server.restart();
  const view = new DependenciesView(server);
  const references = new ReferencesView(server);
  const page = context.asAbsolutePath('out/map.html');
  const ifRunning = (run: (target?: vscode.Uri | Row) => unknown) => (target?: vscode.Uri | Row) =>
    server.condition === 'stopped' ? void server.offerRemedies() : run(target);
  const commands = {
    closeReferences: () => references.close(),
    findPath: ifRunning(withFile((file) => findPath(server, file))),
    findReferences: ifRunning(() => {
      const editor = vscode.window.activeTextEditor;
      return editor ? references.find(editor) : void askForFile();
    }),
    openFile: withFile((file) => view.openFile(file)),
    reindex: ifRunning(() => server.ask(protocol.reindex, {})),
    restart: () => server.restart(),
    showCycles: ifRunning(() => showCycles(server)),
    showInMap: ifRunning(withFile((file) => MapPanel.show(server, page, file))),
    showLog: () => server.log.show(),
    showMap: ifRunning(() => MapPanel.show(server, page)),
    showStatus: () => showStatus(server),
  };
  context.subscriptions.push(
    view,
    references,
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
    return file ? run(file) : void askForFile();
  };
}

const askForFile = () => vscode.window.showInformationMessage('First open a source file.');
