// What a batch says when a name is mistyped, or its outputs may not be where they are expected.

import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { boxKvx } from '../support/stand-in-game.js';

const pack = () =>
  workspace({ 'pack/Crate.kvx': boxKvx(), 'pack/Crate.gif': boxKvx(), 'pack/trees/0541.kvx': boxKvx() });

test.each([
  ['pack/crat.kvx', 'Did you mean "pack/Crate.kvx"?'],
  ['pack/crate', 'Did you mean "pack/Crate.kvx"?'],
  ['pakc', 'Did you mean "pack"?'],
  ['pack/trees/0542.kvx', 'Check the path'],
  ['nowhere/crate.kvx', 'Check the path'],
])('the missing input %s gets the hint: %s', (name, hint) => {
  expect(pack().run('halve', name)).toMatchObject({ status: 1, stderr: expect.stringContaining(hint) });
});

test('an output that is named without -o is pointed out', () => {
  const folder = pack();
  expect(folder.run('halve', 'pack/Crate.kvx', 'small.kvx').stderr).toContain('if "small.kvx" is the output, put -o');
  expect(folder.run('info', 'pack/Crate.kvx', 'small.kvx').stderr).not.toContain('put -o');
});

test('an edit says when its results are spread over several folders', () => {
  const folder = pack();
  expect(folder.run('halve', 'pack', '-o', 'small').stderr).not.toContain('folders called');
  expect(folder.run('halve', 'pack/trees').stderr).not.toContain('folders called');
  expect(folder.run('halve', 'pack').stderr).toContain('2 folders called "halved"');
});
