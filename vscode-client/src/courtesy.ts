import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';
import { dedicatedExtensions, documentSelector } from './languages';

function serves(document: vscode.TextDocument): boolean {
  const choice = vscode.workspace.getConfiguration('coppice', document).get('languageFeatures');
  if (choice === 'on' || choice === 'off') return choice === 'on';
  return !dedicatedExtensions[document.languageId]?.some((id) =>
    vscode.extensions.getExtension(id),
  );
}

/** A middleware function: its first argument is the document, and its last one goes on. */
function unlessTaken(document: vscode.TextDocument, ...rest: unknown[]): null {
  const next = rest.pop() as (...all: unknown[]) => null;
  return serves(document) ? next(document, ...rest) : null;
}

/** Stays silent on whatever a language's own extension answers too. */
export const courtesy: Middleware = {
  prepareCallHierarchy: unlessTaken,
  prepareTypeHierarchy: unlessTaken,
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
  provideSelectionRanges: unlessTaken,
  provideSignatureHelp: unlessTaken,
  provideTypeDefinition: unlessTaken,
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
