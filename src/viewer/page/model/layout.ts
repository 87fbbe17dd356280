// Where things stand. The model keeps still, with the middle of its box's bottom at the origin, and the floor moves.

import { clamp, scale, type Vec3 } from '../../../core/vec.js';
import { PORT_FACTS } from '../../../ports/index.js';
import type { Extent } from '../draw/orbit-camera.js';
import { standingOf } from './standing.js';
import { editedModel, type ModelState, type Subject } from './state.js';

/** The things that can stand in the row, from left to right. */
export type FigureName = 'picture' | 'source' | 'model' | 'matched' | 'sprite' | 'neighbour';

/** A scene's measures, in three.js's axes and in voxel heights. */
export interface Layout {
  /** A voxel's width. */
  width: number;
  /** Where the sprite meets the floor. */
  foot: Vec3;
  /** How far right of the middle each figure stands. The row turns with the camera, so that none hides another. */
  row: Map<FigureName, number>;
  extent: Extent;
}

/** The room for each figure, as a share of its own diameter. */
const SPACING = 1.08;

/** The box of the model beside it, in the subject's voxels, as the game draws each at its own scale. */
function neighbourSize({ model, neighbour }: Subject): Vec3 | undefined {
  return neighbour && scale(neighbour.model.frames[0].mips[0].model.size, neighbour.model.scale / model.scale);
}

/** The layout of a subject. It is the same for all frames. */
export function layoutOf(subject: Subject, state: ModelState): Layout {
  const first = { ...state, frame: 0 };
  const { size, pivot } = editedModel(subject.model, first);
  const { setup, bottom } = standingOf(subject, first);
  const width = state.hasCubes ? 1 : PORT_FACTS[subject.port].voxelWidth;
  const floor = -bottom;

  const diameter = width * Math.hypot(size[0], size[1]);
  const { source, matched } = subject;
  const { picture } = subject.model;
  const neighbour = neighbourSize(subject);
  const rooms: [FigureName, number | false | undefined][] = [
    ['picture', picture && state.showsPicture && (width * picture.width * size[2]) / picture.height],
    ['source', source && Math.hypot(source.size[0], source.size[1])],
    ['model', !(matched && state.comparison === 'after') && diameter],
    ['matched', matched && state.comparison !== 'before' && diameter],
    ['sprite', state.sprite === 'beside' && (width * subject.model.frames[0].sprite.width) / setup.scale],
    ['neighbour', neighbour && width * Math.hypot(neighbour[0], neighbour[1])],
  ];
  const across = rooms.reduce((sum, [, room]) => sum + SPACING * (room || 0), 0);
  const row = new Map<FigureName, number>();
  let left = -across / 2;
  for (const [name, room] of rooms) {
    if (!room) continue;
    row.set(name, left + (SPACING * room) / 2);
    left += SPACING * room;
  }

  // A pivot may be anywhere, and a floor that is far off must not shrink the model to a dot.
  const near = clamp(floor, -size[2], 2 * size[2]);
  const spans = subject.model.frames.flatMap(({ mips }, frame) => {
    const low = floor + standingOf(subject, { ...state, frame }).bottom;
    return [low, low + mips[0].model.size[2]];
  });
  if (neighbour) spans.push(near + neighbour[2]);
  return {
    width,
    foot: [width * (pivot[0] - size[0] / 2), floor, width * (pivot[1] - size[1] / 2)],
    row,
    extent: {
      across,
      isRow: row.size > 1,
      wide: width * size[0],
      deep: width * size[1],
      low: Math.min(near, ...spans),
      high: Math.max(near, ...spans),
    },
  };
}
