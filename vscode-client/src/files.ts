import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';
import type { FileName, Graph } from '../map/src/messages';
import { documentSelector } from './languages';
import { nameOf, plain } from './text';

export function activeSource(): vscode.Uri | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document && vscode.languages.match(documentSelector, document) ? document.uri : undefined;
}

export const rangeOf = ({ start, end }: Range): vscode.Range =>
  new vscode.Range(start.line, start.character, end.line, end.character);

export async function openAt(
  uri: vscode.Uri,
  range?: Range,
  options?: vscode.TextDocumentShowOptions,
): Promise<void> {
  await vscode.window.showTextDocument(uri, { ...options, selection: range && rangeOf(range) });
}

export function uriOf(graph: Graph, { root, path }: FileName): vscode.Uri {
  return vscode.Uri.joinPath(vscode.Uri.parse(graph.roots[root]?.uri ?? '', true), path);
}

/** The description is the whole path, so that a query can span folders and the name. */
export const fileItem = (uri: vscode.Uri): vscode.QuickPickItem & { uri: vscode.Uri } => ({
  label: plain(nameOf(uri)),
  description: plain(vscode.workspace.asRelativePath(uri)),
  uri,
});

export const separator = (label: string): vscode.QuickPickItem => ({
  label,
  kind: vscode.QuickPickItemKind.Separator,
});
