// Skins made of formulas. A painter takes x and y from 0 to 1 and gives sRGB [red, green, blue]. Build does not light
// the faces of a voxel, so edges and shadows are painted in.
import { PNG } from 'pngjs';

/** A colour times a number. */
export const dim = (colour, factor) => colour.map((part) => part * factor);

/** The colour `share` of the way from `a` to `b`. */
export const mix = (a, b, share) => a.map((part, i) => part + (b[i] - part) * Math.min(1, Math.max(0, share)));

/** A number from 0 to 1 that looks random, and is always the same for two whole numbers. */
export function hash(x, y) {
  const stirred = Math.imul(Math.imul(x, 374761393) ^ Math.imul(y + 17, 668265263), 1274126177);
  return (Math.imul(stirred ^ (stirred >>> 15), 2246822519) >>> 0) / 2 ** 32;
}

/** Smooth noise from 0 to 1, with bumps one unit wide. */
export function noise(x, y) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const blend = (a, b, t) => a + (b - a) * t * t * (3 - 2 * t);
  const row = (at) => blend(hash(left, at), hash(left + 1, at), x - left);
  return blend(row(top), row(top + 1), y - top);
}

/** Wood at a point along and across the grain, in units of about one voxel. Each `board` has its own figure. */
export function wood([dark, light], along, across, board) {
  const wave = across + 2.5 * noise(along / 14, across / 6 + 9 * board);
  const grain = 0.65 * noise(along / 22 + 31 * board, wave * 0.9) + 0.35 * noise(along / 5, wave * 1.7 + 7 * board);
  return dim(mix(dark, light, 1.5 * grain - 0.2), 0.9 + 0.2 * hash(board, 5));
}

/** The colour of a round metal head at `[dx, dy]` from its middle, if that is within `radius`. */
export function stud([dx, dy], radius, metal) {
  return Math.hypot(dx, dy) < radius ? dim(metal, 1 - (0.55 * (dx + dy)) / radius) : undefined;
}

/** A PNG of square cells of `side` pixels, `columns` to a row, with one painter for each. */
export function skin(painters, side, columns = painters.length) {
  const png = new PNG({ width: side * columns, height: side * Math.ceil(painters.length / columns) });
  for (let y = 0; y < png.height; y++) {
    for (let x = 0; x < png.width; x++) {
      const painter = painters[Math.floor(y / side) * columns + Math.floor(x / side)];
      const colour = painter(((x % side) + 0.5) / side, ((y % side) + 0.5) / side);
      png.data.set([...colour.map((part) => Math.min(255, Math.round(part))), 255], 4 * (y * png.width + x));
    }
  }
  return PNG.sync.write(png, { colorType: 2, deflateStrategy: 0 });
}
