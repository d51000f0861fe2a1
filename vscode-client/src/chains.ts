import * as vscode from 'vscode';
import { fileItem, openAt, separator, uriOf } from './files';
import * as protocol from './protocol';
import type { Server } from './server';
import { caveat, folderOf, nameOf, plain, plural } from './text';

type StepItem = vscode.QuickPickItem & { step?: protocol.Step };

export async function findPath(server: Server, from: vscode.Uri): Promise<void> {
  const files = server
    .ask(protocol.graph, {})
    .then((graph) =>
      graph.files
        .map((file) => fileItem(uriOf(graph, file)))
        .filter(({ uri }) => uri.path !== from.path),
    );
  const to = await vscode.window.showQuickPick(files, {
    title: `Path from ${plain(nameOf(from))} to…`,
    matchOnDescription: true,
  });
  if (!to) return;
  const { steps, incomplete } = await server.ask(protocol.path, {
    from: from.toString(),
    to: to.uri.toString(),
  });
  const ends = plain(`from ${nameOf(from)} to ${nameOf(to.uri)}`);
  if (steps.length > 0) await pickStep(`Shortest path ${ends}`, steps.map(stepItem), incomplete);
  else sayNone(`No chain of imports leads ${ends}.`, incomplete);
}

export async function showCycles(server: Server): Promise<void> {
  const { cycles, incomplete } = await server.ask(protocol.cycles, {});
  if (cycles.length === 0) {
    sayNone('The workspace has no import cycles.', incomplete);
    return;
  }
  const items = cycles.map((cycle) => ({
    label: [...cycle.loop, ...cycle.loop.slice(0, 1)].map((step) => name(step.from)).join(' → '),
    description: `among ${plural(cycle.size, 'file')}`,
    cycle,
  }));
  const choice = await vscode.window.showQuickPick(items, {
    title: plural(cycles.length, 'import cycle'),
    placeHolder: caveat(incomplete),
  });
  if (!choice) return;
  await pickStep(
    `Cycle ${choice.description}`,
    [
      separator('Shortest loop'),
      ...choice.cycle.loop.map(stepItem),
      separator('Imports most worth removing'),
      ...choice.cycle.cuts.map((cut) => ({
        ...stepItem(cut),
        detail: `leaves ${plural(cut.remaining, 'file')} in a cycle`,
      })),
    ],
    incomplete,
  );
}

function sayNone(message: string, incomplete: string[]): void {
  void vscode.window.showInformationMessage(`${message} ${caveat(incomplete) ?? ''}`.trim());
}

async function pickStep(title: string, items: StepItem[], incomplete: string[]): Promise<void> {
  const options = { title, placeHolder: caveat(incomplete), matchOnDescription: true };
  const step = (await vscode.window.showQuickPick(items, options))?.step;
  if (step) await openAt(vscode.Uri.parse(step.from), step.range);
}

const name = (uri: string) => plain(nameOf(vscode.Uri.parse(uri)));

const stepItem = (step: protocol.Step): StepItem => ({
  label: `${name(step.from)}:${step.range.start.line + 1} → ${name(step.to)}`,
  description: plain(folderOf(vscode.Uri.parse(step.from))),
  step,
});
