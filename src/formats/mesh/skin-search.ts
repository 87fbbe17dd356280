import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, folderOf, joinPath, normalizePath, stemOf } from '../../core/paths.js';
import { IMAGE_FORMATS } from '../image/index.js';
import type { MeshContext, SkinImage } from './source.js';

/** Where artists keep skins, below the model's folder or beside it. */
const SKIN_FOLDERS = ['textures', 'texture', 'tex', 'skins', 'maps', 'images'];

/** A relative path does not show where the root is, so the walk upwards ends after this many steps. */
const MOST_STEPS_UP = 8;

/** Of images with one name, these come first: games prefer them, and a sprite of the model is never one of them. */
const PREFERRED_EXTENSIONS = ['tga', 'jpg', 'jpeg', 'bmp', 'png', 'pcx'];

/** Whether a name ends as an image's does. */
export function isImageName(name: string): boolean {
  return IMAGE_FORMATS.some(({ extensions }) => extensions.includes(extensionOf(name)));
}

/** The model's folder and those above it, nearest first. Any of them may be the game's root. */
export function foldersAbove(modelPath: string): string[] {
  const folders = new Set([folderOf(modelPath)]);
  for (let step = 1; step <= MOST_STEPS_UP; step++) folders.add(joinPath(folderOf(modelPath), '../'.repeat(step)));
  return [...folders];
}

/** The true path of a file, but not of a folder, named in any letter case. */
export function findFile(path: string, lookup: FileLookup): string | undefined {
  const found = lookup.find(path);
  return found === undefined || lookup.isFolder(found) ? undefined : found;
}

/** The true path of a file in the model's folder, or of one named from there. */
export function findBeside(name: string, { path, lookup }: MeshContext): string | undefined {
  return findFile(joinPath(folderOf(path), name), lookup);
}

/**
 * Looks for the image that a model calls `name`: where the name leads, and then, as a guess, near the model. In
 * Quake 3 an image's extension means nothing, which `anyExtension` says; elsewhere another extension is a guess.
 */
export function findSkin(name: string, context: MeshContext, { anyExtension = false } = {}): SkinImage {
  const { path: modelPath, lookup } = context;
  const written = normalizePath(name.trim());
  const file = baseName(written);
  const named = namedFolders(written, modelPath);
  const folders = [...new Set([...named, ...nearbyFolders(written, modelPath)])];
  for (const folder of folders) {
    const exact = findFile(joinPath(folder, file), lookup);
    const path = exact && isImageName(exact) ? exact : (findImage(folder, sameStem(file), lookup) ?? exact);
    if (path === undefined || path === modelPath) continue;
    const sure = named.includes(folder) && (anyExtension || path === exact);
    return { name, status: sure ? 'found' : 'guessed', path };
  }
  const start = uncutStart(file);
  for (const folder of start ? folders : []) {
    const path = findImage(folder, (image) => image.startsWith(start) && !isIcon(image), lookup);
    if (path !== undefined) return { name, status: 'guessed', path };
  }
  // Of the many places tried, those worth listing are the first and those that exist.
  const searched = folders.flatMap((folder, place) =>
    place === 0 || folder === '' ? folder : (lookup.find(folder) ?? []),
  );
  return { name, status: 'missing', searched: [...new Set(searched)] };
}

/**
 * Like {@link findSkin}, for MD2 and MD3, which often name no skin or a useless one. Failing all else, it takes an
 * image called after the model or its folder, and for a name that is no image's, the only one that could be a skin.
 */
export function findQuakeSkin(name: string, context: MeshContext, options?: { anyExtension: boolean }): SkinImage {
  const { path: modelPath, lookup } = context;
  const folder = folderOf(modelPath);
  const image: SkinImage = name ? findSkin(name, context, options) : { name, status: 'missing', searched: [folder] };
  if (image.status !== 'missing') return image;
  const own = stemOf(modelPath).toLowerCase();
  const names = lookup.list(folder);
  const otherModels = names.filter((file) => /\.md[23]$/i.test(file)).map((file) => stemOf(file).toLowerCase());
  const stems = [own, withoutDetailLevel(own), `${own}_skin`, 'skin', baseName(folder).toLowerCase()];
  const spare = names.filter(
    (file) => isImageName(file) && !isIcon(file) && !otherModels.includes(stemOf(file).toLowerCase()),
  );
  if (spare.length === 1 && !isImageName(name)) stems.push(stemOf(spare[0]).toLowerCase());
  for (const stem of stems) {
    const path = findImage(folder, (file) => stemOf(file) === stem, lookup);
    if (path !== undefined) return { name, status: 'guessed', path };
  }
  return image;
}

/** A Quake 3 name without the `_1` or `_2` that marks a copy with less detail. */
export const withoutDetailLevel = (name: string): string => name.replace(/_[12]$/, '');

/** Menu pictures lie among the skins: `grunt_i.pcx` in Quake 2, `icon_red.tga` in Quake 3. */
const isIcon = (name: string): boolean => /^icon|[_-](i|icon)$/i.test(stemOf(name));

const isAbsolute = (path: string): boolean => /^([a-z]:)?\//i.test(path);

/** Where a name leads: from the model's folder, or as a game's path from any folder above. */
function namedFolders(written: string, modelPath: string): string[] {
  const folder = folderOf(written);
  // A model from a stranger must not make Windows call a server.
  if (written.startsWith('//')) return [];
  if (/^[a-z]:/i.test(written)) return [folder];
  if (folder === '' || folder.startsWith('..')) return [joinPath(folderOf(modelPath), folder)];
  const fromRoots = foldersAbove(modelPath).map((root) => joinPath(root, folder));
  return isAbsolute(written) ? [folder, ...fromRoots] : fromRoots;
}

/** Where an image may have been moved: by the model, or below a root that was elsewhere on its author's disk. */
function nearbyFolders(written: string, modelPath: string): string[] {
  const home = folderOf(modelPath);
  const gamePath = /\/((?:models|players|textures)\/.*)/i.exec(folderOf(written))?.[1];
  const subfolders = [baseName(folderOf(written)), ...SKIN_FOLDERS].filter((name) => /^[^.:]+$/.test(name));
  return [
    ...(gamePath ? foldersAbove(modelPath).map((root) => joinPath(root, gamePath)) : []),
    home,
    ...subfolders.map((name) => joinPath(home, name)),
    ...subfolders.map((name) => joinPath(home, `../${name}`)),
  ];
}

function sameStem(file: string): (image: string) => boolean {
  const name = file.toLowerCase();
  const stem = stemOf(name).replace(/\.$/, '');
  return (image) => stemOf(image) === stem || stemOf(image) === name;
}

/** How the full name starts, in lower case, if `file` may have been cut to 12 characters or to DOS's 8 and 3. */
function uncutStart(file: string): string {
  const stem = stemOf(file).toLowerCase();
  if (/.~\d$/.test(stem)) return stem.slice(0, -2);
  return file.length === 12 ? stem : '';
}

/** The best image in `folder` whose name, in lower case, `matches`. */
function findImage(folder: string, matches: (name: string) => boolean, lookup: FileLookup): string | undefined {
  const found = folder === '' ? '' : lookup.find(folder);
  if (found === undefined) return undefined;
  const images = lookup.list(found).filter((name) => matches(name.toLowerCase()) && isImageName(name));
  const preferred = PREFERRED_EXTENSIONS.flatMap((wanted) => images.filter((name) => extensionOf(name) === wanted));
  const best = preferred[0] ?? images[0];
  return best === undefined ? undefined : findFile(joinPath(found, best), lookup);
}
