// From a source to the voxel files that the game would be given, made by the very code that `build` uses.

import { blame, VoxtoolError } from '../../../core/errors.js';
import { findFormat, readWithinLimits } from '../../../core/format.js';
import type { FileLookup } from '../../../core/lookup.js';
import type { Palette } from '../../../core/palette.js';
import { baseName, withoutExtension } from '../../../core/paths.js';
import type { Vec3 } from '../../../core/vec.js';
import { describeMesh, MESH_FORMATS } from '../../../formats/mesh/index.js';
import { readVoxelFile, VOXEL_FORMATS, type VoxelFormat } from '../../../formats/voxel/index.js';
import { type ModelMaker, makeModels } from '../../../mod/build/make-models.js';
import { inProjectTerms } from '../../../mod/build/notes.js';
import { keepsPivot, type ModelOptions, type Project } from '../../../mod/project/project.js';
import type { MadeModel } from '../../../mod/targets/made-model.js';
import { isPictureName } from '../../../operations/sculpt/subjects.js';
import { TICKS_A_SECOND } from '../../../ports/games.js';
import { PORT_FACTS, type Target } from '../../../ports/index.js';
import { standsAs } from '../../../ports/placement.js';
import { DEFAULT_RATE, type Sprite } from '../../../voxel/sprite.js';
import type { Preview } from '../../shared/protocol.js';
import { framesAround } from './sequences.js';
import { type ModelSource, type TileRun, targetOfProject } from './sources.js';

/** For which port and palette the files are made, and whether of an animation. */
export interface FileOptions {
  target: Target;
  palette?: Palette;
  animation?: string;
  /** Does the converting. */
  make: ModelMaker;
  /** Tells of a mesh, for a caller that keeps what it was told. */
  describe?: typeof describeMesh;
}

/** A voxel file, on disk or made in memory, and the tile that a build would make for it. */
export interface VoxelFile {
  path: string;
  bytes: Uint8Array;
  picture?: Sprite;
  /** For a part of a model that was split, where its grid starts in the whole's. */
  corner?: Vec3;
}

/** A model's voxel files: one, or one for each frame. */
export interface VoxelFiles
  extends Pick<
    Preview,
    'format' | 'isMesh' | 'animations' | 'rate' | 'clip' | 'oscillates' | 'notes' | 'resize' | 'standsAs'
  > {
  files: VoxelFile[];
  /** Tile pixels to the voxel, if a project decides that. */
  scale?: number;
  /** How the files were made. There are none if they lie on the disk as they are. */
  options?: ModelOptions;
}

/** Reads a voxel file, or converts a mesh or a project's model. */
export async function voxelFilesOf(source: ModelSource, lookup: FileLookup, options: FileOptions): Promise<VoxelFiles> {
  try {
    if (source.project) return await projectFiles(source.project, source.tileRun, lookup, options);
    if (isPictureName(source.path)) return await sculptedFiles(source, options);
    const format = voxelFormatAt(source.path, lookup);
    return format ? storedFiles(source, format, lookup, options) : await convertedFiles(source, lookup, options);
  } catch (error) {
    throw blame(error, source.path);
  }
}

/** The files of a source as they lie on the disk: its own, or all the frames of its animation. */
export function storedFrames(source: ModelSource, lookup: FileLookup, animation?: string): VoxelFile[] {
  const frames = animation ? framesAround(source, lookup) : [];
  return (frames.length > 0 ? frames : [source.path]).map((path) => ({
    path,
    bytes: readVoxelFile(path, lookup),
  }));
}

function voxelFormatAt(path: string, lookup: FileLookup): VoxelFormat | undefined {
  const formats = [...VOXEL_FORMATS, ...MESH_FORMATS];
  const format = lookup.isFolder(path) || findFormat(formats, readWithinLimits(formats, path, lookup), path);
  return VOXEL_FORMATS.find((voxelFormat) => voxelFormat === format);
}

function storedFiles(
  source: ModelSource,
  format: VoxelFormat,
  lookup: FileLookup,
  { animation }: FileOptions,
): VoxelFiles {
  if (format.id === 'vxl') {
    throw new VoxtoolError('limit', 'a VXL is a whole world, and too large to open as one model', {
      hint: 'Fly through it in the World tab, or make a smaller model of it with "voxtool convert".',
    });
  }
  const frames = framesAround(source, lookup);
  return {
    files: storedFrames(source, lookup, animation),
    format: format.name,
    isMesh: false,
    animations: frames.slice(0, 1).map((first) => `${baseName(first)} to ${baseName(frames.at(-1) ?? '')}`),
    rate: DEFAULT_RATE,
    notes: [],
  };
}

async function convertedFiles(source: ModelSource, lookup: FileLookup, wanted: FileOptions): Promise<VoxelFiles> {
  const { path } = source;
  const { describe = describeMesh } = wanted;
  const { format, frames, animations, clips } = await describe(path, lookup, source.options);
  const animation = animations.find(({ name }) => name === wanted.animation);
  const clip = clips.find(({ name }) => name === wanted.animation);
  const isAll = wanted.animation === 'all' && frames.length > 1;
  // The note of a missing skin says more beside the model than an error would in its place.
  const options = { ...source.options, allowMissingSkins: true, frames: isAll ? 'all' : (animation ?? clip)?.name };
  const job = { source: path, target: wanted.target, options, drawScale: 1, fallback: false };
  const [made] = await wanted.make([job], wanted.palette);
  if (made instanceof VoxtoolError) throw made;
  const names = [...animations.filter(({ count }) => count > 1), ...clips].map(({ name }) => name);
  return {
    ...filesOf(made, path, animation?.first),
    format: `${format}, converted`,
    animations: names.length === 0 && frames.length > 1 ? ['all'] : names,
    rate: animation?.rate ?? made.clip?.rate ?? DEFAULT_RATE,
    clip: clip && made.clip,
    options,
  };
}

async function sculptedFiles(
  { path, options = {} }: ModelSource,
  { target, palette, make }: FileOptions,
): Promise<VoxelFiles> {
  const [made] = await make([{ source: path, target, options, drawScale: 1, fallback: false }], palette);
  if (made instanceof VoxtoolError) throw made;
  return { ...filesOf(made, path), format: 'Picture, sculpted', animations: [], rate: DEFAULT_RATE, options };
}

/** A project's model or, if that is the animation asked for, those of all the tiles that its own runs through. */
async function projectFiles(
  project: Project,
  run: TileRun | undefined,
  lookup: FileLookup,
  options: FileOptions,
): Promise<VoxelFiles> {
  const own = await builtFiles(project, lookup, options);
  if (!run || run.frames.length < 2 || own.files.length !== 1) return own;
  const animations = [run.name];
  if (options.animation !== run.name) return { ...own, animations };
  const files = [...own.files];
  for (const frame of run.frames.slice(1)) files.push(...(await builtFiles(frame, lookup, options)).files.slice(0, 1));
  return { ...own, files, animations, rate: TICKS_A_SECOND / 2 ** run.speed, oscillates: run.oscillates };
}

async function builtFiles(
  whole: Project,
  lookup: FileLookup,
  { target: wanted, palette, make }: FileOptions,
): Promise<VoxelFiles> {
  const target = targetOfProject(whole, wanted);
  const { byTarget, mistakes } = await makeModels({ ...whole, targets: [target] }, palette, lookup, make);
  const [built] = byTarget.get(target) ?? [];
  if (mistakes.length > 0) throw mistakes[0];
  const format = `Built for ${target}`;
  if (!built) return { files: [], format, isMesh: false, animations: [], notes: [] };
  const { made, source, options, animation, drawScale } = built;
  const isSplit = made.pieces[0].place !== undefined;
  const notes = made.notes.map(inProjectTerms);
  if (isSplit)
    notes.push(`it is cut into ${made.pieces.length} parts, which are shown one by one; the World tab shows it whole`);
  if (target !== wanted) notes.push(`the project is not built for ${wanted}, so this is the model that ${target} gets`);
  return {
    ...filesOf(made, source),
    notes,
    format: made.clip ? `${made.clip.name}, built for ${target}` : format,
    animations: [],
    clip: made.clip && options.frames !== undefined ? { loops: made.clip.loops || animation !== undefined } : undefined,
    rate: isSplit ? undefined : animation ? TICKS_A_SECOND / 2 ** animation.speed : (made.clip?.rate ?? DEFAULT_RATE),
    oscillates: animation?.type === 'oscillate',
    ...(PORT_FACTS[target].needsResizing && !options.asIs ? { scale: 1, resize: drawScale } : { scale: drawScale }),
    ...(standsAs(target) !== target && !keepsPivot(built) && { standsAs: standsAs(target) }),
    options,
  };
}

/** Frames are named as `convert` names them, by their numbers in the mesh. */
function filesOf(
  { pieces, isMesh, notes }: MadeModel,
  source: string,
  firstFrame = 0,
): Pick<VoxelFiles, 'files' | 'isMesh' | 'notes'> {
  const files = pieces.map(({ kvx, picture, place }, at) => {
    const number = pieces.length > 1 ? String(firstFrame + at).padStart(3, '0') : '';
    return { path: `${withoutExtension(source)}${number}.kvx`, bytes: kvx, picture, corner: place?.corner };
  });
  return { files, isMesh, notes };
}
