// Files that are dropped on the page go to the server, which opens them like any others.

import { type DropResult, problemOf, type SentFile } from '../../mod/preview/protocol.js';
import { order } from '../api.js';
import type { Stage } from '../draw/stage.js';
import type { PageState } from '../host.js';
import type { Store } from '../store.js';
import { box } from './dom.js';
import { toast } from './messages.js';
import { refreshCatalogue } from './selection.js';

/** Makes the whole page take files and folders. */
export function acceptDrops(page: Store<PageState>, stage: Stage): void {
  const veil = box('veil', 'Drop models with their skins, a folder or an archive');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (!veil.isConnected) document.body.append(veil);
  });
  veil.ondragleave = (): void => veil.remove();
  addEventListener('drop', (event) => {
    veil.remove();
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
    if (items.length === 0) return;
    event.preventDefault();
    // The items are gone once the event is over.
    const dropped = items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
    void stage.during(async () => openFiles(page, new Map((await Promise.all(dropped.map(filesOf))).flat())));
  });
}

/** Opens files, given by their paths, and selects the first model among them. */
export async function openFiles(page: Store<PageState>, files: Map<string, File>): Promise<void> {
  try {
    const sent = await Promise.all([...files].map(([name, file]) => sentFile(name, file)));
    const { selected, hasPalette } = await order<DropResult>('drop', page.state.catalogue.token, sent);
    await refreshCatalogue(page);
    if (selected !== undefined) page.set({ selected });
    else
      toast(
        hasPalette
          ? 'The palette is now on offer under Compare.'
          : 'No model was among those files. Dropped meshes will find their skins there.',
      );
  } catch (error) {
    toast(problemOf(error));
  }
}

/** A file as the server takes it. */
export async function sentFile(name: string, file: File): Promise<SentFile> {
  return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** The files that something dropped stands for. What the browser cannot read is left out. */
async function filesOf(item: FileSystemEntry | File | null): Promise<[string, File][]> {
  if (item === null) return [];
  if (item instanceof File) return [[item.name, item]];
  if (item.isFile) {
    const take = (resolve: (files: [string, File][]) => void): void =>
      (item as FileSystemFileEntry).file(
        (file) => resolve([[item.fullPath, file]]),
        () => resolve([]),
      );
    return new Promise(take);
  }
  const reader = (item as FileSystemDirectoryEntry).createReader();
  const files: [string, File][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (some.length === 0) return files;
    for (const child of some) if (!child.name.startsWith('.')) files.push(...(await filesOf(child)));
  }
}
