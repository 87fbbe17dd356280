// The models of a new project, from loose files.

import { unlessBadInput } from '../../../core/errors.js';
import { foldName } from '../../../core/file-names.js';
import { extensionsOf } from '../../../core/format.js';
import { groupBy } from '../../../core/lists.js';
import type { FileLookup } from '../../../core/lookup.js';
import { extensionOf, stemOf, withoutExtension } from '../../../core/paths.js';
import { VOXEL_FORMATS } from '../../../formats/voxel/index.js';
import { readKvx } from '../../../formats/voxel/kvx.js';
import type { Game } from '../../../ports/games.js';
import { firstNewTile, lastTile, reservedTiles, type Target } from '../../../ports/index.js';
import type { DraftModel } from './text.js';

/**
 * What to leave out where a KVX lies where `convert` puts that of a mesh, or of a player's folder: the KVX, or else
 * the mesh if the KVX has a backup. That one has been changed since it was made, perhaps by hand.
 */
export function meshesAndCopies(sources: readonly string[], lookup: FileLookup): Record<'copies' | 'meshes', string[]> {
  const voxelExtensions = extensionsOf(VOXEL_FORMATS);
  const outputOf = (mesh: string): string => foldName(`${lookup.isFolder(mesh) ? mesh : withoutExtension(mesh)}.kvx`);
  const meshes = sources.filter((source) => !voxelExtensions.includes(extensionOf(source)));
  const outputs = new Set(meshes.map(outputOf));
  const copies = sources.filter((source) => outputs.has(foldName(source)));
  const changed = new Set(copies.filter((copy) => lookup.find(`${copy}.bak`) !== undefined).map(foldName));
  return {
    copies: copies.filter((copy) => !changed.has(foldName(copy))),
    meshes: meshes.filter((mesh) => changed.has(outputOf(mesh))),
  };
}

/**
 * A tile for each model: the number that it is named after, as in `0517.kvx`, or else the next from `first` on that
 * the game neither has nor reserves. If `target` has too few of those, the run starts lower.
 */
export function onTiles(
  sources: readonly string[],
  { game, target, first = firstNewTile(game, target) }: { game: Game; target: Target; first?: number },
  gameTiles: Iterable<number>,
): DraftModel[] {
  const named = new Set<number>();
  const numbers = sources.map((source) => {
    const number = Number(/^(?:tile)?(\d+)$/i.exec(stemOf(source))?.[1]);
    return number <= lastTile() && !named.has(number) && named.add(number) ? number : undefined;
  });
  const taken = new Set([...named, ...gameTiles, ...reservedTiles(game)]);
  const last = lastTile(target);
  const free = Array.from({ length: last + 1 }, (_, tile) => tile).filter((tile) => !taken.has(tile));
  const lastStart = Math.max(0, free.length - (sources.length - named.size));
  let next = Math.min(free.filter((tile) => tile < first).length, lastStart);
  return sources.map((source, at) => ({ source, slots: [numbers[at] ?? free[next++] ?? last + 1] }));
}

/** A sprite for each model: the one that it is named after, as in `MEDIA.kvx`, or else a new one, such as `V001A`. */
export function onSprites(sources: readonly string[]): DraftModel[] {
  const stems = sources.map((source) => stemOf(source).toUpperCase().replace('^', '\\'));
  return sources.map((source, at) => {
    const isNamed = /^[A-Z\d]{4}[A-Z[^\]]$/.test(stemOf(source)) && stems.indexOf(stems[at]) === at;
    return { source, slots: [isNamed ? stems[at] : `V${(at + 1).toString(36).toUpperCase().padStart(3, '0')}A`] };
  });
}

/** If all of `sources` are KVX files, one that carries the palette that most of them do. */
export function modelWithUsualPalette(sources: readonly string[], lookup: FileLookup): string | undefined {
  if (!sources.every((source) => extensionOf(source) === 'kvx')) return undefined;
  // The build will tell of a damaged model, with its line.
  const carriers = sources.flatMap((source) => {
    const colours = unlessBadInput(() => readKvx(lookup.read(source)).palette.subarray(0, -3));
    return colours?.some(Boolean) ? { source, colours: colours.join() } : [];
  });
  const alike = [...groupBy(carriers, ({ colours }) => colours).values()];
  return alike.sort((a, b) => b.length - a.length)[0]?.[0].source;
}
