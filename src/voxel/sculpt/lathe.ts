import { type BitGrid, emptyGrid, getBit, setBit } from '../../core/bit-grid.js';
import { TRANSPARENT_INDEX } from '../../core/palette.js';
import { clamp } from '../../core/vec.js';
import type { IndexedModel } from '../../core/voxel-model.js';
import { colourNear, type Drawing, drawingOf, isDrawn } from './drawing.js';
import { roundThicknesses } from './inflate.js';
import { type Outline, outlineOf, radiusOf, tiltOf, trueRadii } from './lathe-profile.js';
import { addRelief, painted, reliefColour } from './relief.js';
import { withoutRimShade } from './rim-shade.js';

/** A turned body, by the rows of its picture. */
interface Body extends Outline {
  /** The sine of the angle above the level from which it was drawn. */
  tilt: number;
  radii: number[];
  /** How many rows lower the model has what the picture shows: a bottom seen from above reaches below its middle. */
  drop: number;
}

/** The picture is used up to this angle from the front. Beyond it one pixel would cover many voxels. */
const WIDEST_ANGLE = Math.PI / 3;

/**
 * A body turned about its upright axis, wherever that lies. What sticks out of it, such as a handle or a flame, is
 * inflated. `tilt` is the angle in degrees from which it was drawn, if that is not to be told from its bottom.
 */
export function lathe(picture: Drawing, { tilt }: { tilt?: number } = {}): IndexedModel {
  const body = bodyOf(picture, tilt);
  const drawing = withoutRimShade(picture, sinesOf(picture, body));
  const parts = partsOf(drawing, body);
  const thicknesses = roundThicknesses(parts);
  const thickest = thicknesses.reduce((most, one) => Math.max(most, one), 2 * Math.max(...body.radii));
  // The axis runs between voxels, or through them, in depth as it does in width.
  const depth = Math.ceil(thickest) + ((Math.ceil(thickest) + 2 * body.axis) % 2);
  const solid = emptyGrid([drawing.width, depth, drawing.height]);
  addRelief(solid, thicknesses);
  addBody(solid, body);
  return painted(solid, drawing.palette, (x, y, z) => {
    const [across, forward] = [x + 0.5 - body.axis, y + 0.5 - depth / 2];
    const row = z - body.drop;
    if (!isWithin(across, forward, body.radii[row])) return reliefColour(parts, solid, x, y, z);
    if (!isWithin(across, forward, body.radii[row] - 1.5)) return wallColour(drawing, body, across, forward, row);
    const isShown = body.tilt > 0 && !getBit(solid, x, y, z - 1);
    return (isShown ? lidColour : ringColour)(drawing, body, across, forward, row);
  });
}

function bodyOf(drawing: Drawing, degrees: number | undefined): Body {
  const outline = outlineOf(drawing);
  const drawn = outline.spans.map(radiusOf);
  const tilt = degrees === undefined ? tiltOf(drawn) : Math.sin((degrees * Math.PI) / 180);
  const radii = trueRadii(drawn, tilt);
  return { ...outline, tilt, radii, drop: drawn.findLastIndex(Boolean) - radii.findLastIndex(Boolean) };
}

/** How far each pixel of the body lies from the axis, as a share of its row's radius. */
function sinesOf({ width, insets }: Drawing, { axis, spans }: Body): Float32Array {
  return insets.map((inset, at) => {
    const across = (at % width) + 0.5 - axis;
    const reach = spans[Math.floor(at / width)][across < 0 ? 'left' : 'right'];
    return inset > 0 && Math.abs(across) < reach ? Math.abs(across) / reach : -1;
  });
}

const isWithin = (across: number, forward: number, radius = 0): boolean =>
  radius > 0 && across * across + forward * forward <= radius * radius;

function addBody(solid: BitGrid, { axis, radii, drop }: Body): void {
  const [width, depth, height] = solid.size;
  for (let z = drop; z < height; z++) {
    for (let x = 0; x < width; x++) {
      for (let y = 0; y < depth; y++) {
        if (isWithin(x + 0.5 - axis, y + 0.5 - depth / 2, radii[z - drop])) setBit(solid, x, y, z);
      }
    }
  }
}

/** What sticks out, at the height that it has in the model. It goes on through the body, so that it is round where it leans. */
function partsOf(drawing: Drawing, { axis, spans, radii, drop }: Body): Drawing {
  const { width, height } = drawing;
  const sticksOut = (x: number, z: number): boolean =>
    isDrawn(drawing, x, z) && (x + 0.5 < axis - spans[z].left || x + 0.5 > axis + spans[z].right);
  const indices = new Uint8Array(width * height).fill(TRANSPARENT_INDEX);
  for (let z = 0; z < height; z++) {
    const row = Math.min(z + drop, height - 1);
    const crosses = radii[z] > 0 && [...Array(width).keys()].some((x) => sticksOut(x, z));
    for (let x = 0; x < width; x++) {
      const outwards = x < axis ? -1 : 1;
      const isPart = crosses || [0, 1, 2].some((step) => sticksOut(x + step * outwards, z));
      if (isPart && isDrawn(drawing, x, z)) indices[row * width + x] = drawing.inner[z * width + x];
    }
  }
  return drawingOf({ width, height, indices }, drawing.palette);
}

/** The back mirrors the front. Towards each side the picture runs back on itself, so there is no seam and no streak. */
function wallColour(drawing: Drawing, body: Body, across: number, forward: number, row: number): number {
  const radius = Math.sqrt(across * across + forward * forward);
  const angle = Math.atan2(Math.abs(across), Math.abs(forward));
  const folded = Math.min(angle, 2 * WIDEST_ANGLE - angle);
  const shownAcross = Math.sign(across) * radius * Math.sin(folded);
  const [x, z] = pixelAt(drawing, body, shownAcross, radius * Math.cos(folded), row);
  return colourNear(drawing, x, z, angle > WIDEST_ANGLE ? 1 : 0, (row << 12) + 2 * forward);
}

/** A face that looks up. Its far half is hidden if the body goes on above it, and then mirrors the near half. */
function lidColour(drawing: Drawing, body: Body, across: number, forward: number, row: number): number {
  const [x, z] = pixelAt(drawing, body, across, body.radii[row - 1] ? Math.abs(forward) : forward, row);
  return colourNear(drawing, x, z, 1, (x << 12) + 2 * forward);
}

/** A level face that the picture does not show gets rings, from the middle of its row. */
function ringColour(drawing: Drawing, body: Body, across: number, forward: number, row: number): number {
  const radius = Math.sqrt(across * across + forward * forward);
  const [x, z] = pixelAt(drawing, body, radius / 2, body.radii[row], row);
  return colourNear(drawing, x, z, 2, 4096 * across + 2 * forward);
}

/** The pixel of the body that shows a point, which lies `across` and `forward` from the axis at the height of `row`. */
function pixelAt({ height }: Drawing, body: Body, across: number, forward: number, row: number): [number, number] {
  const { axis, spans, tilt } = body;
  let z = clamp(Math.round(row + tilt * forward), 0, height - 1);
  while (radiusOf(spans[z]) === 0) z += Math.sign(row - z);
  return [Math.floor(clamp(axis + across, axis - spans[z].left + 0.25, axis + spans[z].right - 0.25)), z];
}
