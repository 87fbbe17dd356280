// Doom's picture: i16 width, height, left offset and top offset, then the u32 offset of each column. A column is posts
// of a u8 top row, a u8 length, a spare byte, the indices and a spare byte, and ends in 255.

import { checkBitmapSize } from '../../core/bitmap.js';
import { ByteReader } from '../../core/byte-reader.js';
import { fromBigEndian, readPngChunks } from './png-chunks.js';

const END_OF_COLUMN = 255;

/** The point of a Doom sprite that lands on its actor, in pixels from the top left corner. */
export type DoomOrigin = readonly [left: number, top: number];

/** A picture in Doom's own format. Both lists run row by row. */
export interface DoomPicture {
  width: number;
  height: number;
  origin: DoomOrigin;
  /** Into PLAYPAL, in which 255 is a colour like any other. */
  indices: Uint8Array;
  /** 1 where a post covers the pixel. */
  isDrawn: Uint8Array;
}

/** Reads a sprite or patch lump. As in the ports, a post that starts no lower than the one before counts from that one. */
export function readDoomPicture(bytes: Uint8Array): DoomPicture {
  const reader = new ByteReader(bytes, 'Doom picture');
  const [width, height] = [reader.i16(), reader.i16()];
  const origin = [reader.i16(), reader.i16()] as const;
  checkBitmapSize(width, height);
  reader.checkCount(width, { bytesEach: 4, of: 'columns' });
  const starts = Array.from({ length: width }, () => reader.u32());
  const [indices, isDrawn] = [new Uint8Array(width * height), new Uint8Array(width * height)];
  for (const [x, start] of starts.entries()) {
    reader.seek(start);
    for (let top = -1, step = reader.u8(); step !== END_OF_COLUMN && top < height; step = reader.u8()) {
      top = step <= top ? top + step : step;
      const post = reader.bytes(reader.u8() + 2).subarray(1, -1);
      for (let row = top; row < Math.min(height, top + post.length); row++) {
        indices[row * width + x] = post[row - top];
        isDrawn[row * width + x] = 1;
      }
    }
  }
  return { width, height, origin, indices, isDrawn };
}

/** The origin in a PNG's `grAb` chunk, which holds two big-endian i32. */
export function readPngOrigin(bytes: Uint8Array): DoomOrigin | undefined {
  const data = readPngChunks(bytes).find(({ type }) => type === 'grAb')?.data;
  return data?.length === 8 ? [fromBigEndian(data) | 0, fromBigEndian(data.subarray(4)) | 0] : undefined;
}
