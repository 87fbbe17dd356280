// The strip along the top: what belongs to every view.

import { stemOf } from '../../../core/paths.js';
import { PORT_FACTS, PORTS } from '../../../ports/index.js';
import type { Stage } from '../draw/stage.js';
import type { PageState, ViewKind } from '../host.js';
import type { Store } from '../store.js';
import { bind, button, choice, menu } from './controls.js';
import { box, download, element, fill, part, pickFiles } from './dom.js';
import { openFiles } from './drop.js';
import { icon } from './icons.js';
import { toast } from './messages.js';
import { selectedEntry } from './selection.js';

/** Fills the bar: the tabs, the port, and the buttons that open files and take the picture. */
export function showBar(page: Store<PageState>, stage: Stage, kinds: readonly ViewKind[]): void {
  const tabs = kinds.map(({ name, label }) => [name, label] as const);
  const ports = [...new Set([...PORTS, page.state.port])].map((port) => [port, PORT_FACTS[port].label] as const);
  const offline = element('span', { className: 'offline', role: 'status' }, 'voxtool has stopped');
  page.watch(['isConnected'], ({ isConnected }) => {
    offline.hidden = isConnected;
  });

  const nameOnShow = (): string | undefined =>
    page.state.view === 'level' ? page.state.catalogue.map : selectedEntry(page.state)?.name;
  page.watch(['view', 'selected'], () => {
    document.title = [nameOnShow(), 'voxtool'].filter(Boolean).join(' · ');
  });

  const open = async (): Promise<void> => {
    const files = await pickFiles({ multiple: true });
    await stage.during(() => openFiles(page, new Map(files.map((file) => [file.name, file]))));
  };
  const screenshot = async (): Promise<void> => {
    const picture = await stage.snapshot();
    if (picture) download(`${stemOf(nameOnShow() ?? page.state.view)}-view.png`, picture);
  };
  const fullScreen = (): void =>
    void part('stage')
      .requestFullscreen()
      .catch(() => toast('The browser does not allow full screen here.'));

  const side = button(icon('side'), 'Show or hide the list and the panel', () => {
    side.ariaPressed = String(!document.body.classList.toggle('without-side'));
  });
  Object.assign(side, { className: 'side-switch', ariaPressed: 'true' });

  fill(
    part('bar'),
    box('brand', element('img', { src: 'icon.svg', alt: '' }), 'voxtool'),
    choice('View', tabs, bind(page, 'view')),
    box('spacer', offline),
    element(
      'label',
      { className: 'label' },
      box('port-caption', 'As drawn by'),
      menu('Port', ports, bind(page, 'port')),
    ),
    button(icon('folder'), 'Open files (or drop them anywhere)', open),
    button(icon('camera'), 'Save a screenshot', screenshot),
    button(icon('expand'), 'Full screen', fullScreen),
    side,
  );
}
