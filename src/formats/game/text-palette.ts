// The palettes of Paint Shop Pro (JASC) and GIMP: a heading, then a line of 8-bit red, green and blue for each colour.
import { damaged, VoxtoolError } from '../../core/errors.js';
import type { Palette } from '../../core/palette.js';
import { decodeText, openingOf } from '../../core/text.js';
import { paletteOfEntries } from './pal.js';

/** A line that says something, with its number from 1. */
interface TextLine {
  text: string;
  line: number;
}

/** Whether the file starts as a JASC palette does. */
export const isJascPal = (bytes: Uint8Array): boolean => /^\s*jasc-pal/i.test(openingOf(bytes));

/** Whether the file starts as a GIMP palette does. */
export const isGimpPalette = (bytes: Uint8Array): boolean => /^\s*gimp\s+palette/i.test(openingOf(bytes));

/** JASC: "JASC-PAL", a version, a count, and the colours. */
export function readJascPal(bytes: Uint8Array): Palette {
  const [, , count, ...colours] = linesOf(bytes);
  if (Number(count?.text) !== colours.length) {
    throw damaged('JASC palette', `it lists ${count?.text ?? 'no'} colours and holds ${colours.length}`, {
      line: count?.line,
    });
  }
  return readColours(colours, 'JASC palette');
}

/** GIMP: "GIMP Palette", fields such as "Name:", and the colours, each of which a name may follow. */
export function readGimpPalette(bytes: Uint8Array): Palette {
  if (!isGimpPalette(bytes)) throw damaged('GIMP palette', 'it does not start with "GIMP Palette"', { line: 1 });
  const [, ...lines] = linesOf(bytes).filter(({ text }) => !/^[a-z]+\s*:/i.test(text));
  return readColours(lines, 'GIMP palette');
}

/** A GIMP palette, which Krita and Aseprite read too. */
export function writeGimpPalette({ colours }: Palette, name: string): Uint8Array {
  const lines = Array.from({ length: 256 }, (_, index) => {
    const parts = Array.from(colours.subarray(3 * index, 3 * index + 3), (part) => String(part).padStart(3));
    return `${parts.join(' ')}\tIndex ${index}\n`;
  });
  return new TextEncoder().encode(`GIMP Palette\nName: ${name}\nColumns: 16\n#\n${lines.join('')}`);
}

function linesOf(bytes: Uint8Array): TextLine[] {
  return decodeText(bytes)
    .split('\n')
    .map((text, at) => ({ text: text.trim(), line: at + 1 }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
}

function readColours(lines: TextLine[], format: string): Palette {
  if (lines.length === 0) throw damaged(format, 'it holds no colours');
  if (lines.length > 256) {
    throw new VoxtoolError('limit', `the palette has ${lines.length} colours, and a game's has 256`, {
      hint: 'Reduce it to 256 colours.',
    });
  }
  return paletteOfEntries(
    lines.map(({ text, line }) => {
      const parts = /^(\d+)\s+(\d+)\s+(\d+)(?:\s|$)/.exec(text)?.slice(1).map(Number);
      if (parts?.every((part) => part <= 255)) return parts;
      throw damaged(format, `"${text.slice(0, 40)}" is not a colour`, {
        line,
        hint: 'Write red, green and blue as whole numbers from 0 to 255.',
      });
    }),
  );
}
