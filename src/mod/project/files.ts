// Finds the files that a project names. Its paths start at its own folder.

import { VoxtoolError } from '../../core/errors.js';
import { isBackup } from '../../core/file-names.js';
import { findRecoded } from '../../core/find-files.js';
import type { FileLookup } from '../../core/lookup.js';
import { baseName, folderOf, isAbsolute, joinPath, normalizePath } from '../../core/paths.js';
import { suggest } from '../../core/suggest.js';
import { isPlayerFolder } from '../../formats/mesh/index.js';
import { isGamePicture } from './pictures.js';
import type { Layer, Project } from './project.js';

/** The files around a project. What cannot be found is added to `mistakes`. */
export class ProjectFiles {
  private readonly folder: string;
  private readonly lookup: FileLookup;
  private readonly mistakes: VoxtoolError[];
  private readonly start: string;

  /** `start` is the folder in words. */
  constructor(folder: string, lookup: FileLookup, mistakes: VoxtoolError[], start = "the project file's folder") {
    this.start = start;
    this.folder = folder;
    this.lookup = lookup;
    this.mistakes = mistakes;
  }

  /** The true path of what the project calls `name`, if it exists. */
  find(name: string): string | undefined {
    const path = this.pathOf(name);
    return path === '' ? path : findRecoded(path, this.lookup);
  }

  /** Like `find`, and a mistake if there is no such thing. `what` is a noun, such as "source". */
  need(name: string, what: string, line: number | undefined, advice?: string): string | undefined {
    const found = this.find(name);
    if (found !== undefined) return found;
    const meant = this.nearName(name);
    const hint = meant ? `Did you mean "${meant}"?` : (advice ?? `Paths start at ${this.start}.`);
    this.mistakes.push(new VoxtoolError('missing', `cannot find the ${what} "${name}"`, { hint, line }));
    return undefined;
  }

  /** Turns the source, skin and like of each table into true paths. */
  resolve(layers: readonly Layer[]): void {
    for (const { settings, lines } of layers) {
      const { source } = settings;
      if (source && !this.meansGamePicture(source))
        settings.source = this.need(source, 'source', lines.source) ?? source;
      if (settings.like) settings.like = this.need(settings.like, 'file or folder', lines.like);
      // A skin that is no file here may still lie beside the model, or be the name of a skin set.
      const skin = settings.skin && this.find(settings.skin);
      if (skin && !this.lookup.isFolder(skin)) settings.skin = skin;
    }
  }

  /** The files that `name` stands for, by their names in an archive. */
  extras(name: string, line: number): Project['extraFiles'] {
    const inside = normalizePath(name);
    if (isAbsolute(inside) || /^(\.\.(\/|$)|$)/.test(inside) || /["\p{Cc}]/u.test(inside)) {
      const hint = 'Name a file or folder below that of the project file, with no quote in its name.';
      this.mistakes.push(new VoxtoolError('unsupported', `"${name}" cannot be a name in an archive`, { hint, line }));
      return [];
    }
    const path = this.need(name, 'file', line);
    return path === undefined ? [] : this.filesBelow(inside, path);
  }

  /** A model that is called "tile" or "sprite" comes before the word. */
  private meansGamePicture(source: string): boolean {
    if (!isGamePicture(source)) return false;
    const found = this.find(source);
    return found === undefined || (this.lookup.isFolder(found) && !isPlayerFolder(found, this.lookup));
  }

  private filesBelow(name: string, path: string): Project['extraFiles'] {
    if (!this.lookup.isFolder(path)) return [{ name, path }];
    const children = this.lookup.list(path).filter((child) => !child.startsWith('.') && !isBackup(child));
    return children.flatMap((child) => this.filesBelow(`${name}/${child}`, joinPath(path, child)));
  }

  private pathOf(name: string): string {
    const path = normalizePath(name);
    return isAbsolute(path) ? path : joinPath(this.folder, path);
  }

  /** `name` with its first wrong part put right, if something close lies there. */
  private nearName(name: string): string | undefined {
    const path = normalizePath(name);
    const parent = folderOf(path);
    if (parent === path) return undefined;
    const folder = this.find(parent);
    const base = folder === undefined ? this.nearName(parent) : parent;
    const place = folder ?? (base && this.find(base));
    if (base === undefined || place === undefined) return undefined;
    const names = this.lookup.list(place);
    const folded = names.map((each) => each.toLowerCase());
    const meant = suggest(baseName(path), folded);
    return meant && joinPath(base, names[folded.indexOf(meant)]);
  }
}
