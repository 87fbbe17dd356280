// Changes what a maphack says of some sprites, and leaves every other byte as it was.

import { type SpriteHack, VOXEL_WORDS, type VoxelWord } from '../../ports/maphacks.js';
import { type HackEntry, parseMhk, type Span, spriteHacks } from './mhk.js';
import { asBytes, editBytes, hiddenLines, lineEndOf, withLines } from './script-edit.js';

/** New values for some words of some sprites, by the sprite's number. 0 takes a word out. */
export type HackChanges = ReadonlyMap<number, SpriteHack>;

/** An MHK file with `changes`. A number is changed where it stands, and each new word gets a `sprite N` of its own. */
export function editMhk(bytes: Uint8Array, changes: HackChanges): Uint8Array {
  return editBytes(bytes, (before) => {
    let text = before;
    for (const [sprite, hack] of changes) {
      for (const word of VOXEL_WORDS) if (hack[word] !== undefined) text = withWord(text, sprite, word, hack[word]);
    }
    return text;
  });
}

function withWord(text: string, sprite: number, word: VoxelWord, value: number): string {
  const maphack = parseMhk(text);
  const { entries } = maphack;
  const now = spriteHacks(maphack).get(sprite)?.[word];
  if ((now ?? 0) === value) return text;

  const own = entries.filter(({ owner }) => owner?.value === sprite);
  const last = own.findLast((entry) => entry.word === word);
  if (now !== undefined && last) {
    // An earlier line may say the same, and counts again once this one is gone.
    if (value === 0) return withWord(withoutEntry(text, last, entries), sprite, word, 0);
    return text.slice(0, last.span[1]).replace(/[+-]?\w+$/, String(value)) + text.slice(last.span[1]);
  }
  const line = word === 'notmd' ? `sprite ${sprite} notmd` : `sprite ${sprite} ${word} ${value}`;
  const added = withLineAfter(text, line, own.at(-1), entries) ?? withLines(text, [line]);
  if (spriteHacks(parseMhk(added)).get(sprite)?.[word] !== value) throw hiddenLines();
  return added;
}

/** Puts a line below that of `entry`, unless another statement or a block comment goes on from there. */
function withLineAfter(text: string, line: string, entry?: HackEntry, entries: HackEntry[] = []): string | undefined {
  if (!entry) return undefined;
  const rest = /^[^\r\n]*/.exec(text.slice(entry.span[1]))?.[0] ?? '';
  const end = entry.span[1] + rest.length;
  const isShared = (entries[entries.indexOf(entry) + 1]?.span[0] ?? end) < end;
  if (isShared || rest.includes('/*') || end === text.length) return undefined;
  return text.slice(0, end) + lineEndOf(text.slice(end)) + line + text.slice(end);
}

/** A `sprite N` goes with its last word, since BuildGDX would take the next `sprite` for that word. */
function withoutEntry(text: string, entry: HackEntry, entries: HackEntry[]): string {
  const { owner } = entry;
  const isOnly = entries.filter((other) => other.owner === owner).length === 1;
  const shorter = without(text, entry.span);
  return owner && isOnly ? without(shorter, owner.span) : shorter;
}

/** Takes out the words of a span but not its comments, and then its line if nothing is left on that. */
function without(text: string, [start, end]: Span): string {
  const [before, after] = [text.slice(0, start), text.slice(end).replace(/^[ \t]+/, '')];
  const comments = text.slice(start, end).match(/\/\/[^\r\n]*[\r\n]+|\/\*[\s\S]*?\*\//g);
  if (comments) return before + comments.join('') + after;
  if (!/^([\r\n]|$)/.test(after)) return before + after;
  const trimmed = before.replace(/[ \t]+$/, '');
  if (!/(^|[\r\n])$/.test(trimmed)) return trimmed + after;
  return after ? trimmed + after.replace(/^(\r\n?|\n)/, '') : trimmed.replace(/(\r\n?|\n)$/, '');
}

/** A DEF in which the `mapinfo` that has `digest`, and no maphack yet, names one. */
export function withMhkFile(def: Uint8Array, digest: string, mhkFile: string): Uint8Array {
  return editBytes(def, (text) => {
    const withoutProse = text.replace(/"[^"\n]*"|\/\/.*|\/\*[\s\S]*?\*\//g, (part) =>
      part.toLowerCase() === `"${digest}"` ? part : '-'.repeat(part.length),
    );
    const end = withoutProse.indexOf('}', withoutProse.toLowerCase().lastIndexOf(digest));
    const [before, words] = [text.slice(0, end), asBytes(`mhkfile "${mhkFile}"`)];
    const lineStart = /(\r\n?|\n)[ \t]*$/.exec(before)?.[0];
    if (lineStart === undefined) return `${before.replace(/ $/, '')} ${words} ${text.slice(end)}`;
    return `${before}  ${words}${lineStart}${text.slice(end)}`;
  });
}

/** A DEF with a `mapinfo` at its end. It has both the map's name and its digest, since the ports differ in which they use. */
export function withMapInfo(def: Uint8Array, mapFile: string, digest: string, mhkFile: string): Uint8Array {
  const block = ['mapinfo {', `  mapfile "${mapFile}"`, `  mapmd4  ${digest}`, `  mhkfile "${mhkFile}"`, '}'];
  return editBytes(def, (text) => {
    if (parseMhk(text).slips.some(({ kind }) => kind === 'open-comment')) throw hiddenLines();
    return withLines(text, text === '' ? block : ['', ...block]);
  });
}
