// The DOS games know no add-ons, so they get changed copies of their own files.

import { artNameFor, changeTile, emptyArt, lastTileOf } from '../../assets/art-edit.js';
import { gameArtPaths, loadArt } from '../../assets/game-tiles.js';
import type { ArchiveEntry } from '../../core/archive.js';
import { VoxtoolError } from '../../core/errors.js';
import { baseName } from '../../core/paths.js';
import { EMPTY_TILE, type Tile } from '../../core/tile.js';
import { type ArtFile, writeArt } from '../../formats/game/art.js';
import { GAME_FACTS } from '../../ports/games.js';
import { DEFAULT_TARGET, programOf } from '../../ports/index.js';
import { VISIBLE_PIXELS } from '../../ports/placement.js';
import { bloodFiles } from './dos-blood.js';
import { standingInDos } from './dos-standing.js';
import { shadowWarriorFiles } from './dos-sw.js';
import { OUTPUT } from './launch.js';
import {
  noteEach,
  offsetNotes,
  type PlacedPiece,
  pictureAt,
  piecesOf,
  type TargetInput,
  type TargetOutput,
  tileOffset,
} from './target.js';

/** The files of the game that change, and no others. */
export function writePatch(input: TargetInput): TargetOutput {
  const { project, target, models, gameTiles } = input;
  const { title, spins, needsResizing } = programOf(target, project.game);
  const game = GAME_FACTS[project.game];
  const hasViewTypes = game.ownVoxels === 'view-type';
  const pieces = piecesOf(models).map((piece) => standingInDos(piece, target, project.game, gameTiles));
  const adrift = new Set(pieces.filter(({ drift }) => Math.abs(drift) >= VISIBLE_PIXELS).map(({ model }) => model));
  const driftNote = `it stands right in ${title}, but not if ${programOf(DEFAULT_TARGET, project.game).title} plays these files; the ${DEFAULT_TARGET} target is for that`;
  const art = patchedArt(pieces, input, hasViewTypes);
  const own = hasViewTypes ? { files: bloodFiles(pieces, input), notes: [] } : shadowWarriorFiles(pieces, input);
  const notes = [
    ...own.notes,
    ...noteEach(
      models,
      'spin',
      ({ spin }) => spin && !spins,
      `${game.title} cannot spin a model in ${title}; Raze can`,
    ),
    ...noteEach(
      models,
      'drawScale',
      (model) => needsResizing && model.drawScale !== 1,
      `${title} has no draw-scale, so its model is resized`,
    ),
    ...noteEach(
      models,
      'animate',
      (model) => model.animation,
      `in ${title} the tile animates, but its model stays still`,
    ),
    ...noteEach(models, 'pivot', (model) => adrift.has(model), driftNote),
    ...offsetNotes(models),
  ];
  const instructions = [
    `Make a copy of the game's folder, and copy the files of ${OUTPUT.path} into it, over its own.`,
  ];
  return { files: [...art, ...own.files], notes, instructions };
}

function patchedArt(
  pieces: readonly PlacedPiece[],
  { project, lookup }: TargetInput,
  hasViewTypes: boolean,
): ArchiveEntry[] {
  const paths = gameArtPaths(project.gameDir ?? '', lookup);
  if (paths.length === 0) {
    const hint = `Set game-dir to the folder in which ${GAME_FACTS[project.game].title} is installed.`;
    throw new VoxtoolError('missing', 'there are no ART files here', { file: project.gameDir, hint });
  }
  const files = paths.map((path) => ({
    name: baseName(path).toUpperCase(),
    art: loadArt(path, lookup),
    changed: false,
  }));
  for (const piece of pieces) {
    for (const [place, number] of piece.slots.map(Number).entries()) {
      const holds = ({ art }: { art: ArtFile }): boolean => number >= art.first && number <= lastTileOf(art);
      if (!files.some(holds)) files.push({ ...newArt(number, files), changed: false });
      const file = files[files.findLastIndex(holds)];
      const change = changeOf(
        { ...piece, picture: pictureAt(piece, place) },
        file.art.tiles[number - file.art.first],
        hasViewTypes,
      );
      if (Object.keys(change).length === 0) continue;
      file.art = changeTile(file.art, number, change);
      file.changed = true;
    }
  }
  return files
    .filter(({ changed }, at) => changed || at >= paths.length)
    .map(({ name, art }) => ({ name, bytes: writeArt(art) }));
}

/**
 * A file for a tile that none holds. The games stop at the first number without a file, so it takes that number. Its
 * header says which tiles it has, and they stay clear of the other files', which an empty slot would blank.
 */
function newArt(tile: number, files: readonly { name: string; art: ArtFile }[]): { name: string; art: ArtFile } {
  const usual = emptyArt('', tile);
  const first = Math.max(usual.first, ...files.map(({ art }) => lastTileOf(art) + 1).filter((end) => end <= tile));
  const end = Math.min(lastTileOf(usual) + 1, ...files.map(({ art }) => art.first).filter((start) => start > tile));
  let start = 0;
  while (files.some(({ name }) => name === artNameFor(start))) start += usual.tiles.length;
  return { name: artNameFor(start), art: { first, tiles: new Array(end - first).fill(EMPTY_TILE) } };
}

/** What a piece changes of a tile. The rest stays as the game has it. */
function changeOf({ model, picture, index }: PlacedPiece, tile: Tile, hasViewTypes: boolean): Partial<Tile> {
  const frames = model.made.pieces.length - 1;
  return {
    ...(picture && { ...picture, offset: tileOffset(picture) }),
    ...(model.animation && index === 0 && frames > 0 && { animation: { ...model.animation, frames } }),
    ...(hasViewTypes && { view: (model.spin ?? tile.view === 'spin') ? 'spin' : 'voxel' }),
  };
}
