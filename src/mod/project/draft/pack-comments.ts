// The comments of a DEF, in which packs name their models and credit their artists.

import { normalizePath } from '../../../core/paths.js';
import { matchInShort, parseMatch } from '../../../core/tile-match.js';
import type { DefStatement } from '../../../formats/game/def-types.js';

/** A file's comments, a line of text each. */
export interface FileComments {
  /** For each statement: the heading that starts there, which blank lines set off; */
  headings: string[][];
  /** the other comments on the lines before it; and those at the end of its own. */
  above: string[][];
  beside: string[][];
}

const QUOTED_OR_COMMENT = /"[^"\n]*"|\/\/(.*)|\/\*([\s\S]*?)(?:\*\/|$)|(?<=^|\s);(.*)/g;
const TO_BLANK_LINE = /^[\s\S]*\n[ \t\r]*\n(?![\s\S]*\*\/)/;
const BLANK_LINE = /^\r?\n[ \t\r]*\n/;
const TO_LINE_END = /^(?:\/\/.*|\/\*[\s\S]*?\*\/|.)*/;
/** An optional part becomes a group, so the line that would include it has no more to tell. */
const IDLE_INCLUDE = /^#?include\s+("[^"]*"|\S+\.def)$/i;
const IDLE_VOXEL = /^voxel "([^"]+)" \{ (?:ifmatch \{([^}]*)\} )?tile (\d+) \}(?:, (.*))?$/i;

/** The lines of the comments in `text`. Several on one line, as in `// Torch // Ann`, are joined by commas. */
export function commentsIn(text: string): string[] {
  const lines = [...text.matchAll(QUOTED_OR_COMMENT)].flatMap(([, ...kinds]) => kinds.join('').split('\n'));
  const tidy = (line: string): string =>
    line
      .split(/(?<!:)\/\/+/)
      .map((words) => words.replace(/[\s\p{Cc}]+/gu, ' ').trim())
      .filter(Boolean)
      .join(', ');
  return lines.map(tidy).filter((line) => line !== '' && !IDLE_INCLUDE.test(line));
}

/** A comment in a list such as SWVOXFIL.TXT. */
export interface LineComment {
  line: number;
  text: string;
}

/** What follows a `#` on each line. */
export function hashComments(list: string): LineComment[] {
  return list
    .split('\n')
    .flatMap((whole, at) => commentsIn(whole.replace(/^[^#]*#?/, '//')).map((text) => ({ line: at + 1, text })));
}

/** Shares out the comments between a file's statements. */
export function splitComments(statements: readonly DefStatement[]): FileComments {
  const gaps = statements.map(({ before, voxel }, at) => {
    const [lineEnd] = (at > 0 && TO_LINE_END.exec(before)) || [''];
    const lines = before.slice(lineEnd.length);
    const [setOff] = ((at === 0 || (voxel && BLANK_LINE.test(lines))) && TO_BLANK_LINE.exec(lines)) || [''];
    const heading = commentsIn(setOff).some((line) => line.includes('{')) ? '' : setOff;
    return [lineEnd, heading, lines.slice(heading.length)].map(commentsIn);
  });
  return {
    headings: gaps.map(([, heading]) => heading),
    above: gaps.map(([, , rest]) => rest),
    beside: gaps.map((_, at) => gaps[at + 1]?.[0] ?? []),
  };
}

/** The keys of a model whose plain `voxel` line was made a comment. */
export function idleModel(comment: string): Record<string, unknown> | undefined {
  const [, source, condition, tile, note] = IDLE_VOXEL.exec(comment) ?? [];
  const match = condition && parseMatch(condition);
  if (!source || (condition && !match)) return undefined;
  return {
    source: normalizePath(source),
    tile: Number(tile),
    'if-match': match ? matchInShort(match) : undefined,
    note,
  };
}
