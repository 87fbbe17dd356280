import type { IndexedModel } from '../../core/voxel-model.js';
import { type Drawing, drawingOf, insetAt, isDrawn } from './drawing.js';
import { type Back, relief } from './relief.js';
import { withoutRimShade } from './rim-shade.js';

/** A base is flat if it has this share of the width that the figure has three rows higher. A ball's has under half. */
const FLAT_SHARE = 0.7;

/** A rounded body, as thick as the picture is wide at each place. With `depth`, its thickest part has that many voxels. */
export function inflate(drawing: Drawing, { depth, back }: { depth?: number; back?: Back } = {}): IndexedModel {
  const figure = continuedBelowBase(drawing);
  const whole = roundThicknesses(figure);
  const round = drawing.insets.map((inset, at) => inset && whole[at]);
  const factor = depth ? depth / round.reduce((most, one) => Math.max(most, one), 0) : 1;
  const thicknesses = round.map((thickness) => factor * thickness);
  // A ball whose chord is 2h at i from its edge has the radius (h² + i²) / 2i.
  const sines = drawing.insets.map((inset, at) => {
    const [chord, edge] = [(round[at] / 2) ** 2, (figure.insets[at] - 0.5) ** 2];
    return inset === 0 ? -1 : Math.max(0, (chord - edge) / (chord + edge));
  });
  return relief(withoutRimShade(drawing, sines), thicknesses, back);
}

/** A figure that stands on a flat base goes on below it. Rounded off, it would stand on an edge. */
function continuedBelowBase(drawing: Drawing): Drawing {
  const { width, indices, insets } = drawing;
  const rowOf = (at: number): number => Math.floor(at / width);
  const [top, bottom] = [rowOf(insets.findIndex(Boolean)), rowOf(insets.findLastIndex(Boolean))];
  const widthOf = (z: number): number => [...Array(width).keys()].filter((x) => isDrawn(drawing, x, z)).length;
  const base = widthOf(bottom);
  // What is much longer than high lies, as a bone does.
  if (base < 4 || base < FLAT_SHARE * widthOf(bottom - 3) || base > 2 * (bottom - top)) return drawing;
  const [end, height] = [(bottom + 1) * width, bottom + 1 + base];
  const longer = new Uint8Array(width * height).map((_, at) => indices[at < end ? at : end - width + (at % width)]);
  return drawingOf({ width, height, indices: longer }, drawing.palette);
}

/** The thickness of all the balls that fit in the figure, which makes a disc a sphere and a strip a round rod. */
export function roundThicknesses(drawing: Drawing): Float32Array {
  const { width, height, insets } = drawing;
  const radii = insets.map((inset) => Math.max(0, inset - 0.25));
  const squares = radii.map((radius) => radius * radius);
  const alongRows = spread(squares, 1, width);
  const squaredHalves = spread(alongRows, width, height);
  const thicknesses = squaredHalves.map((squared) => 2 * Math.sqrt(squared));
  return smoothed(drawing, thicknesses);
}

/** One axis of the balls: each value becomes the most that any other gives, less the square of the way between them. */
function spread(squares: Float32Array, stride: number, length: number): Float32Array {
  const largest = squares.reduce((most, one) => Math.max(most, one), 0);
  return squares.map((own, at) => {
    const place = Math.floor(at / stride) % length;
    let most = own;
    for (let step = 1; largest - step * step > most; step++) {
      const before = step <= place ? squares[at - step * stride] : 0;
      const after = step < length - place ? squares[at + step * stride] : 0;
      most = Math.max(most, Math.max(before, after) - step * step);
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
