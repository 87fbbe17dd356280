// Shadow Warrior loads the models that SWVOXFIL.TXT lists. A loose file wins over the one in SW.GRP.

import { findGameFile } from '../../assets/game-files.js';
import { changedSwList, loadSwList, SW_LIST } from '../packs/sw-list.js';
import { freeIds } from './dos-ids.js';
import { dosNames } from './names.js';
import type { PlacedPiece, TargetFiles, TargetInput } from './target.js';

/** The pieces as loose files, and the game's list with theirs added. */
export function shadowWarriorFiles(
  pieces: readonly PlacedPiece[],
  { project, target, lookup }: TargetInput,
): TargetFiles {
  const { gameDir = '' } = project;
  const path = findGameFile(gameDir, SW_LIST, lookup);
  const stock = path === undefined ? undefined : loadSwList(path, lookup);
  const ids = freeIds(pieces, stock?.voxels.map(({ id }) => id) ?? [], target);
  const isTaken = (stem: string): boolean => findGameFile(gameDir, `${stem}.KVX`, lookup) !== undefined;
  const names = dosNames(pieces, isTaken).map((stem) => `${stem}.KVX`);
  const added = pieces.flatMap(({ slots }, at) =>
    slots.map((tile) => ({ tile: Number(tile), id: ids[at], name: names[at] })),
  );
  const list = changedSwList(stock, new Set(added.map(({ tile }) => tile)), added);
  return {
    files: [...pieces.map(({ kvx }, at) => ({ name: names[at], bytes: kvx })), { name: SW_LIST, bytes: list }],
    notes: stock ? [] : [{ message: `game-dir holds no ${SW_LIST}, so the new one has no stock lines` }],
  };
}
