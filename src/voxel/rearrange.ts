// Turns and flips, which move every voxel and lose none. The pivot stays on the same point of the model.

import { emptyGrid, forEachSetCell } from '../core/bit-grid.js';
import { AXES, type Axis, dot, subtract, type Vec3, vec3 } from '../core/vec.js';
import { forEachCell, modelFromVoxels, type VoxelModel } from '../core/voxel-model.js';

/** A new grid. Each of its axes is the old axis `from`, perhaps `reversed`. */
interface Arrangement {
  size: Vec3;
  from: Vec3;
  reversed(axis: number): boolean;
}

/** Turns a model by the right-hand rule in KVX's axes: one quarter about z takes +x to +y, clockwise from above. */
export function rotate(model: VoxelModel, axis: Axis, quarters: number): VoxelModel {
  const about = AXES.indexOf(axis);
  const [first, second] = [(about + 1) % 3, (about + 2) % 3];
  const turns = quarters & 3;
  const from = vec3((to) => (to === about || turns % 2 === 0 ? to : first + second - to));
  const reversed = (to: number): boolean => (to === first ? turns === 1 || turns === 2 : to === second && turns >= 2);
  return rearrange(model, { size: vec3((to) => model.size[from[to]]), from, reversed });
}

/** Mirrors a model along an axis. */
export function flip(model: VoxelModel, axis: Axis): VoxelModel {
  return rearrange(model, { size: model.size, from: [0, 1, 2], reversed: (to) => AXES[to] === axis });
}

function rearrange(model: VoxelModel, arrangement: Arrangement): VoxelModel {
  const { size } = arrangement;
  const cells = new Uint32Array(model.cells.length);
  const cell = addressOf(arrangement, size[2]);
  forEachCell(model, (x, y, z, voxel) => {
    cells[voxel] = cell(x, y, z);
  });

  const solid = emptyGrid(size);
  const bit = addressOf(arrangement, 32 * solid.words);
  forEachSetCell(model.solid, (x, y, z) => {
    const to = bit(x, y, z);
    solid.bits[to >>> 5] |= 1 << (to & 31);
  });
  const pivot = movePoint(model.pivot, arrangement);
  const moved = modelFromVoxels({ size, pivot, cells, colours: model.indexed ?? model.colours, solid });
  return model.keepsToRamps ? { ...moved, keepsToRamps: true } : moved;
}

function movePoint(point: Vec3, { size, from, reversed }: Arrangement): Vec3 {
  return vec3((to) => (reversed(to) ? size[to] - point[from[to]] : point[from[to]]));
}

/** Where an old cell goes in the new grid, whose columns lie `columnLength` apart. */
function addressOf(arrangement: Arrangement, columnLength: number): (x: number, y: number, z: number) => number {
  const strides: Vec3 = [arrangement.size[1] * columnLength, columnLength, 1];
  const exact = (x: number, y: number, z: number): number =>
    dot(strides, subtract(movePoint([x + 0.5, y + 0.5, z + 0.5], arrangement), [0.5, 0.5, 0.5]));
  const first = exact(0, 0, 0);
  const [stepX, stepY, stepZ] = [exact(1, 0, 0) - first, exact(0, 1, 0) - first, exact(0, 0, 1) - first];
  return (x, y, z) => first + x * stepX + y * stepY + z * stepZ;
}
