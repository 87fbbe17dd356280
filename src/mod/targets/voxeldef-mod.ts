import { gamePlaces } from '../../assets/game-files.js';
import { writeTilePicture } from '../../assets/tile-picture.js';
import type { ArchiveEntry } from '../../core/archive.js';
import { fileNameOfLump, framesOfPicture } from '../../formats/game/doom-names.js';
import { readPngChunks, toBigEndian, writePngChunks } from '../../formats/image/png-chunks.js';
import { readKvx } from '../../formats/voxel/kvx.js';
import { paletteOfKvx } from '../../formats/voxel/kvx-model.js';
import { SPIN_SPEED } from '../../ports/games.js';
import { programOf } from '../../ports/index.js';
import { pictureOrigin, tileAnchor } from '../../ports/placement.js';
import type { Sprite } from '../../voxel/sprite.js';
import { framesWithPictures, framesWithRotations } from '../packs/doom-sprites.js';
import { plainName } from '../project/plain-names.js';
import { framesOfSprite, type Slot } from '../project/slots.js';
import { launchCommand } from './launch.js';
import { zipEntryOf } from './made-model.js';
import { decimal, scriptBytes, withNote } from './script-text.js';
import {
  type BuiltModel,
  type Note,
  noteEach,
  type PlacedPiece,
  piecesOf,
  type TargetInput,
  type TargetOutput,
  zipWithExtras,
} from './target.js';

/**
 * One PK3. Each model is named after its sprite, and not after its source, because GZDoom also binds whatever lies in
 * `voxels/` by name: `skull.kvx` would take over frame L of the lost soul.
 */
export async function writeVoxelDefMod(input: TargetInput): Promise<TargetOutput> {
  const { project, target, models, lookup } = input;
  const { title, launch } = programOf(target, project.game);
  const pieces = piecesOf(models);
  const files: ArchiveEntry[] = [{ name: 'VOXELDEF', bytes: scriptBytes(project, pieces.map(entryOf)) }];
  const places = project.gameDir === undefined ? [] : gamePlaces(project.gameDir, lookup);
  const [gameFrames, turning] = [framesWithPictures(places, lookup), framesWithRotations(places, lookup)];
  const extraPictures = project.extraFiles.map(({ name }) => name).filter((name) => /^sprites\//i.test(name));
  const ownFrames = new Set(extraPictures.flatMap(framesOfPicture));
  for (const piece of pieces) {
    files.push(zipEntryOf(piece, pathOf(piece)));
    if (!piece.picture) continue;
    const pngs = await Promise.all([piece.picture, ...(piece.views ?? [])].map((view) => spritePng(piece, view)));
    for (const frame of piece.slots.flatMap((sprite) => fallbackFrames(String(sprite), gameFrames))) {
      // Rotation 0 is the picture for every angle, and 1 is the front of a set.
      const turns = piece.views !== undefined && (piece.model.views !== undefined || turning.has(frame));
      const pictures = pngs.map((bytes, rotation) => ({
        name: `sprites/${fileNameOfLump(frame)}${rotation}.png`,
        bytes,
      }));
      if (!ownFrames.has(frame)) files.push(...(turns ? pictures.slice(1) : pictures.slice(0, 1)));
    }
  }
  const isNarrowed = ({ options }: BuiltModel): boolean => options.aspect === 'build';
  const notes = [
    ...unknownFrameNotes(input, gameFrames),
    ...noteEach(models, 'aspect', isNarrowed, `aspect = "build" makes a model too wide for ${title}`),
    ...noteEach(
      models,
      'animate',
      (model) => model.animation ?? model.tileAnimation,
      "in Doom only an actor's states run through frames",
    ),
  ];
  const pk3 = { name: `${plainName(project.name, 'mod')}.pk3`, bytes: zipWithExtras(files, input) };
  return { files: [pk3], notes, command: launchCommand(launch) };
}

const pathOf = ({ slots }: PlacedPiece): string => `voxels/${fileNameOfLump(String(slots[0]))}.kvx`;

function entryOf(piece: PlacedPiece): string {
  const { model, slots } = piece;
  // A backslash would escape the closing quote.
  const name = String(slots[0]).endsWith('\\') ? pathOf(piece) : slots[0];
  const options = [`scale = ${decimal(model.drawScale)}`, ...(model.spin ? [`spin = ${SPIN_SPEED}`] : [])];
  return withNote(`${slots.join(' ')} = "${name}" { ${options.join(' ')} }`, model.note);
}

/** A whole sprite needs a picture on each frame that the game has, or it would flicker between old and new. */
function fallbackFrames(sprite: string, gameFrames: Set<string>): string[] {
  const frames = framesOfSprite(sprite);
  const inGame = frames.filter((frame) => gameFrames.has(frame));
  return inGame.length > 0 ? inGame : [frames[0]];
}

function unknownFrameNotes({ project, models }: TargetInput, gameFrames: Set<string>): Note[] {
  const isUnknown = (slot: Slot): boolean =>
    String(slot).length === 4 && !framesOfSprite(String(slot)).some((frame) => gameFrames.has(frame));
  const applies = (model: BuiltModel): boolean =>
    piecesOf([model]).some(({ picture, slots }) => picture && slots.some(isUnknown));
  const message =
    project.gameDir === undefined
      ? "only frame A gets the fallback, which flickers if the sprite has more; set game-dir, or list the sprite's frames"
      : "the game has no such sprite, so only frame A gets the fallback; list the sprite's frames if it has more";
  return noteEach(models, 'sprite', applies, message);
}

/** A PNG whose `grAb` chunk names the pixel that lands on the actor. It must precede the pixels. */
async function spritePng(piece: PlacedPiece, picture: Sprite): Promise<Uint8Array> {
  const png = await writeTilePicture(picture, { palette: paletteOfKvx(readKvx(piece.kvx)), format: 'png' });
  const [header, ...rest] = readPngChunks(png);
  const [[column], [, row]] = [tileAnchor(picture), pictureOrigin(piece, piece.model.drawScale)];
  const origin = [column, row].flatMap((pixels) => [...toBigEndian(pixels)]);
  return writePngChunks([header, { type: 'grAb', data: Uint8Array.from(origin) }, ...rest]);
}
