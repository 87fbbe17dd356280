// From the options `frame` and `frames` to poses, whether they name stored frames or a clip.

import { usageError } from '../../core/errors.js';
import { checkLimit, LIMITS } from '../../core/limits.js';
import type { Mesh } from '../../core/mesh.js';
import { option } from '../../core/option-names.js';
import { plural } from '../../core/text.js';
import { clamp, direction, magnitude, type SignedAxis, scale, type Vec3 } from '../../core/vec.js';
import { transformPoints, translation } from './affine.js';
import { type ClipOptions, DEFAULT_SAMPLES, pickClip, secondsInWords } from './clips.js';
import { liftOntoFloor } from './floor.js';
import { pickFrame, pickFrames } from './frames.js';
import type { MeshAsset, PosableClip } from './load.js';
import { isLoop, steadyTravel, trajectoryOf } from './root-motion.js';

/** The options that choose poses. */
export interface PoseOptions extends ClipOptions {
  frame?: number | string;
  frames?: string;
  up?: SignedAxis;
}

/** How the frames that were taken of a clip are played. */
export interface ClipTiming {
  name: string;
  /** In seconds. */
  duration: number;
  /** The time of each frame in the clip. */
  times: number[];
  /** Whether it ends as it starts, so that the first frame follows the last. */
  loops: boolean;
  /** Frames a second. A clip of no length, or a single frame, has none. */
  rate?: number;
}

/** The poses that were asked for. */
export interface Poses {
  poses: Mesh[];
  /** Their numbers, when `frames` was given. */
  frames?: number[];
  /** For a clip: the pose in which the figure was saved, standing on the floor that all of its clips have in common. */
  rest?: Mesh;
  clip?: ClipTiming;
  notes: string[];
}

/** What stands for the one stored frame of a mesh with clips, and so is no clip's name unless one has just that. */
const STORED_FRAME = /^(all|still|\d+(\s*-\s*\d+)?)$/i;

/** Poses a mesh as the options say. */
export function choosePoses(asset: MeshAsset, options: PoseOptions): Poses {
  const name = String(options.frames ?? options.frame ?? 'still').trim();
  const isStored = asset.clips.length === 0 || (STORED_FRAME.test(name) && !isOnlyAClip(name, asset));
  return isStored ? storedPoses(asset, options) : clipPoses(asset, pickClip(asset.clips, name), options);
}

const isOnlyAClip = (name: string, { clips }: MeshAsset): boolean =>
  !['all', 'still', '0'].includes(name) && clips.some((clip) => clip.name === name);

function storedPoses(asset: MeshAsset, options: PoseOptions): Poses {
  const { clips, defaultFrame } = asset;
  if (options.time !== undefined) {
    const hint =
      clips.length > 0 ? `Name one, as in ${option('frame', clips[0].name)}.` : 'This mesh has none, so leave it out.';
    throw usageError(`${option('time')} needs a clip`, hint);
  }
  const frames = options.frames === undefined ? undefined : pickFrames(asset, options.frames);
  const poses = (frames ?? [pickFrame(asset, options.frame ?? defaultFrame)]).map(asset.pose);
  const notes = options.samples !== undefined && frames ? [`${option('samples')} is for clips, and this is none`] : [];
  if (clips.length > 0) {
    const way = `${option('frames', clips[0].name)} takes one, and "voxtool info" lists them`;
    notes.push(`it has ${plural(clips.length, 'clip')}, but this is the pose in which it was saved; ${way}`);
  }
  return { poses, frames, notes };
}

function clipPoses(asset: MeshAsset, clip: PosableClip, options: PoseOptions): Poses {
  const saved = asset.pose(asset.defaultFrame);
  const up = direction(options.up ?? saved.axes.up);
  const rest = shifted(saved, liftOntoFloor(saved, asset.clips, up));
  const { start, end } = clip.span();
  const duration = end - start;
  const trajectory = trajectoryOf(rest.triangles, (share) => clip.positions(start + share * duration));
  const travel = options.rootMotion === 'keep' ? undefined : steadyTravel(trajectory, up);
  const loops = isLoop(trajectory, travel);

  const { frames, time = start, samples = DEFAULT_SAMPLES } = options;
  const step = duration / (loops ? samples : Math.max(1, samples - 1));
  const numbers = frames === undefined ? undefined : [...Array(samples).keys()];
  const times = numbers?.map((k) => start + k * step) ?? [clamp(time, start, end)];
  const fewer = `Lower ${option('samples')}, or reduce the mesh in a modelling program.`;
  checkLimit((times.length * rest.positions.length) / 3, LIMITS.posedVertices, 'vertices in all poses', fewer);
  const poses = times.map((at) => shifted(clip.pose(at), travel && scale(travel, (start - at) / duration)));
  const rate = times.length > 1 && step > 0 ? 1 / step : undefined;
  const notes = [
    ...(travel ? [travelNote(travel)] : []),
    ...(duration === 0 && times.length > 1 ? [singlePoseNote(clip.name)] : []),
    // `info` rounds lengths to thousandths.
    ...(time > end + 0.001 ? [`"${clip.name}" ends at ${secondsInWords(end)}, so this is its last pose`] : []),
    ...(time > 0 && time < start - 0.001
      ? [`"${clip.name}" starts at ${secondsInWords(start)}, so this is its first pose`]
      : []),
  ];
  return { poses, frames: numbers, rest, clip: { name: clip.name, duration, times, loops, rate }, notes };
}

function shifted(pose: Mesh, step: Vec3 | undefined): Mesh {
  return step ? { ...pose, positions: transformPoints(translation(step), pose.positions) } : pose;
}

const singlePoseNote = (name: string): string =>
  `"${name}" is a single pose, so its frames are all alike; ${option('frame', name)} makes one model`;

function travelNote(travel: Vec3): string {
  const way = `${Number(magnitude(travel).toPrecision(3))} units`;
  return `took out its travel of ${way}, as the game moves the sprite (${option('rootMotion', 'keep')} leaves it)`;
}
