import { plural } from '../../core/text.js';
import { type ClipDescription, secondsInWords } from '../../formats/mesh/clips.js';
import { type Animation, describeMesh, MESH_FORMATS, type SkinDescription } from '../../formats/mesh/index.js';
import type { PartDescription } from '../../formats/mesh/selection.js';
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
  const { triangles, frames, animations, clips, parts, materials, skinSets, axes } = mesh;
  // The three parts of a player often share a material.
  const distinct = [...new Map(materials.map((material) => [JSON.stringify(material), material])).values()];
  const counts = [plural(triangles, 'triangle'), plural(frames.length, 'frame'), plural(distinct.length, 'material')];
  if (clips.length > 0) counts.push(plural(clips.length, 'clip'));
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
      ...clips.map((clip) => ['clip', clip.name, clipText(clip)]),
      ...parts.map((part) => ['part', part.name, partText(part)]),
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

function clipText({ duration, start }: ClipDescription): string {
  return secondsInWords(duration) + (start > 0 ? `, from ${secondsInWords(start)}` : '');
}

/** A hand may lie ten joints deep, so only the nearest names are shown. */
function partText({ triangles, within }: PartDescription): string {
  const names = within.length > 3 ? [...within.slice(0, 3), '…'] : within;
  return plural(triangles, 'triangle') + (names.length > 0 ? `; also by ${names.join(', ')}` : '');
}
