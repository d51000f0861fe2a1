import type { View } from './view';

/** The views that led to the present one, which Back returns to. */
export interface Trail {
  readonly canGoBack: boolean;
  push(left: View, reached: View): void;
  back(): void;
}

interface Entry {
  view: View;
  depth: number;
}

/** Lives in the browser's history, so that its own Back and Forward work too. */
export function browserTrail(restore: (view: View) => void): Trail {
  const entry = () => history.state as Entry | null;
  addEventListener('popstate', () => {
    const reached = entry();
    if (reached) restore(reached.view);
  });
  return {
    get canGoBack() {
      return (entry()?.depth ?? 0) > 0;
    },
    push(left, reached) {
      const depth = entry()?.depth ?? 0;
      history.replaceState({ view: left, depth }, '');
      history.pushState({ view: reached, depth: depth + 1 }, '');
    },
    back() {
      if (this.canGoBack) history.back();
    },
  };
}

/** For a webview, whose history belongs to the editor around it. */
export function privateTrail(restore: (view: View) => void): Trail {
  const views: View[] = [];
  return {
    get canGoBack() {
      return views.length > 0;
    },
    push(left) {
      views.push(left);
    },
    back() {
      const view = views.pop();
      if (view) restore(view);
    },
  };
}
