import { fullbrightsOf } from '../../core/palette.js';
import { plural } from '../../core/text.js';
import { PALETTE_FORMATS } from '../../formats/game/palettes.js';
import { describersOf } from './describer.js';

/** Every kind of file that holds just a palette. */
export const PALETTE_DESCRIBERS = describersOf(PALETTE_FORMATS, ({ bytes }, format) => {
  const palette = format.read(bytes);
  const entries = Array.from({ length: 256 }, (_, index) => palette.colours.subarray(3 * index, 3 * index + 3));
  const colours = new Set(entries.map(String)).size;
  const shades = (palette.shades?.length ?? 0) / 256;
  const fullbrights = fullbrightsOf(palette);
  const translucency = palette.translucency !== undefined;
  const parts = [
    format.name,
    plural(colours, 'different colour'),
    shades > 0 && `${plural(shades, 'shade')}, ${plural(fullbrights.length, 'fullbright')}`,
    translucency && 'a translucency table',
  ];
  return {
    data: { format: format.name.toLowerCase(), colours, shades, fullbrights, translucency },
    summary: parts.filter(Boolean).join(', '),
  };
});
