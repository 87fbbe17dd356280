// Where each input's output goes. It is arithmetic on absolute paths, and never looks at the disk.

import { foldName, safePath } from '../../core/file-names.js';
import { groupBy } from '../../core/lists.js';
import { baseName, extensionOf, folderOf, joinPath, withoutExtension } from '../../core/paths.js';
import type { Input } from './inputs.js';
import { commonFolder, isWithin, pathBelow } from './user-paths.js';

/** What decides where outputs go. */
export interface OutputRules {
  /** The folder named with `-o`. */
  outputFolder?: string;
  /** Without `-o`: the folder beside the input, such as `halved`. */
  subfolder?: string;
  /** Without the dot. If absent, an output keeps its input's. */
  extension?: string;
  /** Where the outputs of archive members go without `-o`. */
  currentFolder: string;
}

/** The output of each input, in their order. An archive may hold names that a disk cannot, so those are mended. */
export function planOutputs(inputs: readonly Input[], rules: OutputRules): string[] {
  const { outputFolder, subfolder = '', extension, currentFolder } = rules;
  const laidOut = inputs.filter(({ archive }) => outputFolder !== undefined || archive !== undefined);
  const layoutOf = layoutAmong(laidOut);
  return inputs.map((input) => {
    const name = outputName(input, extension);
    if (outputFolder === undefined && input.archive === undefined) {
      return joinPath(folderOf(input.path), `${subfolder}/${name}`);
    }
    const below = joinPath(layoutOf(input), name);
    return joinPath(outputFolder ?? joinPath(currentFolder, subfolder), input.archive ? safePath(below) : below);
  });
}

/** Gives the folder of any of `inputs`, as seen from the deepest one that holds them all. */
export function layoutAmong(inputs: readonly Input[]): (input: Input) => string {
  const common = inputs.length > 0 ? commonFolder(inputs.map((input) => unpacked(input, input.root))) : undefined;
  return (input) => pathBelow(common ?? unpacked(input, input.root), unpacked(input, folderOf(input.path)));
}

/** `folder` as if `pak0.pk3` were a folder `pak0`, since no folder can be made where the archive itself lies. */
function unpacked({ archive }: Input, folder: string): string {
  return archive && isWithin(folder, archive) ? withoutExtension(archive) + folder.slice(archive.length) : folder;
}

function outputName({ path, isFolder }: Input, extension: string | undefined): string {
  const name = baseName(path);
  if (extension === undefined || (!isFolder && extensionOf(name) === extension)) return name;
  return `${isFolder ? name : withoutExtension(name)}.${extension}`;
}

/** `path` with `suffix` before its extension, as in `walk003.kvx`. */
export function withSuffix(path: string, suffix = ''): string {
  const stem = withoutExtension(path);
  return stem + suffix + path.slice(stem.length);
}

/** The places of those outputs that could meet another once suffixes are added, such as `a.kvx` and `a0.kvx`. */
export function mayClashWithSuffixes(outputs: readonly string[]): number[] {
  const stems = outputs.map((path) => foldName(withoutExtension(path)));
  const places = groupBy(stems.keys(), (place) => stems[place]);

  const suspects = new Set<number>();
  for (const [place, stem] of stems.entries()) {
    for (let length = stem.lastIndexOf('/') + 2; length < stem.length; length++) {
      for (const shorter of places.get(stem.slice(0, length)) ?? []) suspects.add(shorter).add(place);
    }
  }
  return [...suspects].sort((a, b) => a - b);
}
