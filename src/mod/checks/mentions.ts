// What a pack's scripts name anywhere: for another port, in a file that is switched off, or in a comment.

import { unlessBadInput } from '../../core/errors.js';
import { type Finding, fault, foundAt } from '../../core/finding.js';
import { baseName, extensionOf, pathFrom } from '../../core/paths.js';
import { decodeText, shortList } from '../../core/text.js';
import { shortName } from '../../formats/game/doom-names.js';
import type { Comment } from '../../formats/game/script.js';
import { VOXELDEF } from '../packs/entries.js';
import { locateInAnyGame } from '../packs/filters.js';
import type { Pack } from '../packs/pack.js';

/** A test of whether any of the text `files` names a file of the pack. Going by words catches what no parser sees. */
export function mentionsIn(files: string[], pack: Pack): (path: string) => boolean {
  const textOf = (file: string): string => unlessBadInput(() => decodeText(pack.lookup.read(file))) ?? '';
  return mentionsInTexts(
    files.map((file) => ({ file, text: textOf(file) })),
    pack,
  );
}

/** An oddity at each block comment that names any of the `idle` files, since such a comment easily runs too far. */
export function switchedOff(comments: Comment[], idle: string[], pack: Pack): Finding[] {
  return (idle.length > 0 ? comments : []).flatMap((comment) => {
    const names = idle.filter(mentionsInTexts([comment], pack)).map((path) => `"${pathFrom(pack.root, path)}"`);
    if (names.length === 0) return [];
    const message = `this comment switches off ${shortList(names, 5)}`;
    return [
      foundAt(comment, fault('oddity', 'commented-out', message, 'If that is not meant, end the comment sooner.')),
    ];
  });
}

function mentionsInTexts(texts: { file: string; text: string }[], pack: Pack): (path: string) => boolean {
  const locateAll = locateInAnyGame(pack);
  const paths = new Set<string>();
  /** The names that lead nowhere and have no folder, and a VOXELDEF's short names, in upper case. */
  const bare = new Set<string>();
  const short = new Set<string>();
  for (const { file, text } of texts) {
    const quoted = Array.from(text.matchAll(/"([^"\n]+)"/g), ([, name]) => name);
    if (VOXELDEF.test(baseName(file))) for (const name of quoted) short.add(name.toUpperCase());
    for (const name of new Set([...quoted, ...(text.match(/[^\s"#{}=,;()`'*]+/g) ?? [])])) {
      if (extensionOf(name) === '') continue;
      const found = unlessBadInput(() => locateAll(name)) ?? [];
      for (const path of found) paths.add(path);
      if (found.length === 0 && baseName(name) === name) bare.add(name.toUpperCase());
    }
  }
  return (path) => paths.has(path) || bare.has(baseName(path).toUpperCase()) || short.has(shortName(path));
}
