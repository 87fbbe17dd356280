import { checkWritable, lossesInWriting } from '../../assets/model-files.js';
import { inFileAsync, VoxtoolError } from '../../core/errors.js';
import { extensionsOf, findFormat, readWithinLimits } from '../../core/format.js';
import type { FileLookup } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { extensionOf } from '../../core/paths.js';
import type { VoxelModel } from '../../core/voxel-model.js';
import {
  type ClipTiming,
  choosePoses,
  findSequence,
  loadMesh,
  loadSequence,
  type MeshAsset,
  type MeshOptions,
  streamOfMesh,
} from '../../formats/mesh/index.js';
import { isTrueColour, VOXEL_FORMATS } from '../../formats/voxel/index.js';
import { DEFAULT_TARGET, PORT_FACTS } from '../../ports/index.js';
import { namedPivot } from '../../ports/placement.js';
import { avoidedIndices } from '../../voxel/avoided-indices.js';
import { fitGrid } from '../../voxel/fit.js';
import { skinHalver } from '../../voxel/halve-skins.js';
import { matchingNotes } from '../../voxel/match.js';
import { generatePalette } from '../../voxel/quantize.js';
import { remapModel } from '../remap.js';
import { modelsOfPoses, type PoseVoxelizer } from './from-mesh.js';
import { ignoredOptionNotes, resizedModel } from './from-voxels.js';
import { withoutLike } from './like.js';
import { bakeLight } from './lit-colours.js';
import { type ConvertOptions, isToned, type PivotChoice, type Settings, settingsOf } from './options.js';
import { needsParts, type PartPlace, partsOf } from './parts.js';
import { floorNotes, pivotOnFeet } from './standing.js';
import { inputFormats, readVoxelInput, type VoxelInput } from './voxel-input.js';

/** One model of a conversion, ready for `writeModel`. */
export interface ConvertedModel {
  model: VoxelModel;
  /** The frame's number, when `frames` was given. */
  frame?: number;
  /** Where its sprite goes, when the model was split. */
  place?: PartPlace;
}

/** What a mesh or a voxel file became. */
export interface Conversion {
  /** One, unless there are frames or parts. */
  models: ConvertedModel[];
  /** Voxels for each unit of the mesh. A voxel file has none. */
  scale?: number;
  /** How to play the frames, when they are those of a clip. */
  clip?: ClipTiming;
  /** Whether the palette was made for these models, and so is no game's. */
  hasOwnPalette: boolean;
  /** What the user should be told, such as which skin was guessed. */
  notes: string[];
}

/** The models of a file at their final size, before palette and parts. */
export interface Source {
  models: VoxelModel[];
  frames?: number[];
  scale?: number;
  clip?: ClipTiming;
  /** For a clip: the pose in which its figure was saved, which gives all clips the same light and ramps. */
  figure?: VoxelModel;
  notes: string[];
  /** The pivot that they get after their light. Grain is anchored at the one before, so no choice of it moves a colour. */
  pivot?: PivotChoice;
  /** Whether they have their light already. */
  isBaked?: boolean;
}

/** Reads the file of a conversion. */
type InputOpener = typeof openInput;

/** Converts a mesh, an MD3 player's folder or a voxel file. All frames and parts share one palette. */
export function convert(
  path: string,
  lookup: FileLookup,
  options: ConvertOptions = {},
  voxelizeAll?: PoseVoxelizer,
  open?: InputOpener,
): Promise<Conversion> {
  return inFileAsync(path, async () => {
    const settings = settingsOf(await withoutLike(options, lookup));
    return finishConversion(await startConversion(path, lookup, settings, voxelizeAll, open), settings);
  });
}

/**
 * A {@link convert} that keeps the last animated mesh that it read, with its skins, for the next clip or frames of it.
 * It is for one lookup, whose files do not change meanwhile.
 */
export function keepingConverter(): typeof convert {
  let kept: { key: string; asset: MeshAsset } | undefined;
  const open: InputOpener = async (path, lookup, read) => {
    const { frame, frames, samples, time, rootMotion, ...loading } = read;
    const key = JSON.stringify([path, loading]);
    if (kept?.key === key) return kept.asset;
    const input = await openInput(path, lookup, read);
    const isAnimated = 'pose' in input && (input.clips.length > 0 || input.frames.length > 1);
    kept = isAnimated ? { key, asset: input } : undefined;
    return input;
  };
  return (path, lookup, options, voxelizeAll) => convert(path, lookup, options, voxelizeAll, open);
}

/** Reads a file and makes its voxels. A mesh's do not depend on the palette, nor on the look beyond {@link surfaceFor}. */
export async function startConversion(
  path: string,
  lookup: FileLookup,
  settings: Settings,
  voxelizeAll?: PoseVoxelizer,
  open: InputOpener = openInput,
): Promise<Source> {
  const { read, fit, look } = settings;
  const skinShrinker: MeshOptions['skinShrinker'] =
    fit.filter === 'nearest' ? undefined : (shape) => skinHalver(shape, () => fitGrid([shape], fit));
  const input = await open(path, lookup, { ...read, surface: surfaceFor(look), skinShrinker });
  return 'pose' in input ? meshSource(input, settings, voxelizeAll) : voxelSource(input, settings);
}

/** Gives the models their light and their palette, and cuts one that is too large into parts. */
export function finishConversion(source: Source, settings: Settings): Conversion {
  const { look, colour, output } = settings;
  const { frames, scale, clip, notes, pivot = 'origin' } = source;
  const bakes = isToned(look) || look.glow;
  const baked = bakes && !source.isBaked ? bakeLight(source.models, settings, source.figure) : undefined;
  const models = (baked ?? source).models.map((model) => withPivot(model, pivot));
  const hasOwnPalette = !colour.palette && !models[0].indexed && !isTrueColour(output.format);
  const named = colour.palette ?? (colour.avoid ? models[0].indexed?.palette : undefined);
  const palette = hasOwnPalette ? generatePalette(models, avoidedIndices(colour)) : named;
  const isMatched = bakes && !hasOwnPalette;
  const matched = palette && !isMatched ? models.map((model) => remapModel(model, palette, colour)) : models;
  const converted: ConvertedModel[] =
    output.split && needsParts(matched[0], output)
      ? partsOf(matched[0], output)
      : matched.map((model, i) => ({ model, frame: frames?.[i] }));
  for (const { model } of converted) checkWritable(model, output);
  const allNotes = [
    ...notes,
    ...(baked?.notes ?? []),
    ...(palette ? matchingNotes(palette) : []),
    ...lossesInWriting(converted[0].model, output),
  ];
  return { models: converted, scale, ...(clip && { clip }), hasOwnPalette, notes: allNotes };
}

/** What is to be read of a mesh beyond its colours. */
export function surfaceFor(look: Settings['look']): MeshOptions['surface'] {
  return isToned(look) || look.glow ? { normals: (look.light ?? 'none') !== 'none', emission: true } : undefined;
}

async function openInput(
  path: string,
  lookup: FileLookup,
  read: MeshOptions & Settings['read'],
): Promise<VoxelInput | MeshAsset> {
  if (read.sequence) return loadSequence(meshFrames(read.sequenceFiles ?? findSequence(path, lookup)), lookup, read);
  const found = lookup.find(path);
  if (found === undefined || lookup.isFolder(found) || streamOfMesh(found, lookup)) return loadMesh(path, lookup, read);
  const formats = inputFormats(read);
  const bytes = readWithinLimits(formats, found, lookup);
  const format = findFormat(formats, bytes, found);
  const isVoxels = VOXEL_FORMATS.some(({ name }) => name === format?.name);
  return isVoxels ? readVoxelInput(bytes, path, read) : loadMesh(path, lookup, read, bytes);
}

function meshFrames(files: readonly string[]): readonly string[] {
  if (!files.some((file) => extensionsOf(VOXEL_FORMATS).includes(extensionOf(file)))) return files;
  throw new VoxtoolError('unsupported', `${option('sequence')} takes meshes, and these are voxel files`, {
    hint: 'Leave it out: each keeps its own size and pivot.',
  });
}

function voxelSource({ models, frames, notes, unused }: VoxelInput, settings: Settings): Source {
  const placed = (one: VoxelModel): VoxelModel =>
    withPivot(resizedModel(one, settings), settings.fit.pivot ?? 'origin');
  const ignored = ignoredOptionNotes({ ...settings, read: unused });
  const source = { models: models.map(placed), frames, notes: [...notes, ...ignored] };
  if (!isToned(settings.look) || source.models[0].size[2] < 1.5 * models[0].size[2]) return source;
  // Enlarging makes each voxel a block, and light would show those as terraces.
  const baked = bakeLight(models, { ...settings, fit: { ...settings.fit, aspect: 'cube' } });
  return { models: baked.models.map(placed), frames, notes: [...source.notes, ...baked.notes], isBaked: true };
}

async function meshSource(asset: MeshAsset, settings: Settings, voxelizeAll?: PoseVoxelizer): Promise<Source> {
  const { read, fit, output } = settings;
  const { frames, clip, notes, ...poses } = choosePoses(asset, { ...read, up: fit.up });
  const { models, scale, feet, figure } = await modelsOfPoses(poses, settings, voxelizeAll);
  const [{ size }] = models;
  const pivot = feet
    ? pivotOnFeet(size, feet, fit.pivot, output.target)
    : (fit.pivot ?? PORT_FACTS[output.target ?? DEFAULT_TARGET].placement.defaultPivot);
  const allNotes = [...asset.notes, ...notes, ...(feet ? floorNotes(size, feet) : [])];
  return { models, pivot, frames, scale, clip, figure, notes: allNotes };
}

function withPivot(model: VoxelModel, choice: PivotChoice): VoxelModel {
  if (choice === 'origin') return model;
  return { ...model, pivot: typeof choice === 'string' ? namedPivot(model.size, choice) : choice };
}
