import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';
import type { FileName, Graph } from '../map/src/messages';
import { documentSelector } from './languages';
import { folderOf, nameOf, plain } from './text';

export function activeSource(): vscode.Uri | undefined {
  const document = vscode.window.activeTextEditor?.document;
  return document && vscode.languages.match(documentSelector, document) ? document.uri : undefined;
}

export async function openAt(
  uri: vscode.Uri,
  range?: Range,
  options?: vscode.TextDocumentShowOptions,
): Promise<void> {
  const selection =
    range &&
    new vscode.Range(range.start.line, range.start.character, range.end.line, range.end.character);
  await vscode.window.showTextDocument(uri, { ...options, selection });
}

export function uriOf(graph: Graph, { root, path }: FileName): vscode.Uri {
  return vscode.Uri.joinPath(vscode.Uri.parse(graph.roots[root]?.uri ?? '', true), path);
}

export const fileItem = (uri: vscode.Uri): vscode.QuickPickItem & { uri: vscode.Uri } => ({
  label: plain(nameOf(uri)),
  description: plain(folderOf(uri)),
  uri,
});

export const separator = (label: string): vscode.QuickPickItem => ({
  label,
  kind: vscode.QuickPickItemKind.Separator,
});
