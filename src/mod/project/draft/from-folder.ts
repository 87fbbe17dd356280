// The models of a new project, from loose files.

import { unlessBadInput } from '../../../core/errors.js';
import { foldName } from '../../../core/file-names.js';
import { extensionsOf } from '../../../core/format.js';
import { groupBy } from '../../../core/lists.js';
import type { FileLookup } from '../../../core/lookup.js';
import { baseName, extensionOf, stemOf, withoutExtension } from '../../../core/paths.js';
import { FRAME_LETTERS } from '../../../formats/game/doom-names.js';
import { readVoxelFile, VOXEL_FORMATS } from '../../../formats/voxel/index.js';
import { readKvx } from '../../../formats/voxel/kvx.js';
import type { Game } from '../../../ports/games.js';
import { firstNewTile, lastTile, reservedTiles, type Target } from '../../../ports/index.js';
import { LONGEST_ANIMATION } from '../slots.js';
import type { DraftModel } from './text.js';

/** What to leave out, so that no model is there both as a mesh and as its KVX. */
export interface Duplicates {
  /** KVX files that lie where `convert` puts that of a mesh, or of a player's folder, unless it is told otherwise. */
  copies: string[];
  /** The meshes of such files that have a backup: they have been changed since they were made, perhaps by hand. */
  meshes: string[];
  /** Meshes with a KVX in another folder. That was made to be used, with options that are not known here. */
  converted: string[];
}

/** Finds the meshes and KVX files among `sources` that are the same model. */
export function meshesAndCopies(sources: readonly string[], lookup: FileLookup): Duplicates {
  const voxelExtensions = extensionsOf(VOXEL_FORMATS);
  const outputOf = (mesh: string): string => foldName(`${lookup.isFolder(mesh) ? mesh : withoutExtension(mesh)}.kvx`);
  const meshes = sources.filter((source) => !voxelExtensions.includes(extensionOf(source)));
  const outputs = new Set(meshes.map(outputOf));
  const copies = sources.filter((source) => outputs.has(foldName(source)));
  const changed = new Set(copies.filter((copy) => lookup.find(`${copy}.bak`) !== undefined).map(foldName));
  const [beside, byName] = [new Set(copies.map(foldName)), groupBy(outputs, baseName)];
  const elsewhere = new Set(sources.map(foldName).map((path) => endingLike(path, byName.get(baseName(path)) ?? [])));
  return {
    copies: copies.filter((copy) => !changed.has(foldName(copy))),
    meshes: meshes.filter((mesh) => changed.has(outputOf(mesh))),
    converted: meshes.filter((mesh) => elsewhere.has(outputOf(mesh)) && !beside.has(outputOf(mesh))),
  };
}

/** The one of `others` whose path ends most like `path`, if one does. `convert -o` keeps the layout of folders. */
function endingLike(path: string, others: string[], parts = 2): string | undefined {
  if (others.length <= 1) return others[0];
  const endOf = (each: string): string => each.split('/').slice(-parts).join('/');
  const alike = others.filter((other) => endOf(other) === endOf(path));
  return endingLike(path, alike, parts + 1);
}

/**
 * A list for each model: its one file, or the frames of its animation. Those are as `convert --frames` writes them:
 * `walk000.kvx`, `walk001.kvx` and so on, with one size and one pivot.
 */
export function groupFrames(sources: readonly string[], lookup: FileLookup): string[][] {
  const known = new Map(sources.map((source) => [foldName(source), source]));
  const boxOf = (path: string): string | undefined =>
    unlessBadInput(() => {
      const [{ size, pivot }] = readKvx(lookup.read(path)).mips;
      return [size, pivot].join();
    });
  const runs = sources.map((first) => {
    const name = foldName(first).replace(/000\.kvx$/i, '');
    const box = name !== foldName(first) && tileInName(first) === undefined && boxOf(first);
    const run = [first];
    while (box) {
      const next = known.get(foldName(`${name}${String(run.length).padStart(3, '0')}.kvx`));
      if (!next || boxOf(next) !== box) break;
      run.push(next);
    }
    return run;
  });
  const later = new Set(runs.flatMap((run) => run.slice(1)));
  return runs.filter(([first]) => !later.has(first));
}

function tileInName(source: string): number | undefined {
  const digits = /^(?:tile)?(\d+)$/i.exec(stemOf(source))?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/**
 * A tile for each model: the number that it is named after, as in `0517.kvx`, or else the next from `first` on that
 * the game neither has nor reserves. If `target` has too few of those, the run starts lower. Frames get tiles in a
 * row, and the first runs through them.
 */
export function onTiles(
  models: readonly string[][],
  { game, target, first = firstNewTile(game, target) }: { game: Game; target: Target; first?: number },
  gameTiles: Iterable<number>,
): DraftModel[] {
  const named = new Set<number>();
  const numbers = models.map(([source]) => {
    const number = tileInName(source) ?? Infinity;
    return number <= lastTile() && !named.has(number) && named.add(number) ? number : undefined;
  });
  const taken = new Set([...named, ...gameTiles, ...reservedTiles(game)]);
  const last = lastTile(target);
  const unused = Array.from({ length: last + 1 }, (_, tile) => tile).filter((tile) => !taken.has(tile));
  const lastStart = Math.max(0, unused.length - (models.flat().length - named.size));
  const free = unused.slice(Math.min(unused.filter((tile) => tile < first).length, lastStart));
  return models.flatMap((frames, at): DraftModel[] => {
    if (numbers[at] !== undefined) return [{ source: frames[0], slots: [numbers[at]] }];
    const steps = frames.length - 1;
    const row = free.findIndex((tile, place) => free[place + steps] === tile + steps);
    const tiles = free.splice(Math.max(0, row), frames.length);
    const placed: DraftModel[] = frames.map((source, frame) => ({ source, slots: [tiles[frame] ?? last + 1] }));
    const isAnimated = row >= 0 && steps > 0 && frames.length <= LONGEST_ANIMATION;
    if (isAnimated) placed[0].keys = { animate: 'forward', 'animate-to': tiles[steps] };
    return placed;
  });
}

/**
 * A sprite for each model: the one that it is named after, as in `MEDIA.kvx`, or else a new one, such as `V001A`. Frames
 * take its letters in turn.
 */
export function onSprites(models: readonly string[][]): DraftModel[] {
  const runs = models.flatMap((frames) =>
    frames.length > FRAME_LETTERS.length ? frames.map((one) => [one]) : [frames],
  );
  const stems = runs.map(([source]) => stemOf(source).toUpperCase().replace('^', '\\'));
  return runs.flatMap((frames, at) => {
    const isNamed = /^[A-Z\d]{4}[A-Z[^\]]$/.test(stemOf(frames[0])) && stems.indexOf(stems[at]) === at;
    const sprite = `V${(at + 1).toString(36).toUpperCase().padStart(3, '0')}`;
    return frames.map((source, frame) => ({ source, slots: [isNamed ? stems[at] : sprite + FRAME_LETTERS[frame]] }));
  });
}

/** If all of `sources` are KVX files, one that carries the palette that most of them do. */
export function modelWithUsualPalette(sources: readonly string[], lookup: FileLookup): string | undefined {
  if (!sources.every((source) => extensionOf(source) === 'kvx')) return undefined;
  // The build will tell of a damaged model, with its line.
  const carriers = sources.flatMap((source) => {
    const colours = unlessBadInput(() => readKvx(readVoxelFile(source, lookup)).palette.subarray(0, -3));
    return colours?.some(Boolean) ? { source, colours: colours.join() } : [];
  });
  const alike = [...groupBy(carriers, ({ colours }) => colours).values()];
  return alike.sort((a, b) => b.length - a.length)[0]?.[0].source;
}
