import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Range } from 'vscode-languageclient/node';
import { activeSource, openAt } from './files';
import * as protocol from './protocol';
import { fileRow, opening, type Row, RowTree, section } from './rows';
import { isIdle, type Server } from './server';
import { caveat, nameOf } from './text';

type Direction = 'dependencies' | 'dependents';

/** What the server said of a file, which some rows show. */
interface Answer {
  direction: Direction;
  file: vscode.Uri;
  neighbours: protocol.Neighbours;
}

/** The imports and importers of the active file. Each row opens the line of its import. */
export class DependenciesView {
  private readonly tree = new RowTree('coppice.dependencies');
  private readonly resources: vscode.Disposable;
  private subject?: vscode.Uri;
  /** Opened from a row. Following it would pull the tree from under the pointer. */
  private visited?: string;
  /** All that the rows were made from, starting with the subject's imports. */
  private shown: Answer[] = [];
  private latestUpdate = 0;

  constructor(private readonly server: Server) {
    const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
    this.resources = vscode.Disposable.from(
      this.tree.view,
      this.tree.view.onDidChangeSelection(({ selection: [row] }) => {
        if (row?.opens) this.visited = row.opens.toString();
      }),
      this.tree.view.onDidChangeVisibility(() => this.refresh()),
      vscode.window.onDidChangeActiveTextEditor(() => {
        if (activeSource()?.toString() !== this.visited) this.follow();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
        if (this.visited && (kind === Keyboard || kind === Mouse)) this.follow();
      }),
      server.onDidChange((condition) => {
        if (isIdle(condition) || typeof condition === 'string') this.refresh();
      }),
    );
    this.follow();
  }

  dispose(): void {
    this.resources.dispose();
  }

  async openFile(file: vscode.Uri): Promise<void> {
    await openAt(file);
    this.follow();
  }

  private follow(): void {
    const active = activeSource();
    if (!active) return;
    this.visited = undefined;
    this.subject = active;
    this.refresh();
  }

  private refresh(): void {
    const update = ++this.latestUpdate;
    if (this.server.condition === 'stopped' || !this.subject) {
      this.clear();
      return;
    }
    if (!this.tree.view.visible) return;
    if (!isIdle(this.server.condition) && !this.shows(this.subject)) {
      this.clear('Waiting for the index…');
    }
    this.load(this.subject, update).catch((error: unknown) => {
      if (update !== this.latestUpdate) return;
      this.server.log.error(`Dependencies: ${String(error)}`);
      this.clear('Coppice gave no answer. Its log says why.');
    });
  }

  private async load(file: vscode.Uri, update: number): Promise<void> {
    const expanded = this.shows(file) ? this.shown.slice(2) : [];
    const answers = await Promise.all([
      this.ask('dependencies', file),
      this.ask('dependents', file),
      ...expanded.map((each) => this.ask(each.direction, each.file)),
    ]);
    const isSame = answers.every(({ neighbours }, index) =>
      isDeepStrictEqual(neighbours, this.shown[index]?.neighbours),
    );
    if (update !== this.latestUpdate || (isSame && this.shows(file))) return;
    const [imports, importers] = answers;
    this.shown = [imports, importers];
    this.tree.show(
      this.sections(imports, importers),
      caveat([...imports.neighbours.incomplete, ...importers.neighbours.incomplete]),
      nameOf(file),
    );
  }

  private shows(file: vscode.Uri): boolean {
    return this.shown[0]?.file.toString() === file.toString();
  }

  private clear(message?: string): void {
    this.shown = [];
    this.tree.show([], message);
  }

  private sections(imports: Answer, importers: Answer): Row[] {
    const { file } = imports;
    const { external = [], unresolved = [] } = imports.neighbours;
    const titled = (label: string, rowsOf: (id: string) => Row[]): Row => {
      const id = `${file.toString()} ${label}`;
      return section(id, label, rowsOf(id));
    };
    const leaf = (id: string, icon: string, label: string, range: Range): Row => ({
      id,
      label,
      iconPath: new vscode.ThemeIcon(icon),
      ...opening(file, range),
    });
    const sections = [
      titled('Imports', (id) => this.fileRows(id, imports)),
      titled('Imported by', (id) => this.fileRows(id, importers)),
      titled('External packages', (id) =>
        external.map(({ name, range }, index) => leaf(`${id} ${index}`, 'package', name, range)),
      ),
    ];
    const broken = titled('Unresolved', (id) =>
      unresolved.map(({ specifier, reason, range }, index) => ({
        ...leaf(`${id} ${index}`, 'warning', specifier, range),
        description: reason,
      })),
    );
    return unresolved.length > 0 ? [...sections, broken] : sections;
  }

  private fileRows(parentId: string, { direction, file: origin, neighbours }: Answer): Row[] {
    return neighbours.files.map(({ uri, kind, range }) => {
      const file = vscode.Uri.parse(uri);
      const id = `${parentId} ${uri}`;
      return {
        id,
        ...fileRow(file, kind === 'import' ? '' : kind),
        ...opening(direction === 'dependencies' ? origin : file, range),
        contextValue: 'file',
        collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
        children: async () => {
          const { shown } = this;
          const answer = await this.ask(direction, file);
          shown.push(answer);
          return this.fileRows(id, answer);
        },
      };
    });
  }

  private async ask(direction: Direction, file: vscode.Uri): Promise<Answer> {
    const neighbours = await this.server.ask(protocol[direction], { uri: file.toString() });
    return { direction, file, neighbours };
  }
}
