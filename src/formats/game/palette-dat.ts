import { ByteReader } from '../../core/byte-reader.js';
import { ByteWriter } from '../../core/byte-writer.js';
import { narrowColours, PALETTE_BYTES, type Palette, paletteFromBytes } from '../../core/palette.js';

const TRANSLUCENCY_BYTES = 256 * 256;
/** The early layout keeps only the pairs of two different indices, once each. */
const TRIANGLE_BYTES = (256 * 255) / 2;
const EARLY_BYTES = PALETTE_BYTES + 32 * 256 + TRIANGLE_BYTES;
const MAX_SHADES = 256;

/** PALETTE.DAT has no signature, so this asks for 6-bit colours and a length that suits either layout. */
export function isPaletteDat(bytes: Uint8Array): boolean {
  const shades = bytes[PALETTE_BYTES] | (bytes[PALETTE_BYTES + 1] << 8);
  const isWhole =
    shades >= 2 && shades <= MAX_SHADES && bytes.length >= PALETTE_BYTES + 2 + 256 * shades + TRANSLUCENCY_BYTES;
  return (isWhole || bytes.length === EARLY_BYTES) && bytes.subarray(0, PALETTE_BYTES).every((value) => value < 64);
}

/**
 * PALETTE.DAT: 768 bytes of 6-bit colours, i16 count, count × 256 shade bytes and 65,536 translucency bytes, which
 * anything may follow. The early layout has no count, 32 shades and a triangular translucency table.
 */
export function readPaletteDat(bytes: Uint8Array): Palette {
  const reader = new ByteReader(bytes, 'PALETTE.DAT');
  const { colours } = paletteFromBytes(reader.bytes(PALETTE_BYTES));
  if (bytes.length === EARLY_BYTES) {
    return { colours, shades: reader.bytes(32 * 256), translucency: unfoldTriangle(reader) };
  }
  const count = reader.i16();
  if (count < 1 || count > MAX_SHADES) throw reader.damaged(`it lists ${count} shades`);
  return { colours, shades: reader.bytes(256 * count), translucency: reader.bytes(TRANSLUCENCY_BYTES) };
}

/** Row `a` holds the blends of `a` with each higher index. */
function unfoldTriangle(reader: ByteReader): Uint8Array {
  const table = new Uint8Array(TRANSLUCENCY_BYTES);
  for (let a = 0; a < 256; a++) {
    table[256 * a + a] = a;
    for (let b = a + 1; b < 256; b++) table[256 * a + b] = table[256 * b + a] = reader.u8();
  }
  return table;
}

/** A PALETTE.DAT in the later layout. */
export function writePaletteDat({ colours, shades, translucency }: Required<Palette>): Uint8Array {
  return new ByteWriter()
    .bytes(narrowColours(colours))
    .u16(shades.length / 256)
    .bytes(shades)
    .bytes(translucency)
    .finish();
}
