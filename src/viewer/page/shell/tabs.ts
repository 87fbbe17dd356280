// Opens each view when it is first wanted, and gives the canvas and the keyboard to the one that is showing.

import { errorData } from '../../../core/errors.js';
import type { Host, View, ViewKind } from '../host.js';
import { box, part } from './dom.js';
import { isTyping } from './keyboard.js';
import { problemCard } from './messages.js';

/** Shows whichever of `kinds` the page's state names. */
export function showViews(kinds: readonly ViewKind[], shared: Omit<Host, 'overlay' | 'panel'>): void {
  const { page, stage } = shared;
  const views = new Map<string, View>();
  for (const { name, open } of kinds) {
    const host = { ...shared, overlay: box('overlay'), panel: box('sections') };
    const mount = async (): Promise<void> => {
      part('stage').append(host.overlay);
      part('panel').append(host.panel);
      try {
        views.set(name, await open(host));
      } catch (error) {
        host.overlay.append(problemCard(errorData(error)));
      }
    };
    page.watch(['view'], ({ view }) => {
      host.overlay.hidden = host.panel.hidden = view !== name;
      if (view === name) void stage.during(() => (host.overlay.isConnected ? undefined : mount()));
    });
  }

  stage.paint = (now): void => {
    const view = views.get(page.state.view);
    if (view) view.draw(now);
    else stage.renderer.clear();
  };
  addEventListener('keydown', (event) => {
    if (!isTyping(event) && views.get(page.state.view)?.press?.(event)) event.preventDefault();
  });
}
