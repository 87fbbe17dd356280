// Every reader of text gives the same result for a file as people save it as for a clean one.

import { describe, expect, test } from 'vitest';
import { contentOf, readWith } from './readers.js';
import { TEXT_SPECIMENS } from './text-specimens.js';

const WAYS = {
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with a byte order mark': (text) => `\ufeff${text}`,
  'as UTF-16': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'as big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'in a Windows code page': (text) => Buffer.from(text, 'latin1'),
  'with an end-of-file mark on a line of its own': (text) => `${text}\x1a\r\n`,
  'with tabs': (text) => text.replace(/(?<!Named|Lcl|GIMP) /g, '\t'),
  'with blank lines and trailing spaces': (text) => `\n${text.replaceAll('\n', ' \n\n')}`,
  'with no final newline': (text) => text.trimEnd(),
  'in upper case': (text) => text.toUpperCase(),
  'in lower case': (text) => text.toLowerCase(),
};

/** A result without what these changes rightly change: line numbers, and the case and accents of names. */
const essenceOf = (result) =>
  JSON.stringify(result, (key, value) => (/lines?$/i.test(key) ? undefined : value))
    .toLowerCase()
    .replaceAll('\ufffd', 'é');

describe.each(Object.entries(TEXT_SPECIMENS))('%s', (_, specimen) => {
  const ways = Object.entries(WAYS).filter(([way]) => !(specimen.isCaseSensitive && way.endsWith(' case')));

  test.each(ways)('%s', async (_way, save) => {
    const saved = new Uint8Array(Buffer.from(save(specimen.files[specimen.path])));
    expect(essenceOf(await readWith(specimen, saved))).toBe(essenceOf(await readWith(specimen, contentOf(specimen))));
  });

  test('as UTF-16 with no byte order mark, it is refused as such', async () => {
    const little = Buffer.from(specimen.files[specimen.path], 'utf16le');
    for (const saved of [little, Buffer.from(little).swap16()]) {
      await expect(async () => readWith(specimen, new Uint8Array(saved))).rejects.toThrow('UTF-16 with no byte order');
    }
  });
});
