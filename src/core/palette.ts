/** For an operation that matches colours to a palette. */
export const FULLBRIGHTS_OPTION = {
  fullbrights: { describe: 'Let colour matching pick colours that glow in the dark' },
} as const;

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

/** A shade table that darkens fewer indices than this would leave matching too few colours. */
const FEWEST_SHADED = 16;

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

/** Whether an index has the same colour in two palettes, at 6 bits. */
function sameEntry(a: Palette, b: Palette, index: number): boolean {
  for (let i = 3 * index; i < 3 * index + 3; i++) if (a.colours[i] >> 2 !== b.colours[i] >> 2) return false;
  return true;
}

/** Whether two palettes have the same colours at 6 bits. Index 255 is never drawn, so it does not count. */
export function samePalette(a: Palette, b: Palette): boolean {
  for (let index = 0; index < TRANSPARENT_INDEX; index++) if (!sameEntry(a, b, index)) return false;
  return true;
}

/** Whether a model or a picture has indices, and `palette` for them. */
export function hasPalette({ indexed }: { indexed?: { palette: Palette } }, palette: Palette): boolean {
  return indexed !== undefined && samePalette(indexed.palette, palette);
}

/** For each index, whether it draws the same colour in both palettes. Index 255 draws none. */
export function sharedEntries(a: Palette, b: Palette): boolean[] {
  return Array.from({ length: 256 }, (_, index) => index !== TRANSPARENT_INDEX && sameEntry(a, b, index));
}

/** The indices that glow in the dark: those that are not black and that no shade changes. */
export function fullbrightsOf(palette: Palette): number[] {
  const { colours, shades } = palette;
  if (!shades || hasFlatShades(palette)) return [];
  const isBlack = (index: number): boolean => colours.subarray(3 * index, 3 * index + 3).every((value) => value === 0);
  return unshadedIndices(shades).filter((index) => !isBlack(index) && !isBlack(shades[index]));
}

/** Whether a palette's shade table darkens next to nothing, as in a game without shading. It marks no fullbrights. */
export function hasFlatShades({ shades }: Palette): boolean {
  return shades !== undefined && TRANSPARENT_INDEX - unshadedIndices(shades).length < FEWEST_SHADED;
}

function unshadedIndices(shades: Uint8Array): number[] {
  const isUnshaded = (index: number): boolean => {
    for (let at = index + 256; at < shades.length; at += 256) if (shades[at] !== shades[index]) return false;
    return true;
  };
  return Array.from({ length: TRANSPARENT_INDEX }, (_, index) => index).filter(isUnshaded);
}
