// A file that is a world opens in the World tab.

import { extensionOf } from '../../../core/paths.js';
import type { ModelEntry } from '../../shared/protocol.js';
import { get } from '../api.js';
import type { PageState } from '../host.js';
import type { Store } from '../store.js';

/** Goes from the Model tab to the World tab when a world is selected, and back at the next model. */
export class WorldOpening {
  private readonly page: Store<PageState>;
  private last: { id?: string; isWorld: boolean } | undefined;
  private hasSwitched = false;

  constructor(page: Store<PageState>) {
    this.page = page;
    // An address that names a tab has chosen for the first file.
    if (new URLSearchParams(location.search).has('view')) this.last = { id: page.state.selected, isWorld: false };
  }

  /** Whether the selection is a world that nobody wants to see as a model. */
  get isElsewhere(): boolean {
    const { selected, view } = this.page.state;
    return this.last?.id === selected && this.last?.isWorld === true && view !== 'model';
  }

  /** Learns what the selected `entry` is. The tab changes only when it is newly selected. */
  async follow({ id, name }: ModelEntry): Promise<void> {
    const { page } = this;
    const isWorld = ['vox', 'vxl'].includes(extensionOf(name)) && (await get<boolean>('isWorld', { id }));
    const isNew = id !== this.last?.id;
    if (page.state.selected !== id) return;
    this.last = { id, isWorld };
    if (!isNew || page.state.view !== (isWorld ? 'model' : 'world') || !(isWorld || this.hasSwitched)) return;
    this.hasSwitched = isWorld;
    page.set({ view: isWorld ? 'world' : 'model' });
  }
}
