import { extname } from 'node:path';
import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { dedicatedExtensions, documentSelector, ignoringMoves } from './languages';

function serves(document: vscode.TextDocument, lacking: string[] = []): boolean {
  const choice = vscode.workspace.getConfiguration('coppice', document).get('languageFeatures');
  if (choice === 'on' || choice === 'off') return choice === 'on';
  return !dedicatedExtensions[document.languageId]?.some(
    (id) => !lacking.includes(id) && vscode.extensions.getExtension(id),
  );
}

/** A middleware function: its first argument is the document, and its last one goes on. */
function unlessTaken(document: vscode.TextDocument, ...rest: unknown[]): null {
  const next = rest.pop() as (...all: unknown[]) => null;
  return serves(document) ? next(document, ...rest) : null;
}

/** The part of a move's edits that no other extension makes too. */
async function ownPart(edit: vscode.WorkspaceEdit | null | undefined) {
  const own = new vscode.WorkspaceEdit();
  // Only a document tells its language, so one is loaded for each ending.
  const byEnding = new Map<string, boolean>();
  for (const [uri, edits] of edit?.entries() ?? []) {
    const ending = extname(uri.path);
    if (!byEnding.has(ending)) {
      byEnding.set(ending, serves(await vscode.workspace.openTextDocument(uri), ignoringMoves));
    }
    if (byEnding.get(ending)) own.set(uri, edits);
  }
  return own.size > 0 ? own : null;
}

/** Stays silent on whatever a language's own extension answers too. */
export const courtesy: Middleware = {
  prepareCallHierarchy: unlessTaken,
  prepareRename: unlessTaken,
  prepareTypeHierarchy: unlessTaken,
  provideCodeActions: unlessTaken,
  provideCompletionItem: unlessTaken,
  provideDeclaration: unlessTaken,
  provideDefinition: unlessTaken,
  provideDocumentHighlights: unlessTaken,
  provideDocumentLinks: unlessTaken,
  provideDocumentSymbols: unlessTaken,
  provideFoldingRanges: unlessTaken,
  provideHover: unlessTaken,
  provideImplementation: unlessTaken,
  provideReferences: unlessTaken,
  provideRenameEdits: unlessTaken,
  provideSelectionRanges: unlessTaken,
  provideSignatureHelp: unlessTaken,
  provideTypeDefinition: unlessTaken,
  workspace: { willRenameFiles: async (event, next) => ownPart(await next(event)) },
};

/** VS Code keeps an outline until the text or the providers change, so this changes the providers. */
export function refreshOutlinesWithTheSetting(): vscode.Disposable {
  let provider: vscode.Disposable | undefined;
  const listener = vscode.workspace.onDidChangeConfiguration((event) => {
    if (!event.affectsConfiguration('coppice.languageFeatures')) return;
    provider?.dispose();
    provider = vscode.languages.registerDocumentSymbolProvider(documentSelector, {
      provideDocumentSymbols: () => [],
    });
  });
  return vscode.Disposable.from(listener, { dispose: () => void provider?.dispose() });
}
