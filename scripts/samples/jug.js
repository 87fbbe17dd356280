// A sprite as the games have them: a clay jug with a handle and a dark outline, seen from a little above.
import { PNG } from 'pngjs';
import { dim, mix, noise } from './paint.js';

const [WIDTH, HEIGHT, AXIS] = [38, 48, 15];
/** The rows of the middle of the rim and of the base, and how far a circle reaches down for its radius. */
const [RIM, BASE, TILT] = [3, 44, 0.3];
const RADII = [8, 6.5, 5.5, 7, 11, 13.5, 14.5, 14, 13, 12, 12];
/** Clay and glaze each lie on one ramp of the builtin palette. A colour between two would come out in patches. */
const [CLAY, GLAZE, CREAM, OUTLINE] = [
  [184, 122, 76],
  [36, 104, 172],
  [240, 220, 170],
  [24, 14, 10],
];

function radiusAt(height) {
  const place = ((height - RIM) / (BASE - RIM)) * (RADII.length - 1);
  const below = Math.min(Math.floor(place), RADII.length - 2);
  return RADII[below] + (RADII[below + 1] - RADII[below]) * (place - below);
}

/** `around` is the angle from the front. */
function wallColour(around, height) {
  const zigzag = 27 + 5 * (Math.abs((((3 * around) / Math.PI + 9) % 1) - 0.5) * 2 - 0.5);
  const band = Math.abs(height - zigzag) < 1.1 ? CREAM : GLAZE;
  const colour = Math.abs(height - 27) < 5 ? band : height < RIM + 2 ? CREAM : CLAY;
  const light = 0.72 + 0.2 * Math.cos(around + 0.5) + 0.9 * (radiusAt(height + 0.1) - radiusAt(height));
  return dim(colour, light + 0.14 * noise(6 * around + 20, height / 1.5));
}

/** The first height, from the top down, at which the line of sight through a point meets the jug. */
function jugColour(x, y) {
  for (let height = RIM; height <= BASE; height += 0.125) {
    const [across, forward] = [x - AXIS, (y - height) / TILT];
    const distance = Math.hypot(across, forward);
    if (distance > radiusAt(height)) continue;
    if (height > RIM) return wallColour(Math.atan2(across, forward), height);
    return distance < RADII[0] - 2.5 ? dim(CLAY, 0.3) : CREAM;
  }
  return undefined;
}

function handleColour(x, y) {
  const fromMiddle = Math.hypot(x - 26, y - 16.5) - 9;
  return x > AXIS && Math.abs(fromMiddle) < 2.4 ? mix(dim(CLAY, 0.7), CLAY, 0.6 + (16 - y) / 20) : undefined;
}

/** The jug's sprite. */
export function jug() {
  const colourAt = (x, y) => jugColour(x + 0.5, y + 0.5) ?? handleColour(x + 0.5, y + 0.5);
  const png = new PNG({ width: WIDTH, height: HEIGHT });
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      if (!colourAt(x, y)) continue;
      const isInside = [-1, 1].every((step) => colourAt(x + step, y) && colourAt(x, y + step));
      const colour = isInside ? colourAt(x, y) : OUTLINE;
      png.data.set([...colour.map((part) => Math.min(255, Math.round(part))), 255], 4 * (y * WIDTH + x));
    }
  }
  return { 'jug.png': PNG.sync.write(png) };
}
