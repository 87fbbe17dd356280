import type { FileLookup } from '../core/lookup.js';
import { type Game, IDENTIFYING_FILES } from '../ports/games.js';
import { findGameFile } from './game-files.js';

/** The game that is installed in a folder, if it is one that voxtool knows. */
export function installedGame(gameDir: string, lookup: FileLookup): Game | undefined {
  return IDENTIFYING_FILES.find(([, file]) => findGameFile(gameDir, file, lookup) !== undefined)?.[0];
}
