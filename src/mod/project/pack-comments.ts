// The comments of a DEF, in which packs name their models and credit their artists.

import type { DefStatement } from '../../formats/game/def-types.js';

/** A file's comments, a line of text each. */
export interface FileComments {
  /** Those at its top, if a blank line sets them off. */
  heading: string[];
  /** For each statement, those on the lines before it and those at the end of its own. */
  above: string[][];
  beside: string[][];
}

const QUOTED_OR_COMMENT = /"[^"\n]*"|\/\/(.*)|\/\*([\s\S]*?)(?:\*\/|$)|(?<=^|\s);(.*)/g;
const TO_BLANK_LINE = /^[\s\S]*\n[ \t\r]*\n(?![\s\S]*\*\/)/;
const TO_LINE_END = /^(?:\/\/.*|\/\*[\s\S]*?\*\/|.)*/;
/** An optional part becomes a group, so the line that would include it has no more to tell. */
const IDLE_INCLUDE = /^#?include\s+("[^"]*"|\S+\.def)$/i;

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

/** Shares out the comments between a file's statements. */
export function splitComments(statements: readonly DefStatement[]): FileComments {
  const gaps = statements.map(({ before }, at) => {
    const [start] = (at === 0 ? TO_BLANK_LINE : TO_LINE_END).exec(before) ?? [''];
    return [commentsIn(start), commentsIn(before.slice(start.length))];
  });
  return {
    heading: gaps[0]?.[0] ?? [],
    above: gaps.map(([, rest]) => rest),
    beside: gaps.map((_, at) => gaps[at + 1]?.[0] ?? []),
  };
}
