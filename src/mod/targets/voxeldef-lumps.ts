// Where a PK3 has each model. GZDoom also binds whatever lies in voxels/ by its name: `skull.kvx` would take over
// frame L of the lost soul.

import { fileNameOfLump, shortName, spriteOfVoxel } from '../../formats/game/doom-names.js';
import { splitFilter } from '../packs/filters.js';
import { plainName } from '../project/plain-names.js';
import type { Project } from '../project/project.js';
import { framesOfSprite } from '../project/slots.js';
import { ownPath } from './names.js';
import type { Note, PlacedPiece } from './target.js';

/** A piece with its place in the PK3. */
export interface Lump extends PlacedPiece {
  /** The folder of its VOXELDEF: nothing, or `filter/GAME/`. */
  layer: string;
  path: string;
  /** What that VOXELDEF calls it. */
  name: string;
}

const isFoundByName = (path: string): boolean => /^voxels\//i.test(splitFilter(path).name);

/** A model that is taken as it is keeps its path. Any other is named after its sprite, and not after its source. */
export function lumpsOf(pieces: readonly PlacedPiece[], { name, groups, extraFiles, sourceDir }: Project): Lump[] {
  const kept = pieces.map(({ model }) => {
    const { filter = '' } = groups.find((group) => group.name === model.group && !group.enabled) ?? {};
    // A WAD's lump has neither a folder nor an extension.
    const path = ownPath(model, sourceDir)?.replace(/^[^/.]+$/, 'voxels/$&.kvx');
    const isInReach = path !== undefined && ['', filter].includes(splitFilter(path).filter);
    return { layer: filter && `filter/${filter}/`, path: isInReach ? path : undefined };
  });
  const paths = [...kept.flatMap(({ path }) => path ?? []), ...extraFiles.map((file) => file.name)];
  const taken = new Set(paths.filter(isFoundByName).map(shortName));
  return pieces.map((piece, at) => {
    const [{ layer, path }, { group }, slot] = [kept[at], piece.model, String(piece.slots[0])];
    if (path !== undefined) return { ...piece, layer, path, name: splitFilter(path).name };
    const isAlone = group === undefined && !taken.has(slot);
    const folder = isAlone ? 'voxels' : [`${plainName(name, 'mod')}-voxels`, group ?? []].flat().join('/');
    const made = `${folder}/${fileNameOfLump(slot)}.kvx`;
    // A backslash would escape the closing quote.
    return { ...piece, layer, path: made, name: isAlone && !slot.endsWith('\\') ? slot : made };
  });
}

/** A warning for each model whose own name puts it on a frame of the `known` sprites that the project leaves alone. */
export function namesakeNotes(lumps: readonly Lump[], known: ReadonlySet<string>): Note[] {
  const bound = new Set(lumps.flatMap(({ slots }) => slots.map(String).flatMap(framesOfSprite)));
  return lumps.flatMap(({ path, model }) => {
    const { sprite = '' } = (isFoundByName(path) && spriteOfVoxel(path)) || {};
    if (!known.has(sprite.slice(0, 4)) || framesOfSprite(sprite).every((frame) => bound.has(frame))) return [];
    const message = `by its name, GZDoom shows ${path} on sprite ${sprite} too; rename it, or set as-is = false`;
    return { message, line: model.lines.source ?? model.line };
  });
}
