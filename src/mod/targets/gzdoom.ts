import type { ArchiveEntry } from '../../core/archive.js';
import { readPngChunks, toBigEndian, writePngChunks } from '../../formats/image/png-chunks.js';
import { readKvx } from '../../formats/voxel/kvx.js';
import { paletteOfKvx } from '../../formats/voxel/kvx-model.js';
import type { Sprite } from '../../voxel/sprite.js';
import { SPIN_SPEED } from '../project/games.js';
import { writeTilePicture } from '../tile-picture.js';
import { OUTPUT } from './launch.js';
import { plainName } from './names.js';
import { decimal, scriptBytes } from './script-text.js';
import {
  type BuiltModel,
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
export async function writeGzdoom(input: TargetInput): Promise<TargetOutput> {
  const { project, models } = input;
  const pieces = piecesOf(models);
  const files: ArchiveEntry[] = [{ name: 'VOXELDEF', bytes: scriptBytes(pieces.map(entryOf)) }];
  for (const piece of pieces) {
    files.push({ name: `voxels/${piece.slots[0]}.kvx`, bytes: piece.kvx });
    if (!piece.picture) continue;
    const bytes = await spritePng(piece, piece.picture);
    // The 0 makes it the picture for every angle.
    for (const sprite of piece.slots) files.push({ name: `sprites/${String(sprite).padEnd(5, 'A')}0.png`, bytes });
  }
  const isNarrowed = ({ options }: BuiltModel): boolean => options.aspect === 'build';
  const notes = [
    ...noteEach(models, 'aspect', isNarrowed, 'aspect = "build" makes a model too wide for GZDoom'),
    ...noteEach(models, 'animate', ({ animation }) => animation, "in Doom only an actor's states run through frames"),
  ];
  const pk3 = { name: `${plainName(project.name, 'mod')}.pk3`, bytes: zipWithExtras(files, input) };
  return { files: [pk3], notes, command: ['gzdoom', '-file', OUTPUT.path] };
}

function entryOf({ model, slots }: PlacedPiece): string {
  const options = [`scale = ${decimal(model.drawScale)}`, ...(model.spin ? [`spin = ${SPIN_SPEED}`] : [])];
  return `${slots.join(' ')} = "${slots[0]}" { ${options.join(' ')} }`;
}

/** A PNG whose `grAb` chunk names the pixel that lands on the actor: that of the pivot. It must precede the pixels. */
async function spritePng({ kvx, pivot, model }: PlacedPiece, picture: Sprite): Promise<Uint8Array> {
  const png = await writeTilePicture(picture, { palette: paletteOfKvx(readKvx(kvx)), format: 'png' });
  const [header, ...rest] = readPngChunks(png);
  const origin = [pivot[0], pivot[2]].flatMap((voxels) => [...toBigEndian(Math.round(model.drawScale * voxels))]);
  return writePngChunks([header, { type: 'grAb', data: Uint8Array.from(origin) }, ...rest]);
}
