import { findFile, hasLostLetters, recodedName } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, extensionOf, folderOf, joinPath, normalizePath, stemOf } from '../../core/paths.js';
import { isImageName } from '../image/index.js';
import { gameRoots } from './game-roots.js';
import { oncePerFolder } from './per-folder.js';
import type { MeshContext, SkinImage } from './source.js';

/** Where artists keep skins, below the model's folder or beside it. */
const SKIN_FOLDERS = ['textures', 'texture', 'tex', 'skins', 'maps', 'images'];

/** Of images with one name, these come first: games prefer them, and a sprite of the model seldom has them. */
const PREFERRED_EXTENSIONS = ['tga', 'jpg', 'jpeg', 'bmp', 'png', 'pcx'];

/** The true path of a file in the model's folder, or of one named from there. */
export function findBeside(name: string, { path, lookup }: MeshContext): string | undefined {
  return findFile(joinPath(folderOf(path), name), lookup);
}

/**
 * Looks for the image that a model calls `name`: where the name leads, and then, as a guess, near the model and
 * from the current folder. In Quake 3 an image's extension means nothing, which `anyExtension` says; elsewhere another
 * extension is a guess.
 */
export function findSkin(name: string, context: MeshContext, { anyExtension = false } = {}): SkinImage {
  const { path: modelPath, lookup } = context;
  const written = normalizePath(name.trim());
  const file = baseName(written);
  const named = namedFolders(written, context);
  const folders = [...new Set([...named, ...nearbyFolders(written, context)])];
  for (const folder of folders) {
    const images = imagesIn(folder, lookup);
    const exact = findFile(joinPath(folder, file), lookup);
    const alike = images.get(keyOf(file)) ?? images.get(file.toLowerCase());
    const path = exact !== undefined && isImageName(exact) ? exact : (alike ?? exact);
    if (path === undefined || path === modelPath) continue;
    const isSure = named.includes(folder) && !hasLostLetters(name) && (anyExtension || path === exact);
    return { name, status: isSure ? 'found' : 'guessed', path };
  }
  const path = findFromHere(written, lookup) ?? findUncut(file, folders, lookup) ?? findRespelt(file, folders, lookup);
  if (path !== undefined) return { name, status: 'guessed', path };
  // Of the many places tried, those worth listing are the first and those that exist.
  const searched = folders.flatMap((folder, place) => lookup.find(folder) ?? (place === 0 || !folder ? folder : []));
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
  const own = keyOf(modelPath);
  const stems = [own, withoutDetailLevel(own), `${own}_skin`, 'skin', baseName(folder).toLowerCase()];
  const spare = isImageName(name) ? [] : spareImagesIn(folder, lookup);
  const path =
    stems.flatMap((stem) => imagesIn(folder, lookup).get(stem) ?? []).at(0) ??
    (spare.length === 1 ? spare[0] : undefined);
  return path === undefined ? image : { name, status: 'guessed', path };
}

/** A Quake 3 name without the `_1` or `_2` that marks a copy with less detail. */
export const withoutDetailLevel = (name: string): string => name.replace(/_[12]$/, '');

const keyOf = (path: string): string => stemOf(path).toLowerCase();

/** Menu pictures lie among the skins: `grunt_i.pcx` in Quake 2, `icon_red.tga` in Quake 3. */
const isIcon = (stem: string): boolean => /^icon|[_-](i|icon)$/.test(stem);

/** The path of the best image for each name, in lower case and without its extension. */
const imagesIn = oncePerFolder((folder, names) => {
  const images = new Map<string, string>();
  const preferred = PREFERRED_EXTENSIONS.flatMap((wanted) => names.filter((name) => extensionOf(name) === wanted));
  for (const name of [...preferred, ...names.filter(isImageName)]) {
    if (!images.has(keyOf(name))) images.set(keyOf(name), joinPath(folder, name));
  }
  return images;
});

/** The images that are neither icons nor called after some model. */
const spareImagesIn = oncePerFolder((folder, names, lookup) => {
  const models = new Set(names.filter((name) => /\.(md[23]|3ds|obj|kvx)$/i.test(name)).map(keyOf));
  return [...imagesIn(folder, lookup)].flatMap(([stem, path]) => (isIcon(stem) || models.has(stem) ? [] : path));
});

/** Where a name leads: from the model's folder, or as a game's path from any of its roots. */
function namedFolders(written: string, context: MeshContext): string[] {
  const folder = folderOf(written);
  // A model from a stranger must not make Windows call a server.
  if (written.startsWith('//')) return [];
  if (/^[a-z]:/i.test(written)) return [folder];
  if (folder === '' || folder.startsWith('..')) return [joinPath(folderOf(context.path), folder)];
  const fromRoots = gameRoots(context).map((root) => joinPath(root, folder));
  return written.startsWith('/') ? [folder, ...fromRoots] : fromRoots;
}

/** Where an image may have been moved: by the model, or below a root that was elsewhere on its author's disk. */
function nearbyFolders(written: string, context: MeshContext): string[] {
  const home = folderOf(context.path);
  const gamePath = /\/((?:models|players|textures)\/.*)/i.exec(folderOf(written))?.[1];
  const subfolders = [baseName(folderOf(written)), ...SKIN_FOLDERS].filter((name) => /^[^.:]+$/.test(name));
  return [
    ...(gamePath ? gameRoots(context).map((root) => joinPath(root, gamePath)) : []),
    home,
    ...subfolders.map((name) => joinPath(home, name)),
    ...subfolders.map((name) => joinPath(home, `../${name}`)),
  ];
}

/** POLY2VOX looks in the current folder, so old batch files keep their skins there. */
function findFromHere(written: string, lookup: FileLookup): string | undefined {
  if (!isImageName(written)) return undefined;
  const isRelative = !/^(\/|[a-z]:)/i.test(written);
  return (isRelative ? findFile(written, lookup) : undefined) ?? findFile(baseName(written), lookup);
}

/** The image whose name may have been cut down to `file`: to 12 characters, or in DOS's way, as `LONGNA~1.JPG`. */
function findUncut(file: string, folders: string[], lookup: FileLookup): string | undefined {
  const start = keyOf(file).replace(/(?<=.)~\d$/, '');
  if (file.length !== 12 && start === keyOf(file)) return undefined;
  const images = folders.flatMap((folder) => [...imagesIn(folder, lookup)]);
  const matches = images.filter(([stem]) => stem.startsWith(start) && !isIcon(stem)).map(([, path]) => path);
  return matches.find((path) => extensionOf(path) === extensionOf(file)) ?? matches.at(0);
}

/** The only image whose name differs from `file` just in letters outside ASCII, as an archiver may have left it. */
function findRespelt(file: string, folders: string[], lookup: FileLookup): string | undefined {
  const images = folders.flatMap((folder) => [...imagesIn(folder, lookup)]);
  const stem = recodedName(
    keyOf(file),
    images.map(([stem]) => stem),
  );
  return images.find(([other]) => other === stem)?.[1];
}
