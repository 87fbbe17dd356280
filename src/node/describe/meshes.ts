import { plural } from '../../core/text.js';
import { type Animation, describeMesh, MESH_FORMATS, type SkinDescription } from '../../formats/mesh/index.js';
import { shownPath } from '../disk/user-paths.js';
import { type Description, describersOf, type InfoFile } from './describer.js';

/** Every kind of mesh file. */
export const MESH_DESCRIBERS = describersOf(MESH_FORMATS, describeMeshAt);

/** Describes a mesh file, or the folder of an MD3 player. */
export async function describeMeshAt({
  path,
  lookup,
  bytes,
}: Omit<InfoFile, 'bytes'> & Partial<InfoFile>): Promise<Description> {
  const { notes, format, ...mesh } = await describeMesh(path, lookup, {}, bytes);
  const { triangles, frames, animations, materials, skinSets, axes } = mesh;
  // The three parts of a player often share a material.
  const distinct = [...new Map(materials.map((material) => [JSON.stringify(material), material])).values()];
  const counts = [plural(triangles, 'triangle'), plural(frames.length, 'frame'), plural(distinct.length, 'material')];
  const materialRows = distinct.flatMap(({ name, skins }) =>
    (skins.length > 0 ? skins.map(skinText) : ['plain colour']).map((skin) => ['material', name || '(unnamed)', skin]),
  );
  return {
    data: { format: format.toLowerCase(), ...mesh, materials: distinct },
    summary: [format, ...counts, `up ${axes.up}`, `front ${axes.front}`].join(', '),
    rows: [
      // Materials that differ in where they looked for a skin may still read alike.
      ...new Map(materialRows.map((row) => [String(row), row])).values(),
      ...skinSets.map((name) => ['skin set', name]),
      ...animations.map((animation) => ['animation', animation.name, animationText(animation)]),
    ],
    notes,
  };
}

function skinText({ name, status, path, searched = [] }: SkinDescription): string {
  if (path !== undefined) return `${shownPath(path)}${status === 'guessed' ? ' (a guess)' : ''}`;
  if (status === 'embedded') return `${name} (embedded)`.trim();
  const folders = searched.map((folder) => shownPath(folder)).join(', ');
  return `MISSING: ${name || 'it names no skin'}${folders && ` (looked in ${folders})`}`;
}

function animationText({ first, count, rate }: Animation): string {
  const range = count === 1 ? `frame ${first}` : `frames ${first}-${first + count - 1}`;
  return rate === undefined ? range : `${range}, ${rate} a second`;
}
