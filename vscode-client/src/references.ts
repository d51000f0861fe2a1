import * as vscode from 'vscode';
import type { Location, Range } from 'vscode-languageclient/node';
import * as protocol from './protocol';
import { fileRow, opening, type Row, RowTree, section } from './rows';
import type { Server } from './server';
import { caveat, number, plural } from './text';

const VIEW = 'coppice.references';

/** With more references than this, a section shows its files closed. */
const FEW_REFERENCES = 50;

/** How much of a line is shown before and after the name. */
const CONTEXT = { before: 60, after: 80 };

/** The exact references to a name, and beside them the possible ones. */
export class ReferencesView {
  private readonly tree = new RowTree(VIEW);
  private latestSearch = 0;

  constructor(private readonly server: Server) {}

  dispose(): void {
    this.tree.view.dispose();
  }

  async find({ document, selection: { active } }: vscode.TextEditor): Promise<void> {
    const search = ++this.latestSearch;
    const word = document.getWordRangeAtPosition(active);
    const name = word ? ` to ${document.getText(word)}` : '';
    this.tree.show([], 'Searching…');
    await setShown(true);
    await vscode.commands.executeCommand(`${VIEW}.focus`);
    const found = await this.server
      .ask(protocol.references, {
        textDocument: { uri: document.uri.toString() },
        position: { line: active.line, character: active.character },
        context: { includeDeclaration: true },
      })
      .catch((error: unknown) => new Error(`The search failed. ${String(error)}`));
    if (search !== this.latestSearch) return;
    if (!found || found instanceof Error) {
      this.tree.show([], found?.message ?? 'This file is not indexed.');
      return;
    }
    const exact = listed(`${search} exact`, `Exact references${name}`, found.exact);
    const possible = listed(`${search} possible`, 'Possible references', found.possible);
    possible.tooltip = 'The name is the same, but a type that would tell is unknown.';
    // A long first section would hide that there is a second.
    const counts = `${number(found.exact.length)} exact and ${number(found.possible.length)} possible.`;
    this.tree.show([exact, possible], [counts, caveat(found.incomplete)].filter(Boolean).join(' '));
  }

  async close(): Promise<void> {
    this.latestSearch++;
    this.tree.show([]);
    await setShown(false);
  }
}

const setShown = (shown: boolean) =>
  vscode.commands.executeCommand('setContext', 'coppice.showsReferences', shown);

function listed(id: string, label: string, locations: Location[]): Row {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const byFile = new Map<string, Range[]>();
  for (const { uri, range } of locations) {
    const ranges = byFile.get(uri) ?? [];
    byFile.set(uri, ranges);
    ranges.push(range);
  }
  const files = [...byFile].map(([uri, ranges]): Row => {
    const file = vscode.Uri.parse(uri);
    return {
      id: `${id} ${uri}`,
      ...fileRow(file, plural(ranges.length, 'reference')),
      collapsibleState: locations.length > FEW_REFERENCES ? Collapsed : Expanded,
      children: async () => {
        const lines = (await textOf(file)).split(/\r\n?|\n/);
        return ranges.map((range) => ({
          label: excerpt(lines[range.start.line] ?? '', range),
          description: `line ${range.start.line + 1}`,
          ...opening(file, range),
        }));
      },
    };
  });
  return section(id, label, files, locations.length);
}

function excerpt(line: string, { start, end }: Range): vscode.TreeItemLabel {
  const whole = line.slice(0, start.character).trimStart();
  const before = whole.length > CONTEXT.before ? `…${whole.slice(-CONTEXT.before)}` : whole;
  return {
    label: before + line.slice(start.character, end.character + CONTEXT.after),
    highlights: [[before.length, before.length + end.character - start.character]],
  };
}

/** Opens no document, which would wake every extension for the file's language. */
async function textOf(file: vscode.Uri): Promise<string> {
  const open = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === file.toString());
  return (
    open?.getText() ??
    vscode.workspace.fs.readFile(file).then(
      (bytes) => new TextDecoder().decode(bytes),
      () => '',
    )
  );
}
