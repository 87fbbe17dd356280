import { VoxtoolError } from '../../../core/errors.js';
import { filesBelow, findFile } from '../../../core/find-files.js';
import type { FileLookup } from '../../../core/lookup.js';
import { extensionOf, joinPath, stemOf } from '../../../core/paths.js';

/** The extensions that POLY2VOX tries, in its order. */
const MESH_EXTENSIONS = ['md3', 'md2', '3ds', 'asc', 'obj', 'stl'];

/** A lookup in which the content of each archive also appears in `folder`, as `/z` has it. The disk comes first. */
export function mountArchives(lookup: FileLookup, folder: string, archives: readonly string[]): FileLookup {
  const places = (path: string): string[] =>
    `${path}/`.startsWith(`${folder}/`)
      ? [path, ...archives.map((zip) => joinPath(zip, path.slice(folder.length)))]
      : [path];
  return {
    ...lookup,
    find: (path) => places(path).reduce<string | undefined>((found, place) => found ?? lookup.find(place), undefined),
    list: (path) => [...new Set(places(path).flatMap(lookup.list))].sort(),
    read: (path, precheck) => lookup.read(places(path).find(lookup.find) ?? path, precheck),
  };
}

/** The mesh that POLY2VOX would take for `input`: that file, that name with an extension, or one in a ZIP of that name. */
export function findMesh(input: string, lookup: FileLookup): string {
  const names = [input, ...[...MESH_EXTENSIONS, 'zip'].map((extension) => `${input}.${extension}`)];
  const found = names.map((name) => findFile(name, lookup)).find(Boolean);
  if (found === undefined) {
    const hint = `Check the path. The extensions tried were ${MESH_EXTENSIONS.join(', ')} and zip.`;
    throw new VoxtoolError('missing', 'no such file', { file: input, hint });
  }
  if (lookup.list(found).length === 0) return found;

  const meshes = filesBelow(found, lookup).filter((path) => MESH_EXTENSIONS.includes(extensionOf(path)));
  const mesh = meshes.find((path) => stemOf(path).toLowerCase() === stemOf(found).toLowerCase()) ?? meshes[0];
  if (mesh === undefined)
    throw new VoxtoolError('missing', 'it holds no mesh', { file: found, hint: 'Name a mesh file.' });
  return mesh;
}
