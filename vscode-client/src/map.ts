import { readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { type DocumentSymbol, DocumentSymbolRequest, Range } from 'vscode-languageclient/node';
import type { FromPage, Graph, OutlineRow, ToPage } from '../map/src/messages';
import { openAt, uriOf } from './files';
import * as protocol from './protocol';
import { isIdle, type Server } from './server';

/** The graph is fetched again once the index has been left alone for this long. */
const QUIET_MS = 400;

/** The map in a webview. There is at most one. */
export class MapPanel {
  private static current?: MapPanel;

  private readonly panel: vscode.WebviewPanel;
  private graph?: Graph;
  /** The graph that the page has, to spare it one that is the same. */
  private sent?: string;
  private toReveal?: vscode.Uri;
  private isReady = false;
  /** They would delay the map's first sight, so they wait until a cycle is opened. */
  private wantsCycleDetails = false;
  private timer?: NodeJS.Timeout;

  static show(server: Server, page: string, file?: vscode.Uri): void {
    MapPanel.current?.panel.reveal();
    const column = file ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    const map = (MapPanel.current ??= new MapPanel(server, page, column));
    map.toReveal = file;
    map.run(map.refresh());
  }

  private constructor(
    private readonly server: Server,
    page: string,
    column: vscode.ViewColumn,
  ) {
    this.panel = vscode.window.createWebviewPanel('coppice.map', 'Dependency Map', column, {
      enableScripts: true,
      retainContextWhenHidden: true,
      localResourceRoots: [],
    });
    const listener = server.onDidChange((condition) => {
      if (typeof condition === 'string') this.postCondition();
      this.refreshSoon();
    });
    this.panel.onDidChangeViewState(() => this.refreshSoon());
    this.panel.onDidDispose(() => {
      MapPanel.current = undefined;
      this.isReady = false;
      listener.dispose();
    });
    this.panel.webview.onDidReceiveMessage((message: FromPage) => this.run(this.receive(message)));
    this.panel.webview.html = readFileSync(page, 'utf8');
  }

  private refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.isReady && this.panel.visible && isIdle(this.server.condition))
        this.run(this.refresh());
    }, QUIET_MS);
  }

  private async refresh(): Promise<void> {
    if (!this.isReady) return;
    const graph = (this.graph = await this.server.ask(protocol.graph, {
      cycleDetails: this.wantsCycleDetails,
    }));
    const text = JSON.stringify(graph);
    if (text !== this.sent) this.post({ type: 'graph', graph });
    this.sent = text;
    const wanted = this.toReveal?.toString();
    this.toReveal = undefined;
    const file = wanted && graph.files.find((file) => uriOf(graph, file).toString() === wanted);
    if (file) this.post({ type: 'reveal', file });
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === 'ready') {
      this.isReady = true;
      this.sent = undefined;
      this.postCondition();
      // Files then open beside the map, not over it.
      if (this.panel.active && this.panel.viewColumn !== vscode.ViewColumn.One) {
        void vscode.commands.executeCommand('workbench.action.lockEditorGroup');
      }
      return this.refresh();
    }
    if (message.type === 'restart') {
      this.server.restart();
      return;
    }
    if (message.type === 'cycleDetails') {
      this.wantsCycleDetails = true;
      return this.refresh();
    }
    if (!this.graph) return;
    const uri = uriOf(this.graph, message.file);
    if (message.type === 'outline') {
      const symbols = await this.server.ask(DocumentSymbolRequest.type, {
        textDocument: { uri: uri.toString() },
      });
      this.post({ ...message, rows: rowsOf((symbols ?? []) as DocumentSymbol[], 0) });
    } else {
      const { line } = message;
      const viewColumn =
        this.panel.viewColumn === vscode.ViewColumn.One
          ? vscode.ViewColumn.Two
          : vscode.ViewColumn.One;
      await openAt(uri, line === undefined ? undefined : Range.create(line, 0, line, 0), {
        viewColumn,
        preserveFocus: true,
      });
    }
  }

  private postCondition(): void {
    this.post({ type: 'server', isStopped: this.server.condition === 'stopped' });
  }

  private post(message: ToPage): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
  }

  private run(task: Promise<void>): void {
    task.catch((error: unknown) => this.server.log.error(`Map: ${String(error)}`));
  }
}

function rowsOf(symbols: DocumentSymbol[], depth: number): OutlineRow[] {
  return symbols.flatMap(({ name, kind, selectionRange, children = [] }): OutlineRow[] => [
    // LSP counts kinds from 1, and VS Code from 0.
    [name, vscode.SymbolKind[kind - 1]?.toLowerCase() ?? '', selectionRange.start.line, depth],
    ...rowsOf(children, depth + 1),
  ]);
}
