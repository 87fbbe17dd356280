// One side of a comparison.

import { readModel } from '../../assets/model-files.js';
import { visibleSurface } from '../../core/surface.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import { type ModelFormat, voxelFormatOf } from '../../formats/voxel/index.js';
import { forEachSlab, type KvxFile, type KvxMip, readKvx } from '../../formats/voxel/kvx.js';
import { modelFromKvx } from '../../formats/voxel/kvx-model.js';

/** What can be seen of a model, and how it is stored. */
export interface Version {
  model: VoxelModel;
  format: ModelFormat;
  /** For each voxel, the open faces that its cull bits leave out, which are drawn as holes. */
  holes: Uint8Array;
  kvx?: KvxFile;
}

/** Reads a voxel file. A KVX needs no palette here, as most ports never look at it. */
export function readVersion(bytes: Uint8Array, path = ''): Version {
  if (voxelFormatOf(bytes, path).id === 'kvx') return versionOfMip(readKvx(bytes), 0);
  const { model, format } = readModel(bytes, path);
  return versionOfModel(model, format);
}

/** A model as a sound file of `format` would hold it. */
export function versionOfModel(whole: VoxelModel, format: ModelFormat): Version {
  const { model } = visibleSurface(whole);
  return { model, format, holes: new Uint8Array(model.cells.length) };
}

/** One mip of a KVX. */
export function versionOfMip(kvx: KvxFile, level: number): Version {
  const { model, faces } = visibleSurface(modelFromKvx(kvx, level));
  return { model, format: 'kvx', holes: holesOf(kvx.mips[level], model, faces), kvx };
}

function holesOf(mip: KvxMip, { size, cells }: VoxelModel, faces: Uint8Array): Uint8Array {
  const { slabs } = mip;
  const holes = faces.slice();
  let first = 0;
  forEachSlab(mip, (column, at) => {
    while (cells[first] < column * size[2]) first++;
    const top = column * size[2] + slabs[at];
    for (let voxel = first; cells[voxel] < top + slabs[at + 1]; voxel++) {
      if (cells[voxel] >= top) holes[voxel] &= ~slabs[at + 2];
    }
  });
  return holes;
}
