import type { FileLookup } from '../core/lookup.js';
import type { Game } from '../ports/games.js';
import { findGameFile } from './game-files.js';

/** A file that only one of the games has. Duke has none: it is what is left of those with a PALETTE.DAT. */
const TELLTALES = [
  ['blood', 'BLOOD.PAL'],
  ['doom', 'PLAYPAL'],
  ['sw', 'SW.GRP'],
  ['sw', 'SWVOXFIL.TXT'],
  ['duke3d', 'PALETTE.DAT'],
] as const;

/** The game that is installed in a folder, if it is one that voxtool knows. */
export function installedGame(gameDir: string, lookup: FileLookup): Game | undefined {
  return TELLTALES.find(([, file]) => findGameFile(gameDir, file, lookup) !== undefined)?.[0];
}
