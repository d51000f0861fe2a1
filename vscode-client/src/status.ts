import * as vscode from 'vscode';
import { fileItem, openAt, separator } from './files';
import type { Condition, Server } from './server';
import { number, plain, plural } from './text';

export function createStatusItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  item.name = 'Coppice';
  item.command = 'coppice.showStatus';
  const update = (condition: Condition) => {
    item.text = brief(condition);
    item.tooltip = inFull(condition);
    item.backgroundColor =
      condition === 'stopped' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
  };
  update(server.condition);
  item.show();
  return vscode.Disposable.from(item, server.onDidChange(update));
}

/** Offers the files that were left out, and the commands that concern the server. */
export async function showStatus({ condition }: Server): Promise<void> {
  const failed = typeof condition === 'object' ? condition.failed : [];
  const items: (vscode.QuickPickItem & { command?: string; uri?: vscode.Uri })[] = [
    { label: '$(type-hierarchy) Show Map', command: 'coppice.showMap' },
    { label: '$(refresh) Re-index', command: 'coppice.reindex' },
    { label: '$(debug-restart) Restart', command: 'coppice.restart' },
    { label: '$(output) Show Log', command: 'coppice.showLog' },
    separator('Left out'),
    ...failed.map(({ uri, reason }) => ({
      ...fileItem(vscode.Uri.parse(uri)),
      detail: plain(reason),
    })),
  ];
  const choice = await vscode.window.showQuickPick(items, {
    title: inFull(condition),
    matchOnDescription: true,
  });
  if (choice?.command) await vscode.commands.executeCommand(choice.command);
  if (choice?.uri) await openAt(choice.uri);
}

function brief(condition: Condition): string {
  if (condition === 'starting') return '$(sync~spin) Coppice';
  if (condition === 'stopped') return '$(error) Coppice: stopped';
  const { files, pending, failed } = condition;
  // One pending file is an edit, and a spinner for each keystroke would flicker.
  if (pending > 1 || (pending > 0 && files === 0)) {
    return `$(sync~spin) Coppice: ${number(files)} of ${plural(files + pending, 'file')}`;
  }
  const leftOut = failed.length > 0 ? `, ${number(failed.length)} left out` : '';
  return `$(type-hierarchy) Coppice: ${plural(files, 'file')}${leftOut}`;
}

function inFull(condition: Condition): string {
  if (typeof condition === 'string') return `Coppice is ${condition}`;
  const { files, symbols, parser } = condition;
  return `Coppice: ${plural(symbols, 'symbol')} in ${plural(files, 'file')}, ${parser} parser`;
}
