import { VoxtoolError } from '../core/errors.js';
import type { Palette } from '../core/palette.js';
import { extensionOf, stemOf } from '../core/paths.js';
import { writePaletteDat } from '../formats/game/palette-dat.js';
import { writeGimpPalette } from '../formats/game/text-palette.js';
import { writeSwatchPng } from '../formats/image/write-png.js';
import { withTables } from '../voxel/palette-tables.js';

/** The pixels along the side of one colour in a swatch. */
const CELL = 16;

const WRITERS = new Map<string, (palette: Palette, name: string) => Uint8Array | Promise<Uint8Array>>([
  ['pal', ({ colours }) => colours],
  ['act', ({ colours }) => colours],
  ['gpl', writeGimpPalette],
  ['dat', (palette) => writePaletteDat(withTables(palette))],
  ['png', ({ colours }) => writeSwatchPng(colours, CELL)],
]);

/**
 * A palette as the kind of file that `path` names: 768 8-bit bytes (.pal, .act), a GIMP palette (.gpl), a PALETTE.DAT
 * with any missing tables made up (.dat), or an indexed swatch (.png).
 */
export async function exportPalette(palette: Palette, path: string): Promise<Uint8Array> {
  const write = WRITERS.get(extensionOf(path));
  if (write) return write(palette, stemOf(path));
  throw new VoxtoolError('usage', 'a palette cannot be exported under this extension', {
    file: path,
    hint: `End the name in one of ${[...WRITERS.keys()].map((extension) => `.${extension}`).join(', ')}.`,
  });
}
