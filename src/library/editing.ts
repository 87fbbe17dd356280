// Making and changing a model voxel by voxel.

import { checkGridSize } from '../core/bit-grid.js';
import { rgbToLinear } from '../core/colour.js';
import { usageError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import type { Palette } from '../core/palette.js';
import { either, text, threeOf, valueThat, where, wholeNumber } from '../core/values.js';
import { formatSize, type Vec3 } from '../core/vec.js';
import { type IndexedModel, modelFromVoxels, type VoxelModel } from '../core/voxel-model.js';
import { PIVOT_OPTIONS } from '../operations/pivot.js';
import { namedPivot } from '../ports/placement.js';
import type { NamedPivot } from '../ports/types.js';
import { EditBuffer, type Paint, paintOfIndex } from '../voxel/edit-buffer.js';
import { checkAllOptions, checkArgument, PALETTE } from './arguments.js';
import { acceptModel } from './model-arguments.js';
import { trackEdits } from './script-edits.js';

/** An index into the model's palette, or an sRGB colour as `[255, 128, 0]` or `'#ff8000'`. */
export type VoxelColour = number | readonly [number, number, number] | `#${string}`;

/** The cells of a model that is being made or changed. */
export interface VoxelEditor {
  /** Whether a cell is solid. Beyond the box none is. */
  has(x: number, y: number, z: number): boolean;
  /** Puts a voxel into a cell, whatever was there. */
  set(x: number, y: number, z: number, colour: VoxelColour): void;
  /** Colours a cell if it is solid. */
  paint(x: number, y: number, z: number, colour: VoxelColour): void;
  /** Makes a cell air. */
  remove(x: number, y: number, z: number): void;
}

/** The box of a new model. */
export interface CreateOptions {
  size: Vec3;
  /** Without one the model is in true colour. */
  palette?: Palette;
  /** The centre, unless given. */
  pivot?: Vec3 | NamedPivot;
}

type Edit = (voxels: VoxelEditor) => void;

const SIZE = threeOf(wholeNumber(1, LIMITS.gridSide), `three sides, each a whole number from 1 to ${LIMITS.gridSide}`);
const CELL = threeOf(valueThat('', Number.isInteger), 'three whole numbers');
const FUNCTION = valueThat('a function', (value) => typeof value === 'function');
const COLOUR = either(
  either(
    { ...wholeNumber(0, 255), expects: 'a palette index' },
    threeOf(wholeNumber(0, 255), 'three numbers from 0 to 255'),
  ),
  where(text(''), 'like "#ff8000"', (colour) => /^#[\da-f]{6}$/i.test(colour)),
);

/** A model of what `draw` puts into an empty box. */
export function createModel(options: CreateOptions & { palette: Palette }, draw: Edit): IndexedModel;
export function createModel(options: CreateOptions, draw: Edit): VoxelModel;
export function createModel(options: CreateOptions, draw: Edit): VoxelModel {
  checkAllOptions(options, { size: { type: SIZE }, palette: { type: PALETTE }, pivot: PIVOT_OPTIONS.set });
  const { size, palette, pivot = 'center' } = options;
  checkArgument('size', size, SIZE);
  checkGridSize(size);
  const empty = modelFromVoxels({
    size: [...size],
    pivot: typeof pivot === 'string' ? namedPivot(size, pivot) : [...pivot],
    cells: new Uint32Array(),
    colours: palette ? { palette, indices: new Uint8Array() } : new Float32Array(),
    solid: 'voxels',
  });
  return edited(empty, draw);
}

/** The model after `edit`. Interior that it lays bare takes the colour that the nearest voxel had. */
export function editModel(model: IndexedModel, edit: Edit): IndexedModel;
export function editModel(model: VoxelModel, edit: Edit): VoxelModel;
export function editModel(model: VoxelModel, edit: Edit): VoxelModel {
  return edited(acceptModel(model), edit);
}

function edited(model: VoxelModel, edit: Edit): VoxelModel {
  checkArgument('the edit', edit, FUNCTION);
  const buffer = new EditBuffer(model);
  const paintOf = paintsFor(model.indexed?.palette);
  const inBox = (x: number, y: number, z: number): Vec3 => checkedCell([x, y, z], model.size);
  const result: unknown = edit({
    has: (x, y, z) => buffer.has(...checkedCell([x, y, z])),
    set: (x, y, z, colour) => buffer.set(...inBox(x, y, z), paintOf(colour)),
    paint: (x, y, z, colour) => buffer.paint(...inBox(x, y, z), paintOf(colour)),
    remove: (x, y, z) => buffer.remove(...inBox(x, y, z)),
  });
  if (result instanceof Promise) throw usageError('the edit cannot be async', 'Await what it needs beforehand.');
  return trackEdits(buffer.toModel());
}

/** Refuses what is not a cell, or not one of a box of `size`. */
function checkedCell(cell: Vec3, size?: Vec3): Vec3 {
  checkArgument('x, y and z', cell, CELL);
  if (!size || cell.every((part, axis) => part >= 0 && part < size[axis])) return cell;
  throw usageError(
    `${cell.join(', ')} lies outside the model's box of ${formatSize(size)}`,
    `Cells run from 0, 0, 0 to ${size.map((side) => side - 1).join(', ')}.`,
  );
}

/** Checks each colour once, and gives all its voxels one paint. */
function paintsFor(palette: Palette | undefined): (colour: VoxelColour) => Paint {
  const paints = new Map<string, Paint>();
  return (colour) => {
    const key = JSON.stringify(colour);
    const paint = paints.get(key) ?? newPaint(colour, palette);
    paints.set(key, paint);
    return paint;
  };
}

function newPaint(colour: VoxelColour, palette: Palette | undefined): Paint {
  checkArgument('colour', colour, COLOUR);
  if (typeof colour === 'object') return { colour: rgbToLinear(...colour) };
  if (typeof colour === 'string') {
    const byteAt = (at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
    return { colour: rgbToLinear(byteAt(1), byteAt(3), byteAt(5)) };
  }
  if (palette) return paintOfIndex(palette, colour);
  throw usageError(
    `the model has no palette for the index ${colour}`,
    'Give it one, or use a colour such as "#ff8000".',
  );
}
