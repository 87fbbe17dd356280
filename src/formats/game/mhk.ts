// A maphack: `sprite N` picks a record of the map, and the words after it change how that sprite is drawn.

import { decodeText } from '../../core/text.js';
import { type MaphackFacts, type SpriteHack, VOXEL_WORDS, type VoxelWord } from '../../ports/maphacks.js';
import { INTEGER } from './script.js';

/** From one offset in the text up to another. */
export type Span = readonly [start: number, end: number];

/** A keyword with its values. */
export interface HackEntry {
  /** Its usual spelling. */
  word: string;
  /** As it is written, in lower case. */
  spelling: string;
  /** Its first number, or 1 if it takes none. */
  value: number;
  line: number;
  span: Span;
  /** The `sprite N` that it is for. */
  owner?: HackEntry;
  /** Whether it comes straight after that. */
  isFirst: boolean;
}

/** A word that the ports pass over. A `remark` starts with # or ;, which its writer took for a comment. */
export interface HackSlip {
  kind: 'unknown' | 'remark' | 'no-number' | 'no-sprite' | 'open-comment';
  text: string;
  line: number;
}

/** What an MHK file holds. */
export interface Maphack {
  entries: HackEntry[];
  slips: HackSlip[];
}

interface Word {
  text: string;
  line: number;
  start: number;
}

const axisWords = (axis: string): [string, number][] => [
  [`mdpos${axis}off mdposition${axis}off`, 1],
  [`md${axis}off mdpiv${axis}off mdpivot${axis}off`, 1],
];

/** The spellings of each keyword, the usual one first, and how many numbers follow it. */
const KEYWORDS = new Map(
  Object.entries({
    ...{ sprite: 1, 'angoff angleoff': 1, 'notmd notmd2 notmd3': 0, mhkreset: 0, crc32: 1, light: 16 },
    ...{ 'nomdanim nomd2anim nomd3anim': 0, pitch: 1, roll: 1, away1: 0, away2: 0 },
    ...Object.fromEntries([...'xyz'].flatMap(axisWords)),
  }).flatMap(([spellings, count]) => spellings.split(' ').map((each, _, [word]) => [each, { word, count }] as const)),
);

/** Every keyword, in every spelling. */
export const HACK_KEYWORDS = [...KEYWORDS.keys()];

/** The keywords that are not about the sprite before them. */
const UNOWNED = ['sprite', 'crc32', 'light'];

/** A byte order mark as raw bytes, a comment, a line end, or a word. */
const TOKEN = /^\xef\xbb\xbf|\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)|\r\n?|\n|((?:[^\0- /]|\/(?![/*]))+)/g;

/** Reads an MHK file. Like the ports, it passes over what it does not know. */
export const readMhk = (bytes: Uint8Array): Maphack => parseMhk(decodeText(bytes));

/** The same for text, whose offsets the spans count. */
export function parseMhk(text: string): Maphack {
  const { words, slips } = wordsOf(text);
  const entries: HackEntry[] = [];
  let [owner, end]: [HackEntry | undefined, number] = [undefined, 0];
  for (let at = 0; at < words.length; at++) {
    const { text: written, line, start } = words[at];
    const spelling = written.toLowerCase();
    const { word, count = 0 } = KEYWORDS.get(spelling) ?? {};
    const values = words.slice(at + 1, at + 1 + count);
    // The last value of a light is a tile, which may go by a name.
    const isWhole = values.length === count && values.slice(0, 15).every((value) => INTEGER.test(value.text));
    if (word === undefined) {
      const kind = /^[#;]/.test(written) ? 'remark' : 'unknown';
      if (slips.at(-1)?.line !== line) slips.push({ kind, text: written, line });
    } else if (!isWhole) slips.push({ kind: 'no-number', text: written, line });
    else {
      const last = words[at + count];
      const span: Span = [start, last.start + last.text.length];
      const value = count > 0 ? integerOf(values[0].text) : 1;
      const entry: HackEntry = { word, spelling, value, line, span, isFirst: at === end && entries.at(-1) === owner };
      if (word === 'sprite') owner = entry;
      if (UNOWNED.includes(word)) entries.push(entry);
      else if (owner) entries.push({ ...entry, owner });
      else slips.push({ kind: 'no-sprite', text: written, line });
      at += count;
      end = at + 1;
    }
  }
  return { entries, slips };
}

const integerOf = (text: string): number => (text.startsWith('-') ? 0 - Number(text.slice(1)) : Number(text));

function wordsOf(text: string): { words: Word[]; slips: HackSlip[] } {
  const [words, slips]: [Word[], HackSlip[]] = [[], []];
  let line = 1;
  for (const { 0: token, 1: word, index } of text.matchAll(TOKEN)) {
    if (word) words.push({ text: word, line, start: index });
    else {
      const isOpen = token.startsWith('/*') && !token.slice(2).endsWith('*/');
      if (isOpen) slips.push({ kind: 'open-comment', text: '/*', line });
      line += token.match(/\r\n?|\n/g)?.length ?? 0;
    }
  }
  return { words, slips };
}

/** Whether a word changes how a voxel is drawn. */
export const isVoxelWord = (word: string): word is VoxelWord => VOXEL_WORDS.includes(word as VoxelWord);

/** Whether a port acts on an entry at all. */
export function isReadBy({ words, takesOneWord }: Partial<MaphackFacts>, { spelling, isFirst }: HackEntry): boolean {
  return (words?.includes(spelling) ?? true) && (isFirst || !takesOneWord);
}

/** What a maphack does to each sprite's model in a port, by the sprite's number. Without a port, what it means to do. */
export function spriteHacks({ entries }: Maphack, port: Partial<MaphackFacts> = {}): Map<number, SpriteHack> {
  const hacks = new Map<number, SpriteHack>();
  for (const entry of entries) {
    const { word, value, owner } = entry;
    if (!owner || !isReadBy(port, entry)) continue;
    if (word === 'mhkreset') hacks.delete(owner.value);
    if (!isVoxelWord(word)) continue;
    const [stored, factor] = port.misreads?.[word] ?? [word, 1];
    hacks.set(owner.value, { ...hacks.get(owner.value), [stored]: value * factor });
  }
  return hacks;
}
