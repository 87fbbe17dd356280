// TOML as people write it by hand: every slip is reported, and every key can be traced to its line.

import { parse, stringify, TomlError } from 'smol-toml';
import { VoxtoolError } from '../../core/errors.js';
import { PATH_KEYS } from './keys.js';

/** A table of the file. */
export type Table = Record<string, unknown>;

/** The way to a value, such as `['model', 2, 'raze', 'pivot']`. */
export type KeyPath = readonly (string | number)[];

/** A file, parsed as far as it goes. */
export interface TomlFile {
  /** It lacks the lines that could not be read, and is absent if going on would only mislead. */
  root?: Table;
  mistakes: VoxtoolError[];
  /** The line of a key or, failing that, of the nearest table around it. */
  lineOf(path: KeyPath): number;
  /** Whether a key was written, even on a line that could not be read. */
  mentions(path: KeyPath): boolean;
}

const MOST_SYNTAX_MISTAKES = 50;
const HEADER = /^\s*\[(\[?)\s*(["']?[a-z][\w.\s"'-]*)\]+\s*(#.*)?$/i;
const ASSIGNMENT = /^\s*([\w"'-][\w.\s"'-]*)[=:]/;
const PATH_ASSIGNMENT = new RegExp(`^\\s*(?:\\w+\\.)?(?:${PATH_KEYS.join('|')})\\s*=\\s*(\\[?\\s*"[^#]*")`);
const ROW_SOURCE = /^\s*\{\s*source\s*=\s*("[^"]*")/;
/** The escapes that a path may really want. Any other backslash was meant to part two folders. */
const MEANT_ESCAPES = /\\\\|\\u[\da-f]{4}|\\"(?=.*")/gi;
const BACKSLASH_HINT = "Write the path with forward slashes, or put it in single quotes: 'C:\\Games\\Blood'.";

/** Parses `text`. A line that breaks TOML's rules is reported and dropped, so that the rest can still be checked. */
export function readToml(text: string, linesBefore = 0): TomlFile {
  const lines = text.split('\n');
  const places = placesOfKeys(lines);
  const slips = mendBackslashes(lines);
  const root = parseLeniently(lines, slips);
  const mistakes = slips.map(
    ({ code, message, hint, line = 1 }) => new VoxtoolError(code, message, { hint, line: linesBefore + line }),
  );
  const ownLine = (path: KeyPath): number =>
    path.length ? (places.get(path.join('.')) ?? ownLine(path.slice(0, -1))) : 1;
  const lineOf = (path: KeyPath): number => linesBefore + ownLine(path);
  return { root, mistakes, lineOf, mentions: (path) => places.has(path.join('.')) };
}

/** `"meshes\new\tree.3ds"` is sound TOML, with a line break and a tab in it. So the parser cannot be left to object. */
function mendBackslashes(lines: string[]): VoxtoolError[] {
  return lines.flatMap((line, at) => {
    const value = (PATH_ASSIGNMENT.exec(line) ?? ROW_SOURCE.exec(line))?.[1];
    if (!value?.replace(MEANT_ESCAPES, '').includes('\\')) return [];
    lines[at] = line.replaceAll('\\', '/');
    const message = `a backslash in double quotes starts an escape, so ${value.replace(/^\[\s*/, '')} is not read as a path`;
    return new VoxtoolError('damaged', message, { hint: BACKSLASH_HINT, line: at + 1 });
  });
}

function parseLeniently(lines: string[], mistakes: VoxtoolError[]): Table | undefined {
  for (let tries = 0; tries < MOST_SYNTAX_MISTAKES; tries++) {
    try {
      return parse(lines.join('\n'));
    } catch (error) {
      const line = error instanceof TomlError ? error.line : 1;
      const written = lines[line - 1] ?? '';
      const cause = (error as Error).message.split('\n')[0].replace('Invalid TOML document: ', '');
      mistakes.push(
        new VoxtoolError('damaged', `not valid TOML: ${cause}`, { hint: syntaxHint(written, cause), line }),
      );
      // Without a header, or with a list left open, the lines that follow would be taken for what they are not.
      if (/^\s*(\[|$)/.test(written) || /array/.test(cause) || /\[[^\]]*$/.test(written)) break;
      lines[line - 1] = '';
    }
  }
  return undefined;
}

function syntaxHint(line: string, cause: string): string {
  if (/^\s*\{/.test(line))
    return 'Write each model of a list as { source = "a.kvx", tile = 1 }, with a comma after it.';
  if (/redefine/.test(cause)) return 'A key may come once in each table. Start each model with a [[model]] line.';
  if (/[^\S \t]/.test(line)) return 'The line has a special space, as text copied from the web may. Type it again.';
  if (/[“”‘’]/.test(line)) return 'Use straight quotes ("), not the curly ones of a word processor.';
  if (line.includes('\\')) return `A backslash in double quotes starts an escape. ${BACKSLASH_HINT}`;
  if (/^\s*(\/\/|;)|[\s"](\/\/|;)/.test(line)) return 'A comment starts with #.';
  if (/=\s*(true|false|yes|no|on|off)\s*$/i.test(line)) return 'Write true or false, in lower case.';
  if (/=\s*-?0\d/.test(line)) return 'Write the number without zeros in front.';
  if (/=\s*-?\d*[,.]\d+\s*$/.test(line)) return 'Write a fraction with a digit and a point, as in 0.5.';
  return 'Write key = value, with text in "quotes" and a list in [brackets].';
}

/**
 * The line of each header and key, by its path. The parser keeps no positions. toml-eslint-parser does, but is seven
 * times as slow as this and gives none for a file with a slip in it.
 */
function placesOfKeys(lines: readonly string[]): Map<string, number> {
  const places = new Map<string, number>();
  const counts = new Map<string, number>();
  const partsOf = (key: string): string[] => key.split('.').map((part) => part.replace(/["']/g, '').trim());
  let [table, path, rows]: [KeyPath, KeyPath, number] = [[], [], 0];
  for (const [at, line] of lines.entries()) {
    // A table in braces that starts a line is the next item of the last key's list.
    if (/^\s*\{/.test(line)) places.set([...path, rows++].join('.'), at + 1);
    const [, isList, header] = HEADER.exec(line) ?? [];
    const key = ASSIGNMENT.exec(line)?.[1];
    if (header) {
      const [name, ...rest] = partsOf(header);
      if (isList && rest.length === 0) counts.set(name, (counts.get(name) ?? -1) + 1);
      const index = counts.get(name);
      table = index === undefined ? [name, ...rest] : [name, index, ...rest];
    } else if (!key) continue;
    path = header || !key ? table : [...table, ...partsOf(key)];
    rows = Number(/=\s*\[\s*\{/.test(line));
    for (let length = 1; length <= path.length; length++) {
      const place = path.slice(0, length).join('.');
      if (!places.has(place)) places.set(place, at + 1);
    }
  }
  return places;
}

/** A value as TOML has it. */
export function tomlOf(value: unknown): string {
  if (typeof value === 'string' && value.includes('"') && !/['\p{Cc}]/u.test(value)) return `'${value}'`;
  return Array.isArray(value)
    ? `[${value.map(tomlOf).join(', ')}]`
    : stringify({ v: value }).slice('v = '.length).trim();
}
