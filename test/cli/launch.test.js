import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLines } from '../../src/cli/terminal/shell.js';
import { absolutePath } from '../../src/node/disk/user-paths.js';
import { workspace } from '../support/cli.js';
import { boxKvx } from '../support/stand-in-game.js';

const shTest = test.skipIf(process.platform === 'win32');
/** The words that sh makes of a line. */
const wordsInSh = (line) =>
  execFileSync('sh', ['-c', `printf '%s\\0' ${line}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

shTest('sh hands on every word as it is', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a-=/ \'"$`\\!*?~#&;|<>(){}[]%\n\tЯ'), maxLength: 6 });
  const words = fc.sample(word, { seed: 1, numRuns: 500 });
  expect(wordsInSh(commandLines(words, 'linux')[0].line)).toEqual(words);
});

test.each([
  [['-file', 'C:/mods/a.zip'], ['port -file C:/mods/a.zip']],
  [['-g=C:/mods/a.zip', '-gA.zip'], ['port "-g=C:/mods/a.zip" "-gA.zip"']],
  [["C:/Tom's 100% (new) & old/a.zip"], [`port "C:/Tom's 100% (new) & old/a.zip"`]],
  [["C:/a$b's/a.zip"], [`port "C:/a$b's/a.zip"`, "port 'C:/a$b''s/a.zip'"]],
  [['C:/%TEMP%/a.zip'], ['port "C:/"^%"TEMP"^%"/a.zip"', "port 'C:/%TEMP%/a.zip'"]],
  [['C:/“a” ’/a.zip'], ['port "C:/“a” ’/a.zip"', "port 'C:/“a” ’’/a.zip'"]],
])('on Windows %j is spelt for both cmd.exe and PowerShell, or else for each', (words, lines) => {
  expect(commandLines(['port', ...words], 'win32').map(({ line }) => line)).toEqual(lines);
});

const FOLDER = `a$b "c" it's <name>`;

shTest.each([
  ['blood', (folder) => ['nblood', `-g=${folder}/m.zip`, '-mh=own.def']],
  ['duke3d', (folder) => ['eduke32', '-g', `${folder}/m.zip`, '-mh', 'own.def']],
  ['sw', (folder) => ['voidsw', `-j${folder}`, '-gm.zip', '-mhown.def']],
])('the line that build prints for %s has the words that its port takes', async (game, expected) => {
  const head = `name = "m"\ngame = "${game}"\npalette = "builtin"\ndef-name = "own.def"\ntargets = ["eduke32"]`;
  const w = workspace({
    [`${FOLDER}/box.kvx`]: boxKvx(),
    [`${FOLDER}/voxtool.toml`]: `${head}\n[[model]]\nsource = "box.kvx"\ntile = 1\n`,
  });
  const [, line] = /Run: (.*)/.exec((await w.run('build', FOLDER)).stdout);
  expect(wordsInSh(line)).toEqual(expected(absolutePath(w.path(FOLDER, 'dist/eduke32'))));
});

shTest('so has the line that init prints', async () => {
  const w = workspace({ [`${FOLDER}/box.kvx`]: boxKvx() });
  const [, line] = /then run: (.*)/.exec((await w.run('init', FOLDER)).stdout);
  expect(wordsInSh(line)).toEqual(['voxtool', 'build', `${FOLDER}/voxtool.toml`]);
});
