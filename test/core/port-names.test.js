// What differs between ports or games belongs in their records, so the rest of src never asks for one by its name.
import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { GAMES } from '../../src/ports/games.js';
import { PORTS } from '../../src/ports/index.js';

const WORD = `(?:${[...PORTS, ...GAMES].join('|')})`;
const NAME = `['"\`]${WORD}['"\`]`;
const KEY = `(?:\\b${WORD}|'${WORD}')\\s*:`;

const COMPARISONS = [
  // A DEF's dialect and the order of a sprite's angles are named after a port and a game, but are neither.
  `(?<!\\b(?:dialect|order) [!=]?=?)[!=]==? ${NAME}`,
  `${NAME} [!=]==`,
  `\\bcase ${NAME}`,
  `\\.(?:includes|has|indexOf|startsWith|endsWith)\\(${NAME}`,
  `${NAME},?\\s*\\](?: as const\\))?\\.(?:includes|some|indexOf)\\(`,
  `new (?:Set|Map)(?:<[^(]*>)?\\(\\[[\\s\\[]*${NAME}`,
  // Tables with such keys.
  `[{,]\\s*${KEY}[^;]*?,\\s*${KEY}`,
  `Partial<Record<(?:Target|Port|Game), (?!(?:Layer|Extras)>)`,
].map((source) => new RegExp(source, 'g'));

const comparisonsIn = (code) => COMPARISONS.flatMap((pattern) => code.match(pattern) ?? []);

test.each([
  "target === 'raze'",
  "game !== 'doom'",
  "'sw' === game",
  "switch (port) { case 'jfbuild-polymost': }",
  "targets.includes('dos')",
  "['raze', 'gzdoom'].includes(target)",
  "new Set(['raze'])",
  'const STARTS = {\n  eduke32: 1,\n  raze: 2,\n};',
  'const CASE: Partial<Record<Target, Severity>> = { dos: 1 };',
])('the search finds %j', (code) => expect(comparisonsIn(code)).not.toEqual([]));

test('no name of a port, a target or a game is compared outside src/ports', () => {
  const files = globSync('src/**/*.ts', { ignore: 'src/ports/**' });
  const found = files.flatMap((file) => comparisonsIn(readFileSync(file, 'utf8')).map((text) => `${file}: ${text}`));
  expect(files).toContain('src/mod/targets/index.ts');
  expect(found).toEqual([]);
});
