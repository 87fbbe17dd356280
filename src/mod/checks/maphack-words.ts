// The words in maphacks. A pack has thousands of lines alike, so each kind of fault is told once, with a count.

import { type Fault, type Finding, fault, foundAt, type Line } from '../../core/finding.js';
import { suggest } from '../../core/suggest.js';
import { plural } from '../../core/text.js';
import {
  HACK_KEYWORDS,
  type HackEntry,
  type HackSlip,
  isReadBy,
  isVoxelWord,
  type Maphack,
} from '../../formats/game/mhk.js';
import { NO_BREAK_SPACE, quote } from '../../formats/game/script.js';
import type { MaphackFacts } from '../../ports/maphacks.js';

/** The words that are not meant to change a model. */
const STRUCTURE = ['sprite', 'crc32'];

const SLIPS: Record<HackSlip['kind'], (word: string) => Fault> = {
  unknown(text) {
    if (text.includes('\xa0')) return { ...NO_BREAK_SPACE, severity: 'warning' };
    if (/^-?\d+$/.test(text)) {
      return fault('warning', 'syntax', 'the line has a number too many', 'Look for a blank inside a number.');
    }
    const meant = text.length < 30 && suggest(text.toLowerCase(), HACK_KEYWORDS);
    const hint = meant ? `Did you mean "${meant}"?` : 'If it is a comment, start it with //.';
    return fault('warning', 'unknown-statement', `${quote({ text })} is not a word of maphacks`, hint);
  },
  remark: (text) =>
    fault(
      'oddity',
      'unknown-statement',
      `${text[0]} starts no comment in a maphack, so any keyword after it would count`,
      'Start a comment with //.',
    ),
  'no-number': (text) =>
    fault('warning', 'syntax', `${text} lacks a whole number after it`, 'Write the number with nothing attached.'),
  'no-sprite': (text) =>
    fault('warning', 'syntax', `${text} has no sprite before it`, 'Start the line with "sprite NUMBER".'),
  'open-comment': () =>
    fault(
      'warning',
      'open-comment',
      'this comment is never closed, so it hides the rest of the file',
      'End it with */.',
    ),
};

/** The faults in the words of maphacks, which are given by their paths, in a port of this title. */
export function checkHackWords(maphacks: Map<string, Maphack>, port: MaphackFacts, title: string): Finding[] {
  const kinds = new Map<string, { make: () => Fault; places: Line[] }>();
  const add = (kind: string, place: Line, make: () => Fault): void => {
    if (!kinds.get(kind)?.places.push(place)) kinds.set(kind, { make, places: [place] });
  };
  for (const [file, { entries, slips }] of maphacks) {
    for (const { kind, text, line } of slips) {
      const alike = text.includes('\xa0') ? '\xa0' : text.toLowerCase();
      add(kind === 'unknown' ? `? ${alike}` : kind, { file, line }, () => SLIPS[kind](text));
    }
    for (const entry of entries) {
      const found = entryFault(entry, port, title);
      if (found) add(found.message, { file, line: entry.line }, () => found);
    }
  }
  return [...kinds.values()].map(({ make, places }) => summedUp(places, make()));
}

/** One finding at the first of many places, which says how many there are. */
export function summedUp(places: Line[], found: Fault): Finding {
  const [lines, files] = [places.map(({ file, line }) => `${line} ${file}`), places.map(({ file }) => file)];
  const [lineCount, fileCount] = [new Set(lines).size, new Set(files).size];
  const count = ` (${plural(lineCount, 'line')}${fileCount > 1 ? ` in ${plural(fileCount, 'file')}` : ''})`;
  return foundAt(places[0], { ...found, message: found.message + (lineCount > 1 ? count : '') });
}

function entryFault(entry: HackEntry, port: MaphackFacts, title: string): Fault | undefined {
  const { word, spelling } = entry;
  if (STRUCTURE.includes(word)) return undefined;
  if (!isVoxelWord(word) && word !== 'mhkreset') {
    const message = 'words for polygon models, flat sprites or lights, such as pitch and mdzoff, do nothing to a voxel';
    return fault('oddity', 'ignored-by-port', message, 'To shift a voxel, use mdposxoff, mdposyoff and mdposzoff.');
  }
  if (port.words && !port.words.includes(spelling)) {
    const hint = port.words.includes(word) ? `Write ${word}.` : 'The model stays as the map has it there.';
    return fault('warning', 'ignored-by-port', `${title} ignores ${spelling}`, hint);
  }
  if (!isReadBy(port, entry)) {
    const message = `${title} reads only the first word after "sprite NUMBER"`;
    return fault('warning', 'ignored-by-port', message, 'Give each word a line that starts with its sprite.');
  }
  const [stored] = (isVoxelWord(word) && port.misreads?.[word]) || [];
  if (!stored) return undefined;
  const message = `${title} takes ${word} for ${stored}, and shifts the model along the wrong axis`;
  return fault('warning', 'misread-by-port', message, `Give ${title} a maphack without it, or move the model's pivot.`);
}
