import { ByteWriter } from '../../core/byte-writer.js';
import { PALETTE_BYTES, TRANSPARENT_INDEX } from '../../core/palette.js';

/** Pictures of one size in one palette of 256 colours, with index 255 transparent. */
interface GifFrames {
  width: number;
  height: number;
  frames: readonly Uint8Array[];
  colours: Uint8Array;
  /** How long the frames of an animation last, or each of them. A GIF counts in hundredths of a second. */
  milliseconds?: number | readonly number[];
}

/** The signature, the screen's description and the palette. */
const HEADER_BYTES = 13 + PALETTE_BYTES;

/** A GIF, which loops if it has several frames. `comment` is up to 255 Latin-1 letters. */
export async function writeGif(gif: GifFrames, comment?: string): Promise<Uint8Array> {
  const { GIFEncoder } = await import('gifenc/dist/gifenc.esm.js');
  const { width, height, frames, colours, milliseconds = 0 } = gif;
  const palette = Array.from({ length: 256 }, (_, index) => [...colours.subarray(3 * index, 3 * index + 3)]);
  const encoder = GIFEncoder();
  for (const [frame, indices] of frames.entries()) {
    encoder.writeFrame(indices, width, height, {
      palette: frame === 0 ? palette : undefined,
      transparent: true,
      transparentIndex: TRANSPARENT_INDEX,
      delay: typeof milliseconds === 'number' ? milliseconds : milliseconds[frame],
      repeat: frames.length > 1 ? 0 : -1,
    });
  }
  encoder.finish();
  const bytes = encoder.bytes();
  if (!comment) return bytes;
  const file = new ByteWriter().bytes(bytes.subarray(0, HEADER_BYTES));
  return file.bytes([0x21, 0xfe, comment.length]).text(comment).u8(0).bytes(bytes.subarray(HEADER_BYTES)).finish();
}
