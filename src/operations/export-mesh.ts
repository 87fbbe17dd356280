// Voxel models as meshes.

import type { ArchiveEntry } from '../core/archive.js';
import type { FileLookup } from '../core/lookup.js';
import { stemOf } from '../core/paths.js';
import type { IndexedModel, VoxelModel } from '../core/voxel-model.js';
import { Y_UP, Z_UP } from '../formats/mesh/source.js';
import { finishObj, objCompanions, writeObjGeometry } from '../formats/mesh/write/obj.js';
import { writePly } from '../formats/mesh/write/ply.js';
import { writeSwatch } from '../formats/mesh/write/swatch.js';
import { matchPalette } from '../voxel/match.js';
import { generatePalette } from '../voxel/quantize.js';
import { type ConvertedFile, convertedFile } from './convert/files.js';
import { type Conversion, convert } from './convert/index.js';
import type { ConvertOptions } from './convert/options.js';
import { quadsOf } from './export-quads.js';
import type { MeshFormat } from './shared-options.js';

/** A mesh that is written but for the name of its file, which an OBJ needs. */
interface UnnamedMesh {
  bytes: Uint8Array;
  triangles: number;
  /** The picture that goes with an OBJ. */
  swatch?: Uint8Array;
}

/** What a file became: a mesh for each of its frames. */
export type ExportedFiles = Omit<Conversion, 'models'> & { format: MeshFormat; files: (ConvertedFile & UnnamedMesh)[] };

/** The mesh of what can be seen of a model. `name` is that of its object, where the format has one. */
export async function writeMesh(model: IndexedModel, format: MeshFormat, name: string): Promise<UnnamedMesh> {
  const quads = quadsOf(model, format === 'ply' ? Z_UP : Y_UP);
  const triangles = 2 * quads.indices.length;
  if (format === 'glb') {
    const { writeGlb } = await import('../formats/mesh/write/glb.js');
    return { bytes: await writeGlb(quads, name), triangles };
  }
  if (format === 'ply') return { bytes: writePly(quads), triangles };
  return { bytes: writeObjGeometry(quads), triangles, swatch: await writeSwatch(quads.colours) };
}

/** The bytes of a mesh that is saved as `name` and an extension, and the files that must lie beside it. */
export function nameMesh({ bytes, swatch }: UnnamedMesh, name: string): { bytes: Uint8Array; beside: ArchiveEntry[] } {
  return swatch ? { bytes: finishObj(name, bytes), beside: objCompanions(name, swatch) } : { bytes, beside: [] };
}

/** The models with their palette, or else with the one that suits them all best. */
export function withOnePalette(models: readonly VoxelModel[]): IndexedModel[] {
  const palette = models[0].indexed?.palette ?? generatePalette(models);
  return models.map((model) => (model.indexed ? { ...model, indexed: model.indexed } : matchPalette(model, palette)));
}

/** Converts a voxel file or a mesh as `convert` does, and writes each model as a mesh. */
export async function exportFile(
  { path }: { path: string },
  { format, ...options }: Omit<ConvertOptions, 'format'> & { format: MeshFormat },
  lookup: FileLookup,
): Promise<ExportedFiles> {
  // A KV6 has no limits of its own, and neither has a mesh.
  const { models, ...rest } = await convert(path, lookup, { ...options, format: 'kv6' });
  const indexed = withOnePalette(models.map(({ model }) => model));
  const meshes = await Promise.all(indexed.map((model) => writeMesh(model, format, stemOf(path))));
  return { ...rest, format, files: meshes.map((mesh, at) => ({ ...convertedFile(models[at], mesh.bytes), ...mesh })) };
}
