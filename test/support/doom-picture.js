import { bytesOf, u16, u32 } from './pictures.js';

/** A picture in Doom's format, with a post for each pixel that is not 255. */
export function doomPicture({ width, height, indices }, origin) {
  const rows = [...Array(height).keys()];
  const columns = Array.from({ length: width }, (_, x) => {
    const drawn = rows.filter((row) => indices[row * width + x] !== 255);
    return [...drawn.flatMap((row) => [row, 1, 0, indices[row * width + x], 0]), 255];
  });
  const starts = columns.map((_, x) => 8 + 4 * width + columns.slice(0, x).flat().length);
  return bytesOf(u16(width, height, ...origin), u32(...starts), ...columns.flat());
}
