// Which of a pack's files go into its mods beside the models that it binds.

import { baseName, folderOf, isBelow } from '../../../core/paths.js';

/** What a port loads by its name, models and maphacks that nothing names yet, and what people read. */
const CARRIED = /\.(kvx|mhk|con|art|txt|md|nfo|diz|rtf|pdf|html?)$|^(licen[cs]e|copying|readme|credits|authors)\b/i;

/** Whether a file is worth carrying although no script names it. */
export const isWorthCarrying = (name: string): boolean => CARRIED.test(baseName(name)) || /^filter\//i.test(name);

/** `names`, with a folder in place of its files if it has several and they are all among the `packed`. */
export function inFolders(names: readonly string[], packed: ReadonlySet<string>, all: readonly string[]): string[] {
  const mixed = new Set(['', ...all.filter((name) => !packed.has(name)).flatMap(foldersOf)]);
  const shortened = names.map((name) => {
    const folder = foldersOf(name).find((each) => !mixed.has(each));
    return folder && names.some((other) => other !== name && isBelow(other, folder)) ? folder : name;
  });
  return [...new Set(shortened)];
}

/** From the outermost in. */
function foldersOf(name: string): string[] {
  const folder = folderOf(name);
  return folderOf(folder) === folder ? [] : [...foldersOf(folder), folder];
}
