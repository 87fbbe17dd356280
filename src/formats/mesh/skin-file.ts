import { findFile } from '../../core/find-files.js';
import { extensionOf, folderOf, joinPath, stemOf } from '../../core/paths.js';
import { forEachLine, textOf, unquote } from './lines.js';
import { oncePerFolder } from './per-folder.js';
import { noSuchSkin } from './skin-option.js';
import { findBeside, withoutDetailLevel } from './skin-search.js';
import type { MeshContext } from './source.js';

/** What the `.skin` files beside an MD3 say. */
interface SkinChoice {
  /** The names of all its skin sets. */
  sets: string[];
  /** The shader that the set in use gives a surface. */
  shaderOf(surface: string): string | undefined;
  /** Whether the `skin` option picked the set. */
  chosen: boolean;
  /** The file in use, if it was taken for want of a default. */
  guessed?: string;
  /** The file in use, if it gives no surface a shader. */
  empty?: string;
}

/** Picks an MD3's `.skin` file: the one that the `skin` option names, or else the default set, or else the first. */
export function chooseSkinFile(context: MeshContext): SkinChoice {
  const files = skinFilesOf(context);
  const chosen = context.skin === undefined ? undefined : findChosen(context.skin, files, context);
  const standard = chosen ?? files.get('default') ?? files.get('0');
  const path = standard ?? [...files.values()].at(0);
  const shaders = path === undefined ? new Map<string, string>() : readSkinFile(context.lookup.read(path));
  return {
    sets: [...files.keys()],
    shaderOf: (surface) => shaders.get(surface.toLowerCase()) ?? shaders.get(withoutDetailLevel(surface.toLowerCase())),
    chosen: chosen !== undefined,
    guessed: standard === undefined ? path : undefined,
    empty: shaders.size === 0 ? path : undefined,
  };
}

const skinFilesIn = oncePerFolder((_, names) => names.filter((name) => extensionOf(name) === 'skin'));

/** By set: `upper_red.skin` is the set `red` of `upper.md3` and `upper_1.md3`, and `upper.skin` is their default. */
function skinFilesOf({ path, lookup }: MeshContext): Map<string, string> {
  const own = stemOf(path).toLowerCase();
  const files = new Map<string, string>();
  const names = skinFilesIn(folderOf(path), lookup);
  for (const model of [`${own}.md3`, own, withoutDetailLevel(own)]) {
    for (const name of names) {
      const stem = stemOf(name).toLowerCase();
      const set = stem.slice(model.length + 1) || 'default';
      if (`${stem}_`.startsWith(`${model}_`) && !files.has(set)) files.set(set, joinPath(folderOf(path), name));
    }
  }
  return files;
}

function findChosen(choice: string, files: Map<string, string>, context: MeshContext): string | undefined {
  if (extensionOf(choice) !== 'skin') return files.get(choice.toLowerCase());
  const path = findFile(choice, context.lookup) ?? findBeside(choice, context);
  if (path !== undefined) return path;
  throw noSuchSkin(choice, [...files.keys()]);
}

/** Lines of `surface,shader`. Those of tags, and those with no shader, say nothing. */
function readSkinFile(bytes: Uint8Array): Map<string, string> {
  const shaders = new Map<string, string>();
  forEachLine(textOf(bytes), (line) => {
    const [surface, shader] = line
      .split('//')[0]
      .split(',')
      .map((field) => unquote(field.trim()));
    if (shader && !shaders.has(surface.toLowerCase())) shaders.set(surface.toLowerCase(), shader);
  });
  return shaders;
}
