// Changes what a maphack says of some sprites, and leaves every other byte as it was.

import { groupBy } from '../../core/lists.js';
import { type SpriteHack, VOXEL_WORDS, type VoxelWord } from '../../ports/maphacks.js';
import { type HackEntry, parseMhk, type Span, spriteHacks } from './mhk.js';
import { asBytes, editBytes, hiddenLines, lineEndOf, withLines } from './script-edit.js';

/** New values for some words of some sprites, by the sprite's number. 0 takes a word out. */
export type HackChanges = ReadonlyMap<number, SpriteHack>;

/** An MHK file with `changes`. A number is changed where it stands, and each new word gets a `sprite N` of its own. */
export function editMhk(bytes: Uint8Array, changes: HackChanges): Uint8Array {
  return editBytes(bytes, (before) => {
    let text = before;
    for (const word of VOXEL_WORDS) {
      const values = [...changes].flatMap(([sprite, { [word]: value }]) =>
        value === undefined ? [] : { sprite, value },
      );
      if (values.length > 0) text = withValues(text, word, values);
    }
    return text;
  });
}

/** What a sprite should have for some word. */
interface Value {
  sprite: number;
  value: number;
}

/** The text is read once for all sprites, and changed from its end, so that the spans before each change still hold. */
function withValues(before: string, word: VoxelWord, values: Value[], isRepeat = false): string {
  const maphack = parseMhk(before);
  const hacks = spriteHacks(maphack);
  const wrong = values.filter(({ sprite, value }) => (hacks.get(sprite)?.[word] ?? 0) !== value);
  if (wrong.length === 0) return before;
  if (isRepeat && wrong.some(({ value }) => value !== 0)) throw hiddenLines();

  const { entries } = maphack;
  const bySprite = groupBy(entries, ({ owner }) => owner?.value);
  const following = new Map(entries.map((entry, at) => [entry, entries[at + 1]]));
  const edits = wrong.map(({ sprite, value }) => {
    const own = bySprite.get(sprite) ?? [];
    const said = hacks.get(sprite)?.[word] === undefined ? undefined : own.findLast((entry) => entry.word === word);
    const line = word === 'notmd' ? `sprite ${sprite} notmd` : `sprite ${sprite} ${word} ${value}`;
    return { value, own, said, line, start: (said ?? own.at(-1))?.span[0] ?? 0 };
  });

  let text = before;
  const atEnd = new Set<string>();
  for (const { value, own, said, line } of edits.toSorted((a, b) => b.start - a.start)) {
    const last = own.at(-1);
    if (said) text = value === 0 ? withoutEntry(text, said, own) : withNumber(text, said.span, value);
    else {
      const longer = last && withLineAfter(text, line, last, following.get(last));
      if (longer) text = longer;
      else atEnd.add(line);
    }
  }
  const lines = edits.map(({ line }) => line).filter((line) => atEnd.has(line));
  // An earlier line may say the same as one that was taken out, and counts again now.
  return withValues(lines.length > 0 ? withLines(text, lines) : text, word, wrong, true);
}

const withNumber = (text: string, [start, end]: Span, value: number): string =>
  text.slice(0, start) + text.slice(start, end).replace(/[+-]?\w+$/, String(value)) + text.slice(end);

/** Puts a line below that of `entry`, unless the `next` statement or a block comment goes on from there. */
function withLineAfter(text: string, line: string, entry: HackEntry, next?: HackEntry): string | undefined {
  const rest = /^[^\r\n]*/.exec(text.slice(entry.span[1]))?.[0] ?? '';
  const end = entry.span[1] + rest.length;
  const isShared = (next?.span[0] ?? end) < end;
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
  let kept = start;
  while (text[kept - 1] === ' ' || text[kept - 1] === '\t') kept--;
  const trimmed = text.slice(0, kept);
  if (/[^\r\n]/.test(trimmed.slice(-1))) return trimmed + after;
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
