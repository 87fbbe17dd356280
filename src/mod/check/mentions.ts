// What a pack's scripts name anywhere: for another port, in a file that is switched off, or in a comment.

import { baseName, extensionOf } from '../../core/paths.js';
import { decodeText } from '../../core/text.js';
import { shortName } from '../../formats/game/doom-names.js';
import { tryReading } from '../bindings/bad-input.js';
import { VOXELDEF } from '../bindings/entries.js';
import { locate, type Pack } from '../bindings/pack.js';

/** A test of whether any of the text `files` names a file of the pack. Going by words catches what no parser sees. */
export function mentionsIn(files: string[], pack: Pack): (path: string) => boolean {
  const paths = new Set<string | undefined>();
  /** The names that lead nowhere and have no folder, and a VOXELDEF's short names, in upper case. */
  const bare = new Set<string>();
  const short = new Set<string>();
  for (const file of files) {
    const text = tryReading(file, [], () => decodeText(pack.lookup.read(file))) ?? '';
    const quoted = Array.from(text.matchAll(/"([^"\n]+)"/g), ([, name]) => name);
    if (VOXELDEF.test(baseName(file))) for (const name of quoted) short.add(name.toUpperCase());
    for (const name of new Set([...quoted, ...(text.match(/[^\s"#{}=,;()`']+/g) ?? [])])) {
      if (extensionOf(name) === '') continue;
      const path = tryReading(file, [], () => locate(pack, name));
      paths.add(path);
      if (path === undefined && baseName(name) === name) bare.add(name.toUpperCase());
    }
  }
  return (path) => paths.has(path) || bare.has(baseName(path).toUpperCase()) || short.has(shortName(path));
}
