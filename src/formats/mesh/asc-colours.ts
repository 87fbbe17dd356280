import { type LinearRgb, rgbToLinear } from '../../core/colour.js';
import { vec3 } from '../../core/vec.js';

/** Words in the names of 3D Studio's stock materials, as sRGB. */
const COLOUR_WORDS: Record<string, number> = {
  black: 0x282828,
  white: 0xf0f0f0,
  gray: 0x909090,
  grey: 0x909090,
  red: 0xc82828,
  orange: 0xe68020,
  yellow: 0xe6d232,
  green: 0x3ca046,
  cyan: 0x28b4b4,
  blue: 0x3c5ac8,
  purple: 0x8c3cb4,
  violet: 0x8c3cb4,
  magenta: 0xc83cb4,
  pink: 0xf096b4,
  brown: 0x825028,
  beige: 0xdcc8a0,
  gold: 0xd2aa3c,
  brass: 0xbe9b46,
  copper: 0xb86e3c,
  silver: 0xc0c0c8,
  chrome: 0xc0c0c8,
  wood: 0x96643c,
};

/** A colour word that does not end another word, as "red" ends "textured". */
const COLOUR_WORD = new RegExp(`(?<![a-z])(light|dark)?[ _-]?(${Object.keys(COLOUR_WORDS).join('|')})`);

/** The colour that an ASC material's name spells, as `r255g128b0a0` does, or speaks of, as `LIGHT_BLUE` does. */
export function colourInName(name: string): LinearRgb | undefined {
  const spelled = /r(\d+)[ _]?g(\d+)[ _]?b(\d+)/i.exec(name);
  if (spelled) return rgbToLinear(...vec3((channel) => Math.min(Number(spelled[channel + 1]), 255)));
  const [, shade, word] = COLOUR_WORD.exec(name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase()) ?? [];
  if (!word) return undefined;
  const channels = vec3((channel) => {
    const value = (COLOUR_WORDS[word] >> (16 - 8 * channel)) & 255;
    if (shade === 'light') return (value + 255) >> 1;
    return shade === 'dark' ? value >> 1 : value;
  });
  return rgbToLinear(...channels);
}
