import * as vscode from 'vscode';
import { fileItem, openAt, separator } from './files';
import * as protocol from './protocol';
import type { Condition, Server } from './server';
import { number, plain, plural } from './text';

type Item = vscode.QuickPickItem & { command?: string; uri?: vscode.Uri };

/** So many of a project's missing libraries are named. */
const NAMED_LIBRARIES = 5;

export function createStatusItem(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  item.name = 'Coppice';
  item.command = 'coppice.showStatus';
  const update = (condition: Condition) => {
    item.text = brief(condition);
    item.tooltip = inFull(server);
    item.backgroundColor =
      condition === 'stopped' ? new vscode.ThemeColor('statusBarItem.errorBackground') : undefined;
  };
  update(server.condition);
  item.show();
  return vscode.Disposable.from(item, server.onDidChange(update));
}

/** Offers the commands that concern the server, the libraries, and the files that were left out. */
export function showStatus(server: Server): void {
  const { condition } = server;
  const menu = vscode.window.createQuickPick<Item>();
  menu.title = inFull(server);
  menu.matchOnDescription = menu.matchOnDetail = menu.keepScrollPosition = true;
  menu.items = itemsOf(condition);
  menu.onDidHide(() => menu.dispose());
  menu.onDidAccept(() => {
    const [choice] = menu.selectedItems;
    menu.hide();
    if (choice?.command) void vscode.commands.executeCommand(choice.command);
    if (choice?.uri) void openIfFile(choice.uri);
  });
  menu.show();
  if (typeof condition === 'string') return;
  // The status names only the libraries that some question has needed so far.
  menu.busy = true;
  server
    .ask(protocol.libraries, {})
    .then((libraries) => {
      const active = menu.activeItems[0]?.label;
      menu.items = itemsOf({ ...condition, libraries });
      menu.activeItems = menu.items.filter(({ label }) => label === active).slice(0, 1);
    })
    .catch((error: unknown) => server.log.error(`Libraries: ${String(error)}`))
    .finally(() => (menu.busy = false));
}

function itemsOf(condition: Condition): Item[] {
  const always = [
    { label: '$(debug-restart) Restart', command: 'coppice.restart' },
    { label: '$(output) Show Log', command: 'coppice.showLog' },
  ];
  if (typeof condition === 'string') return always;
  const { libraries, failed } = condition;
  return [
    { label: '$(type-hierarchy) Show Map', command: 'coppice.showMap' },
    { label: '$(refresh) Re-index', command: 'coppice.reindex' },
    ...always,
    separator('Libraries missing'),
    ...libraries.filter(({ missing }) => missing.length > 0).map(libraryItem),
    separator('Files left out'),
    ...failed.map(({ uri, reason }) => ({
      ...fileItem(vscode.Uri.parse(uri)),
      detail: plain(reason),
    })),
    separator('Libraries found'),
    ...libraries.filter(({ missing }) => missing.length === 0).map(libraryItem),
  ];
}

function libraryItem({ language, uri, found, missing, remedy }: protocol.Libraries): Item {
  const subject = vscode.Uri.parse(uri);
  const place = vscode.workspace.asRelativePath(subject);
  const row = { description: plain(place), uri: subject };
  if (missing.length === 0)
    return { ...row, label: `$(library) ${language}`, detail: plain(found) };
  const rest = missing.length - NAMED_LIBRARIES;
  const names =
    missing.slice(0, NAMED_LIBRARIES).join(', ') + (rest > 0 ? ` and ${number(rest)} more` : '');
  return {
    ...row,
    label: `$(warning) ${language}`,
    // The remedy comes first, as the line is cut where the window ends.
    detail: plain(
      `${remedy && `Remedy: ${remedy} · `}Not found: ${names}${found && ` · Found: ${found}`}`,
    ),
  };
}

/** Libraries may be those of a folder, and a file that was left out may be gone. */
async function openIfFile(uri: vscode.Uri): Promise<void> {
  const stat = await vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
  if (stat && stat.type & vscode.FileType.File) await openAt(uri);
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

function inFull({ condition, failure }: Server): string {
  if (condition === 'starting') return 'Coppice is starting';
  if (condition === 'stopped') return plain(failure.message);
  const { files, symbols, parser } = condition;
  return `Coppice: ${plural(symbols, 'symbol')} in ${plural(files, 'file')}, ${parser} parser`;
}
