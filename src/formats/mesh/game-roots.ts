import { unlessBadInput } from '../../core/errors.js';
import type { FileLookup } from '../../core/lookup.js';
import { extensionOf, folderOf, joinPath } from '../../core/paths.js';
import { oncePerFolder } from './per-folder.js';
import type { MeshContext } from './source.js';

/** A game's root lies no further above its models than this. */
const MOST_STEPS_UP = 8;

/** A game's folder holds the model's archive, or else its `models` folder. */
const GAME_FOLDERS = [/^(.*?\/)?[^/]+\.(?:pk3|zip)(?:\/|$)/i, /^(.*\/)?models(?:\/|$)/i];

/**
 * Where a game's path, such as `models/crate/wood.tga`, may start: the model's folder and those above it, nearest
 * first, and then the PK3 files of its game.
 */
export function gameRoots({ path, lookup }: MeshContext): string[] {
  return rootsOf(folderOf(path), lookup);
}

const rootsOf = oncePerFolder((folder, _, lookup) => {
  const above = Array.from({ length: MOST_STEPS_UP }, (_, step) => joinPath(folder, '../'.repeat(step + 1)));
  const game = GAME_FOLDERS.map((pattern) => pattern.exec(folder)).find(Boolean);
  return [...new Set([folder, ...above, ...(game ? packsIn(joinPath(game[1] ?? '', '.'), lookup) : [])])];
});

/** The last pack comes first, as it overrides the others in the game. */
const packsIn = oncePerFolder((folder, names, lookup) =>
  names
    .filter((name) => extensionOf(name) === 'pk3')
    .map((name) => joinPath(folder, name))
    .filter((path) => canOpen(path, lookup))
    .reverse(),
);

/** A damaged pack must not stop the models of the others. */
const canOpen = (path: string, lookup: FileLookup): boolean => Boolean(unlessBadInput(() => lookup.list(path).length));
