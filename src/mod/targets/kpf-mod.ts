// The KPF that Blood: Refreshed Supply loads: a ZIP without compression, with a list of models and a hack for each map.

import type { ArchiveEntry } from '../../core/archive.js';
import { crc32 } from '../../core/crc32.js';
import { stemOf } from '../../core/paths.js';
import type { Vec3 } from '../../core/vec.js';
import { ZIP_METHODS, type ZipEntry } from '../../formats/archive/zip.js';
import { writeZip } from '../../formats/archive/zip-writer.js';
import { EXTRA_VOXELS, extraVoxelLine } from '../../formats/game/extra-voxels.js';
import { readMhk, spriteHacks } from '../../formats/game/mhk.js';
import { withFirstPivot } from '../../formats/voxel/kvx.js';
import { changedPivot } from '../../operations/pivot.js';
import { programOf } from '../../ports/index.js';
import { namedPivot } from '../../ports/placement.js';
import { isMaphackName } from '../packs/maphacks.js';
import { locate } from '../packs/pack.js';
import { isDefName } from '../packs/sources.js';
import { maphacksOfProject } from '../project/maphacks.js';
import { plainName } from '../project/plain-names.js';
import { keepsPivot } from '../project/project.js';
import { longNames, ownPath } from './names.js';
import { dosText, inSections, scriptBytes, withNote } from './script-text.js';
import {
  type Note,
  noteEach,
  type OwnFile,
  type PlacedPiece,
  piecesOf,
  type TargetInput,
  type TargetOutput,
  withExtras,
} from './target.js';

/** What a level hack calls the words of a maphack. It has none that is known to turn a model. */
const HACK_WORDS = { mdposxoff: 'mdxoff', mdposyoff: 'mdyoff', mdposzoff: 'mdzoff' } as const;

/** One KPF. It has no pictures, as no way is known in which the game would load them. */
export function writeKpfMod(input: TargetInput): TargetOutput {
  const { project, target } = input;
  const { title, installing = '' } = programOf(target, project.game);
  const folder = plainName(project.name, 'mod');
  const pieces = piecesOf(input.models);
  const files = modelFiles(pieces, folder, project.sourceDir);
  const statements = pieces.map(({ model, slots }, at) => ({
    model,
    lines: slots.map((tile) => withNote(extraVoxelLine(Number(tile), files[at].name, model.spin), model.note)),
  }));
  const hacks = levelHacks(input);
  const own = [
    { name: EXTRA_VOXELS, bytes: scriptBytes(project, inSections(statements)) },
    ...hacks.files,
    ...new Set(files),
  ];
  const extraFiles = project.extraFiles.filter(({ name }) => !isDefName(name) && !isMaphackName(name));
  const bytes = writeZip(withExtras(own, { ...input, project: { ...project, extraFiles } }).map(stored));
  const unturned = hacks.turns ? [`The maphacks' turns are left out, as ${title} is not known to take them.`] : [];
  return {
    files: [{ name: `${folder}.kpf`, bytes }],
    notes: portNotes(input, title),
    instructions: [installing, ...unturned],
  };
}

/** A file for each piece. Those that share a source share its path, unless their pivots differ. */
function modelFiles(pieces: readonly PlacedPiece[], folder: string, sourceDir: string): OwnFile[] {
  const paths = pieces.map(({ model }) => ownPath(model, sourceDir));
  const names = longNames(pieces, folder, paths);
  const kept = new Map<string, { file: OwnFile; pivot?: Vec3 }>();
  return pieces.map((piece, at) => {
    const [path, pivot] = [paths[at], pivotOf(piece)];
    const earlier = path === undefined ? undefined : kept.get(path);
    if (earlier && String(earlier.pivot) === String(pivot)) return earlier.file;
    const bytes = pivot ? withFirstPivot(piece.kvx, pivot) : piece.kvx;
    if (path === undefined || earlier) return { name: `${names[at]}.kvx`, bytes };
    const file = { name: path, bytes, copyOf: piece.model.source };
    kept.set(path, { file, pivot });
    return file;
  });
}

/** The centre of the box, in place of a pivot that was chosen for other ports. Frames and parts must keep theirs to line up. */
function pivotOf(piece: PlacedPiece): Vec3 | undefined {
  const { options, made, onWall } = piece.model;
  const { pivot, asIs } = options;
  if (keepsPivot(piece.model)) {
    return asIs && pivot !== 'origin' && pivot !== 'tile' ? changedPivot(piece, { set: pivot }) : undefined;
  }
  if (made.clip || made.pieces.length > 1) return undefined;
  const [x, y, z] = namedPivot(piece.size, 'center');
  return [x, onWall ? 0 : y, z];
}

/** A hack goes by the name of its map. Its first line is the map's checksum, for which the Blood Voxel Pack writes 0. */
function levelHacks({ project, target, lookup }: TargetInput): { files: ArchiveEntry[]; turns: boolean } {
  const { pack, mapInfos } = maphacksOfProject(project, target, lookup);
  const named = mapInfos.map(({ mapFile, mhkFile }) => [mapFile, mhkFile && locate(pack, mhkFile.name)]);
  const byOwnName = project.extraFiles.filter(({ name }) => isMaphackName(name) && !name.includes('/'));
  const paths = new Map(
    [...named, ...byOwnName.map(({ name, path }) => [name, path])].flatMap(([map, path]) =>
      path ? [[plainName(stemOf(map ?? path), 'map').toUpperCase(), path] as const] : [],
    ),
  );
  const maps = [...paths].map(([map, path]) => ({ map, sprites: [...spriteHacks(readMhk(lookup.read(path)))] }));
  const files = maps.map(({ map, sprites }) => {
    const lines = sprites.flatMap(([sprite, hack]) =>
      Object.entries(hack).flatMap(([word, value]) => {
        if (word === 'notmd') return `sprite ${sprite} novoxel`;
        return word in HACK_WORDS ? `sprite ${sprite} ${Reflect.get(HACK_WORDS, word)} ${value}` : [];
      }),
    );
    return { name: `defs/levelHacks/${map}.txt`, bytes: dosText(['0', ...lines]) };
  });
  return { files, turns: maps.some(({ sprites }) => sprites.some(([, { angoff }]) => angoff)) };
}

function stored({ name, bytes }: ZipEntry): ZipEntry {
  return { name, bytes, readPacked: () => ({ method: ZIP_METHODS.stored, crc: crc32(bytes), bytes }) };
}

function portNotes({ models, target, gameTiles }: TargetInput, title: string): Note[] {
  const unscaled = `${title} is not known to scale a model; as-is = false under [model.${target}] resizes it`;
  return [
    ...noteEach(models, 'drawScale', ({ drawScale, options }) => options.asIs && drawScale !== 1, unscaled),
    ...noteEach(
      models,
      'animate',
      ({ animation, tileAnimation }) => animation ?? tileAnimation,
      `in ${title} a tile runs through frames only as the game has it`,
    ),
    ...noteEach(
      models,
      'tile',
      ({ fallback, slots }) => fallback && gameTiles && slots.some((tile) => !gameTiles.has(Number(tile))),
      `${title} gets no fallback, and a sprite without a picture may not show`,
    ),
  ];
}
