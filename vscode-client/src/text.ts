import { posix } from 'node:path';
import * as vscode from 'vscode';

export { number, plural } from '../map/src/numbers';

export const nameOf = (uri: vscode.Uri): string => posix.basename(uri.path);

export function folderOf(uri: vscode.Uri): string {
  const folder = posix.dirname(vscode.workspace.asRelativePath(uri));
  return folder === '.' ? '' : folder;
}

/** Keeps `$(name)` from becoming an icon, and `[text](command:…)` a link. */
export const plain = (text: string): string => text.replace(/([$\]])\(/g, '$1\u200b(');

/** Says why an answer may lack something, if it may. */
export const caveat = (causes: string[]): string | undefined =>
  causes.length > 0 ? plain(`May be incomplete: ${[...new Set(causes)].join('; ')}.`) : undefined;
