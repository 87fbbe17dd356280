import { gamePlaces } from '../../assets/game-files.js';
import { writeTilePicture } from '../../assets/tile-picture.js';
import { groupBy } from '../../core/lists.js';
import { fileNameOfLump, framesOfPicture } from '../../formats/game/doom-names.js';
import { readPngChunks, toBigEndian, writePngChunks } from '../../formats/image/png-chunks.js';
import { readKvx } from '../../formats/voxel/kvx.js';
import { paletteOfKvx } from '../../formats/voxel/kvx-model.js';
import { SPIN_SPEED } from '../../ports/games.js';
import { programOf } from '../../ports/index.js';
import { pictureOrigin, tileAnchor } from '../../ports/placement.js';
import type { Sprite } from '../../voxel/sprite.js';
import { framesWithPictures, framesWithRotations, knownSprites } from '../packs/doom-sprites.js';
import { plainName } from '../project/plain-names.js';
import { framesOfSprite, type Slot } from '../project/slots.js';
import { VOXELDEF_KEY_NAMES, VOXELDEF_KEYS, type VoxelDefSettings } from '../project/voxeldef-keys.js';
import { launchCommand } from './launch.js';
import { decimal, inSections, scriptBytes, withNote } from './script-text.js';
import {
  type BuiltModel,
  modelFileOf,
  type Note,
  noteEach,
  type OwnFile,
  type PlacedPiece,
  piecesOf,
  type TargetInput,
  type TargetOutput,
  zipWithExtras,
} from './target.js';
import { type Lump, lumpsOf, namesakeNotes } from './voxeldef-lumps.js';

/** `spin = false` outweighs any speed. */
const STILL = { spinSpeed: false, placedSpin: false, droppedSpin: false };

/** One PK3, with a VOXELDEF at its top and one in the filter of each group that has one. */
export async function writeVoxelDefMod(input: TargetInput): Promise<TargetOutput> {
  const { project, target, models, lookup } = input;
  const { title, launch } = programOf(target, project.game);
  // The last entry for a frame wins.
  const pieces = lumpsOf(piecesOf(models.toSorted((a, b) => Number(!!a.group) - Number(!!b.group))), project);
  const files: OwnFile[] = [...groupBy(pieces, ({ layer }) => layer)].map(([layer, same]) => ({
    name: `${layer}VOXELDEF`,
    bytes: scriptBytes(project, inSections(same.map((piece) => ({ model: piece.model, lines: [entryOf(piece)] })))),
  }));
  const places = project.gameDir === undefined ? [] : gamePlaces(project.gameDir, lookup);
  const [gameFrames, turning] = [framesWithPictures(places, lookup), framesWithRotations(places, lookup)];
  const extraPictures = project.extraFiles.map(({ name }) => name).filter((name) => /^sprites\//i.test(name));
  const ownFrames = new Set(extraPictures.flatMap(framesOfPicture));
  for (const piece of pieces) {
    files.push(modelFileOf(piece, piece.path));
    if (!piece.picture) continue;
    const pngs = await Promise.all([piece.picture, ...(piece.views ?? [])].map((view) => spritePng(piece, view)));
    for (const frame of piece.slots.flatMap((sprite) => fallbackFrames(String(sprite), gameFrames))) {
      // Rotation 0 is the picture for every angle, and 1 is the front of a set.
      const turns = piece.views !== undefined && (piece.model.views !== undefined || turning.has(frame));
      const pictures = pngs.map((bytes, rotation) => ({
        name: `${piece.layer}sprites/${fileNameOfLump(frame)}${rotation}.png`,
        bytes,
      }));
      if (!ownFrames.has(frame)) files.push(...(turns ? pictures.slice(1) : pictures.slice(0, 1)));
    }
  }
  const isNarrowed = ({ options }: BuiltModel): boolean => options.aspect === 'build';
  const notes = [
    ...unknownFrameNotes(input, gameFrames),
    ...namesakeNotes(pieces, knownSprites(places, lookup)),
    ...noteEach(models, 'aspect', isNarrowed, `aspect = "build" makes a model too wide for ${title}`),
    ...noteEach(
      models,
      'animate',
      (model) => model.animation ?? model.tileAnimation,
      "in Doom only an actor's states run through frames",
    ),
  ];
  const distinct = new Map(files.map((file) => [file.name, file]));
  const pk3 = { name: `${plainName(project.name, 'mod')}.pk3`, bytes: zipWithExtras([...distinct.values()], input) };
  return { files: [pk3], notes, command: launchCommand(launch) };
}

function entryOf({ model, slots, name }: Lump): string {
  const speeds = model.spin === false ? STILL : { spinSpeed: model.voxelDef.spinSpeed ?? (model.spin && SPIN_SPEED) };
  const settings: VoxelDefSettings = { ...model.voxelDef, ...speeds };
  const options = VOXELDEF_KEY_NAMES.flatMap((key) => {
    const [value = false, [word]] = [settings[key], VOXELDEF_KEYS[key]];
    if (typeof value === 'boolean') return value ? word : [];
    return `${word} = ${Number.isInteger(value) ? value : decimal(value)}`;
  });
  const words = [`scale = ${decimal(model.drawScale)}`, ...options];
  return withNote(`${slots.join(' ')} = "${name}" { ${words.join(' ')} }`, model.note);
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
