// Names for the files of a mod. None needs escaping in any script, so none can break out of its quotes.

import { crc32 } from '../../core/crc32.js';
import { safePath } from '../../core/file-names.js';
import { stemOf } from '../../core/paths.js';
import type { PlacedPiece } from './target.js';

const LONGEST_NAME = 48;
const DOS_STEM = 8;

/** `name` in letters without accents, digits, `_` and `-`. */
export function plainName(name: string, otherwise: string): string {
  const letters = name.normalize('NFD').replace(/\p{M}/gu, '');
  const plain =
    letters
      .replace(/[^\w-]+/g, '_')
      .replace(/^[_-]+|_+$/g, '')
      .slice(0, LONGEST_NAME) || otherwise;
  return safePath(plain);
}

/** Whether {@link plainName} leaves so little of `name` that another name may well come out the same. */
export function losesLetters(name: string): boolean {
  return /(?![a-z\d])[\p{L}\p{N}]/iu.test(name.normalize('NFD')) || !/[a-z\d]/i.test(name.normalize('NFD'));
}

/** A name for the project in a folder. If the folder's would lose letters, a checksum of it keeps it apart. */
export function nameForFolder(folder: string): string {
  if (folder === '' || !losesLetters(folder)) return folder || 'mod';
  const checksum = crc32(new TextEncoder().encode(folder.normalize())).toString(16).padStart(8, '0');
  return `${plainName(folder, 'mod').slice(0, LONGEST_NAME - 9)}-${checksum}`;
}

/** A different name for each piece, without an extension: its source's, numbered for frames and parts. */
export function longNames(pieces: readonly PlacedPiece[]): string[] {
  return uniqueNames(pieces, (piece, copy) => stemFor(piece) + numberOf(piece, 3) + (copy > 1 ? `-${copy}` : ''));
}

/** Like {@link longNames}, in eight capitals, and leaving alone those that the game has. */
export function dosNames(pieces: readonly PlacedPiece[], isTaken: (name: string) => boolean): string[] {
  const nameFor = (piece: PlacedPiece, copy: number): string => {
    const ending = numberOf(piece, 2) + (copy > 1 ? `_${copy}` : '');
    return (stemFor(piece).slice(0, DOS_STEM - ending.length) + ending).toUpperCase();
  };
  return uniqueNames(pieces, nameFor, isTaken);
}

function uniqueNames(
  pieces: readonly PlacedPiece[],
  nameFor: (piece: PlacedPiece, copy: number) => string,
  isTaken?: (name: string) => boolean,
): string[] {
  const used = new Set<string>();
  return pieces.map((piece) => {
    for (let copy = 1; ; copy++) {
      const name = nameFor(piece, copy);
      if (used.has(name.toLowerCase()) || isTaken?.(name)) continue;
      used.add(name.toLowerCase());
      return name;
    }
  });
}

const stemFor = ({ model }: PlacedPiece): string => plainName(stemOf(model.source), 'model');

function numberOf({ model, index }: PlacedPiece, digits: number): string {
  return model.made.pieces.length > 1 ? String(index).padStart(digits, '0') : '';
}
