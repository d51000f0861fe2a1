import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';
import { rangeOf } from './files';
import { folderOf, nameOf, number } from './text';

export interface Row extends Omit<vscode.TreeItem, 'label'> {
  label?: string | vscode.TreeItemLabel;
  children?: () => Row[] | Promise<Row[]>;
  /** The file that a click opens. */
  opens?: vscode.Uri;
}

/**
 * A view that is given its top rows ready-made. VS Code loses a refresh that comes while it waits
 * for them, so it never has to wait.
 */
export class RowTree implements vscode.TreeDataProvider<Row> {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  readonly view: vscode.TreeView<Row>;
  private rows: Row[] = [];

  constructor(id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
  }

  show(rows: Row[], message?: string, description?: string): void {
    this.rows = rows;
    this.view.description = description;
    this.view.message = message;
    this.changes.fire(undefined);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return Object.assign(new vscode.TreeItem(row.label ?? ''), row);
  }

  getChildren(row?: Row): Row[] | Promise<Row[]> {
    return row ? (row.children?.() ?? []) : this.rows;
  }
}

export function section(id: string, label: string, rows: Row[], count = rows.length): Row {
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return {
    // VS Code remembers by id that a row is closed, even one that was merely empty.
    id: rows.length > 0 ? id : undefined,
    label,
    description: number(count),
    collapsibleState: rows.length > 0 ? Expanded : None,
    children: () => rows,
  };
}

export function fileRow(file: vscode.Uri, note = ''): Row {
  // The view is narrow, and a deep folder's start says least.
  const folder = folderOf(file).replace(/^.+(?=\/[^/]+\/[^/]+$)/, '…');
  return {
    label: nameOf(file),
    resourceUri: file,
    iconPath: vscode.ThemeIcon.File,
    description: [note, folder].filter(Boolean).join(' · '),
  };
}

/**
 * Makes a row open a place. VS Code forgets the arguments of an extension's own command as soon as
 * a refresh starts, while the row is still there to be clicked. Those of `vscode.open` stay with it.
 */
export const opening = (file: vscode.Uri, range: Range): Row => ({
  opens: file,
  command: {
    title: 'Open',
    command: 'vscode.open',
    arguments: [file, { selection: rangeOf(range), preserveFocus: true }],
  },
});
