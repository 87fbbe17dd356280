// What the keys and the buttons do to the document on show.

import { EVERYWHERE, overlap } from '../../../core/box.js';
import { samePalette } from '../../../core/palette.js';
import { type Box, clamp, formatSize, type Vec3 } from '../../../core/vec.js';
import { PORT_FACTS, targetOfPort } from '../../../ports/index.js';
import { applyDab } from '../../../voxel/edit/brush.js';
import type { ChunkBuffer } from '../../../voxel/edit/chunk-buffer.js';
import { boxOfVoxels } from '../../../voxel/edit/model.js';
import { type Block, copyOf, paste, remove, type Selection } from '../../../voxel/edit/selection.js';
import { regionOf, type Slice } from '../../../voxel/edit/stroke.js';
import type { Host } from '../host.js';
import { toast } from '../shell/messages.js';
import type { EditDocument } from './document.js';
import type { Documents } from './documents.js';
import { type EditStore, revise } from './state.js';

/** Changes the document on show, one undo step at a time. */
export class Editor {
  /** What was copied, where from, and in which document's colours. */
  private clipboard?: { block: Block; min: Vec3; from: EditDocument };
  private readonly host: Host;
  private readonly store: EditStore;
  private readonly documents: Documents;

  constructor(host: Host, store: EditStore, documents: Documents) {
    this.host = host;
    this.store = store;
    this.documents = documents;
    store.watch(['tool'], ({ tool }) => tool === 'select' || this.select(undefined));
  }

  /** Makes a step of whatever was set in a document's buffer. */
  commit(document: EditDocument, selection?: Selection): void {
    const { buffer, history } = document;
    const isChanged = history.commit(selection);
    history.selection = selection;
    if (buffer.isAtLimit) {
      const { title, maxSize } = PORT_FACTS[targetOfPort(this.host.page.state.port)];
      toast(`The grid cannot grow further: ${title} takes at most ${formatSize(maxSize)}.`);
    }
    buffer.isAtLimit = false;
    if (isChanged) this.documents.changed(document);
    else revise(this.store);
  }

  /** Goes one step back or forward, even past a save. */
  step(way: 'undo' | 'redo'): void {
    const { document } = this.store.state;
    if (!document?.history.go(way)) return;
    if (document.history.selection) this.store.set({ tool: 'select' });
    this.documents.changed(document);
  }

  /** Selects a box, or nothing. */
  select(box: Box | undefined): void {
    const { document } = this.store.state;
    if (box) this.store.set({ tool: 'select' });
    if (document) this.commit(document, box && { box });
  }

  /** Selects what the slice leaves of the grid. */
  selectAll(): void {
    const { document, slice } = this.store.state;
    if (document) this.select(overlap(document.buffer.box, regionOf(slice)));
  }

  /** Runs `change` on the selection, if there is one. It gives the selection that is to follow. */
  changeSelection(change: (buffer: ChunkBuffer, selection: Selection) => Selection | undefined): void {
    const { document } = this.store.state;
    const selection = document?.history.selection;
    if (document && selection) this.commit(document, change(document.buffer, selection));
  }

  /** Takes the selected voxels away. */
  remove(): void {
    this.changeSelection((buffer, selection) => void remove(buffer, selection));
  }

  /** Fills the air in the selected box with the chosen colour. */
  fillSelection(): void {
    this.changeSelection((buffer, { box }) => {
      const dab = { box, isRound: false, gaze: [0, 0, 0] as const, region: EVERYWHERE };
      applyDab(buffer, dab, { kind: 'add', index: this.store.state.index });
      return { box };
    });
  }

  /** Keeps the selected voxels for {@link paste}, also into another model. */
  copy(): void {
    const { document: from } = this.store.state;
    const selection = from?.history.selection;
    if (!from || !selection) return;
    this.clipboard = { block: copyOf(from.buffer, selection), min: selection.box.min, from };
    toast('Copied. Ctrl+V pastes it where it was, ready to be moved.');
  }

  /** Lays what was copied over the model, and selects it. */
  paste(): void {
    const { document } = this.store.state;
    if (!document || !this.clipboard) return;
    const { block, min, from } = this.clipboard;
    this.store.set({ tool: 'select' });
    this.commit(document, paste(document.buffer, block, min));
    if (!samePalette(from.source.palette, document.source.palette)) {
      toast(`The voxels keep their indices, and ${from.file.name} has another palette.`);
    }
  }

  /** Shrinks the grid to the voxels. */
  trim(): void {
    const { document } = this.store.state;
    if (!document) return;
    document.buffer.box = boxOfVoxels(document.buffer) ?? document.buffer.box;
    this.commit(document);
  }

  /** Turns the mirror across an axis on or off. It stands in the middle of the grid as that is now. */
  setMirror(axis: number, isOn: boolean): void {
    const { document, mirrors } = this.store.state;
    if (!document) return;
    const { min, max } = document.buffer.box;
    this.store.set({ mirrors: mirrors.with(axis, isOn ? (min[axis] + max[axis]) / 2 : undefined) });
  }

  /** Cuts through the middle of the grid across an axis, and takes away the half that is in the way of `gaze`. */
  cut(axis: number | undefined, gaze: Vec3): void {
    const { document } = this.store.state;
    if (!document) return;
    const { min, max } = document.buffer.box;
    const through = (axis: number): Slice => ({
      axis,
      layer: (min[axis] + max[axis]) >> 1,
      keeps: gaze[axis] > 0 ? 1 : -1,
    });
    this.store.set({ slice: axis === undefined ? undefined : through(axis) });
  }

  /** Moves the cut to another layer of the grid. */
  moveCut(layer: number): void {
    const { document, slice } = this.store.state;
    if (!document || !slice) return;
    const { min, max } = document.buffer.box;
    this.store.set({ slice: { ...slice, layer: clamp(layer, min[slice.axis], max[slice.axis] - 1) } });
  }
}
