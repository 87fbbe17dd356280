import type { IndexedModel } from '../../core/voxel-model.js';
import { type Drawing, insetAt } from './drawing.js';
import { relief } from './relief.js';

/** A rounded body, as thick as the picture is wide at each place. With `depth`, its thickest part has that many voxels. */
export function inflate(drawing: Drawing, { depth }: { depth?: number } = {}): IndexedModel {
  const round = roundThicknesses(drawing);
  const factor = depth ? depth / round.reduce((most, one) => Math.max(most, one), 0) : 1;
  const thicknesses = round.map((thickness) => factor * thickness);
  return relief(drawing, thicknesses);
}

/** The thickness of all the balls that fit in the figure, which makes a disc a sphere and a strip a round rod. */
export function roundThicknesses(drawing: Drawing): Float32Array {
  const { width, height, insets } = drawing;
  const radii = insets.map((inset) => Math.max(0, inset - 0.25));
  const reach = Math.ceil(radii.reduce((most, one) => Math.max(most, one), 0));
  const squares = radii.map((radius) => radius * radius);
  const alongRows = spread(squares, reach, 1, width);
  const squaredHalves = spread(alongRows, reach, width, height);
  const thicknesses = squaredHalves.map((squared) => 2 * Math.sqrt(squared));
  return smoothed(drawing, thicknesses);
}

/** One axis of the balls: each value becomes the most that any other gives, less the square of the way between them. */
function spread(squares: Float32Array, reach: number, stride: number, length: number): Float32Array {
  return squares.map((own, at) => {
    const place = Math.floor(at / stride) % length;
    let most = own;
    for (let step = -Math.min(reach, place); step <= Math.min(reach, length - 1 - place); step++) {
      most = Math.max(most, squares[at + step * stride] - step * step);
    }
    return most;
  });
}

/** Evens out the ribs that the steps of the outline leave. */
function smoothed(drawing: Drawing, thicknesses: Float32Array): Float32Array {
  const { width, insets } = drawing;
  return thicknesses.map((_, at) => {
    if (insets[at] === 0) return 0;
    const [x, z] = [at % width, Math.floor(at / width)];
    let sum = 0;
    for (let nearZ = z - 1; nearZ <= z + 1; nearZ++) {
      for (let nearX = x - 1; nearX <= x + 1; nearX++) {
        if (insetAt(drawing, nearX, nearZ) > 0) sum += thicknesses[nearZ * width + nearX];
      }
    }
    return sum / 9;
  });
}
