// The library's functions that put models together, and that make meshes of them.

import { checkContent } from '../assets/model-files.js';
import type { ArchiveEntry } from '../core/archive.js';
import { FULLBRIGHTS_OPTION } from '../core/palette.js';
import { oneOf, text, valueThat, where, xyz } from '../core/values.js';
import type { IndexedModel, VoxelModel } from '../core/voxel-model.js';
import * as meshes from '../operations/export-mesh.js';
import { MERGE_OPTIONS, type MergeOptions, mergeModels } from '../operations/merge.js';
import { EXPORT_FORMATS, type MeshFormat } from '../operations/shared-options.js';
import { checkAllOptions, checkArgument, listOf, PALETTE } from './arguments.js';
import { runForScript } from './messages.js';
import { acceptModel } from './model-arguments.js';
import { trackEdits } from './script-edits.js';

const MODELS = valueThat('a list of two or more models', (value) => Array.isArray(value) && value.length > 1);
const MESH_FORMAT = oneOf(EXPORT_FORMATS);
const NAME = where(text(''), "a file's name without a folder", (name) => !/[\\/\p{Cc}]/u.test(name));

/** One model of several, with their pivots together. Later ones win, or with `subtract` are cut out of the first. */
export function merge(models: readonly [IndexedModel, ...VoxelModel[]], options?: MergeOptions): IndexedModel;
export function merge(models: readonly VoxelModel[], options?: MergeOptions): VoxelModel;
export function merge(models: readonly VoxelModel[], options: MergeOptions = {}): VoxelModel {
  checkArgument('models', models, MODELS);
  checkAllOptions(options, {
    ...MERGE_OPTIONS,
    at: { type: listOf(xyz) },
    palette: { type: PALETTE },
    ...FULLBRIGHTS_OPTION,
  });
  const accepted = models.map(acceptPlaced);
  return trackEdits(runForScript(() => mergeModels(accepted, options).model));
}

/** The files of a model as a mesh: `NAME.glb`, `NAME.ply`, or `NAME.obj` with its MTL and picture. */
export async function writeMesh(
  model: VoxelModel,
  options: { format: MeshFormat; name?: string },
): Promise<ArchiveEntry[]> {
  checkAllOptions(options, { format: { type: MESH_FORMAT }, name: { type: NAME } });
  const { format, name = 'model' } = options;
  checkArgument('format', format, MESH_FORMAT);
  const [indexed] = meshes.withOnePalette([acceptPlaced(model)]);
  const { bytes, beside } = meshes.nameMesh(await meshes.writeMesh(indexed, format, name), name);
  return [{ name: `${name}.${format}`, bytes }, ...beside];
}

function acceptPlaced(model: VoxelModel): VoxelModel {
  const accepted = acceptModel(model);
  checkArgument('pivot', accepted.pivot, xyz);
  checkContent(accepted);
  return accepted;
}
