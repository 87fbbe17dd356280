// Names for the files of a mod.

import { isBelow, pathFrom, stemOf } from '../../core/paths.js';
import { sourceName } from '../project/pictures.js';
import { plainName } from '../project/plain-names.js';
import type { BuiltModel, PlacedPiece } from './target.js';

const DOS_STEM = 8;

/** A model that is taken as it is keeps its path, if it lies below the sources' folder and a script can spell that. */
export function ownPath({ source, options }: BuiltModel, sourceDir: string): string | undefined {
  const path = options.asIs && isBelow(source, sourceDir) ? pathFrom(sourceDir, source) : undefined;
  return path === undefined || /["\\\p{Cc}]|\/\*/u.test(path) ? undefined : path;
}

/**
 * A different path in `folder` for each piece, without an extension: its source's name and its clip's, numbered for
 * frames and parts. None is that of a KVX among the `taken`.
 */
export function longNames(pieces: readonly PlacedPiece[], folder: string, taken: (string | undefined)[]): string[] {
  const paths = new Set(taken.map((path) => path?.toLowerCase()));
  return uniqueNames(
    pieces,
    (piece, copy) => `${folder}/${stemFor(piece)}${clipOf(piece)}${numberOf(piece, 3)}${copy > 1 ? `-${copy}` : ''}`,
    (name) => paths.has(`${name}.kvx`.toLowerCase()),
  );
}

/** The same names without a folder, in eight capitals, and leaving alone those that the game has. */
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
  isTaken: (name: string) => boolean,
): string[] {
  const used = new Set<string>();
  return pieces.map((piece) => {
    for (let copy = 1; ; copy++) {
      const name = nameFor(piece, copy);
      if (used.has(name.toLowerCase()) || isTaken(name)) continue;
      used.add(name.toLowerCase());
      return name;
    }
  });
}

const stemFor = ({ model }: PlacedPiece): string => plainName(stemOf(sourceName(model)), 'model');

const clipOf = ({ model: { made } }: PlacedPiece): string => (made.clip ? `-${plainName(made.clip.name, 'clip')}` : '');

function numberOf({ model, index }: PlacedPiece, digits: number): string {
  return model.made.pieces.length > 1 ? String(index).padStart(digits, '0') : '';
}
