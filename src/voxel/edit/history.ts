import type { Change, ChunkBuffer } from './chunk-buffer.js';
import type { Selection } from './selection.js';

/** One thing that can be undone, with the selection on the other side of it. */
export interface Step {
  change: Change;
  selection?: Selection;
}

/** The oldest steps are forgotten past this many changed cells, which take four bytes each. */
const MOST_CELLS = 2 ** 25;

/** A buffer's selection, and the steps that undo and redo its changes. */
export class History {
  readonly buffer: ChunkBuffer;
  readonly steps: Record<'undo' | 'redo', Step[]> = { undo: [], redo: [] };
  /** The keys of all chunks that have ever been changed. */
  readonly touched = new Set<number>();
  selection: Selection | undefined;
  /** Stands for the state that no undoing leads past. */
  private first: object = {};

  constructor(buffer: ChunkBuffer) {
    this.buffer = buffer;
  }

  /** The same object whenever undoing and redoing have led to the same state. */
  get state(): object {
    return this.steps.undo.at(-1) ?? this.first;
  }

  /** Makes one step of all that was set since the last, and says whether there was anything. */
  commit(selection = this.selection): boolean {
    const change = this.buffer.commit();
    if (change) {
      const { undo } = this.steps;
      undo.push({ change, selection: this.selection });
      this.steps.redo = [];
      for (const { key } of change.chunks) this.touched.add(key);
      let cells = undo.reduce((sum, step) => sum + cellsIn(step), 0);
      for (; cells > MOST_CELLS && undo.length > 1; undo.shift()) {
        this.first = undo[0];
        cells -= cellsIn(undo[0]);
      }
    }
    this.selection = selection;
    return change !== undefined;
  }

  /** Goes one step back or forward, and says whether there was one. */
  go(way: 'undo' | 'redo'): boolean {
    this.buffer.rollBack();
    const step = this.steps[way].pop();
    if (!step) return false;
    this.buffer.swap(step.change);
    [this.selection, step.selection] = [step.selection, this.selection];
    this.steps[way === 'undo' ? 'redo' : 'undo'].push(step);
    return true;
  }
}

function cellsIn({ change, selection }: Step): number {
  const lifted = selection?.lifted?.under.indices.length ?? 0;
  return change.chunks.reduce((sum, { places }) => sum + places.length, lifted);
}
