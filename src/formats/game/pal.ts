import { ByteReader, hasSignature } from '../../core/byte-reader.js';
import { damaged } from '../../core/errors.js';
import { PALETTE_BYTES, type Palette, paletteFromBytes } from '../../core/palette.js';

/** Photoshop may add a u16 count and a u16 transparent index to its colour tables. */
const PHOTOSHOP_BYTES = PALETTE_BYTES + 4;

/** Whether the file is as long as a bare palette. */
export const isRawPal = ({ length }: Uint8Array): boolean => length === PALETTE_BYTES || length === PHOTOSHOP_BYTES;

/** A bare palette: 256 × red, green, blue, in 6 or 8 bits. */
export function readRawPal(bytes: Uint8Array): Palette {
  if (!isRawPal(bytes)) throw damaged('PAL', `it has ${bytes.length} bytes, where a palette has ${PALETTE_BYTES}`);
  return paletteFromBytes(bytes.subarray(0, PALETTE_BYTES));
}

/** Whether the file starts as a Windows palette does. */
export const isRiffPal = (bytes: Uint8Array): boolean => hasSignature(bytes, 'RIFF') && hasSignature(bytes, 'PAL ', 8);

/** A Windows palette. Its `data` chunk has a u16 version, a u16 count, and count × (red, green, blue, flags). */
export function readRiffPal(bytes: Uint8Array): Palette {
  const reader = new ByteReader(bytes, 'PAL').skip(12);
  while (reader.text(4) !== 'data') reader.skip(2 * Math.ceil(reader.u32() / 2));
  const count = reader.skip(6).u16();
  if (count < 1 || count > 256) throw reader.damaged(`it lists ${count} colours`);
  return paletteOfEntries(Array.from({ length: count }, () => reader.bytes(4).subarray(0, 3)));
}

/** The palette of 1 to 256 8-bit colours. The first fills the unused entries, so that matching gains no colour. */
export function paletteOfEntries(entries: readonly ArrayLike<number>[]): Palette {
  const colours = new Uint8Array(PALETTE_BYTES);
  for (let index = 0; index < 256; index++) colours.set(entries[index] ?? entries[0], 3 * index);
  return { colours };
}
