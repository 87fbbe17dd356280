import { ByteWriter } from '../../core/byte-writer.js';
import type { IndexedPixels } from './pixels.js';
import { toBigEndian, writePngChunks } from './png-chunks.js';

/** An 8-bit PNG that keeps its indices and its whole palette. `comment` is Latin-1. */
export async function writeIndexedPng(picture: IndexedPixels, comment?: string): Promise<Uint8Array> {
  const { zlibSync } = await import('fflate');
  const { width, height, indices, colours, alphas } = picture;
  // Each row starts with its filter, and none suits indices best.
  const rows = new Uint8Array((1 + width) * height);
  for (let y = 0; y < height; y++) rows.set(indices.subarray(y * width, (y + 1) * width), y * (1 + width) + 1);
  const header = Uint8Array.of(...toBigEndian(width), ...toBigEndian(height), 8, 3, 0, 0, 0);
  return writePngChunks([
    { type: 'IHDR', data: header },
    { type: 'PLTE', data: colours },
    ...(alphas ? [{ type: 'tRNS', data: alphas }] : []),
    ...(comment ? [{ type: 'tEXt', data: new ByteWriter().text(`Comment\0${comment}`).finish() }] : []),
    { type: 'IDAT', data: zlibSync(rows) },
  ]);
}
