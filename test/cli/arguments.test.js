import { readdirSync } from 'node:fs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { parseArguments } from '../../src/cli/arguments/arguments.js';
import { BATCH_OPTIONS, GAME_DIR_OPTION, REPORT_OPTIONS } from '../../src/cli/arguments/options.js';
import { COMMANDS } from '../../src/cli/command-table.js';
import { errorData } from '../../src/core/errors.js';
import { oneOf, text, tuple, wholeNumber, xyz } from '../../src/core/values.js';
import { repository, workspace } from '../support/cli.js';

afterEach(() => vi.unstubAllEnvs());

// The build defines these.
vi.stubGlobal('VERSION', '0.0.0').stubGlobal('BUILD_ID', 'test');

const options = {
  move: { type: xyz },
  front: { type: oneOf(['z', '-z']) },
  size: { type: wholeNumber(1, 256), default: 64 },
  id: { type: tuple('NAME=N', '=', [text('NAME'), wholeNumber(0)]), many: true },
  noOpen: {},
  ...BATCH_OPTIONS,
  ...GAME_DIR_OPTION,
};
const parse = (line) => parseArguments(line.split(' ').filter(Boolean), { options, operands: 'FILE...' });
const namesIn = (folder) =>
  readdirSync(repository('src/cli', folder)).flatMap((name) => /.*(?=\.ts$)/.exec(name) ?? []);

test.each([
  ['a --move -3,0,0.5 --front -Z', { move: [-3, 0, 0.5], front: '-z', size: 64, inPlace: false, id: [] }],
  ['--move=-1,-2,-.5 a -o 007', { move: [-1, -2, -0.5], output: '007' }],
  [
    '--id a.kvx=1 --id b=2 a --size 1 --size 2',
    {
      id: [
        ['a.kvx', 1],
        ['b', 2],
      ],
      size: 2,
    },
  ],
  ['--no-open --in-place a -j2', { noOpen: true, inPlace: true, jobs: 2 }],
])('%s is read', (line, values) => {
  expect(parse(line)).toMatchObject({ operands: ['a'], options: values });
});

test('file names stay as they were typed', () => {
  expect(parse('007 1e3 0x10 --dry-run false -- --size').operands).toEqual(['007', '1e3', '0x10', 'false', '--size']);
});

test.each([
  ['', 'FILE is missing'],
  ['a --size', '--size needs a whole number from 1 to 256'],
  ['a --size 1.5', 'not "1.5"'],
  ['a --size 0x10', 'not "0x10"'],
  ['a --move 1,2', 'three numbers'],
  ['a --move 1,,2', 'three numbers'],
  ['a --id 5', 'NAME=N'],
  ['a -o --dry-run', '--output needs a value'],
  ['a --dry-run=no', 'takes no value'],
  ['a -o b --in-place', 'cannot go with'],
  ['a --game-dir absent', 'a folder that exists'],
  ['a -x', 'unknown option -x'],
  ['a --constructor', 'unknown option'],
])('"%s" is wrong usage', (line, message) => {
  expect(() => parse(line)).toThrow(
    expect.objectContaining({ code: 'usage', message: expect.stringContaining(message) }),
  );
});

test('the game folder comes from the environment unless it is given', () => {
  vi.stubEnv('VOXTOOL_GAME_DIR', 'src');
  expect([parse('a'), parse('a --game-dir test')].map((call) => call.options.gameDir)).toEqual(['src', 'test']);
});

test.each([
  [['conevrt', 'a'], 'Did you mean "convert"?'],
  [['halve', 'a', '--inplace'], 'Did you mean --in-place?'],
  [['art', 'lsit', 'a'], 'Did you mean "list"?'],
  [['resize', 'a'], 'Did you mean "transform"?'],
  [['crate.3ds'], 'a command must come first: convert'],
  [['convert', 'a', '--game', 'blood'], 'Did you mean --game-dir?'],
  [['convert', 'a', '--pivot', 'centre'], 'Did you mean "center"?'],
  [['convert', 'a', '--target', 'NBlood'], 'Did you mean "eduke32"?'],
  [['convert', 'a', '--up', 'q'], 'See "voxtool convert --help".'],
  [['convert', 'a', '–size', '20'], 'Type --size again.'],
  [['convert', 'a', '—o', 'b'], 'Type --output again.'],
  [['convert', 'a', '--game-dir', 'My', 'Games'], 'in quotes if it has spaces'],
  [['halve'], 'See "voxtool halve --help".'],
  [[], 'Commands:'],
])('%j exits 2 with a way out', (args, hint) => {
  expect(workspace().run(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(hint) });
});

test.each(namesIn('commands'))('%s is listed, and its help has examples that it takes', async (name) => {
  expect(COMMANDS).toHaveProperty(name);
  const { status, stdout } = workspace().run(name, '--help');
  expect([status, stdout]).toEqual([0, expect.stringContaining(`Examples:\n  voxtool ${name}`)]);

  const { default: command } = await import(`../../src/cli/commands/${name}.ts`);
  for (const [line] of command.options ? command.examples : []) {
    const args = line.match(/"[^"]*"|\S+/g).map((arg) => arg.replaceAll('"', ''));
    const anyGameDir = { ...command.options, ...REPORT_OPTIONS, gameDir: { type: text('DIR') } };
    expect(() => parseArguments(args.slice(1), { ...command, options: anyGameDir })).not.toThrow();
  }
});

test('an error that is not ours is reported as our bug, with no stack', () => {
  expect(errorData(new TypeError('oops'), 'a.kvx')).toMatchObject({
    file: 'a.kvx',
    message: 'internal error: TypeError: oops',
    hint: expect.stringContaining('bug in voxtool'),
  });
});

test('on Windows, a quoted folder that ends in a backslash is mended, or else explained', () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  const operandsOf = (...args) => parseArguments(args, { options, operands: 'FILE...' }).operands;
  expect(operandsOf('My Mods"')).toEqual(['My Mods\\']);
  expect(() => operandsOf('My Mods" -o out')).toThrow('a backslash before a closing quote');
});
