import { readModel } from '../assets/model-files.js';
import { usageError } from '../core/errors.js';
import type { Vec3 } from '../core/vec.js';
import type { ModelFormat } from '../formats/voxel/index.js';
import type { Port } from '../ports/index.js';
import type { ModelBox } from '../ports/placement.js';
import { changedPivot, heightsAboveFloor, type PivotChange, setPivot } from './pivot.js';

/** A voxel file after a change of its pivot, and how high it then stands. */
export interface PivotedFile extends ModelBox {
  bytes: Uint8Array;
  oldPivot: Vec3;
  aboveFloor: Record<Port, number>;
  aboveFloorCentred: Record<Port, number>;
}

/** Changes the pivot of a voxel file. Without a change it only measures. */
export function pivotFile(
  bytes: Uint8Array,
  path: string,
  { change, format }: { change?: PivotChange; format?: ModelFormat },
): PivotedFile {
  if (format) throw usageError('pivot keeps the format of a file', 'Change it with "voxtool convert".');
  const { model } = readModel(bytes, path);
  const pivot = change ? changedPivot(model, change) : model.pivot;
  return {
    bytes: change ? setPivot(bytes, pivot, path) : bytes,
    size: model.size,
    pivot,
    oldPivot: model.pivot,
    aboveFloor: heightsAboveFloor({ ...model, pivot }, { tile: change?.match?.tile }),
    aboveFloorCentred: heightsAboveFloor({ ...model, pivot }, { centred: true }),
  };
}
