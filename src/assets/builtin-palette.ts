import { narrowColours, type Palette, widenColours } from '../core/palette.js';
import { SHADES } from '../voxel/palette-tables.js';

/** Each ramp's length, and the sRGB colours that it runs through at even steps. */
const RAMPS: Record<string, readonly [number, ...number[]]> = {
  grey: [32, 0x000000, 0xffffff],
  stone: [16, 0x14110d, 0x4a4236, 0x847865, 0xbdb29a, 0xf6efda],
  steel: [16, 0x0a0f17, 0x2f3c4d, 0x5d7187, 0x99adc1, 0xdfecf8],
  walnut: [16, 0x180a05, 0x42210f, 0x6d3c1e, 0x975e35, 0xbf8657],
  pine: [16, 0x241807, 0x5a3f19, 0x926c31, 0xc69f5a, 0xf4d99b],
  skin: [12, 0x341a18, 0x75413a, 0xb67361, 0xe4a78a, 0xffdfc6],
  red: [12, 0x280306, 0x730d12, 0xbe1a1a, 0xf2443a, 0xff9d94],
  copper: [12, 0x3c1202, 0x872f08, 0xcc5610, 0xf7871f, 0xffc070],
  gold: [12, 0x3a2c02, 0x85640a, 0xcb9d14, 0xf6d52c, 0xfffa9a],
  olive: [12, 0x161a06, 0x3f4816, 0x6f7c28, 0xa0b43a, 0xd5ea72],
  green: [12, 0x042008, 0x115219, 0x238a27, 0x49c53c, 0xa2f58c],
  sage: [12, 0x0e1c17, 0x2d493a, 0x547a5f, 0x88ae8d, 0xc9e6c8],
  teal: [12, 0x022226, 0x085557, 0x128f88, 0x32c9bb, 0xa2f8ec],
  sky: [12, 0x061a33, 0x12467a, 0x217ac0, 0x4fb1ee, 0xb0e4ff],
  blue: [12, 0x080832, 0x171d88, 0x2a3cd6, 0x6277f8, 0xb4beff],
  violet: [12, 0x1a0a2a, 0x47206e, 0x793bb2, 0xab70de, 0xdfbcf8],
  rose: [12, 0x2c081c, 0x6e1a48, 0xb42f76, 0xe866aa, 0xffbcdc],
  // From index 240: the colours that glow in the dark.
  fire: [8, 0xc81000, 0xff5c00, 0xffc410, 0xffffc8],
  slime: [3, 0x00b810, 0x38ff28, 0xc4ff70],
  plasma: [4, 0x1040ff, 0x00a0ff, 0x20f0ff, 0xd0ffff],
  transparent: [1, 0xff00ff],
};
const FIRST_FULLBRIGHT = 240;

let palette: Palette | undefined;

/** Voxtool's own palette with its 32 shades, as in `palettes/builtin/PALETTE.DAT`. */
export function builtinPalette(): Palette {
  if (palette) return palette;
  const parts = Object.values(RAMPS).flatMap(([length, ...stops]) => rampColours(length, stops));
  const colours = widenColours(narrowColours(Uint8Array.from(parts)));
  palette = { colours, shades: shadesAlongRamps(colours) };
  return palette;
}

function rampColours(length: number, stops: number[]): number[] {
  return Array.from({ length }, (_, step) => {
    const place = (step * (stops.length - 1)) / Math.max(1, length - 1);
    const [from, to] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    const mix = (shift: number): number =>
      ((from >> shift) & 255) * (1 - (place % 1)) + ((to >> shift) & 255) * (place % 1);
    return [16, 8, 0].map((shift) => Math.round(mix(shift)));
  }).flat();
}

/** Each colour fades down its own ramp and then to black. That keeps its hue, and needs no search of the palette. */
function shadesAlongRamps(colours: Uint8Array): Uint8Array {
  const brightness = new Float32Array(256).map(
    (_, i) => 3 * colours[3 * i] + 6 * colours[3 * i + 1] + colours[3 * i + 2],
  );
  const table = new Uint8Array(256 * SHADES);
  let start = 0;
  for (const [length] of Object.values(RAMPS)) {
    for (let index = start; index < start + length; index++) {
      for (let shade = 0, shown = index; shade < SHADES; shade++) {
        const wanted = brightness[index] * (1 - shade / (SHADES - 1));
        while (index < FIRST_FULLBRIGHT && shown > 0) {
          const darker = shown > start ? shown - 1 : 0;
          if (brightness[shown] + brightness[darker] <= 2 * wanted) break;
          shown = darker;
        }
        table[256 * shade + index] = shown;
      }
    }
    start += length;
  }
  return table;
}
