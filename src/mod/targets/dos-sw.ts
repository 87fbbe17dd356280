// Shadow Warrior loads the models that SWVOXFIL.TXT lists. A loose file wins over the one in SW.GRP.
// A stock line for a tile that the project replaces becomes a comment.

import { decodeText } from '../../core/text.js';
import { ADDED_LINES_MARK, readSwVoxFil } from '../../formats/game/swvoxfil.js';
import { findGameFile } from '../game-files.js';
import { freeIds } from './dos-ids.js';
import { dosNames } from './names.js';
import type { PlacedPiece, TargetFiles, TargetInput } from './target.js';

const LIST = 'SWVOXFIL.TXT';
/** DOS editors end a text with this, and nothing after it is read. */
const END_OF_FILE = '\x1a';

/** The pieces as loose files, and the game's list with theirs added. */
export function shadowWarriorFiles(pieces: readonly PlacedPiece[], { project, lookup }: TargetInput): TargetFiles {
  const { gameDir = '' } = project;
  const path = findGameFile(gameDir, LIST, lookup);
  const bytes = path === undefined ? new Uint8Array() : lookup.read(path);
  const stock = readSwVoxFil(bytes, path ?? LIST).voxels;
  const stockIds = stock.map(({ id }) => id);
  const ids = freeIds(pieces, stockIds);
  const names = dosNames(pieces, (stem) => findGameFile(gameDir, `${stem}.KVX`, lookup) !== undefined);

  const tiles = new Set(pieces.flatMap(({ slots }) => slots));
  const isReplaced = (line: number): boolean => {
    const entries = stock.filter((entry) => entry.line === line);
    return entries.length > 0 && entries.every(({ tile }) => tiles.has(tile));
  };
  const kept = linesOf(bytes).map((text, at) => (isReplaced(at + 1) ? `# ${text}` : text));
  const added = pieces.flatMap(({ slots }, at) => slots.map((tile) => `${tile} ${ids[at]} ${names[at]}.KVX`));
  const list = [...kept, ADDED_LINES_MARK, ...added, ''].join('\r\n');
  return {
    files: [
      ...pieces.map(({ kvx }, at) => ({ name: `${names[at]}.KVX`, bytes: kvx })),
      { name: LIST, bytes: Uint8Array.from(list, (letter) => letter.charCodeAt(0)) },
    ],
    notes: path === undefined ? [{ message: `game-dir holds no ${LIST}, so the new one has no stock lines` }] : [],
  };
}

/** The lines with one letter for each byte, so that they are written back in whatever code page they have. */
function linesOf(bytes: Uint8Array): string[] {
  const text = bytes.includes(0) ? decodeText(bytes) : Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  const [content] = text.split(END_OF_FILE);
  return content.trim() === '' ? [] : content.replace(/[\r\n]+$/, '').split(/\r\n?|\n/);
}
