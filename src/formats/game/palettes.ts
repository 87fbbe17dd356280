import type { Format } from '../../core/format.js';
import type { Palette } from '../../core/palette.js';
import { isRawPal, isRiffPal, readRawPal, readRiffPal } from './pal.js';
import { isPaletteDat, readPaletteDat } from './palette-dat.js';
import { isGimpPalette, isJascPal, readGimpPalette, readJascPal } from './text-palette.js';

/** A kind of file that holds a palette and nothing else. */
export interface PaletteFormat extends Format {
  read(bytes: Uint8Array): Palette;
}

/** Every kind of palette file that voxtool reads. A bare PAL is known by its length alone, so it comes last. */
export const PALETTE_FORMATS: readonly PaletteFormat[] = [
  { name: 'JASC palette', extensions: ['pal'], sniff: isJascPal, read: readJascPal },
  { name: 'GIMP palette', extensions: ['gpl'], sniff: isGimpPalette, read: readGimpPalette },
  { name: 'RIFF palette', extensions: ['pal'], sniff: isRiffPal, read: readRiffPal },
  { name: 'PALETTE.DAT', extensions: ['dat'], sniff: isPaletteDat, read: readPaletteDat },
  { name: 'PAL', extensions: ['pal', 'act'], sniff: isRawPal, read: readRawPal },
];
