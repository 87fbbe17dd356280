// What the page of `diff --view` is told.

import type { Box } from '../../core/vec.js';
import type { Phrase } from '../../operations/diff/wording.js';
import type { GreedyMesh } from '../../voxel/greedy.js';

/** The answer of the route `diff`. */
export interface Review {
  /** The two paths, as they were typed. */
  operands: readonly string[];
  models: { name: string; status: string; phrases: Phrase[] }[];
  /** How many more models look the same. */
  unchanged: number;
  /** What differs beside the models, each as a line. */
  remarks: string[];
}

/** A model, ready to draw. */
export interface ReviewFigure {
  mesh: GreedyMesh;
  /** 256 × red, green and blue. */
  colours: Uint8Array;
  /** Its grid, in voxels from the sprite's position. */
  box: Box;
}

/** The answer of the route `diff-figures`, for the model at the `place` in {@link Review.models}. */
export type ReviewFigures = Partial<Record<'before' | 'after' | 'changes', ReviewFigure>>;
