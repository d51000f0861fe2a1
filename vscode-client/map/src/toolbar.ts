import type { Box } from './box';
import { button, byId } from './dom';
import type { Filter } from './network';

export interface ToolbarActions {
  back(): void;
  reset(): void;
  setFilter(change: Partial<Filter>): void;
  goUpTo(box: Box): void;
}

/** Back, the breadcrumb and the filter's check boxes. */
export class Toolbar {
  private readonly back = byId('back', HTMLButtonElement);
  private readonly crumbs = byId('crumbs', HTMLElement);
  private readonly tests = byId('tests', HTMLInputElement);
  private readonly external = byId('external', HTMLInputElement);

  constructor(private readonly actions: ToolbarActions) {
    this.back.addEventListener('click', () => actions.back());
    byId('reset', HTMLElement).addEventListener('click', () => actions.reset());
    for (const box of [this.tests, this.external]) {
      box.addEventListener('change', () =>
        actions.setFilter({ tests: this.tests.checked, external: this.external.checked }),
      );
    }
  }

  showBack(enabled: boolean): void {
    this.back.disabled = !enabled;
  }

  showFilter({ tests, external }: Filter): void {
    this.tests.checked = tests;
    this.external.checked = external;
  }

  /** @param chain from the root to where the user is */
  showCrumbs(chain: Box[], rootName: string): void {
    const hadFocus = this.crumbs.contains(document.activeElement);
    const crumbs = chain.map((box, depth) => {
      const name =
        depth === 0 ? rootName : box.kind === 'file' ? box.path.replace(/.*\//, '') : box.label;
      return button('crumb', () => this.actions.goUpTo(box), name);
    });
    this.crumbs.replaceChildren(...crumbs);
    crumbs.at(-1)?.setAttribute('aria-current', 'location');
    if (hadFocus) crumbs.at(-1)?.focus();
  }
}
