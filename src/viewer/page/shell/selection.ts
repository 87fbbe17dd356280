// Keeps the page's catalogue, and with it the selection and the findings, in step with the disk.

import type { Catalogue, ModelEntry, PackFindings } from '../../shared/protocol.js';
import { get } from '../api.js';
import type { Stage } from '../draw/stage.js';
import type { PageState } from '../host.js';
import { latestOnly } from '../latest.js';
import type { Store } from '../store.js';
import { toastError } from './messages.js';

/** The list's line for the selected model. There is none while its file is gone. */
export function selectedEntry({ catalogue, selected }: PageState): ModelEntry | undefined {
  return catalogue.models.find(({ id }) => id === selected);
}

/** Fetches the catalogue for the chosen port. A selected file that has gone stays selected, as exporters delete before they write. */
export async function refreshCatalogue(page: Store<PageState>): Promise<void> {
  const { port } = page.state;
  const catalogue = await get<Catalogue>('catalogue', { port });
  if (port !== page.state.port) return refreshCatalogue(page);
  // Another token means another run of the command, in which the ids mean other files.
  if (catalogue.token !== page.state.catalogue.token) location.reload();
  else page.set({ catalogue, selected: page.state.selected ?? catalogue.models[0]?.id, isConnected: true });
}

/** Fetches the catalogue whenever another port is chosen, as each has its own models and tiles. */
export function followPort(page: Store<PageState>, stage: Stage): void {
  let { port: listed } = page.state;
  page.watch(['port'], ({ port }) => {
    if (port !== listed) void stage.during(() => refreshCatalogue(page)).catch(toastError);
    listed = port;
  });
}

/** Listens for changes while the page can be seen. A browser has only six connections to a server for all its tabs. */
export function followDisk(page: Store<PageState>, stage: Stage): void {
  const lose = (): void => page.set({ isConnected: false });
  let events: EventSource | undefined;
  const listen = (): void => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource('/events');
    events.onopen = (): void => void refreshCatalogue(page).catch(lose);
    events.onmessage = (): void => void stage.during(() => refreshCatalogue(page)).catch(lose);
    events.onerror = lose;
  };
  document.addEventListener('visibilitychange', listen);
  listen();
}

/** Has the open packs checked, again after each change. Nothing waits for it, as a large pack takes a second or two. */
export function followFindings(page: Store<PageState>): void {
  const request = latestOnly(
    () => get<PackFindings>('findings', { port: page.state.port }).catch(toastError),
    (findings) => page.set({ findings }),
  );
  page.watch(['catalogue', 'port'], ({ catalogue, port }) => void request(`${catalogue.revision} ${port}`));
}
