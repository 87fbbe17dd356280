// Packs hold one model in several formats, and a search is to take it once.

import { foldName } from '../../core/file-names.js';
import { baseName, extensionOf, withoutExtension } from '../../core/paths.js';
import type { Input } from './inputs.js';

/** Earlier releases did not search for these, and a folder that worked then must not be refused for holding one. */
const SECOND_CHOICES = ['fbx', 'ply', 'vxl', 'webp', 'ktx2'];

/** Whether a search found it, and it is in a format that gives way to the others. */
export const isSecondChoice = ({ isNamed, isFolder, path }: Input): boolean =>
  !isNamed && !isFolder && SECOND_CHOICES.includes(extensionOf(path));

/** The inputs, less each that `givesWay` and shares its name with one that does not. */
export function withoutTwins<T extends Input>(
  inputs: readonly T[],
  listener: { note(message: string, file?: string): void },
  givesWay = isSecondChoice,
  nameOf = ({ path, isFolder }: T): string => (isFolder ? path : withoutExtension(path)),
): T[] {
  const keyOf = (input: T): string => foldName(nameOf(input));
  const taken = new Map(inputs.filter((input) => !givesWay(input)).map((input) => [keyOf(input), input]));
  return inputs.filter((input) => {
    const twin = givesWay(input) ? taken.get(keyOf(input)) : undefined;
    if (twin) listener.note(`passed over for ${baseName(twin.path)}`, input.name);
    return !twin;
  });
}
