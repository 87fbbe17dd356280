/** Windows-1252 where it differs from Latin-1, from byte 0x80 on. Node 20's own decoder takes the two for one. */
const WINDOWS_1252 = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

/**
 * Text as people save it: UTF-8 or UTF-16 with or without a byte order mark, or else Windows-1252. Every kind of line
 * end becomes `\n`, and DOS's end-of-file mark is dropped.
 */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeCharacters(bytes).replace(/\r\n?/g, '\n');
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}

function decodeCharacters(bytes: Uint8Array): string {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0)) {
    return new TextDecoder('utf-16le').decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth)) {
    return new TextDecoder('utf-16be').decode(bytes);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('latin1')
      .decode(bytes)
      .replace(/[\u0080-\u009f]/g, (character) => WINDOWS_1252[character.charCodeAt(0) - 0x80]);
  }
}

/** A count with its noun, as in "1 frame" and "2,048 frames". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${groupDigits(count)} ${count === 1 ? one : many}`;
}

/** A whole number with commas between its thousands. `toLocaleString` would cost 20 ms on its first call. */
export function groupDigits(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** The first `most` items with commas between them, and a count of the rest, as in "1, 2, 3 and 597 more". */
export function shortList(items: readonly (string | number)[], most: number): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${groupDigits(items.length - most)} more` : shown;
}
