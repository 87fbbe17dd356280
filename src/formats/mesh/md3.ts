import { VoxtoolError } from '../../core/errors.js';
import { stemOf } from '../../core/paths.js';
import { asPlayerAnimations, readAnimationRows, withinFrames } from './animation-cfg.js';
import { animationsFromNames } from './frames.js';
import { readMd3File } from './md3-file.js';
import { skinMd3 } from './md3-surfaces.js';
import { concatenate, joinParts } from './parts.js';
import { withoutDetailLevel } from './skin-search.js';
import { type Animation, type MeshContext, type MeshSource, QUAKE_AXES } from './source.js';

/** MD3, Quake 3's format, with the `.skin` files, shader scripts and `animation.cfg` around it. */
export function readMd3(bytes: Uint8Array, context: MeshContext): MeshSource {
  const file = readMd3File(bytes);
  const { parts, positions, normals, ...skins } = skinMd3(file, context);
  if (parts.length === 0) {
    const cause = file.surfaces.length === 0 ? 'it has no faces' : 'it has no faces that its shaders draw';
    throw new VoxtoolError('unsupported', cause, {
      hint: 'An MD3 like this only holds tags, which place other models. Convert those instead.',
    });
  }
  return {
    ...joinParts(parts),
    ...skins,
    axes: QUAKE_AXES,
    frames: file.frames,
    animations: file.frames.length > 1 ? findAnimations(file.frames, context) : [],
    defaultFrame: 0,
    positions: (frame) => concatenate(positions(frame)),
    normals: (frame) => concatenate(normals(frame)),
  };
}

function findAnimations(frames: string[], context: MeshContext): Animation[] {
  const listed = withinFrames(rowsOfModel(context), frames.length);
  return listed.length > 0 ? listed : animationsFromNames(frames);
}

function rowsOfModel(context: MeshContext): Animation[] {
  const rows = readAnimationRows(context);
  const player = asPlayerAnimations(rows);
  const part = withoutDetailLevel(stemOf(context.path).toLowerCase());
  if (player && part === 'upper') return [...player.both, ...player.torso];
  if (!player || part !== 'lower') return rows;
  return [...player.both, ...player.legs.map((row) => ({ ...row, first: row.first - player.legOffset }))];
}
