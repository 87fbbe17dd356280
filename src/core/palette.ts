/** 256 colours, and how a game darkens and blends them. */
export interface Palette {
  /** 256 × red, green, blue in 8-bit sRGB, whatever depth the file had. */
  colours: Uint8Array;
  /** Rows of 256 indices, brightest first: what each index is drawn as at that shade. */
  shades?: Uint8Array;
  /** 256 × 256 indices: what two indices blend to. */
  translucency?: Uint8Array;
}

/** The bytes in a palette's colours. */
export const PALETTE_BYTES = 768;

/** The index that is a hole in a tile. Matching never picks it. */
export const TRANSPARENT_INDEX = 255;

/** Widens 6-bit values to 8 bits as the ports do. */
export function widenColours(sixBit: Uint8Array): Uint8Array {
  return new Uint8Array(sixBit).map((value) => (value << 2) | (value >> 4));
}

/** Narrows 8-bit values to the 6 bits that Build's files hold. */
export function narrowColours(eightBit: Uint8Array): Uint8Array {
  return new Uint8Array(eightBit).map((value) => value >> 2);
}

/** The palette in 768 stored bytes, which are 6-bit unless one of them exceeds 63. */
export function paletteFromBytes(stored: Uint8Array): Palette {
  return { colours: stored.some((value) => value > 63) ? new Uint8Array(stored) : widenColours(stored) };
}

/** Whether two palettes have the same colours at 6 bits. Index 255 is never drawn, so it does not count. */
export function samePalette(a: Palette, b: Palette): boolean {
  for (let i = 0; i < 3 * TRANSPARENT_INDEX; i++) if (a.colours[i] >> 2 !== b.colours[i] >> 2) return false;
  return true;
}

/** The indices that glow in the dark: those that are not black and that no shade changes. */
export function fullbrightsOf({ colours, shades }: Palette): number[] {
  if (!shades || shades.length < 2 * 256) return [];
  const isBlack = (index: number): boolean => colours.subarray(3 * index, 3 * index + 3).every((value) => value === 0);
  const isUnshaded = (index: number): boolean => {
    for (let at = index + 256; at < shades.length; at += 256) if (shades[at] !== shades[index]) return false;
    return true;
  };
  return Array.from({ length: TRANSPARENT_INDEX }, (_, index) => index).filter(
    (index) => isUnshaded(index) && !isBlack(index) && !isBlack(shades[index]),
  );
}
