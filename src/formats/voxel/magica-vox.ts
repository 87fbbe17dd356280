import { checkGridSize } from '../../core/bit-grid.js';
import { hasSignature } from '../../core/byte-reader.js';
import { damaged, VoxtoolError } from '../../core/errors.js';
import { checkLimit, LIMITS } from '../../core/limits.js';
import { groupBy } from '../../core/lists.js';
import type { FileParts } from '../../core/lookup.js';
import { option } from '../../core/option-names.js';
import { TRANSPARENT_INDEX } from '../../core/palette.js';
import { groupDigits, plural } from '../../core/text.js';
import { add, type Box, subtract, type Vec3, vec3 } from '../../core/vec.js';
import { cellNumber, forEachCell, type IndexedModel, modelFromVoxels } from '../../core/voxel-model.js';
import type { Copies } from '../../core/world.js';
import {
  type MagicaFile,
  type MagicaModel,
  modelChunks,
  paletteChunk,
  readChunks,
  readMagicaFile,
  readMagicaOutline,
  writeChunks,
} from './magica-chunks.js';
import { applyPose, type Instance, MAGICA, renameNode, sceneOfOneModel, UNMOVED, walkScene } from './magica-scene.js';

/** The most voxels in a scene, copies and frames included: two models that are solid through. */
const MAX_SCENE_VOXELS = 2 * 256 ** 3;
const MAX_FRAMES = 10_000;
const MAX_POSED_OBJECTS = 200_000;
const MAX_ANIMATION_CELLS = 4 * LIMITS.gridCells;
const FEWER = 'Hide or delete some of its objects, or take fewer frames.';

/**
 * The format has no pivot, and the editor drops chunks and attributes that it does not know. But it keeps names, so an
 * object whose name ends in `pivot X Y Z` gives the pivot's place in the world.
 */
const PIVOT_NAME = /(?:^| )pivot (\S+) (\S+) (\S+)$/;

/** Frames of an animation, and a model for each. */
export interface VoxelFrames {
  frames: number[];
  models: IndexedModel[];
  notes: string[];
}

/** Chooses among so many frames. */
export type PickFrames = (count: number) => number[];

/** A model in the world. */
interface Part {
  model: MagicaModel;
  /** Takes a point from the model's own grid to the world, in KVX's axes. */
  place(point: Vec3): Vec3;
}

/** Whether the bytes start like a MagicaVoxel file. */
export function isMagicaVox(bytes: Uint8Array): boolean {
  return hasSignature(bytes, 'VOX ');
}

/**
 * All that the editor shows of a scene's first frame as one model, with notes on what that loses. Colour `n` is index
 * `n - 1`.
 */
export function readMagicaVox(bytes: Uint8Array): { model: IndexedModel; frames: number; notes: string[] } {
  const file = readMagicaFile(bytes);
  const { models, notes } = modelsOf(file, [0]);
  const frames = frameCount(file);
  if (frames > 1)
    notes.push(`took the first frame of ${groupDigits(frames)}; ${option('frames', 'all')} converts them all`);
  return { model: models[0], frames, notes };
}

/** The same for the frames that `pick` chooses from so many, which share their grid and pivot. A still scene has none. */
export function readMagicaFrames(bytes: Uint8Array, pick: PickFrames): VoxelFrames | undefined {
  const file = readMagicaFile(bytes);
  const frames = pickedFrames(file, pick);
  return frames && { ...modelsOf(file, frames), frames };
}

/** The limits that the frames which `pick` chooses can break, or else the first. */
export function precheckMagicaVox(parts: FileParts, pick?: PickFrames): void {
  const file = readMagicaOutline(parts);
  layOut(file, (pick && pickedFrames(file, pick)) ?? [0]);
}

/** The size of the first frame of a file that is not loaded. */
export function magicaSize(parts: FileParts): Vec3 {
  const { min, max } = boxAround(partsOf(readMagicaOutline(parts), 0));
  return subtract(max, min);
}

/** A scene's first frame, for one that is too large to merge. Its objects are read only when `copies` gets to them. */
export function magicaObjects(bytes: Uint8Array): {
  size: Vec3;
  voxels: number;
  notes: string[];
  copies(): Iterable<Copies>;
} {
  const file = readMagicaFile(bytes);
  const { shown, hidden } = instancesOf(file, 0);
  const parts = shown.map((instance) => partOf(file, instance));
  const { min, max } = boxAround(parts);
  function* copies(): Generator<Copies> {
    for (const ranks of groupBy(shown.keys(), (rank) => String([shown[rank].model, shown[rank].pose.rows])).values()) {
      const places = ranks.map((rank) => ({ corner: boxAround([parts[rank]]).min, rank }));
      const part = parts[ranks[0]];
      const box = boxAround([part]);
      const size = subtract(box.max, box.min);
      const { cells, indices } = gatherVoxels([part], box.min, size);
      const colours = { palette: file.palette, indices };
      yield { model: modelFromVoxels({ size, cells, colours, solid: 'voxels' }), places };
    }
  }
  const notes = hidden > 0 ? [`left out ${plural(hidden, 'hidden object')}`] : [];
  return { size: subtract(max, min), voxels: countVoxels(parts), notes, copies };
}

function frameCount(file: MagicaFile): number {
  return instancesOf(file, 0).shown.reduce((most, { frames }) => Math.max(most, frames), 1);
}

function pickedFrames(file: MagicaFile, pick: PickFrames): number[] | undefined {
  const count = frameCount(file);
  checkLimit(count, MAX_FRAMES, 'frames', 'Shorten the animation in MagicaVoxel.');
  return count === 1 ? undefined : pick(count);
}

/** The parts of each frame, and the grid around them all, which must be within the limits. */
function layOut(file: MagicaFile, frames: number[]): { scenes: Part[][]; min: Vec3; size: Vec3 } {
  const { shown, hidden } = instancesOf(file, 0);
  checkLimit(frames.length * (shown.length + hidden), MAX_POSED_OBJECTS, 'objects in all its frames', FEWER);
  const scenes = frames.map((frame) => partsOf(file, frame));
  const { min, max } = boxAround(scenes.flat());
  const size = subtract(max, min);
  checkGridSize(size);
  checkLimit(frames.length * size[0] * size[1] * size[2], MAX_ANIMATION_CELLS, 'cells in all its frames', FEWER);
  checkLimit(countVoxels(scenes.flat()), MAX_SCENE_VOXELS, 'voxels in one scene', FEWER);
  return { scenes, min, size };
}

function modelsOf(file: MagicaFile, frames: number[]): { models: IndexedModel[]; notes: string[] } {
  const { scenes, min, size } = layOut(file, frames);
  const worldPivot = pivotInWorld(file);
  const pivot = worldPivot && subtract(worldPivot, min);
  let blanks = countVoxels(scenes.flat());
  const models = scenes.map((parts) => {
    const { cells, indices } = gatherVoxels(parts, min, size);
    blanks -= cells.length;
    return modelFromVoxels({ size, pivot, cells, colours: { palette: file.palette, indices } });
  });

  const { shown, hidden } = instancesOf(file, 0);
  const notes: string[] = [];
  if (shown.length > 1) notes.push(`merged its ${shown.length} objects into one model`);
  if (hidden > 0) notes.push(`left out ${plural(hidden, 'hidden object')}`);
  if (blanks > 0) notes.push(`left out ${plural(blanks, 'voxel')} of colour 0, which is empty in MagicaVoxel`);
  return { models, notes };
}

/**
 * A scene of one model, with its pivot within a voxel of the world's origin. The model must not use index 255, as the
 * format has only 255 colours. Its hidden interior is left hollow.
 */
export function writeMagicaVox({ size, pivot, cells, indexed }: IndexedModel): Uint8Array {
  if (indexed.indices.includes(TRANSPARENT_INDEX)) throw new RangeError('index 255 would turn into air');
  const [, depth, height] = size;
  const voxels = new Uint8Array(4 * cells.length);
  forEachCell({ size, cells }, (x, y, z, i) => {
    voxels[4 * i] = x;
    voxels[4 * i + 1] = depth - 1 - y;
    voxels[4 * i + 2] = height - 1 - z;
    voxels[4 * i + 3] = indexed.indices[i] + 1;
  });
  const fromMiddle = subtract([pivot[0], depth - pivot[1], height - pivot[2]], middleOf(size));
  const move = vec3((axis) => -Math.floor(fromMiddle[axis]));
  const scene = sceneOfOneModel(pivotName(add(fromMiddle, move)), move);
  return writeChunks([...modelChunks({ size, voxels }), ...scene, paletteChunk(indexed.palette)]);
}

/** The file with a new pivot, given as {@link readMagicaVox} gives it. Only the name of one object changes. */
export function setMagicaPivot(bytes: Uint8Array, pivot: Vec3): Uint8Array {
  const { version, chunks } = readChunks(bytes);
  const file = readMagicaFile(bytes);
  const { min } = boxAround(partsOf(file, 0));
  const name = pivotName(swapAxes(add(pivot, min)));
  const transforms = file.nodes.filter(({ pose }) => pose);
  const named = transforms.find((node) => PIVOT_NAME.test(node.name ?? '')) ?? transforms.at(-1);
  if (named) {
    const at = chunks.indexOf(chunks.filter(([kind]) => kind === 'nTRN')[transforms.indexOf(named)]);
    const newName = `${named.name?.replace(PIVOT_NAME, '') ?? ''} ${name}`.trim();
    return writeChunks(chunks.with(at, ['nTRN', renameNode(chunks[at][1], newName)]), version);
  }
  if (file.models.length > 1 || file.nodes.length > 0) {
    throw new VoxtoolError('unsupported', 'its scene has no object that could hold a pivot', {
      hint: 'Save it again with a current MagicaVoxel.',
    });
  }
  return writeChunks([...chunks, ...sceneOfOneModel(name, [0, 0, 0])], version);
}

/** Half a turn about x, which takes MagicaVoxel's axes to KVX's and back without mirroring. */
function swapAxes([x, y, z]: Vec3): Vec3 {
  return [x, -y, -z];
}

function pivotName(inWorld: Vec3): string {
  return `pivot ${inWorld.map((part) => Number(part.toFixed(8))).join(' ')}`;
}

/** Without a scene, a file's models are the frames of an animation. */
function instancesOf(
  { nodes, hiddenLayers, models }: MagicaFile,
  frame: number,
): { shown: Instance[]; hidden: number } {
  if (nodes.length > 0) return walkScene(nodes, hiddenLayers, frame);
  return { shown: [{ model: frame, pose: UNMOVED, frames: models.length }], hidden: 0 };
}

/** The point about which the editor turns and places a model. */
function middleOf(size: Vec3): Vec3 {
  return vec3((axis) => size[axis] >> 1);
}

function partsOf(file: MagicaFile, frame: number): Part[] {
  return instancesOf(file, frame).shown.map((instance) => partOf(file, instance));
}

function partOf({ models }: MagicaFile, { model: number, pose }: Instance): Part {
  const model = models[number];
  if (!model) throw damaged(MAGICA, `its scene shows model ${number}, but it has ${plural(models.length, 'model')}`);
  return { model, place: (point) => swapAxes(applyPose(pose, subtract(point, middleOf(model.size)))) };
}

function boxAround(parts: Part[]): Box {
  const corners = parts.flatMap(({ model, place }) => [place([0, 0, 0]), place(model.size)]);
  const extreme = (pick: (a: number, b: number) => number): Vec3 =>
    vec3((axis) => corners.reduce((best, corner) => pick(best, corner[axis]), corners[0]?.[axis] ?? 0));
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

const countVoxels = (parts: Part[]): number => parts.reduce((sum, { model }) => sum + model.count, 0);

/** The voxels of all parts but those of colour 0, in the grid of `size` whose corner is at `min`. */
function gatherVoxels(parts: Part[], min: Vec3, size: Vec3): { cells: Uint32Array; indices: Uint8Array } {
  const total = countVoxels(parts);
  const cells = new Uint32Array(total);
  const indices = new Uint8Array(total);
  let count = 0;
  for (const { model, place } of parts) {
    const cellOf = (x: number, y: number, z: number): number => {
      const centre = subtract(place([x + 0.5, y + 0.5, z + 0.5]), min);
      return cellNumber(size, ...vec3((axis) => Math.floor(centre[axis])));
    };
    const first = cellOf(0, 0, 0);
    const [stepX, stepY, stepZ] = [cellOf(1, 0, 0) - first, cellOf(0, 1, 0) - first, cellOf(0, 0, 1) - first];
    const { voxels } = model;
    for (let at = 0; at < voxels.length; at += 4) {
      if (voxels[at + 3] === 0) continue;
      cells[count] = first + voxels[at] * stepX + voxels[at + 1] * stepY + voxels[at + 2] * stepZ;
      indices[count++] = voxels[at + 3] - 1;
    }
  }
  return { cells: cells.subarray(0, count), indices: indices.subarray(0, count) };
}

function pivotInWorld({ nodes }: MagicaFile): Vec3 | undefined {
  for (const { name = '' } of nodes) {
    const words = PIVOT_NAME.exec(name);
    const pivot = vec3((axis) => Number(words?.[axis + 1]));
    if (pivot.every(Number.isFinite)) return swapAxes(pivot);
  }
  return undefined;
}
