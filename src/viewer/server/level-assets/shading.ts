import { findGameFile } from '../../../assets/game-files.js';
import { ByteReader } from '../../../core/byte-reader.js';
import { inFile } from '../../../core/errors.js';
import type { FileLookup } from '../../../core/lookup.js';
import type { Palette } from '../../../core/palette.js';
import { withTables } from '../../../voxel/palette-tables.js';
import type { Shading } from '../../shared/level-assets.js';

/** Blood's shade tables for `pal` 1 and up. */
const BLOOD_SWAPS = 'SATURATE BEAST TOMMY SPIDER3 GRAY GRAYISH SPIDER1 SPIDER2 FLAME COLD P1 P2 P3 P4'.split(' ');

/** A palette's shade table, and those of the game's palette swaps: Duke's LOOKUP.DAT or Blood's PLU files. */
export function loadShading(palette: Palette, gameDir: string, lookup: FileLookup): Shading {
  const shades = palette.shades ?? withTables(palette).shades;
  const tables = new Map([[0, shades]]);
  const list = findGameFile(gameDir, 'LOOKUP.DAT', lookup);
  for (const [pal, swap] of list === undefined ? [] : inFile(list, () => readSwaps(lookup.read(list)))) {
    const swapped = shades.map((_, at) => shades[at - (at & 255) + swap[at & 255]]);
    if (pal !== 0) tables.set(pal, swapped);
  }
  for (const [place, name] of BLOOD_SWAPS.entries()) {
    const path = findGameFile(gameDir, `${name}.PLU`, lookup);
    const table = path === undefined ? undefined : lookup.read(path);
    if (table?.length === shades.length) tables.set(place + 1, table);
  }
  return { colours: palette.colours, tables };
}

/** LOOKUP.DAT: u8 count, and for each swap its u8 number and the 256 indices that replace the usual ones. */
function readSwaps(bytes: Uint8Array): [number, Uint8Array][] {
  const reader = new ByteReader(bytes, 'LOOKUP.DAT');
  return Array.from({ length: reader.u8() }, () => [reader.u8(), reader.bytes(256)]);
}
