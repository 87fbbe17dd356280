import { VoxtoolError } from '../core/errors.js';
import { sameNumbers } from '../core/lists.js';
import type { OptionsOf } from '../core/options.js';
import { either, oneOf, xyz } from '../core/values.js';
import { add, type Vec3, vec3 } from '../core/vec.js';
import type { VoxelModel } from '../core/voxel-model.js';
import { voxelFormatOf } from '../formats/voxel/index.js';
import { setKv6Pivot } from '../formats/voxel/kv6.js';
import { PIVOT_STEPS, readWholeKvx, withPivot, writeKvx } from '../formats/voxel/kvx.js';
import { setMagicaPivot } from '../formats/voxel/magica-vox.js';
import { PORTS, type Port } from '../ports/index.js';
import {
  type ModelBox,
  namedPivot,
  pivotForTile,
  type SpriteSetup,
  standingHeight,
  type TileBox,
} from '../ports/placement.js';
import { boxOfCells } from '../voxel/crop.js';

/** How a pivot is changed. */
export const PIVOT_OPTIONS = {
  set: { describe: 'Put the pivot here', type: either(xyz, oneOf(['center', 'feet'])) },
  move: { describe: 'Move the pivot by this much, which moves the model the other way', type: xyz },
} as const;

/** Where a pivot goes: to `set` or to where a tile stands, and then on by `move`. */
export interface PivotChange extends OptionsOf<typeof PIVOT_OPTIONS> {
  match?: { tile: TileBox; port: Port };
}

/** A pivot further out than this many voxels does not fit a KVX's field. */
const MAX_PIVOT = 2 ** 23 - 1;

/** The pivot that a change gives a model, to 1/256 voxel. */
export function changedPivot(model: ModelBox, { set, match, move = [0, 0, 0] }: PivotChange): Vec3 {
  const placed = match ? pivotForTile(model, match.tile, match.port) : (set ?? model.pivot);
  const pivot = add(typeof placed === 'string' ? namedPivot(model.size, placed) : placed, move);
  return vec3((axis) => Math.round(pivot[axis] * PIVOT_STEPS) / PIVOT_STEPS + 0);
}

/** A voxel file with another pivot, which its mips follow. Nothing else changes. `path` may settle its format. */
export function setPivot(bytes: Uint8Array, pivot: Vec3, path = ''): Uint8Array {
  if (!pivot.every((part) => Math.abs(part) <= MAX_PIVOT)) {
    throw new VoxtoolError('limit', `a pivot cannot be at ${pivot.join(', ')}`, {
      hint: 'Put it nearer to the model.',
    });
  }
  const { id, read } = voxelFormatOf(bytes, path);
  if (id === 'kvx') return writeKvx(withPivot(readWholeKvx(bytes), pivot));
  if (id === 'vox') return setMagicaPivot(bytes, pivot);
  const { model } = read(bytes);
  if (sameNumbers(model.pivot, pivot)) return bytes;
  if (id === 'kv6') return setKv6Pivot(bytes, pivot);
  throw new VoxtoolError('unsupported', 'a SLAB6 VOX has no pivot to change', {
    hint: 'Make a KVX or KV6 of it first, with "voxtool convert".',
  });
}

/** How far a model's lowest voxel is above the floor in each port, in voxels. Below the floor is negative. */
export function heightsAboveFloor(model: VoxelModel, sprite: SpriteSetup = {}): Record<Port, number> {
  const emptyRows = model.cells.length > 0 ? model.size[2] - boxOfCells(model.size, model.cells).max[2] : 0;
  const entries = PORTS.map((port) => [port, standingHeight(model, port, sprite) + emptyRows]);
  return Object.fromEntries(entries);
}
