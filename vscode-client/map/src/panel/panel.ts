import { type Box, isContainer, leafBox } from './box';
import { best, sum } from './collections';
import { button, element, entry } from './dom';
import { type Focus, neighboursOf } from './focus';
import type { Edge, Network, Vertex } from './network';
import type { Scene } from './scene';
import { number, plural } from './numbers';

export interface PanelActions {
  goTo(box: Box): void;
  focusOn(focus: Focus): void;
}

const PAGE = 100;

/** The words beside the drawing, about whatever has the focus. */
export class Panel {
  constructor(
    private readonly container: HTMLElement,
    private readonly actions: PanelActions,
  ) {}

  show(focus: Focus, network: Network, scene: Scene): void {
    this.container.className = focus.type;
    this.container.replaceChildren(...this.describe(focus, network, scene));
    if (focus.type === 'overview') return;
    const close = button('close', () => this.actions.focusOn({ type: 'overview' }), '×');
    close.ariaLabel = 'Back to the overview';
    this.container.prepend(close);
  }

  private describe(focus: Focus, network: Network, scene: Scene): HTMLElement[] {
    switch (focus.type) {
      case 'overview':
        return this.overview(network, scene.tree.root);
      case 'box':
        return this.details(focus.box, scene);
      case 'pathStart':
        return heading(
          `Path from ${focus.box.label}`,
          'Click where it should end, or search for it.',
        );
      case 'path': {
        const title = `${focus.from.label} → ${focus.to.label}`;
        return focus.steps.length === 0
          ? heading(title, 'No chain of imports leads this way.')
          : [...heading(title, 'A shortest chain of imports.'), this.files('Files', focus.steps)];
      }
      case 'cycle':
        return [
          ...heading('Cycle', 'Each of these files leads to every other through imports.'),
          this.files('Files', focus.members),
        ];
    }
  }

  private overview({ vertices, cycles }: Network, root: Box): HTMLElement[] {
    const files = [...vertices.values()].filter((vertex) => vertex.file);
    if (files.length === 0) return heading('No source files', 'There is nothing to draw.');
    const imports = sum(files, (file) => file.imports.length);
    const hubs = files
      .filter((file) => file.importers.length > 0)
      .sort((a, b) => b.importers.length - a.importers.length);
    return [
      ...heading(
        root.path || 'Workspace',
        `${plural(files.length, 'file')}, ${plural(imports, 'import')}`,
      ),
      element(
        'p',
        'hint',
        'Arrows lead down to what is used, and those implied by others are left out. Click a box for all of its own; double-click to look inside. A red dot marks files in a cycle.',
      ),
      section(
        'Most imported',
        '',
        hubs.slice(0, 5),
        (hub) => this.entry(leafBox(hub), number(hub.importers.length)),
        false,
      ),
      section('Cycles', 'member', cycles, (members) => {
        const hub = leafBox(best(members, (member) => member.importers.length));
        return entry(hub, plural(members.length, 'file'), () =>
          this.actions.focusOn({ type: 'cycle', members }),
        );
      }),
    ];
  }

  private details(box: Box, scene: Scene): HTMLElement[] {
    const startPath = button(
      'action',
      () => this.actions.focusOn({ type: 'pathStart', box }),
      'Path to…',
    );
    const top = [...heading(box.label, box.path), startPath];
    const [vertex] = box.vertices;
    if (vertex && !isContainer(box)) {
      const edgeEntry = (end: Vertex, { kind }: Edge) =>
        this.entry(leafBox(end), kind === 'import' ? undefined : kind);
      return [
        ...top,
        section('Imports', 'imported', vertex.imports, (edge) => edgeEntry(edge.to, edge)),
        section('Imported by', 'importer', vertex.importers, (edge) => edgeEntry(edge.from, edge)),
      ];
    }
    const { imports, importers } = neighboursOf(box, scene);
    return [
      ...top,
      section('Imports', 'imported', imports, (link) => this.entry(link.to, number(link.count))),
      section('Imported by', 'importer', importers, (link) =>
        this.entry(link.from, number(link.count)),
      ),
    ];
  }

  private files(title: string, vertices: Vertex[]): HTMLElement {
    return section(title, '', vertices, (vertex) => this.entry(leafBox(vertex)));
  }

  private entry(box: Box, note = box.path.split('/').at(-2) ?? ''): HTMLElement {
    return entry(box, note, () => this.actions.goTo(box));
  }
}

const heading = (title: string, text: string) => [element('h1', '', title), element('p', '', text)];

function section<T>(
  title: string,
  role: string,
  items: T[],
  render: (item: T) => HTMLElement,
  counted = true,
): HTMLElement {
  const list = element(
    'section',
    '',
    element('h2', role, title, element('small', '', counted ? number(items.length) : '')),
  );
  list.ariaLabel = title;
  const addPage = (start: number) => {
    list.append(...items.slice(start, start + PAGE).map(render));
    if (items.length <= start + PAGE) return;
    const more = button(
      'action',
      () => {
        more.remove();
        addPage(start + PAGE);
      },
      'More',
    );
    list.append(more);
  };
  addPage(0);
  return list;
}
