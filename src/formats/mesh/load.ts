import { checkNotEmpty, damaged, inFileAsync, VoxtoolError } from '../../core/errors.js';
import { findFormat, readWithinLimits } from '../../core/format.js';
import type { FileLookup, FileStream } from '../../core/lookup.js';
import type { Material, Mesh, MeshAxes } from '../../core/mesh.js';
import { extensionOf, normalizePath } from '../../core/paths.js';
import { IMAGE_FORMATS } from '../image/index.js';
import { type ClipDescription, describeClips, withDistinctNames } from './clips.js';
import { MESH_FORMATS } from './formats.js';
import { pickFrame } from './frames.js';
import { imagesOf, loadMaterials } from './materials.js';
import { isPlayerFolder, readPlayer } from './md3-player.js';
import { allFinite } from './parts.js';
import { describeParts, type PartDescription, partSelector, selectsParts } from './selection.js';
import { applySkinOption } from './skin-option.js';
import type { Animation, Clip, MeshContext, MeshOptions, MeshSource, SkinImage } from './source.js';
import { isBinaryStl, streamStl } from './stl.js';

/** What is known of a mesh before its skins are decoded. */
interface MeshOutline {
  /** The name of one of `MESH_FORMATS`, or `MD3 player`. */
  format: string;
  /** The name of each frame. A still mesh has one. */
  frames: string[];
  animations: Animation[];
  /** The frame to take when none is asked for. */
  defaultFrame: number;
  /** What the user should be told, such as which skins were guessed. Each can follow "file: ". */
  notes: string[];
}

/** A mesh with its skins, ready to be posed. */
export interface MeshAsset extends MeshOutline {
  /** Decodes one frame. All poses share their materials, and those of one file their faces too. */
  pose(frame: number): Mesh;
  clips: PosableClip[];
}

/** A clip of a mesh that has its skins. */
export interface PosableClip extends Omit<Clip, 'directions'> {
  pose(time: number): Mesh;
}

/** An image that a material asks for, and the file that it leads to. */
export interface SkinDescription {
  /** As the mesh spells it. It is empty if the mesh needs a skin and names none. */
  name: string;
  status: SkinImage['status'];
  path?: string;
  /** The folders in which a missing skin was looked for. */
  searched?: string[];
}

/** A mesh in plain data, fit for JSON. */
interface MeshDescription extends MeshOutline {
  axes: MeshAxes;
  triangles: number;
  clips: ClipDescription[];
  parts: PartDescription[];
  materials: { name: string; skins: SkinDescription[] }[];
  /** The names that the `skin` option takes beside paths. */
  skinSets: string[];
}

/** A mesh whose skins are not yet decoded. */
export interface OpenMesh extends MeshSource {
  format: string;
  context: MeshContext;
}

/**
 * Reads a mesh file, or the folder of an MD3 player, and finds and decodes its skins. A caller that has already read
 * the file passes its `bytes`.
 */
export function loadMesh(
  path: string,
  lookup: FileLookup,
  options: MeshOptions = {},
  bytes?: Uint8Array,
): Promise<MeshAsset> {
  return inFileAsync(path, async () => {
    const whole = await openMesh({ ...options, path, lookup }, bytes);
    const mesh = withSkinOption(partSelector([whole], options)(whole));
    const { format, frames, animations, defaultFrame } = mesh;
    const standard = finitePositions(mesh, defaultFrame, path);
    const isStill = frames.length === 1 && !mesh.clips?.length;
    const shrink = isStill ? options.skinShrinker?.(withVertices(mesh, [], standard, () => ({}))) : undefined;
    const { materials, notes } = await loadMaterials(mesh.materials, mesh.context, mesh.skinProblems, shrink);
    const pose = (frame: number): Mesh =>
      posedMesh(
        mesh,
        materials,
        frame,
        frame === defaultFrame ? standard : finitePositions(mesh, pickFrame(mesh, frame), path),
      );
    const clips = withDistinctNames(mesh.clips ?? []).map((clip) => posableClip(clip, mesh, materials));
    return { format, frames, animations, clips, defaultFrame, pose, notes: [...mesh.notes, ...notes] };
  });
}

/** One stored frame with its decoded materials. */
export function posedMesh(
  mesh: OpenMesh,
  materials: Material[],
  frame: number,
  positions = finitePositions(mesh, frame, mesh.context.path),
): Mesh {
  return withVertices(mesh, materials, positions, () => ({ normals: mesh.normals?.(frame), tangents: mesh.tangents }));
}

function posableClip(clip: Clip, mesh: OpenMesh, materials: Material[]): PosableClip {
  const positions = (time: number): Float32Array => {
    const posed = clip.positions(time);
    if (allFinite(posed)) return posed;
    throw damaged(mesh.format, `the clip "${clip.name}" takes a vertex out of the range of numbers`);
  };
  const pose = (time: number): Mesh => withVertices(mesh, materials, positions(time), () => clip.directions(time));
  return { name: clip.name, span: clip.span, positions, pose };
}

function withVertices(
  { axes, uvs, colours, triangles, triangleMaterials, smoothing, mapUvs, context: { surface } }: OpenMesh,
  materials: Material[],
  positions: Float32Array,
  directions: () => Pick<Mesh, 'normals' | 'tangents'>,
): Mesh {
  const posed = { axes, positions, uvs, colours, triangles, triangleMaterials, materials };
  if (!surface) return posed;
  if (!surface.normals) return { ...posed, smoothing, mapUvs };
  const { normals = new Float32Array(0), tangents } = directions();
  return { ...posed, normals, smoothing, tangents, mapUvs };
}

/** Describes what {@link loadMesh} would load. It decodes no skin, and a missing one is no error. */
export function describeMesh(
  path: string,
  lookup: FileLookup,
  options: MeshOptions = {},
  bytes?: Uint8Array,
): Promise<MeshDescription> {
  return inFileAsync(path, async () => {
    const mesh = withSkinOption(await openMesh({ ...options, path, lookup, needsNames: true }, bytes));
    const { format, axes, frames, animations, defaultFrame, skinSets = [], notes } = mesh;
    finitePositions(mesh, defaultFrame, path);
    const materials = mesh.materials.map((material) => ({
      name: material.name,
      skins: imagesOf(material).map((image) =>
        image.status === 'embedded' ? { name: image.name, status: image.status } : image,
      ),
    }));
    const { clips, problems } = describeClips(withDistinctNames(mesh.clips ?? []));
    return {
      format,
      axes,
      triangles: mesh.triangles.length / 3,
      frames,
      animations,
      clips,
      defaultFrame,
      parts: describeParts(mesh),
      materials,
      skinSets,
      notes: [...notes, ...problems],
    };
  });
}

/** Reads a mesh, and looks for its skins. */
export async function openMesh(wanted: MeshContext, bytes?: Uint8Array): Promise<OpenMesh> {
  const path = normalizePath(wanted.path) === '' ? '' : wanted.lookup.find(wanted.path);
  if (path === undefined) throw new VoxtoolError('missing', 'there is no such file', { hint: 'Check the path.' });
  const context = { needsNames: selectsParts(wanted), ...wanted, path };
  const { format, source } = await readSource(context, bytes);
  if (source.triangles.length === 0) {
    throw new VoxtoolError('unsupported', 'it has no faces', {
      hint: 'Export the model with its faces: points and lines cannot become voxels.',
    });
  }
  return { ...source, notes: [...(source.skinProblems ?? []), ...source.notes], format, context };
}

/** The mesh with the skin that its options name. */
export const withSkinOption = (mesh: OpenMesh): OpenMesh => ({ ...mesh, ...applySkinOption(mesh, mesh.context) });

/** The file at `path`, if it is a mesh that need not be loaded whole. The heaviest are binary STL, and most of one is repeats. */
export function streamOfMesh(path: string, lookup: FileLookup): FileStream | undefined {
  const file = extensionOf(path) === 'stl' ? lookup.stream?.(path) : undefined;
  return file && isBinaryStl(file) ? file : undefined;
}

async function readSource(context: MeshContext, known?: Uint8Array): Promise<{ format: string; source: MeshSource }> {
  const { path, lookup } = context;
  if (path === '' || lookup.isFolder(path)) {
    if (isPlayerFolder(path, lookup)) return { format: 'MD3 player', source: readPlayer(context) };
    const hint = "Name a mesh file, or a player's folder with lower.md3, upper.md3 and head.md3.";
    throw new VoxtoolError('unsupported', 'it is a folder, not a mesh', { hint });
  }
  const file = known ? undefined : streamOfMesh(path, lookup);
  const streamed = file && streamStl(file);
  if (streamed) return { format: 'STL', source: streamed };
  const bytes = known ?? readWithinLimits(MESH_FORMATS, path, lookup);
  checkNotEmpty(bytes);
  const format = findFormat(MESH_FORMATS, bytes, path);
  // A format that only the extension speaks for would call a foreign file damaged.
  const picture = format?.sniff(bytes) ? undefined : IMAGE_FORMATS.find(({ sniff }) => sniff(bytes));
  if (format && !picture) return { format: format.name, source: await format.read(bytes, context) };
  const cause = picture
    ? `it is a ${picture.name} picture, not a mesh`
    : 'it is not a mesh in a format that voxtool reads';
  const formats = `Export it as one of: ${MESH_FORMATS.map(({ name }) => name).join(', ')}.`;
  const hint = picture ? 'Name the mesh that it belongs to. "voxtool sculpt" makes a model of a sprite.' : formats;
  throw new VoxtoolError('unsupported', cause, { hint });
}

function finitePositions(mesh: OpenMesh, frame: number, file: string): Float32Array {
  const positions = mesh.positions(frame);
  if (allFinite(positions)) return positions;
  const where = mesh.frames.length > 1 ? ` in frame ${frame}` : '';
  const hint = 'Remove the stray vertex in a modelling program, and export again.';
  throw damaged(mesh.format, `a coordinate${where} is not a finite number`, { file, hint });
}
