// Shadow Warrior's SWVOXFIL.TXT: on each line a tile, a voxel id and a file name. `#` starts a comment.

import { type Finding, fault, foundAt } from '../../core/finding.js';
import { decodeText } from '../../core/text.js';
import type { FileName } from './def-types.js';
import { encodingFindings } from './saved-text.js';
import { NO_BREAK_SPACE, quote } from './script.js';

/** One line of the list. */
export interface SwVoxel extends FileName {
  tile: number;
  /** The voxel slot into which the model is loaded. */
  id: number;
  /** Whether it stands above {@link ADDED_LINES_MARK}, and so was copied from the game's own list. */
  isStock: boolean;
}

/** A whole SWVOXFIL.TXT. */
export interface SwVoxFil {
  voxels: SwVoxel[];
  findings: Finding[];
}

/** How the comment starts that parts the game's own lines from those that voxtool adds. */
export const ADDED_LINES_MARK = '# Added by voxtool';

const HINT = 'Write a tile, a voxel id and a file name without blanks or quotes, as in: 1803 0 medkit.kvx';

/** Reads the list, and reports each line that the game would misread. */
export function readSwVoxFil(bytes: Uint8Array, file: string): SwVoxFil {
  const list: SwVoxFil = { voxels: [], findings: encodingFindings(bytes, file, { skipsMark: false, comment: /#/ }) };
  const lines = decodeText(bytes).split('\n');
  const stockLines = lines.findIndex((text) => text.startsWith(ADDED_LINES_MARK));
  for (const [index, text] of lines.entries()) {
    const [content] = text.split('#', 1);
    if (content.includes('\xa0')) list.findings.push(foundAt({ file, line: index + 1 }, NO_BREAK_SPACE));
    const words = content.match(/[^\0- \xa0]+/g) ?? [];
    // The game reads words in threes, so several entries may share a line.
    for (let at = 0; at < words.length; at += 3) {
      const [place, entry] = [{ file, line: index + 1 }, words.slice(at, at + 3)];
      const mistake = mistakeIn(entry);
      if (mistake) {
        list.findings.push(foundAt(place, fault('error', 'syntax', mistake, HINT)));
        break;
      }
      const [tile, id, name] = entry;
      list.voxels.push({ ...place, tile: Number(tile), id: Number(id), name, isStock: index < stockLines });
    }
  }
  return list;
}

function mistakeIn([tile, id, name]: string[]): string | undefined {
  if (!/^\d+$/.test(tile)) return `${quote({ text: tile })} stands where the game expects a tile number`;
  if (id === undefined) return 'the line has no voxel id and no file name';
  if (!/^\d+$/.test(id)) return `${quote({ text: id })} stands where the game expects a voxel id`;
  if (name === undefined) return 'the line has no file name';
  return name.includes('"') ? 'the game takes quotes for part of the file name' : undefined;
}
