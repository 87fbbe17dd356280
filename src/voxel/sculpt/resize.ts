import { checkBitmapSize } from '../../core/bitmap.js';
import { type Palette, TRANSPARENT_INDEX } from '../../core/palette.js';
import type { Pixels } from './pixels.js';

/** A picture at `factor` times its size. Each pixel takes an index of those that it covers, so no new colour comes in. */
export function resizePicture(picture: Pixels, factor: number, palette: Palette): Pixels {
  if (factor === 1) return picture;
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(factor * side)));
  checkBitmapSize(width, height);
  const columns = Array.from({ length: width }, (_, x) => stretchOf(x, picture.width / width));
  const rows = Array.from({ length: height }, (_, z) => stretchOf(z, picture.height / height));
  const pixels = (share: number): Uint8Array =>
    new Uint8Array(width * height).map((_, at) => {
      const [left, right] = columns[at % width];
      const [top, bottom] = rows[Math.floor(at / width)];
      if (right - left === 1 && bottom - top === 1) return picture.indices[top * picture.width + left];
      const covered: number[] = [];
      for (let z = top; z < bottom; z++) {
        for (let x = left; x < right; x++) covered.push(picture.indices[z * picture.width + x]);
      }
      return typicalIndex(covered, palette, share);
    });
  const halfCovered = pixels(0.5);
  // A figure of thin lines covers half of no pixel.
  const indices = halfCovered.some((index) => index !== TRANSPARENT_INDEX) ? halfCovered : pixels(0);
  const { origin } = picture;
  const moved = origin && ([(origin[0] * width) / picture.width, (origin[1] * height) / picture.height] as const);
  return { width, height, indices, origin: moved };
}

/** The first of the old pixels under a new one, and the one past the last. */
function stretchOf(place: number, oldPerNew: number): [number, number] {
  if (oldPerNew > 1) return [Math.round(place * oldPerNew), Math.round((place + 1) * oldPerNew)];
  const middle = Math.floor((place + 0.5) * oldPerNew);
  return [middle, middle + 1];
}

/** The index that is nearest to the mean colour of all, if `share` of them are drawn. */
function typicalIndex(covered: readonly number[], { colours }: Palette, share: number): number {
  const drawn = covered.filter((index) => index !== TRANSPARENT_INDEX);
  if (drawn.length === 0 || drawn.length < share * covered.length) return TRANSPARENT_INDEX;
  const mean = [0, 1, 2].map((part) => drawn.reduce((sum, index) => sum + colours[3 * index + part], 0) / drawn.length);
  const miss = (index: number): number =>
    mean.reduce((sum, value, part) => sum + (colours[3 * index + part] - value) ** 2, 0);
  return drawn.reduce((best, index) => (miss(index) < miss(best) ? index : best));
}
