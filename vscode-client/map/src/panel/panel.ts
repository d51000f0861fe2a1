import { button, byId } from '../dom';
import { type Focus, OVERVIEW } from '../focus';
import { heading } from '../lists';
import { describeLink, describePath } from './between';
import { describeBox } from './box';
import type { Context } from './context';
import { describeCycle } from './cycle';
import { describeFolder } from './overview';

/** Writes the words beside the drawing, about whatever has the focus. */
export function showPanel(focus: Focus, context: Context): void {
  const panel = byId('panel', HTMLElement);
  const title = () => panel.querySelector('h1')?.textContent;
  const hadFocus = panel.contains(document.activeElement);
  const oldTitle = title();
  panel.replaceChildren(...describe(focus, context));
  if (focus.type !== 'overview') {
    const close = button('close', () => context.actions.focusOn(OVERVIEW), '×');
    close.ariaLabel = 'Back to the overview';
    panel.prepend(close);
  }
  if (oldTitle && oldTitle !== title()) panel.scrollTop = 0;
  if (hadFocus) panel.focus();
}

function describe(focus: Focus, context: Context): HTMLElement[] {
  switch (focus.type) {
    case 'overview':
      return describeFolder(context);
    case 'box':
      return describeBox(focus.box, context);
    case 'pathStart':
      return heading(
        `Path from ${context.scene.tree.nameOf(focus.box)}`,
        'Choose where it should end, or search for it.',
      );
    case 'path':
      return describePath(focus.from, focus.to, context);
    case 'link':
      return describeLink(focus.from, focus.to, context);
    case 'cycle':
      return focus.box.vertices.flatMap(({ cycle }) =>
        cycle ? describeCycle(cycle, context) : [],
      );
  }
}
