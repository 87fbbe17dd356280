// Shadow Warrior's own list of voxels, SWVOXFIL.TXT, and the changed copy of it that a mod brings.

import { isomorphicDecode } from '@exodus/bytes/encoding-lite.js';
import type { FileLookup } from '../../core/lookup.js';
import { decodeText } from '../../core/text.js';
import { ADDED_LINES_MARK, readSwVoxFil, type SwVoxel } from '../../formats/game/swvoxfil.js';

/** The list's name. */
export const SW_LIST = 'SWVOXFIL.TXT';

/** The 68 tiles in the released game's list, for when the game is not at hand. */
export const STOCK_SW_TILES: ReadonlySet<number> = new Set([
  563, 564, 565, 566, 567, 568, 571, 572, 573, 574, 583, 584, 764, 765, 817, 818, 819, 1765, 1766, 1767, 1769, 1770,
  1771, 1773, 1774, 1775, 1777, 1778, 1779, 1792, 1793, 1794, 1797, 1799, 1800, 1802, 1803, 1804, 1805, 1807, 1808,
  1809, 1810, 1811, 1812, 1813, 1814, 1817, 1818, 1819, 1823, 1824, 1825, 1829, 1831, 1842, 1846, 1847, 1850, 1851,
  1852, 1853, 1854, 2520, 2521, 2522, 3030, 3031,
]);

/** A list as it lies on the disk. */
export interface SwList {
  path: string;
  bytes: Uint8Array;
  voxels: SwVoxel[];
}

/** DOS editors end a text with this, and nothing after it is read. */
const END_OF_FILE = '\x1a';

/** Reads the list at `path`. */
export function loadSwList(path: string, lookup: FileLookup): SwList {
  const bytes = lookup.read(path);
  return { path, bytes, voxels: readSwVoxFil(bytes, path).voxels };
}

/** A copy of `list` in which the entries for `tiles` are comments, and which ends with the `added` ones. */
export function changedSwList(
  list: SwList | undefined,
  tiles: ReadonlySet<unknown>,
  added: readonly Pick<SwVoxel, 'tile' | 'id' | 'name'>[] = [],
): Uint8Array {
  const entryOf = ({ tile, id, name }: (typeof added)[number]): string => `${tile} ${id} ${name}`;
  const kept = linesOf(list?.bytes ?? new Uint8Array()).flatMap((text, at) => {
    const entries = list?.voxels.filter(({ line }) => line === at + 1) ?? [];
    if (!entries.some(({ tile }) => tiles.has(tile))) return text;
    // An entry that shares the line keeps the bytes of its name.
    const words = text.match(/[^\0- #]+/g) ?? [];
    const spelt = entries.map((entry, place) => ({ ...entry, name: words[3 * place + 2] ?? entry.name }));
    return [`# ${text}`, ...spelt.filter(({ tile }) => !tiles.has(tile)).map(entryOf)];
  });
  const text = [...kept, ADDED_LINES_MARK, ...added.map(entryOf), ''].join('\r\n');
  return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

/** The lines with one letter for each byte, so that they are written back in whatever code page they have. */
function linesOf(bytes: Uint8Array): string[] {
  const text = bytes.includes(0) ? decodeText(bytes) : isomorphicDecode(bytes);
  const [content] = text.split(END_OF_FILE);
  return content.trim() === '' ? [] : content.replace(/[\r\n]+$/, '').split(/\r\n?|\n/);
}
