// The rows of a PNG with 8-bit samples and no interlacing. Nearly every skin is such a file.
import { damaged } from '../../core/errors.js';

const [NONE, LEFT, UP, AVERAGE, PAETH] = [0, 1, 2, 3, 4];

/** The samples of inflated rows. Each row starts with its filter, which says from which neighbours it was guessed. */
export function unfilterRows(rows: Uint8Array, width: number, height: number, samples: number): Uint8Array {
  const length = width * samples;
  const pixels = new Uint8Array(length * height);
  let above: Uint8Array = new Uint8Array(length);
  for (let y = 0, from = 0; y < height; y++, from += 1 + length) {
    const row = pixels.subarray(y * length, (y + 1) * length);
    row.set(rows.subarray(from + 1, from + 1 + length));
    const filter = rows[from];
    if (filter === LEFT) for (let i = samples; i < length; i++) row[i] += row[i - samples];
    else if (filter === UP) for (let i = 0; i < length; i++) row[i] += above[i];
    else if (filter === AVERAGE) addAverages(row, above, samples);
    else if (filter === PAETH) addNearest(row, above, samples);
    else if (filter !== NONE) throw damaged('PNG', `row ${y} has the unknown filter ${filter}`);
    above = row;
  }
  return pixels;
}

/** Pixels of grey, of grey and alpha, or of red, green and blue, as RGBA. Pixels of four samples come back as they are. */
export function widenToRgba(pixels: Uint8Array, samples: number): Uint8Array {
  if (samples === 4) return pixels;
  const rgba = new Uint8Array((pixels.length / samples) * 4);
  const step = samples === 3 ? 1 : 0;
  for (let from = 0, to = 0; from < pixels.length; from += samples, to += 4) {
    rgba[to] = pixels[from];
    rgba[to + 1] = pixels[from + step];
    rgba[to + 2] = pixels[from + 2 * step];
    rgba[to + 3] = samples === 2 ? pixels[from + 1] : 255;
  }
  return rgba;
}

function addAverages(row: Uint8Array, above: Uint8Array, samples: number): void {
  for (let i = 0; i < row.length; i++) row[i] += ((i < samples ? 0 : row[i - samples]) + above[i]) >> 1;
}

/** Paeth's guess is whichever of three neighbours is nearest to left + up - corner. */
function addNearest(row: Uint8Array, above: Uint8Array, samples: number): void {
  for (let i = 0; i < row.length; i++) {
    const left = i < samples ? 0 : row[i - samples];
    const corner = i < samples ? 0 : above[i - samples];
    const up = above[i];
    const offLeft = Math.abs(up - corner);
    const offUp = Math.abs(left - corner);
    const offCorner = Math.abs(left + up - 2 * corner);
    row[i] += offLeft <= offUp && offLeft <= offCorner ? left : offUp <= offCorner ? up : corner;
  }
}
