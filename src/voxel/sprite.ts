import type { OptionsOf } from '../core/options.js';
import { TRANSPARENT_INDEX } from '../core/palette.js';
import { between, oneOf, positiveNumber, tuple } from '../core/values.js';
import type { IndexedModel } from '../core/voxel-model.js';
import { fallbackTile, type TileBox } from '../ports/placement.js';
import { matchPalette } from './match.js';
import { type Canvas, canvasAround, extentOf, extentOfAll, renderModel, type View, yawOfStep } from './render.js';

/** A flat picture of a model, with the tile offsets at which it lies over the model. */
export interface Sprite extends TileBox {
  /** Indices into the model's palette, row by row. 255 is transparent. */
  indices: Uint8Array;
}

/** Which pictures of a model to make. */
export const SPRITE_OPTIONS = {
  angles: { describe: 'Render a rotation set, as NAME-0 (the front), NAME-1 and so on', type: oneOf([1, 5, 8]) },
  /** In Build's order the model turns to the viewer's left, and in Blood's to the right. */
  order: {
    describe: "Which way five or eight views go round: Blood's is the reverse of the others",
    type: oneOf(['build', 'blood', 'doom']),
  },
  scale: { describe: "Pixels to the voxel: the same as the DEF's scale", type: positiveNumber },
} as const;

/** The values of {@link SPRITE_OPTIONS}. */
export interface SpriteOptions extends OptionsOf<typeof SPRITE_OPTIONS> {}

/** Frames a second, where nothing says otherwise. */
export const DEFAULT_RATE = 10;

/** How long a clip that does not loop stays on its last frame, in seconds. */
export const LAST_REST = 1;

/** From a little to the side and above, a stride shows as well as the face. */
const ANIMATION_VIEW = [30, 10] as const;

/** How the frames of an animation are shown. */
export const ANIMATION_OPTIONS = {
  rate: {
    describe: `Frames a second of an animation (a clip's own, or else ${DEFAULT_RATE})`,
    type: between(0.1, 50),
  },
  viewFrom: {
    describe: `From where an animation is seen, in degrees: 0,0 is the front (${ANIMATION_VIEW})`,
    type: tuple<readonly [number, number]>('YAW,PITCH', ',', [between(-360, 360), between(-90, 90)]),
  },
  scale: SPRITE_OPTIONS.scale,
} as const;

/** The values of {@link ANIMATION_OPTIONS}. */
export interface AnimationOptions extends OptionsOf<typeof ANIMATION_OPTIONS> {}

/** Pictures of one size, as indices. */
interface Frames {
  width: number;
  height: number;
  frames: Uint8Array[];
}

/** The pictures in one turn of a turntable. */
const TURNTABLE_FRAMES = 36;
const TURNTABLE_PITCH = 20;

/** The front view, or a set of views that share one size and one pair of offsets. */
export function renderSprites(model: IndexedModel, options: SpriteOptions = {}): Sprite[] {
  const { angles = 1, scale = 1, order = 'build' } = options;
  const yaws = Array.from({ length: angles }, (_, step) => yawOfStep(step, order));
  return renderViews(model, yaws, scale);
}

/** The same from any sides, in degrees from the front. */
export function renderViews(model: IndexedModel, yaws: readonly number[], scale: number): Sprite[] {
  const views = yaws.map((yaw) => ({ yaw, scale }));
  const tile = fallbackTile(model, scale);
  let across = scale * model.pivot[0];
  if (views.length > 1) {
    // The model turns about its pivot, and the game mirrors about it. So that goes in the middle.
    const { left, right } = extentOf(model, views);
    across = Math.ceil(Math.max(-left, right));
    tile.width = 2 * across;
    tile.offset = [0, tile.offset[1]];
  }
  const canvas = { ...tile, pivot: [across, scale * model.pivot[2]] } as const;
  return renderIndices(model, views, canvas).map((indices) => ({ ...tile, indices }));
}

/** One turn about the pivot, seen from a little above. */
export function renderTurntable(model: IndexedModel, scale = 1): Frames {
  const views = Array.from({ length: TURNTABLE_FRAMES }, (_, frame) => ({
    yaw: (360 * frame) / TURNTABLE_FRAMES,
    pitch: TURNTABLE_PITCH,
    scale,
  }));
  const canvas = canvasAround(extentOf(model, views));
  return { width: canvas.width, height: canvas.height, frames: renderIndices(model, views, canvas) };
}

/** The frames of an animation from one side, with their pivots together. */
export function renderFrames(models: readonly IndexedModel[], options: AnimationOptions = {}): Frames {
  const { viewFrom: [yaw, pitch] = ANIMATION_VIEW, scale = 1 } = options;
  const view = { yaw, pitch, scale };
  const canvas = canvasAround(extentOfAll(models, view));
  const frames = models.flatMap((model) => renderIndices(model, [view], canvas));
  return { width: canvas.width, height: canvas.height, frames };
}

function renderIndices(model: IndexedModel, views: readonly View[], canvas: Canvas): Uint8Array[] {
  // Matching a model to its own palette changes only index 255, which would be a hole.
  const { indices } = matchPalette(model, model.indexed.palette).indexed;
  return views.map((view) => {
    const { voxels } = renderModel(model, view, canvas);
    return new Uint8Array(voxels.length).map((_, at) => (voxels[at] < 0 ? TRANSPARENT_INDEX : indices[voxels[at]]));
  });
}
