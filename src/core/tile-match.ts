// What `ifmatch` demands of a game's tile, so that a model shows only where that very picture would.

import { crc32 } from './crc32.js';
import { type Tile, transpose } from './tile.js';

/** A tile's width and height, and the checksum of its pixels. Each part that is given must hold. */
export interface TileMatch {
  size?: [number, number];
  crc?: number;
}

/** The match that holds for `tile` alone. The ports sum its indices as an ART file has them, by columns. */
export function matchOfTile({ width, height, indices }: Tile): TileMatch {
  return { size: [width, height], crc: crc32(transpose(indices, width)) };
}

/** Reads "36x20 0xAD28D280", or a DEF's "size 36 20 crc32 0xAD28D280". Either part may be left out. */
export function parseMatch(text: string): TileMatch | undefined {
  const sizes = /\bsize\s+(\d+)\s+(\d+)|\b([1-9]\d*)\s*[x×]\s*(\d+)/i.exec(text);
  const [size, ...sides] = sizes?.filter(Boolean) ?? [''];
  const rest = /^\s*(?:(?:crc32\s+)?(0x[\da-f]{1,8}|-?\d{1,10}))?\s*$/i.exec(text.replace(size, ' '));
  if (!rest || !(size || rest[1])) return undefined;
  return {
    ...(size && { size: [Number(sides[0]), Number(sides[1])] }),
    ...(rest[1] && { crc: Number(rest[1]) >>> 0 }),
  };
}

/** A match as a project file has it. */
export function matchInShort({ size, crc }: TileMatch): string {
  const sides = size && (size[0] > 0 ? size.join('x') : `size ${size.join(' ')}`);
  return [sides, crc !== undefined && inHex(crc)].filter(Boolean).join(' ');
}

/** A match as a DEF has it. */
export function matchInDef({ size, crc }: TileMatch): string {
  return `ifmatch { ${size ? `size ${size.join(' ')} ` : ''}${crc === undefined ? '' : `crc32 ${inHex(crc)} `}}`;
}

const inHex = (crc: number): string => `0x${crc.toString(16).toUpperCase().padStart(8, '0')}`;
