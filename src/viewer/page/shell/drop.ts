// Files that are dropped on the page go to the server, which opens them like any others.

import { errorData, type Remark } from '../../../core/errors.js';
import { shortList } from '../../../core/text.js';
import type { DropResult, SentFile } from '../../shared/protocol.js';
import { post } from '../api.js';
import type { Stage } from '../draw/stage.js';
import type { PageState } from '../host.js';
import type { Store } from '../store.js';
import { box } from './dom.js';
import { toast } from './messages.js';
import { refreshCatalogue } from './selection.js';

/** More meshes than this are only counted. */
const MESHES_NAMED = 3;

/** Makes the whole page take files and folders. */
export function acceptDrops(page: Store<PageState>, stage: Stage): void {
  const overlay = box('drop-overlay', 'Drop models with their skins, a sprite, a folder or an archive');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (!overlay.isConnected) document.body.append(overlay);
  });
  overlay.ondragleave = (): void => overlay.remove();
  addEventListener('drop', (event) => {
    overlay.remove();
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
  if (files.size === 0) return toast('There was no file in that which the browser could read.');
  try {
    const sent = await Promise.all([...files].map(([name, file]) => sentFile(name, file)));
    const { catalogue, port, selected } = page.state;
    const result = await post<DropResult>('drop', catalogue.token, { files: sent, port, selected });
    if (result.port) page.set({ port: result.port });
    await refreshCatalogue(page);
    if (result.selected !== undefined) page.set({ selected: result.selected });
    const message = messageOf(result);
    if (message) toast(message);
  } catch (error) {
    toast(errorData(error));
  }
}

/** What there is to say of a drop, beside showing its first model. */
function messageOf({ selected, problems, hasPalette, meshes }: DropResult): string | Remark | undefined {
  if (problems.length > 0) return problems[0];
  if (selected !== undefined) return undefined;
  if (hasPalette) return 'The palette is now on offer under Compare.';
  if (meshes.length > 0) return `Put beside ${shortList(meshes, MESHES_NAMED)}.`;
  return 'Kept for the next mesh that is dropped.';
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
