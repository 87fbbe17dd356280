// An animation that was exported one frame to a file.

import { crc32 } from '../../core/crc32.js';
import { inFile, inFileAsync, VoxtoolError } from '../../core/errors.js';
import { foldName } from '../../core/file-names.js';
import { extensionsOf } from '../../core/format.js';
import { compareCounting } from '../../core/lists.js';
import type { FileLookup } from '../../core/lookup.js';
import type { Mesh } from '../../core/mesh.js';
import { baseName, extensionOf, folderOf, joinPath, stemOf } from '../../core/paths.js';
import { MESH_FORMATS } from './formats.js';
import { type MeshAsset, type OpenMesh, openMesh, posedMesh, withSkinOption } from './load.js';
import { loadMaterials } from './materials.js';
import { partSelector } from './selection.js';
import type { MeshOptions, SourceMaterial } from './source.js';

/** A frame's name without its number: `walk` for `walk_001.obj`. It is empty if the number is all. */
export const sequenceName = (path: string): string => stemOf(path).replace(/[\s_.-]*\(?\d+\)?$/, '');

/** The frames that `path` stands for: the meshes in a folder, or the files that differ from one only in their number. */
export function findSequence(path: string, lookup: FileLookup): string[] {
  const found = lookup.find(path);
  if (found === undefined) return [path];
  const isFolder = lookup.isFolder(found);
  const folder = isFolder ? found : folderOf(found);
  const extensions = isFolder ? extensionsOf(MESH_FORMATS) : [extensionOf(found)];
  const files = lookup
    .list(folder)
    .filter((name) => !name.startsWith('.') && extensions.includes(extensionOf(name)))
    .map((name) => joinPath(folder, name));
  const frames = isFolder ? files : files.filter((file) => isNumberedAlike(file, found));
  if (frames.length > 0) return frames;
  throw new VoxtoolError('missing', 'it is no numbered frame, nor a folder of them', {
    hint: 'Name one frame of several, such as walk_001.obj, or their folder.',
  });
}

function isNumberedAlike(file: string, other: string): boolean {
  return sequenceName(file) !== stemOf(file) && foldName(sequenceName(file)) === foldName(sequenceName(other));
}

/** Reads each file as one frame, in counting order. They may differ in their faces. A skin is decoded once for all. */
export async function loadSequence(
  files: readonly string[],
  lookup: FileLookup,
  options: MeshOptions,
): Promise<MeshAsset> {
  const paths = [...files].sort(compareCounting);
  const opened: OpenMesh[] = [];
  for (const path of paths) opened.push(await inFileAsync(path, () => openMesh({ ...options, path, lookup })));
  const select = partSelector(opened, options);
  const meshes = opened.map((mesh, frame) => inFile(paths[frame], () => withSkinOption(select(mesh))));
  const [{ format, context, skinProblems }] = meshes;
  const { distinct, places } = shareMaterials(meshes);
  const { materials, notes } = await loadMaterials(distinct, context, skinProblems).catch(async (error) => {
    await blameFrame(meshes);
    throw error;
  });
  const pose = (frame: number): Mesh => {
    const mesh = meshes[frame];
    const triangleMaterials = mesh.triangleMaterials.map((own) => places[frame][own]);
    return posedMesh({ ...mesh, triangleMaterials }, materials, mesh.defaultFrame);
  };
  const allNotes = [...new Set([...numberingNotes(paths), ...meshes.flatMap((mesh) => mesh.notes), ...notes])];
  return { format, frames: paths.map(stemOf), animations: [], clips: [], defaultFrame: 0, pose, notes: allNotes };
}

/** Throws the error of the first frame whose own skins cannot be had. */
async function blameFrame(meshes: OpenMesh[]): Promise<void> {
  for (const { materials, context, skinProblems } of meshes) {
    await inFileAsync(context.path, () => loadMaterials(materials, context, skinProblems));
  }
}

/** Each material that differs from the others, and for each mesh the places of its own among those. */
function shareMaterials(meshes: OpenMesh[]): { distinct: SourceMaterial[]; places: number[][] } {
  const distinct: SourceMaterial[] = [];
  const known = new Map<string, number>();
  const placeOf = (material: SourceMaterial): number => {
    const key = JSON.stringify(material, function byContent(this: Record<string, unknown>, name, value) {
      const stored = this[name];
      return stored instanceof Uint8Array ? `${stored.length} ${crc32(stored)}` : value;
    });
    const place = known.get(key) ?? distinct.push(material) - 1;
    known.set(key, place);
    return place;
  };
  return { places: meshes.map(({ materials }) => materials.map(placeOf)), distinct };
}

/** Tells of files that may not belong together, and of a frame that may be missing. */
function numberingNotes(paths: string[]): string[] {
  const kindOf = (path: string): string => foldName(`${sequenceName(path)}.${extensionOf(path)}`);
  const other = paths.find((path) => kindOf(path) !== kindOf(paths[0]));
  const together = 'but are taken as frames of one animation';
  if (other !== undefined) return [`${baseName(paths[0])} and ${baseName(other)} are not named alike, ${together}`];
  const [folder, ...folders] = new Set(paths.map(folderOf));
  if (folders.length > 0)
    return [`its files lie in several folders, such as ${baseName(folder)} and ${baseName(folders[0])}, ${together}`];
  const numbers = paths.map((path) => Number(/(\d+)\)?$/.exec(stemOf(path))?.[1]));
  const steps = numbers.slice(1).map((number, at) => number - numbers[at]);
  const least = Math.min(...steps);
  const gap = steps.findIndex((step) => step > least);
  return gap < 0
    ? []
    : [`its numbers skip from ${baseName(paths[gap])} to ${baseName(paths[gap + 1])}, so a frame may be missing`];
}
