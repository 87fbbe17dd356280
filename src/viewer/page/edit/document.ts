// A model in the Edit tab: its cells, their history, and the file that they belong to.

import { sizeOf, withSpan } from '../../../core/box.js';
import { type Box, clamp, subtract } from '../../../core/vec.js';
import { modelAnchor, pivotForAnchor } from '../../../ports/placement.js';
import type { ChunkBuffer } from '../../../voxel/edit/chunk-buffer.js';
import { History } from '../../../voxel/edit/history.js';
import { bufferOf, cellsOf, putChunks } from '../../../voxel/edit/model.js';
import type { EditedModel, EditFile, EditSource, Steps } from '../../shared/edit.js';

/** Unsaved work as plain data: what it began from, and the chunks that have changed since. */
export interface Draft {
  source: EditSource;
  box: Box;
  chunks: Map<number, Int16Array>;
}

let lastRevision = 0;

/** A model that is being edited. It is kept while other models are looked at. */
export class EditDocument {
  /** That of its model in the list. Saving a copy gives it the copy's. */
  id: string;
  /** Where it is saved. */
  file: EditFile;
  readonly source: EditSource;
  readonly buffer: ChunkBuffer;
  readonly history: History;
  /** The state of the history that the file has. */
  saved: object | undefined;
  /** Whether a save is under way, during which the file on disk may be ahead of {@link file}. */
  isSaving = false;
  /** Whether nothing has happened to it since a save. */
  isJustSaved = false;
  /** How to compare its file with the last backup that a save made. */
  review?: Steps;
  /** 0 until it is changed, and then a number that no other state of any document has. */
  revision = 0;

  constructor(id: string, source: EditSource) {
    this.id = id;
    this.source = source;
    this.file = source.file;
    this.buffer = bufferOf(source.model);
    this.history = new History(this.buffer);
    this.saved = this.history.state;
  }

  /** The document of a draft. All of its work is one step, and the file may have none of its states. */
  static of(id: string, { source, box, chunks }: Draft): EditDocument {
    const document = new EditDocument(id, source);
    putChunks(document.buffer, box, chunks);
    document.history.commit();
    document.saved = undefined;
    document.revise();
    return document;
  }

  /** To be called after each change. */
  revise(): void {
    this.revision = ++lastRevision;
    this.isJustSaved = false;
  }

  get isUnsaved(): boolean {
    return this.history.state !== this.saved;
  }

  /** What a later {@link EditDocument.of} needs. It shares the buffer's chunks. */
  draft(): Draft {
    const { box, chunks } = this.buffer;
    const { touched } = this.history;
    return {
      source: { ...this.source, file: this.file },
      box,
      chunks: new Map([...chunks].filter(([key]) => touched.has(key))),
    };
  }

  /** The model now. However the grid has changed, the game draws each voxel where it drew it before. */
  model(): EditedModel {
    const { model: first, port, hangsOnMiddle, palette, storedPalette } = this.source;
    const box = hangsOnMiddle ? this.boxAboutMiddle() : this.buffer.box;
    const moved = { size: sizeOf(box), pivot: subtract(first.pivot, box.min) };
    const pivot = hangsOnMiddle ? moved.pivot : pivotForAnchor(moved, modelAnchor(first, port)[2] - box.min[2], port);
    return { ...cellsOf(this.buffer, box), pivot, palette, storedPalette };
  }

  /** The grid, with the empty rows that keep its middle where it was, as far as the limit allows. */
  private boxAboutMiddle(): Box {
    const { box, limit } = this.buffer;
    const [top, bottom] = [box.min[2], box.max[2]];
    const spare = Math.max(0, limit[2] - (bottom - top));
    const rows = clamp(this.source.model.size[2] - top - bottom, -spare, spare);
    return withSpan(box, 2, top + Math.min(rows, 0), bottom + Math.max(rows, 0));
  }
}
