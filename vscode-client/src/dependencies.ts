import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';
import { activeSource, openAt } from './files';
import * as protocol from './protocol';
import { isIdle, type Server } from './server';
import { folderOf, nameOf, number } from './text';

type Direction = 'dependencies' | 'dependents';

export interface Row extends Omit<vscode.TreeItem, 'label'> {
  label: string;
  children?: () => Row[] | Promise<Row[]>;
}

const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;

/** The imports and importers of the active file. Each row opens the line of its import. */
export class DependenciesView implements vscode.TreeDataProvider<Row> {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view: vscode.TreeView<Row>;
  private readonly resources: vscode.Disposable;
  private subject?: vscode.Uri;
  /** Opened from a row. Following it would pull the tree from under the pointer. */
  private visited?: string;

  constructor(private readonly server: Server) {
    this.view = vscode.window.createTreeView('coppice.dependencies', { treeDataProvider: this });
    this.resources = vscode.Disposable.from(
      this.view,
      vscode.window.onDidChangeActiveTextEditor(() => this.follow()),
      server.onDidChange((condition) => {
        if (isIdle(condition) || condition === 'stopped') this.changes.fire(undefined);
      }),
    );
    this.follow();
  }

  dispose(): void {
    this.resources.dispose();
  }

  async openImport(importer: vscode.Uri, range: Range): Promise<void> {
    this.visited = importer.toString();
    await openAt(importer, range, { preserveFocus: true });
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return Object.assign(new vscode.TreeItem(row.label), row);
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (this.server.condition === 'stopped') return [];
    if (row) return (await row.children?.()) ?? [];
    return this.subject ? this.sections(this.subject) : [];
  }

  private follow(): void {
    const active = activeSource();
    if (!active || active.toString() === this.visited) return;
    this.visited = undefined;
    this.subject = active;

    this.changes.fire(undefined);
  }

  private async sections(file: vscode.Uri): Promise<Row[]> {
    const [imports, importers] = await Promise.all([
      this.ask('dependencies', file),
      this.ask('dependents', file),
    ]);
    if (file === this.subject) this.view.description = nameOf(file);
    const section = (label: string, rowsOf: (id: string) => Row[]): Row => {
      const id = `${file.toString()} ${label}`;
      const rows = rowsOf(id);
      return {
        // VS Code remembers by id that a row is closed, even one that was merely empty.
        id: rows.length > 0 ? id : undefined,
        label,
        description: number(rows.length),
        collapsibleState: rows.length > 0 ? Expanded : None,
        children: () => rows,
      };
    };
    const leaves =
      (icon: string, all: { label: string; description?: string; range: Range }[]) =>
      (id: string) =>
        all.map(({ label, description, range }, index) => ({
          id: `${id} ${index}`,
          label,
          description,
          iconPath: new vscode.ThemeIcon(icon),
          command: openImport(file, range),
        }));
    const external = (imports.external ?? []).map(({ name, range }) => ({ label: name, range }));
    const unresolved = (imports.unresolved ?? []).map(({ specifier, reason, range }) => ({
      label: specifier,
      description: reason,
      range,
    }));
    return [
      section('Imports', (id) => this.fileRows(id, 'dependencies', file, imports)),
      section('Imported by', (id) => this.fileRows(id, 'dependents', file, importers)),
      section('External packages', leaves('package', external)),
      ...(unresolved.length > 0 ? [section('Unresolved', leaves('warning', unresolved))] : []),
    ];
  }

  private fileRows(
    parentId: string,
    direction: Direction,
    origin: vscode.Uri,
    { files }: protocol.Neighbours,
  ): Row[] {
    return files.map(({ uri, kind, range }) => {
      const file = vscode.Uri.parse(uri);
      const id = `${parentId} ${uri}`;
      return {
        id,
        label: nameOf(file),
        resourceUri: file,
        iconPath: vscode.ThemeIcon.File,
        description: [kind === 'import' ? '' : kind, endOf(folderOf(file))]
          .filter(Boolean)
          .join(' · '),
        contextValue: 'file',
        collapsibleState: Collapsed,
        command: openImport(direction === 'dependencies' ? origin : file, range),
        children: async () => this.fileRows(id, direction, file, await this.ask(direction, file)),
      };
    });
  }

  private ask(direction: Direction, file: vscode.Uri): Promise<protocol.Neighbours> {
    return this.server.ask(protocol[direction], { uri: file.toString() });
  }
}

/** The view is narrow, and a deep folder's start says least. */
const endOf = (folder: string) => folder.replace(/^.+(?=\/[^/]+\/[^/]+$)/, '…');

const openImport = (importer: vscode.Uri, range: Range): vscode.Command => ({
  title: 'Open the Import',
  command: 'coppice.openImport',
  arguments: [importer, range],
});
