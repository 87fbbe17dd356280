// Shadow Warrior loads the models that SWVOXFIL.TXT lists. A loose file wins over the one in SW.GRP.

import type { ArchiveEntry } from '../../core/archive.js';
import { VoxtoolError } from '../../core/errors.js';
import { decodeText } from '../../core/text.js';
import { ADDED_LINES_MARK, readSwVoxFil } from '../../formats/game/swvoxfil.js';
import { findGameFile } from '../game-files.js';
import { freeIds } from './dos-ids.js';
import { dosNames } from './names.js';
import { type PlacedPiece, scriptBytes, type TargetInput } from './target.js';

const LIST = 'SWVOXFIL.TXT';

/** The pieces as loose files, and the game's list with theirs added. A stock line for one of their tiles becomes a comment. */
export function shadowWarriorFiles(pieces: readonly PlacedPiece[], { project, lookup }: TargetInput): ArchiveEntry[] {
  const { gameDir = '' } = project;
  const path = findGameFile(gameDir, LIST, lookup);
  if (path === undefined) {
    const hint = 'Set game-dir to the folder in which Shadow Warrior is installed, with its SW.GRP.';
    throw new VoxtoolError('missing', `there is no ${LIST} here`, { file: gameDir, hint });
  }
  const bytes = lookup.read(path);
  const stock = readSwVoxFil(bytes, path).voxels;
  const ids = freeIds(
    pieces,
    stock.map(({ id }) => id),
  );
  const names = dosNames(pieces, (stem) => findGameFile(gameDir, `${stem}.KVX`, lookup) !== undefined);

  const tiles = new Set(pieces.flatMap(({ slots }) => slots));
  const isReplaced = (line: number): boolean => {
    const entries = stock.filter((entry) => entry.line === line);
    return entries.length > 0 && entries.every(({ tile }) => tiles.has(tile));
  };
  const kept = decodeText(bytes)
    .trimEnd()
    .split('\n')
    .map((text, at) => (isReplaced(at + 1) ? `# ${text}` : text));
  const added = pieces.flatMap(({ slots }, at) => slots.map((tile) => `${tile} ${ids[at]} ${names[at]}.KVX`));
  return [
    ...pieces.map(({ kvx }, at) => ({ name: `${names[at]}.KVX`, bytes: kvx })),
    { name: LIST, bytes: scriptBytes([...kept, ADDED_LINES_MARK, ...added]) },
  ];
}
