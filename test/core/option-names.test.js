import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asFlag } from '../../src/cli/arguments/spelling.js';
import { asPoly2VoxFlag } from '../../src/cli/commands/poly2vox/wording.js';
import { option, spell } from '../../src/core/option-names.js';
import { inScriptTerms } from '../../src/library/messages.js';
import { inProjectTerms } from '../../src/mod/build/notes.js';
import { repository, workspace } from '../support/cli.js';
import { markedKvx } from '../support/viewer.js';

const FRONT_ENDS = {
  command: (message) => spell(message, asFlag),
  poly2vox: (message) => spell(message, asPoly2VoxFlag),
  project: (message) => spell(inProjectTerms(message), asFlag),
  library: inScriptTerms,
};

test.each([
  [option('size', 255), '--size 255', '/v255, without /s', 'size = 255', '`size: 255`'],
  [option('skin'), '--skin', '/t', '"skin"', '`skin`'],
  [option('up', '-z'), '--up -z', '"voxtool convert --up -z"', 'up = "-z"', '`up: "-z"`'],
  [option('split'), '--split', '"voxtool convert --split"', 'split = true', '`split`'],
  [option('gameDir'), '--game-dir', '"voxtool convert --game-dir"', '--game-dir', '`gameDir`'],
])('each front end spells option %# in its own way', (message, ...spelt) => {
  const stored = JSON.parse(Buffer.from(JSON.stringify(structuredClone(message))).toString());
  expect(Object.values(FRONT_ENDS).map((show) => show(stored))).toEqual(spelt);
});

test("a user's text is never taken for an option", () => {
  const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('--size 8', '--skin', '\0', 'size', '🏿'));
  const names = fc.array(piece).map((pieces) => pieces.join(''));
  const property = fc.property(names, fc.constantFrom(...Object.values(FRONT_ENDS)), (name, show) => {
    expect(show(name + option('skin') + name)).toBe(name + show(option('skin')) + name);
  });
  fc.assert(property, { seed: 1 });
});

test('a build names keys, from its cache too, and leaves the name of a file alone', () => {
  const folder = workspace({
    '--size 8.kvx': markedKvx(),
    'voxtool.toml': 'game = "doom"\n[[model]]\nsource = "--size 8.kvx"\nsprite = "MEDIA"\nup = "z"\n',
  });
  for (const _ of ['made', 'cached']) expect(folder.run('build').stderr).toContain('--size 8.kvx: "up" is for meshes');
});

test('below src/cli, a flag is spelt only inside a quoted command', () => {
  const files = readdirSync(repository('src'), { recursive: true }).filter((path) => /^(?!cli).*\.ts$/.test(path));
  const spelt = files.flatMap((path) =>
    readFileSync(repository('src', path), 'utf8')
      .split('\n')
      // Comments, and the flags of V8 and Node, are no messages about voxtool's options.
      .filter((line) => !/^\s*(\/\/|\/?\*)/.test(line) && !path.endsWith('tune-engine.ts'))
      .filter((line) => /['"`( ](--[a-z$]|-o\b)/.test(line.replace(/"voxtool [^"]*"|\['voxtool', [^\]]*\]/g, '')))
      .map((line) => `${path}: ${line.trim()}`),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(spelt).toEqual([]);
});
